// Around the list: the header, the view's controls, the notices and the footer.

import { addressOf } from "./api.js";
import { $, button, fill, h } from "./dom.js";
import { inList } from "./draw-detail.js";
import { focusList } from "./draw-list.js";
import { repair } from "./editing.js";
import { reverseLatest, showHistory } from "./history.js";
import { showHelp } from "./keys.js";
import { dismiss, retry } from "./labelling.js";
import { isCurrent, report, state } from "./state.js";
import { restartAnalysis } from "./sync.js";
import { tallies } from "./tallies.js";
import { arrange, showLine, update } from "./view.js";
import { counted, named, number, percent } from "./words.js";

const TABS = {
  todo: ["To do", "The gaps, and the unlabelled lines"],
  all: ["All", "Every line"],
  review: ["Review", "Labels that a model which has not seen them contradicts"],
  marked: ["Marked", "Lines with a note or an example mark"],
  adjudicate: ["Adjudicate", "The annotators' labels side by side"],
};
const GROUPS = { suggestion: "pattern", label: "label", particle: "particle", preposition: "preposition", object: "object", "": "nothing" };
const SORTS = { doubt: "doubtful first", confidence: "surest first", queue: "most informative", file: "file order", right: "right context", left: "left context" };
const NEED_SIGHT = ["review", "suggestion", "doubt", "confidence", "queue"];
const isOffered = (name) => !(state.book.blind && NEED_SIGHT.includes(name)) && (name !== "adjudicate" || state.status.team);

function coverage() {
  const found = state.latest.coverage, gaps = state.shown.advice?.gaps.filter((gap) => gap.has_entry && gap.is_likely).length;
  if (!found || !state.entry.patterns.length) return null;
  return h("span", { id: "coverage", is: { stale: !isCurrent(found) }, title: "The share of the verb's uses that the entry covers, with its 95% interval" },
    "Covers ", h("b", null, percent(found.covered)), h("span.faint", null, ` (${found.interval.map(percent).join("–")})`), gaps > 0 && ` · ${counted(gaps, "gap")}`);
}

function header() {
  const { verb, annotator, blind, alone } = state.book, { undo, redo } = state.status;
  const { labelled } = tallies();
  const reverser = (direction, name, step, key) => button(
    "", { id: direction, disabled: !step, repeats: true, ariaLabel: name, title: step ? `${name}: ${step.summary} (${key})` : "", onclick: inList(() => reverseLatest(direction)) },
    name, direction === "undo" && step && h("span.faint", null, ` ${step.summary}`),
  );
  return [
    !alone && h("a", { href: addressOf("") }, "Verbs"),
    h("h1", null, verb),
    annotator && h("span.badge", null, blind ? `${annotator}, blind` : annotator),
    h("progress", { value: labelled / state.lines.length, ariaLabel: "Lines labelled" }),
    h("span", { id: "progress" }, `${number(labelled)} of ${number(state.lines.length)} labelled`),
    coverage(),
    h("span.spacer"),
    reverser("undo", "Undo", undo, "z"),
    reverser("redo", "Redo", redo, "y"),
    button("", { onclick: showHistory }, "History"),
    button("", { title: "?", onclick: showHelp }, "Help"),
  ];
}

function chooser(name, choice, options) {
  const disabled = !state.isOpen || (choice === "group" && state.view.show === "adjudicate");
  return h("label", null, `${name} `, h("select", { id: choice, value: state.view[choice], disabled, onchange: ({ target }) => arrange({ [choice]: target.value }) },
    Object.entries(options).filter(([value]) => isOffered(value)).map(([value, text]) => h("option", { value }, text))));
}

