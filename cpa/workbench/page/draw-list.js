// The list of lines. Only the rows in sight exist, so ten thousand scroll like a hundred.

import { $, button, fill, h } from "./dom.js";
import { kwic } from "./draw-line.js";
import { adopt } from "./editing.js";
import { labelGroup, labelLine, setGroupLabel } from "./labelling.js";
import {
  currentRow, isContradicted, markOf, numberOf, openLines, opinionsOf, patternOf, pendingOf, refusalOf, state, suggestionOf,
  valueOf, wordingOf,
} from "./state.js";
import { HEADING_HEIGHT, ROW_HEIGHT, arrange, clearSelection, moveTo, openView, select, selectTo } from "./view.js";
import { counted, number, percent } from "./words.js";

const SURE = 0.8, SPARE_ROWS = 6, ROWS_AHEAD = 2;
const MARKS = { pin: ["★", "Pinned as an example"], reject: ["⊘", "Never to be an example"] };
const EMPTY = {
  todo: "Every line has a label.",
  review: "No label is contradicted.",
  marked: "No line has a note or an example mark.",
  adjudicate: "There is nothing to adjudicate.",
};

export const focusList = () => $("list").focus();

function labelCell(line, isChosen) {
  if (isChosen && state.typed) return h("span.label.typed", null, state.typed.text);
  return h("span.label", { is: { pending: pendingOf(line) } }, valueOf(line));
}

function chip(line, label, text, properties) {
  const onclick = () => {
    labelLine(line, label);
    focusList();
  };
  return button("chip", { tabIndex: -1, ariaLabel: `Label line ${line.id} as ${label}`, title: `${label}: ${wordingOf(label)}`, onclick, ...properties }, text);
}

function offers(line) {
  if (state.view.show === "adjudicate") {
    return opinionsOf(line).map(({ annotator, label }) => h("span.opinion", { key: annotator }, label && chip(
      line, label, [h("small", null, annotator), h("b", null, label)], { is: { chosen: label === valueOf(line) } },
    )));
  }
  const { label, confidence } = suggestionOf(line), own = valueOf(line);
  const is = { doubtful: !own && confidence > 0 && confidence < SURE, contradicts: isContradicted(line), spent: own && !isContradicted(line) };
  const text = [h("b", null, label), h("small", null, confidence ? percent(confidence) : "?")];
  return !state.book.blind && h("span.suggestion", null, label && label !== numberOf(own) && chip(line, label, text, { is }));
}

function press(event, at) {
  const { line } = state.order[at];
  if (event.shiftKey) {
    event.preventDefault(); // or the browser would select text
    selectTo(at);
  } else if (event.ctrlKey || event.metaKey || event.target.closest(".tick")) {
    event.preventDefault();
    select([line], !state.selection.has(line.id));
  } else clearSelection();
  moveTo(at, null);
  focusList();
}

function row({ line, top, group }, at) {
  const isSelected = state.selection.has(line.id), isCursor = at === state.cursor && !state.isPast;
  const isChosen = state.selection.size ? isSelected : isCursor;
  const refusal = refusalOf(line) ?? refusalOf(line, "note") ?? refusalOf(line, "example"), mark = MARKS[markOf(line)];
  const is = { cursor: isCursor, current: isCursor && isChosen, selected: isSelected, refused: refusal, done: valueOf(line), past: at === state.cursor && state.isPast };
  return h(
    "div.line",
    { key: line.id, id: `line-${line.id}`, role: "option", ariaSelected: String(isChosen), is, style: `top: ${top - group.top}px`, onmousedown: (event) => press(event, at) },
    h("span.tick", { title: "Select (Space)" }, h("span")),
    labelCell(line, isChosen),
    offers(line),
    kwic(line),
    refusal && h("span.refusal", { title: refusal.message }, `Not saved: ${refusal.column === "label" ? refusal.value || "no label" : refusal.column}`),
    h("span.marks", null, valueOf(line, "note") && h("span", { title: valueOf(line, "note") }, "✎"), mark && h("span", { title: mark[1] }, mark[0])),
  );
}

/** A draft stays one until the view is updated, when it may become a gap in the new entry. */
export const kindOf = (draft) => (!draft.has_entry ? "Draft" : draft.is_likely ? "Gap" : "Possible gap");

