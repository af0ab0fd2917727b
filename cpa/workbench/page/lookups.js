// Facts about lines, labels and patterns, read from the state. Nothing here changes it.

import { state } from "./state.js";
import { NO_PATTERN_LABELS } from "./words.js";

/** A line's entry in the report of suggestions, if there is nothing to suggest. */
export const NO_SUGGESTION = ["", 0, "", 0];

// A line's values. A `column` is "label", "note", "example" or "decided_in".

function latestChangeTo(line, column, changes) {
  return changes.findLast((change) => change.column === column && change.ids.has(line.id));
}

/** The change to a line that the server has yet to confirm, if there is one. */
export function pendingOf(line, column = "label") {
  return latestChangeTo(line, column, state.pending);
}

/** The change to a line that was not saved, if there is one. */
export function refusalOf(line, column = "label") {
  return latestChangeTo(line, column, state.refusals);
}

/** The value that is on disk. */
export function storedValueOf(line, column = "label") {
  return state.stored[column].get(line.id) ?? "";
}

/** The value that the user sees: one that is on its way to the server, or else the stored one. */
export function valueOf(line, column = "label") {
  // Sorting calls this many times for each line, mostly with nothing pending.
  if (state.pending.length === 0) return storedValueOf(line, column);
  return pendingOf(line, column)?.value ?? storedValueOf(line, column);
}

/** Where a line's label was decided: "review", "adjudication", or nowhere if it has no label. */
export function decisionOf(line) {
  return valueOf(line) && valueOf(line, "decided_in");
}

/** "pin", "reject" or nothing. In a spreadsheet, people also write `Pinned` and `rejected`. */
export function exampleMarkOf(line) {
  return valueOf(line, "example").trim().toLowerCase().replace(/n?ed$/, "");
}

/** The lines that have these ids, less any that have left the concordance. */
export function linesWithIds(ids) {
  return ids.map((id) => state.linesById.get(id)).filter(Boolean);
}

// Labels and patterns

/** A label without its suffix. `1.2` may be a number of its own, or an exploitation of 1. */
export function numberOf(label, patterns = state.entry.patterns) {
  const mayHaveSuffix = label.includes(".") && /^\d/.test(label);
  if (!mayHaveSuffix || patterns.some((pattern) => pattern.number === label)) return label;
  return label.split(".")[0];
}

/** The pattern that a label names, if the entry has it. */
export function patternOf(label, patterns = state.entry.patterns) {
  const number = numberOf(label, patterns);
  return patterns.find((pattern) => pattern.number === number);
}

/** What a label's pattern means; or else what the label stands for. */
export function meaningOf(label) {
  return patternOf(label)?.implicature || descriptionOf(label);
}

/** What a label stands for, in words. */
export function descriptionOf(label) {
  return NO_PATTERN_LABELS[label] ?? patternOf(label)?.text ?? "No pattern has this number";
}

// Reports

/** Whether a report was made for the entry as it now is. */
export function isForCurrentEntry(report) {
  if (!report) return false;
  const numbers = [...new Set(state.entry.patterns.map((pattern) => pattern.number))];
  return (
    Object.keys(report.fingerprints).length === numbers.length &&
    numbers.every((number) => report.fingerprints[number] === patternOf(number).fingerprint)
  );
}

/** The suggestion that is shown for a line. Its `label` is empty if there is none. */
export function suggestionOf(line) {
  const [label, confidence, runnerUp, runnerUpConfidence] =
    state.shown.suggestions?.lines[line.position] ?? NO_SUGGESTION;
  return { label, confidence, runnerUp, runnerUpConfidence };
}

/**
 * The language model's answer that a line's suggestion comes from, if any: the `model`, its `label`,
 * and the label that the matcher has `matched`.
 */
export function answerOf(line) {
  const answer = state.shown.suggestions?.answers[line.position];
  return answer?.label && numberOf(answer.label) === suggestionOf(line).label ? answer : null;
}

/** Whether a language model and the matcher differ on a line, and no label has settled that. */
export function isDisputed(line) {
  const answer = answerOf(line);
  return Boolean(answer) && !valueOf(line) && numberOf(answer.label) !== answer.matched;
}

/** How many of some lines count by a language model's answer. */
export function countModelLabelled(lines) {
  if (!state.shown.suggestions?.model_labelled) return 0;
  return lines.filter((line) => answerOf(line) && !valueOf(line)).length;
}

/** A gap is dismissed while all its lines are, for its nearest pattern; see dismissals.py. */
function isDismissed(gap) {
  const ids = state.editorial.dismissedLines?.get(gap.pattern);
  return Boolean(ids) && gap.positions.every((position) => ids.has(state.lines[position].id));
}

/** The gaps or drafts that are shown. */
export function shownGaps() {
  return (state.shown.suggestions?.gaps ?? []).filter((gap) => !isDismissed(gap));
}

/** Those that would be shown, had they not been dismissed. */
export function dismissedGaps() {
  return (state.shown.suggestions?.gaps ?? []).filter(isDismissed);
}

/** Whether a model that has not seen the line's label takes another to be more likely than not. */
export function isContradicted(line) {
  const label = valueOf(line);
  const suggestion = suggestionOf(line);
  if (!label || !suggestion.label) return false;
  return suggestion.label !== numberOf(label) && suggestion.confidence >= 1 / 2;
}

/** Each annotator's label and note for a line. */
export function opinionsOf(line) {
  const opinions = state.shown.team?.opinions ?? [];
  return opinions.map(({ annotator, labels, notes }) => ({
    annotator,
    label: labels.get(line.id) ?? "",
    note: notes.get(line.id) ?? "",
  }));
}

/** The labels that the annotators have given a line, with repeats. */
export function annotatorsLabelsOf(line) {
  return opinionsOf(line)
    .map((opinion) => opinion.label)
    .filter(Boolean);
}

/** What Enter would give a line: the suggestion, or in adjudication a label that all agree on. */
export function offeredLabelOf(line) {
  if (state.view.show !== "adjudicate") return suggestionOf(line).label;
  const labels = annotatorsLabelsOf(line);
  return new Set(labels).size === 1 ? labels[0] : "";
}

// The list

/** The cursor's row, unless the list is empty. */
export function currentRow() {
  return state.rows[state.input.cursor];
}

/** The lines that a label would go to now: the selection, or else the cursor's line. */
export function chosenLines() {
  if (state.input.selection.size > 0) {
    return state.rows.map((row) => row.line).filter((line) => state.input.selection.has(line.id));
  }
  return currentRow() && !state.input.isPastGroupEnd ? [currentRow().line] : [];
}

/** The label that a group's heading offers: what the user has typed there, or else its own. */
export function labelOfGroup(group) {
  return (group.typedLabel ?? group.label).trim();
}

/** Whether a group has a draft that is not yet a pattern of the entry. */
export function hasOpenDraft(group) {
  return Boolean(group.draft) && !group.draft.isAdopted;
}