function controls() {
  const { show, search } = state.view, { news: announcement, shows } = tallies();
  const tab = ([name, [text, title]]) => button(
    "tab", { key: name, id: `show-${name}`, title, disabled: !state.isOpen, ariaPressed: String(name === show), onclick: () => arrange({ show: name }).then(focusList) },
    text, name !== "adjudicate" && h("small", null, number(shows[name])),
  );
  return [
    h("nav", { ariaLabel: "Lines to show" }, Object.entries(TABS).filter(([name]) => isOffered(name)).map(tab)),
    chooser("Group by", "group", GROUPS),
    chooser("Sort", "sort", SORTS),
    h("input", { id: "search", type: "search", value: search, disabled: !state.isOpen, placeholder: "Find words (/)", ariaLabel: "Find whole words", oninput: ({ target }) => arrange({ search: target.value }) }),
    search.trim() && h("span.faint", { id: "found" }, counted(state.order.length, "line")),
    h("span.spacer"),
    h("span", { id: "news", role: "status" }, announcement),
    button("", { id: "update", is: { primary: announcement }, disabled: !state.isOpen, title: "Take the newest suggestions, and arrange the lines again (r)", onclick: inList(update) }, "Update"),
  ];
}

const notice = (key, text, ...buttons) => h("div.notice", { key }, h("p", null, text), buttons);

function refusalNotice(refusal) {
  const { action, column, value, conflicts, isRefusal } = refusal, others = action.lines.filter((line) => !conflicts.includes(line.id));
  const what = column === "note" ? `the note “${value}”` : column === "example" ? "the example mark" : value ? `the label ${value}` : "no label";
  const choice = (text, onclick) => button("", { key: text, onclick: inList(onclick) }, text);
  return notice(
    `${column} ${value} ${action.lines[0].id} ${refusal.message}`, [h("b", null, `Not saved: ${what} for ${named(action.lines)}. `), refusal.message],
    choice("Show", () => showLine(conflicts[0] ?? action.lines[0].id)),
    refusal.retry && conflicts.length > 0 && others.length > 0 && choice(`Save the other ${others.length}`, () => retry(refusal, true)),
    refusal.retry && choice(isRefusal ? "Save anyway" : "Try again", () => retry(refusal)),
    choice("Discard mine", () => dismiss(refusal)),
  );
}

function notices() {
  const { server, action } = state.problems, { trouble } = state.status, [doubt] = state.entry.doubts;
  const failed = state.refusals.filter((own) => !own.isRefusal); // as when the file was open in Excel
  return [
    failed.length > 1 && notice("failed", h("b", null, `${failed.length} changes could not be saved.`),
      button("", { onclick: inList(() => failed.forEach((own) => retry(own))) }, "Try all again")),
    action && notice("action", action, button("", { onclick: () => report("action", null) }, "Dismiss")),
    state.refusals.toReversed().map(refusalNotice),
    server && notice("server", server),
    doubt && notice("doubt", `${doubt}.`, !state.book.blind && [
      button("", { onclick: () => repair(true) }, "Move the labels"), button("", { onclick: () => repair(false) }, "Keep the labels")]),
    trouble && notice("trouble", `No new suggestions: ${trouble} Labels are still saved.`, button("", { onclick: restartAnalysis }, "Try again")),
  ];
}

function footer() {
  const { advice } = state.shown, key = (name, text) => [h("kbd", null, name), ` ${text}  `];
  const source = advice && (advice.labels ? `Suggestions from ${counted(advice.labels, "label")}` : state.entry.patterns.length ? "Suggestions from the entry" : "");
  return [
    h("span", { id: "message", role: "status" }, state.message),
    h("span.faint", { id: "source" }, [source, state.isOpen && state.status.activity && `${state.status.activity}…`].filter(Boolean).join(" · ")),
    h("span.keys", null, !state.book.blind && key("Enter", "accept"), key("7 Enter", "label"), key("Shift+Enter", "group"), key("Space", "select"), key("z", "undo"), key("?", "all keys")),
    h("span.away", null, "Click a line to label with the keys"),
  ];
}

export function drawFrame() {
  if (state.book) {
    fill($("header"), header());
    fill($("controls"), controls());
    fill($("footer"), footer());
  }
  fill($("notices"), notices());
}
