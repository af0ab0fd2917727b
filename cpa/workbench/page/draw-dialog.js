// Questions, the history and the help.

import { $, button, fill, h } from "./dom.js";
import { reverseStep } from "./history.js";
import { closeDialog, state } from "./state.js";
import { OUTSIDE, SUFFIXES, capitalised } from "./words.js";

const KEYS = [
  ["Enter", "Accept the suggestion, or the label that you typed"],
  ["7 Enter, 7.f Enter", "Give that label, with any letter as its suffix"],
  ["u, x", "No pattern; not a verb"],
  ["a, c, f, s", "Label with that suffix at once"],
  ["Shift+Enter", "Give the heading's label to the group's undecided lines"],
  ["Delete", "Clear the label"],
  ["↓, ↑, j, k", "Next and previous line"],
  ["→, ←", "Next and previous group"],
  ["Space, Shift+↓, Ctrl+A", "Select a line, a run, the group"],
  ["z, y", "Undo, redo"],
  ["r", "Take the newest suggestions"],
  ["p, b", "Pin as a dictionary example; bar from being one"],
  ["n, e, /", "Write a note; edit the pattern; find words"],
  ["Esc", "Cancel, or go back to the list"],
];
const COLOURS = {
  subject: "subject", object: "object", particle: "particle or complement", "prepositional-phrase": "prepositional phrase or adverbial",
  clause: "clause", off: "departs from the pattern",
};

const table = (rows) => h("table", null, rows.map((cells) => h("tr", null, cells.map((cell) => h("td", null, cell)))));
const bar = (title) => h("div.bar", null, h("h2", null, title), h("span.spacer"), h("button", { autofocus: true, onclick: () => closeDialog() }, "Close"));
const sample = (style, label, share) => h(`span.chip${style}`, null, h("b", null, label), h("small", null, share));

function help() {
  const labels = [["7", "A normal use of pattern 7"], ...Object.entries(SUFFIXES).map(([suffix, name]) => [`7.${suffix}`, `An exploitation of it: ${name}`]), ...Object.entries(OUTSIDE)];
  return [bar("Help"), h("div.columns", null,
    h("div", null, h("h3", null, "Keys, while the list has the focus"),
      table(KEYS.map(([keys, text]) => [keys.split(", ").map((key) => [h("kbd", null, key), " "]), text])),
      h("p", null, "With the mouse, click a suggestion or a pattern. Ctrl and Shift select several lines.")),
    h("div", null, h("h3", null, "Labels"), table(labels.map(([label, text]) => [h("b", null, label), text])),
      h("h3", null, "Suggestions, which are stored only when you accept them"),
      table([[sample("", "7", "95%"), "Fairly sure"], [sample(".doubtful", "7", "55%"), "Doubtful"], [sample(".contradicts", "7", "90%"), "Contradicts your label, which it has not seen"]]),
      h("h3", null, "Colours"), h("p.legend", null, Object.entries(COLOURS).map(([style, text]) => [h(`span.${style}`, null, text), " "]))))];
}

function history({ steps }) {
  const row = (step) => [
    h("span.faint", null, String(step.step)),
    h(step.undone ? "s" : "span", null, capitalised(step.summary)),
    h("span.faint", null, [step.annotator, step.time.slice(0, "2000-01-01 00:00".length)].filter(Boolean).join(", ")),
    button("small", { ariaLabel: `${step.undone ? "Redo" : "Undo"} step ${step.step}`, onclick: () => reverseStep(step) }, step.undone ? "Redo" : "Undo"),
  ];
  return [bar("History"), steps.length ? table(steps.map(row)) : h("p", null, "Nothing has been changed yet.")];
}

function question({ question: text, yes, no }) {
  return [h("p", null, text), h("div.bar", null, h("span.spacer"),
    h("button", { autofocus: true, onclick: () => closeDialog() }, no), h("button.primary", { onclick: () => closeDialog(true) }, yes))];
}

export function drawDialog() {
  const box = $("dialog"), { dialog } = state;
  if (!dialog) return box.close();
  box.className = dialog.kind;
  box.ariaLabel = capitalised(dialog.kind);
  fill(box, h("div", { key: dialog.kind }, { help, history, question }[dialog.kind](dialog)));
  if (!box.open) box.showModal();
}
