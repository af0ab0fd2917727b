// The list of lines. Only the rows in sight exist, so ten thousand scroll like a hundred.

import { button, byId, h, render } from "./dom.js";
import { headingText, headingView } from "./draw-heading.js";
import { rowView } from "./draw-row.js";
import { focusList } from "./input.js";
import { currentRow } from "./lookups.js";
import { state } from "./state.js";
import { currentTab } from "./tabs.js";
import { HEADING_HEIGHT, ROW_HEIGHT, arrange, openList } from "./view.js";
import { counted } from "./words.js";

const SPARE_ROWS = 6; // drawn beyond each edge, so that scrolling shows no blank
const ROWS_AHEAD = 2; // kept in sight below the cursor

/** Scrolls as `reveal` asks (see state.js), and draws the rows that are then in sight. */
export function drawList(reveal = null) {
  const list = byId("list");
  const rows = byId("rows");
  const end = state.groups.at(-1)?.bottom ?? 0;
  rows.style.height = `${end + ROW_HEIGHT}px`;
  scrollToReveal(list, reveal);

  if (!state.isListOpen) {
    render(rows, wholeRow("div.empty", waitingView()));
  } else if (state.rows.length === 0) {
    render(rows, wholeRow("div.empty", emptyView()));
  } else {
    const top = list.scrollTop - SPARE_ROWS * ROW_HEIGHT;
    const bottom = list.scrollTop + list.clientHeight + SPARE_ROWS * ROW_HEIGHT;
    const inSight = state.groups.filter((group) => group.bottom > top && group.top < bottom);
    const groups = inSight.map((group) => groupView(group, top, bottom));
    const ending = `End of the list of ${counted(state.rows.length, "line")}`;
    render(rows, groups, wholeRow("div.end", ending, `top: ${end}px`));
  }
  // A row that has been scrolled out of sight does not exist.
  const cursorRow = rows.querySelector(".cursor");
  if (cursorRow) {
    list.setAttribute("aria-activedescendant", cursorRow.id);
  } else {
    list.removeAttribute("aria-activedescendant");
  }
}

/** A row that holds no line. */
function wholeRow(selector, contents, style = "") {
  return h(
    selector,
    { key: selector, role: "row", style },
    h("div", { role: "gridcell" }, contents),
  );
}

function scrollToReveal(list, reveal) {
  const row = currentRow();
  if (reveal === "top") {
    list.scrollTop = 0;
  } else if (typeof reveal === "number") {
    list.scrollTop = reveal;
  } else if (row && ["cursor", "line", "group", "list"].includes(reveal)) {
    // At a group's end the next group is what the user reads, so more of that comes into sight.
    const ahead = state.input.isPastGroupEnd ? list.clientHeight / 2 : ROWS_AHEAD * ROW_HEIGHT;
    const end = reveal === "group" ? row.group.bottom : row.top + ROW_HEIGHT + ahead;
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
    role: "rowgroup",
    ariaLabel: group.isWholeList ? "Lines" : headingText(group).title,
    style: `top: ${group.top}px; height: ${group.bottom - group.top}px`,
  };
  return h("div.group", properties, !group.isWholeList && headingView(group), rows);
}

function waitingView() {
  const startButton = button("", { onclick: openList }, "Start without suggestions");
  return [
    h("p", null, `${state.status.activity || "Opening"}…`),
    h("progress", { ariaLabel: "Reading the lines" }),
    state.session && h("p", null, startButton),
  ];
}

function emptyView() {
  const { show, search, collocate } = state.view;
  const sought = search.trim();
  const reason = sought
    ? `No line here has “${sought}” as a whole word. A * stands for any letters.`
    : currentTab().whenEmpty;
  // The search is first tried among all the lines, and only then dropped.
  const wider = show === "all" ? { search: "", collocate: null } : { show: "all" };
  const onclick = () => arrange(wider).then(focusList);
  const hidesLines = show !== "all" || search !== "" || Boolean(collocate);
  return [h("p", null, reason), hidesLines && button("", { onclick }, "Show all lines")];
}
