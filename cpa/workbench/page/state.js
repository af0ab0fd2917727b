// All that the page knows. Nothing here draws; `changed()` tells whatever does.

import { OUTSIDE } from "./words.js";

export const state = {
  // As the server has them.
  book: null, // the verb, and who is annotating
  lines: [],
  byId: new Map(),
  stored: { label: new Map(), note: new Map(), example: new Map() },
  storedVersion: 0,
  entry: { patterns: [], types: [], doubts: [] },
  status: { reports: {} },
  latest: {}, // the reports: coverage, advice and readings
  nearest: { id: null, rows: [] },

  // What the user is looking at. It changes only when they ask.
  isOpen: false,
  view: { show: "todo", group: "suggestion", sort: "doubt", search: "" },
  shown: { advice: null, readings: null, team: null },
  hasNewLines: false,
  groups: [],
  order: [], // { line, group, top } for each row
  cursor: 0,
  isPast: false, // the cursor has gone past its group's last line, and not yet into the next group
  selection: new Set(),
  marked: null, // the pattern that has just been saved
  reveal: null, // what the next drawing should scroll to

  // What the user has begun.
  typed: null,
  pending: [], // actions that the server has yet to confirm
  refusals: [],
  drafts: new Map(), // unsaved notes, by line
  editor: null,
  ownSteps: new Set(),
  isReversing: false,

  message: "",
  problems: {}, // by source; each stays until it is over, or dismissed
  dialog: null,
};

let draw = () => {}, isDue = false;

export function onChange(listener) {
  draw = listener;
}

export function changed(fields) {
  Object.assign(state, fields);
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    draw();
  });
}

export const say = (message) => changed({ message });
export const report = (source, problem) => changed({ problems: { ...state.problems, [source]: problem } });

/** Resolves to whether the user agreed. */
export function ask(question, yes, no = "Cancel") {
  state.dialog?.answer?.(false);
  return new Promise((answer) => changed({ dialog: { kind: "question", question, yes, no, answer } }));
}

export function closeDialog(agreed = false) {
  state.dialog?.answer?.(agreed);
  changed({ dialog: null });
}

const concerns = (action, line, column) => action.column === column && action.ids.has(line.id);
export const pendingOf = (line, column = "label") => state.pending.findLast((own) => concerns(own, line, column));
export const refusalOf = (line, column = "label") => state.refusals.findLast((own) => concerns(own, line, column));
export const storedOf = (line, column = "label") => state.stored[column].get(line.id) ?? "";
export const valueOf = (line, column = "label") => (state.pending.length ? pendingOf(line, column) : null)?.value ?? storedOf(line, column);

/** In a spreadsheet, people also write `Pinned` and `rejected`. */
export const markOf = (line) => valueOf(line, "example").trim().toLowerCase().replace(/n?ed$/, "");

/** `1.2` may be a number of its own, or an exploitation of 1. */
export function numberOf(label, patterns = state.entry.patterns) {
  const isWhole = !label.includes(".") || !/^\d/.test(label) || patterns.some((pattern) => pattern.number === label);
  return isWhole ? label : label.split(".")[0];
}

export function patternOf(label, patterns = state.entry.patterns) {
  const number = numberOf(label, patterns);
  return patterns.find((pattern) => pattern.number === number);
}

export const wordingOf = (label) => OUTSIDE[label] ?? patternOf(label)?.text ?? "No pattern has this number";

export function suggestionOf(line) {
  const [label = "", confidence = 0, runnerUp = "", rivalry = 0] = state.shown.advice?.suggestions[line.at] ?? [];
  return { label, confidence, runnerUp, rivalry };
}

/** Whether a model that has not seen the line's label takes another to be more likely than not. */
export function isContradicted(line) {
  const label = valueOf(line), suggestion = suggestionOf(line);
  return Boolean(label && suggestion.label) && suggestion.label !== numberOf(label) && suggestion.confidence >= 1 / 2;
}

export function opinionsOf(line) {
  return (state.shown.team?.opinions ?? []).map(({ annotator, labels, notes }) => (
    { annotator, label: labels.get(line.id) ?? "", note: notes.get(line.id) ?? "" }
  ));
}

/** Whether a report was made for the entry as it now is. */
export function isCurrent(found) {
  const numbers = new Set(state.entry.patterns.map((pattern) => pattern.number));
  return Boolean(found) && Object.keys(found.meanings).length === numbers.size
    && [...numbers].every((own) => found.meanings[own] === patternOf(own).meaning);
}

export const currentRow = () => state.order[state.cursor];

/** The lines that a label would go to now. */
export function chosenLines() {
  if (state.selection.size) return state.order.map((row) => row.line).filter((line) => state.selection.has(line.id));
  return currentRow() && !state.isPast ? [currentRow().line] : [];
}

/** The lines that a group's label would go to: not those that have been decided one by one. */
export const openLines = (group) => group.lines.filter((line) => valueOf(line) === group.from && !refusalOf(line));