function headingText(group) {
  const label = group.from || group.label.trim(), { draft } = group;
  if (draft && !draft.isAdopted) return [kindOf(draft), draft.text, draft.implicature];
  if (group.title) return ["", group.title, label && `${label}: ${wordingOf(label)}`];
  return [label, label ? wordingOf(label) : "", [group.badge, patternOf(label)?.implicature].filter(Boolean).join(" · ")];
}

function groupControls(group) {
  const open = openLines(group).length, label = group.label.trim(), { draft } = group, isDraft = draft && !draft.isAdopted;
  const apply = () => labelGroup(group) && focusList();
  const onkeydown = (event) => event.key === "Enter" && !event.repeat && !event.isComposing && apply();
  const action = `${group.from ? "Relabel" : "Label"} ${number(open)}${label && ` as ${label}`}`;
  return [
    isDraft && draft.widened && patternOf(draft.pattern) && button("", { title: draft.widened, onclick: () => adopt(group, true) }, `Widen ${draft.pattern}…`),
    isDraft && button("primary", { onclick: () => adopt(group) }, "Adopt…"),
    h("input", { value: group.label, placeholder: "label", ariaLabel: "Label for the group", onkeydown, oninput: (event) => setGroupLabel(group, event.target.value) }),
    button("apply", { is: { primary: label && open && !isDraft }, disabled: !open || !label, title: "Shift+Enter", onclick: apply }, open ? action : "Done"),
  ];
}

function heading(group) {
  const [badge, title, gloss] = headingText(group), isDraft = group.draft && !group.draft.isAdopted;
  return h(
    "div.heading", { key: "heading", is: { draft: isDraft, active: currentRow()?.group === group } },
    badge && h("span.badge", null, badge),
    h("div.titles", { title: `${title}\n${gloss}` }, h("strong", null, title), h("span.faint", null, [counted(group.lines.length, "line"), gloss].filter(Boolean).join(" · "))),
    !group.isFixed && groupControls(group),
  );
}

function groupInSight(group, top, bottom) {
  const start = state.order[group.first].top, index = (y) => Math.floor((y - start) / ROW_HEIGHT);
  const first = group.first + Math.max(0, index(top)), last = group.first + Math.min(group.lines.length, Math.max(0, index(bottom) + 1));
  return h(
    "div.group", { key: group.key, role: "group", ariaLabel: group.isBare ? "Lines" : headingText(group)[1], style: `top: ${group.top}px; height: ${group.bottom - group.top}px` },
    !group.isBare && heading(group),
    state.order.slice(first, last).map((own, offset) => row(own, first + offset)),
  );
}

function emptyList() {
  if (!state.isOpen) {
    return h("div.empty", null, h("p", null, `${state.status.activity || "Opening"}…`), h("progress", { ariaLabel: "Reading the lines" }),
      state.book && h("p", null, button("", { onclick: openView }, "Start without suggestions")));
  }
  const { search, show } = state.view;
  return h("div.empty", null, h("p", null, search.trim() ? `No line here has “${search.trim()}” as a whole word. A * stands for any letters.` : EMPTY[show]),
    (show !== "all" || search) && button("", { onclick: () => arrange({ show: "all", search: show === "all" ? "" : search }).then(focusList) }, "Show all lines"));
}

function scroll(list, reveal) {
  const own = currentRow();
  if (reveal === "top" || typeof reveal === "number") list.scrollTop = Number(reveal) || 0;
  else if (own && (reveal === "cursor" || reveal === "line" || reveal === "group" || reveal === "list")) {
    const highest = own.top - (own.group.isBare ? 0 : HEADING_HEIGHT);
    const end = reveal === "group" ? own.group.bottom : own.top + (1 + ROWS_AHEAD) * ROW_HEIGHT;
    list.scrollTop = Math.min(Math.max(list.scrollTop, end - list.clientHeight), highest);
  }
}

export function drawList(reveal) {
  const list = $("list");
  $("rows").style.height = `${state.groups.at(-1)?.bottom ?? 0}px`;
  scroll(list, reveal);
  const top = list.scrollTop - SPARE_ROWS * ROW_HEIGHT, bottom = list.scrollTop + list.clientHeight + SPARE_ROWS * ROW_HEIGHT;
  const groups = state.groups.filter((group) => group.bottom > top && group.top < bottom);
  fill($("rows"), state.order.length ? groups.map((group) => groupInSight(group, top, bottom)) : emptyList());
  list.setAttribute("aria-activedescendant", currentRow() ? `line-${currentRow().line.id}` : "");
}
