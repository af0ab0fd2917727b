// Keeping the view right when the concordance or the entry changes, without regrouping or sorting it.

import { rowIndexOf, startAt } from "./input.js";
import { NO_SUGGESTION, currentRow, numberOf, patternOf } from "./lookups.js";
import { changed, state } from "./state.js";
import { layOut } from "./view.js";

/** After `state.lines` has changed, the lines that are still there keep their rows and the worker's results. */
export function followLines(earlierLines) {
  const successors = new Map(); // by the earlier line
  const earlierPositions = new Map(); // by the present line
  for (const earlier of earlierLines) {
    const line = state.linesById.get(earlier.id);
    if (line?.key === earlier.key) {
      successors.set(earlier, line);
      earlierPositions.set(line, earlier.position);
    }
  }
  const inNewOrder = (values) => state.lines.map((line) => values[earlierPositions.get(line)]);

  const { suggestions, readings } = state.shown;
  if (suggestions) {
    suggestions.lines = inNewOrder(suggestions.lines).map((values) => values ?? NO_SUGGESTION);
    suggestions.answers = inNewOrder(suggestions.answers);
    suggestions.gaps = [];
    suggestions.informative_order = [];
  }
  if (readings) readings.lines = inNewOrder(readings.lines);

  const { isPastGroupEnd, selection } = state.input;
  const cursorId = currentRow()?.line.id;
  const groups = state.groups.map((group) => ({
    ...group,
    lines: group.lines.map((line) => successors.get(line)).filter(Boolean),
  }));
  layOut(groups);
  // If the cursor's line has gone, no line is chosen, so that the next key cannot label another.
  const index = rowIndexOf(cursorId);
  startAt({ cursor: Math.max(0, index), isPastGroupEnd: isPastGroupEnd || index < 0, selection });
  changed({ hasNewLines: true, reveal: null });
}

/** After the patterns have changed, every number that is shown follows its pattern, or is withdrawn. */
export function followEntry(before, after) {
  const byKey = new Map();
  for (const pattern of after) {
    for (const key of pattern.merged_keys) byKey.set(key, pattern);
  }
  for (const pattern of after) byKey.set(pattern.key, pattern);
  const newNumbers = new Map(
    before.map((old) => [
      old.number,
      byKey.get(old.key)?.number ?? newNumberOf(old, before, after),
    ]),
  );

  /** A label under its new number; an empty string if its pattern is gone. */
  const movedLabel = (label) => {
    const oldNumber = numberOf(label, before);
    const newNumber = newNumbers.get(oldNumber) ?? oldNumber;
    return newNumber ? newNumber + label.slice(oldNumber.length) : "";
  };
  /**
   * As `movedLabel`, for a label that remembers the `key` of its first pattern, and so goes back
   * when a merge or a deletion is undone. Returns the new label and that key.
   */
  const movedOffer = (label, key = "") => {
    const firstKey = key || (patternOf(label, before)?.key ?? "");
    const pattern = byKey.get(firstKey);
    const suffix = label.slice(numberOf(label, before).length);
    return [pattern ? pattern.number + suffix : movedLabel(label), firstKey];
  };

  for (const group of state.groups) renumberGroup(group, movedLabel, movedOffer);
  renumberShownReports(movedLabel, movedOffer);
  if (state.editor) renumberEditor(state.editor, movedLabel);
}

function renumberEditor({ seen, start, pattern, moves }, movedLabel) {
  for (const line of Object.values(moves)) {
    line.previous = movedLabel(line.previous) || line.previous;
  }
  if (!seen) return;
  const number = movedLabel(seen.number) || seen.number;
  if (pattern.number === start.number) pattern.number = number;
  start.number = number;
  seen.number = number;
}

/** The number of an old pattern whose key is gone, as far as its wording tells; or else empty. */
function newNumberOf(old, before, after) {
  const holder = after.find((pattern) => pattern.number === old.number);
  if (holder?.fingerprint === old.fingerprint) return old.number;

  const moved = after.find((pattern) => pattern.fingerprint === old.fingerprint);
  if (moved) return moved.number;
  if (!holder) return "";

  const hasSameImplicature = Boolean(old.implicature) && holder.implicature === old.implicature;
  const isReworded = holder.text === old.text || hasSameImplicature;
  const isAnotherOldPattern = before.some((other) => other.fingerprint === holder.fingerprint);
  return isReworded && !isAnotherOldPattern ? old.number : "";
}

function renumberGroup(group, movedLabel, movedOffer) {
  [group.label, group.patternKey] = movedOffer(group.label, group.patternKey);
  group.oldLabel = movedLabel(group.oldLabel) || group.oldLabel;
  if (group.draft) {
    group.draft = {
      ...group.draft,
      pattern: movedLabel(group.draft.pattern),
      isAdopted: Boolean(group.patternKey && group.label),
    };
  }
}

function renumberShownReports(movedLabel, movedOffer) {
  const { suggestions, readings, team } = state.shown;
  const withMovedPattern = (item) => ({ ...item, pattern: movedLabel(item.pattern) });
  if (suggestions) {
    suggestions.lines = suggestions.lines.map((values) => {
      const [label, confidence, runnerUp, runnerUpConfidence, key, runnerUpKey] = values;
      const [newLabel, newKey] = movedOffer(label, key);
      const [newRunnerUp, newRunnerUpKey] = movedOffer(runnerUp, runnerUpKey);
      return [newLabel, confidence, newRunnerUp, runnerUpConfidence, newKey, newRunnerUpKey];
    });
    suggestions.answers = suggestions.answers.map(
      (answer) =>
        answer && { ...answer, label: movedLabel(answer.label), matched: movedLabel(answer.matched) },
    );
    suggestions.gaps = suggestions.gaps.map(withMovedPattern);
    suggestions.splits = suggestions.splits.map(movedLabel);
  }
  if (readings) {
    // A line that has been added since the report has no reading.
    readings.lines = readings.lines.map((reading) => (reading ? withMovedPattern(reading) : null));
  }
  for (const { labels, keys } of team?.opinions ?? []) {
    for (const [id, label] of labels) {
      const [newLabel, key] = movedOffer(label, keys.get(id));
      labels.set(id, newLabel || label);
      keys.set(id, key);
    }
  }
}
