// Keeping the view right when the concordance or the entry changes, without regrouping or sorting it.

import { moveToLine } from "./cursor.js";
import { NO_SUGGESTION, currentRow, numberOf } from "./lookups.js";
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
    suggestions.gaps = [];
    suggestions.informative_order = [];
  }
  if (readings) readings.lines = inNewOrder(readings.lines);

  const { isPastGroupEnd, selection } = state;
  const cursorId = currentRow()?.line.id;
  const groups = state.groups.map((group) => ({
    ...group,
    lines: group.lines.map((line) => successors.get(line)).filter(Boolean),
  }));
  layOut(groups);
  // If the cursor's line has gone, no line is chosen, so that the next key cannot label another.
  const hasCursorLine = moveToLine(cursorId);
  changed({
    hasNewLines: true,
    selection,
    isPastGroupEnd: isPastGroupEnd || !hasCursorLine,
    reveal: null,
  });
}

/**
 * After the patterns have changed, every number that is shown follows its pattern, or is withdrawn.
 * `knownMoves` has any new numbers that are certain, by the old ones.
 *
 * Returns a function that gives an old label its new number; an empty string if its pattern is
 * gone.
 */
export function followEntry(before, after, knownMoves = {}) {
  const newNumbers = new Map();
  for (const old of before) {
    newNumbers.set(old.number, knownMoves[old.number] ?? newNumberOf(old, before, after));
  }
  const movedLabel = (label) => {
    const oldNumber = numberOf(label, before);
    const newNumber = newNumbers.get(oldNumber) ?? oldNumber;
    return newNumber ? newNumber + label.slice(oldNumber.length) : "";
  };
  for (const group of state.groups) renumberGroup(group, movedLabel);
  renumberShownReports(movedLabel);
  return movedLabel;
}

/** The number that an old pattern now has, as far as its wording tells; empty if it is gone. */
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

function renumberGroup(group, movedLabel) {
  const label = movedLabel(group.label);
  if (group.label && !label && !group.draft) {
    group.title ??= "Suggested for a pattern that has gone";
  }
  group.label = label;
  group.oldLabel = movedLabel(group.oldLabel) || group.oldLabel;
  if (group.draft) {
    group.draft = {
      ...group.draft,
      pattern: movedLabel(group.draft.pattern),
      isAdopted: Boolean(group.draft.isAdopted && label),
    };
  }
}

function renumberShownReports(movedLabel) {
  const { suggestions, readings, team } = state.shown;
  const withMovedPattern = (item) => ({ ...item, pattern: movedLabel(item.pattern) });
  if (suggestions) {
    suggestions.lines = suggestions.lines.map(
      ([label, confidence, runnerUp, runnerUpConfidence]) => [
        movedLabel(label),
        confidence,
        movedLabel(runnerUp),
        runnerUpConfidence,
      ],
    );
    suggestions.gaps = suggestions.gaps.map(withMovedPattern);
    suggestions.splits = suggestions.splits.map(movedLabel);
  }
  if (readings) {
    // A line that has been added since the report has no reading.
    readings.lines = readings.lines.map((reading) => (reading ? withMovedPattern(reading) : null));
  }
  for (const { labels } of team?.opinions ?? []) {
    for (const [id, label] of labels) labels.set(id, movedLabel(label) || label);
  }
}
