// The dialogs: a question, the history and the help. draw-article.js has one more.

import { button, byId, h, keyCap, render, spacer } from "./dom.js";
import { articleView } from "./draw-article.js";
import { reverseListedStep } from "./history.js";
import { closeDialog, state } from "./state.js";
import { NO_PATTERN_LABELS, SUFFIXES, capitalised, toTheMinute } from "./words.js";

const KEYS = [
  [["Enter"], "Accept the suggestion or the label that you typed; or keep the line's label"],
  [["7 Enter", "7.f Enter"], "Give that label, with any letter as its suffix"],
  [["u", "x"], "No pattern; not a verb"],
  [["a", "c", "f", "s"], "Label with that suffix at once"],
  [["Shift+Enter"], "Give the heading's label to the group's undecided lines"],
  [["Delete"], "Clear the label, or drop the one that you are typing"],
  [["↓", "↑", "j", "k"], "Next and previous line"],
  [["→", "←"], "Next and previous group"],
  [["Space", "Shift+↓", "Ctrl+A"], "Select a line, a run, the group"],
  [["z", "y"], "Undo, redo"],
  [["r"], "Take the newest suggestions"],
  [["p", "b"], "Pin as a dictionary example; bar from being one"],
  [["n", "e", "/"], "Write a note; edit the pattern; find words"],
  [["Esc"], "Cancel, go back to the list, or end a pause of the keys"],
];
const MOUSE =
  "With the mouse, click a suggestion or a pattern. Ctrl and Shift select several lines.";
const VIEW_BY_KIND = {
  question: questionView,
  history: historyView,
  help: helpView,
  article: articleView,
};

/** Opens, redraws or closes the dialog, as `state.dialog` says. */
export function drawDialog() {
  const element = byId("dialog");
  const { dialog } = state;
  if (!dialog) {
    if (element.open) close(element);
    return;
  }
  element.className = dialog.kind;
  element.ariaLabel = capitalised(dialog.kind);
  const view = VIEW_BY_KIND[dialog.kind];
  render(element, h("div", { key: dialog.kind }, view(dialog)));
  if (!element.open) element.showModal();
  // The button that had the focus may have gone with its row.
  if (!element.contains(document.activeElement)) element.querySelector("[tabindex]")?.focus();
}

/** Chromium gives a text box the focus back but not the caret, without which Backspace is lost. */
function close(element) {
  element.close();
  const focused = document.activeElement;
  focused.blur();
  focused.focus({ preventScroll: true });
}

function table(rows, header = []) {
  const cell = (contents) => h("td", null, contents);
  const row = (cells) => h("tr", null, cells.map(cell));
  const headerRow = h(
    "tr",
    null,
    header.map((text) => h("th", { scope: "col" }, text)),
  );
  return h("table", null, header.length > 0 && headerRow, rows.map(row));
}

/** The button that has the focus when a dialog opens, and that changes nothing. */
function closeButton(text) {
  return h("button", { autofocus: true, onclick: () => closeDialog() }, text);
}

function titleBar(title) {
  return h("div.bar", null, h("h2", null, title), spacer(), closeButton("Close"));
}

function questionView({ question, choices, no, table: [header, ...rows] }) {
  const classes = { primary: choices.length === 1 };
  const choiceButton = (text) => h("button", { classes, onclick: () => closeDialog(text) }, text);
  return [
    h("p", null, question),
    header && h("div.scroll", { tabIndex: 0 }, table(rows, header)),
    h("div.bar", null, spacer(), closeButton(no), choices.map(choiceButton)),
  ];
}

function historyView({ steps }) {
  if (steps.length === 0) {
    return [titleBar("History"), h("p", null, "Nothing has been changed yet.")];
  }
  const ending =
    steps.at(-1).number === 1
      ? "That was the first step."
      : "`cpa history` lists any earlier steps.";
  return [
    titleBar("History"),
    table(steps.map(stepCells), ["Step", "Change", "Who and when", "Reverse"]),
    h("p.faint", null, ending),
  ];
}

/** Who made a step, and who has undone or redone it since, if that was somebody else. */
function peopleOf({ author, annotator, undone }) {
  if (author === annotator) return [author];
  return [author, `${undone ? "undone" : "redone"} by ${annotator || "the main annotator"}`];
}

function stepCells(step) {
  const whoAndWhen = [...peopleOf(step), toTheMinute(step.time)].filter(Boolean).join(", ");
  const name = step.undone ? "Redo" : "Undo";
  const onclick = () => reverseListedStep(step);
  return [
    h("span.faint", null, String(step.number)),
    h(step.undone ? "s" : "span", null, capitalised(step.summary)),
    h("span.faint", null, whoAndWhen),
    button("small", { ariaLabel: `${name} step ${step.number}`, onclick }, name),
  ];
}

function helpView() {
  const left = h("div", null, keyHelp());
  const right = h("div", null, labelHelp(), suggestionHelp(), slotHelp());
  return [titleBar("Help"), h("div.columns", null, left, right)];
}

function keyHelp() {
  const rows = KEYS.map(([keys, text]) => [keys.map((key) => [keyCap(key), " "]), text]);
  return [h("h3", null, "Keys, while the list has the focus"), table(rows), h("p", null, MOUSE)];
}

function labelHelp() {
  const exploitations = Object.entries(SUFFIXES).map(([suffix, name]) => [
    `7.${suffix}`,
    `An exploitation of it: ${name}`,
  ]);
  const labels = [
    ["7", "A normal use of pattern 7"],
    ...exploitations,
    ...Object.entries(NO_PATTERN_LABELS),
  ];
  const rows = labels.map(([label, text]) => [h("b", null, label), text]);
  return [h("h3", null, "Labels"), table(rows)];
}

function suggestionHelp() {
  const chip = (selector, share) => h(selector, null, h("b", null, "7"), h("small", null, share));
  return [
    h("h3", null, "Suggestions, which are stored only when you accept them"),
    table([
      [chip("span.chip", "95%"), "Fairly sure"],
      [chip("span.chip.doubtful", "55%"), "Doubtful"],
      [chip("span.chip.answered", "model"), "Model-labelled: a language model's answer to cpa ask"],
      [chip("span.chip.contradicts", "90%"), "Contradicts your label, which it has not seen"],
    ]),
  ];
}

function slotHelp() {
  const sample = (name) => [h(`span.slot.${name.replace(" ", "-")}`, null, name), " "];
  const slots = state.session.slots.map(sample);
  return [
    h("h3", null, "The parts of a line, with their tags"),
    h("p.legend", null, slots, h("span.off", null, "departs from the pattern")),
  ];
}
