// The list of lines. Only the rows in sight exist, so ten thousand scroll like a hundred.

import { button, byId, h, render } from "./dom.js";
import { headingText, headingView } from "./draw-heading.js";
import { rowView } from "./draw-row.js";
import { focusList } from "./focus.js";
import { currentRow } from "./lookups.js";
import { state } from "./state.js";
import { HEADING_HEIGHT, ROW_HEIGHT, arrange, openList } from "./view.js";

const SPARE_ROWS = 6; // drawn beyond each edge, so that scrolling shows no blank
const ROWS_AHEAD = 2; // kept in sight below the cursor
const WHEN_EMPTY = {
  todo: "Every line has a label.",
  review: "No label is contradicted.",
  marked: "No line has a note or an example mark.",
  adjudicate: "There is nothing to adjudicate.",
};

/** Scrolls as `reveal` asks (see state.js), and draws the rows that are then in sight. */
export function drawList(reveal = null) {
  const list = byId("list");
  const rows = byId("rows");
  rows.style.height = `${state.groups.at(-1)?.bottom ?? 0}px`;
  scrollToReveal(list, reveal);

  if (!state.isListOpen) {
    render(rows, waitingView());
  } else if (state.rows.length === 0) {
    render(rows, emptyView());
  } else {
    const top = list.scrollTop - SPARE_ROWS * ROW_HEIGHT;
    const bottom = list.scrollTop + list.clientHeight + SPARE_ROWS * ROW_HEIGHT;
    const inSight = state.groups.filter((group) => group.bottom > top && group.top < bottom);
    const groups = inSight.map((group) => groupView(group, top, bottom));
    render(rows, groups);
  }
  list.setAttribute("aria-activedescendant", currentRow() ? `line-${currentRow().line.id}` : "");
}

function scrollToReveal(list, reveal) {
  const row = currentRow();
  if (reveal === "top") {
    list.scrollTop = 0;
  } else if (typeof reveal === "number") {
    list.scrollTop = reveal;
  } else if (row && ["cursor", "line", "group", "list"].includes(reveal)) {
    const end = reveal === "group" ? row.group.bottom : row.top + (1 + ROWS_AHEAD) * ROW_HEIGHT;
    const leastScroll = end - list.clientHeight;
    // A group's heading sticks to the top of the list, and must not cover the row.
    const mostScroll = row.group.isWholeList ? row.top : row.top - HEADING_HEIGHT;
    list.scrollTop = Math.min(Math.max(list.scrollTop, leastScroll), mostScroll);
  }
}

/** A group at its full height, with its heading and those of its rows from `top` to `bottom`. */
function groupView(group, top, bottom) {
  const topOfRows = state.rows[group.firstRow].top;
  const first = Math.max(0, Math.floor((top - topOfRows) / ROW_HEIGHT));
  const last = Math.min(group.lines.length - 1, Math.floor((bottom - topOfRows) / ROW_HEIGHT));
  const rows = [];
  for (let offset = first; offset <= last; offset += 1) {
    rows.push(rowView(group.firstRow + offset));
  }
  const properties = {
    key: group.key,
    role: "group",
    ariaLabel: group.isWholeList ? "Lines" : headingText(group).title,
    style: `top: ${group.top}px; height: ${group.bottom - group.top}px`,
  };
  return h("div.group", properties, !group.isWholeList && headingView(group), rows);
}

function waitingView() {
  const startButton = button("", { onclick: openList }, "Start without suggestions");
  return h(
    "div.empty",
    null,
    h("p", null, `${state.status.activity || "Opening"}…`),
    h("progress", { ariaLabel: "Reading the lines" }),
    state.session && h("p", null, startButton),
  );
}

function emptyView() {
  const { show, search } = state.view;
  const sought = search.trim();
  const reason = sought
    ? `No line here has “${sought}” as a whole word. A * stands for any letters.`
    : WHEN_EMPTY[show];
  // The search is first tried among all the lines, and only then dropped.
  const wider = show === "all" ? { search: "" } : { show: "all" };
  const onclick = () => arrange(wider).then(focusList);
  const hidesLines = show !== "all" || search !== "";
  return h(
    "div.empty",
    null,
    h("p", null, reason),
    hidesLines && button("", { onclick }, "Show all lines"),
  );
}
