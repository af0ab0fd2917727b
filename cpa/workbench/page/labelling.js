// What the user can do to lines: label them, mark them as examples, and write notes on them.

import { advance, clearSelection, moveBy, moveByGroup } from "./cursor.js";
import {
  chosenLines,
  currentRow,
  exampleMarkOf,
  numberOf,
  offeredLabelOf,
  patternOf,
  refusalOf,
  undecidedLines,
  valueOf,
} from "./lookups.js";
import { seenLine, send } from "./saving.js";
import { changed, say, state } from "./state.js";

// Labelling lines

/**
 * `patterns` are those that the user saw. The server checks that the number still means the same.
 */
function sendLabel(seenLines, label, patterns = state.entry.patterns) {
  const fingerprint = patternOf(label, patterns)?.fingerprint ?? "";
  send({ column: "label", lines: seenLines, value: label, fingerprint });
}

function chosenLinesAsSeen() {
  return chosenLines().map((line) => seenLine(line));
}

function explainNoLineChosen() {
  if (currentRow()) {
    say("This is the end of the group: Shift+Enter labels its other lines, and ↓ goes on.");
  }
}

/**
 * Labels the selection, or else the cursor's line. The cursor then goes on, unless it is to `stay`.
 */
export function labelChosen(label, { stay = false, reveal = "cursor" } = {}) {
  const seenLines = state.typed?.lines ?? chosenLinesAsSeen();
  if (seenLines.length === 0) {
    explainNoLineChosen();
    changed({ typed: null });
    return;
  }
  sendLabel(seenLines, label, state.typed?.patterns);
  if (state.selection.size > 0) {
    clearSelection();
  } else if (stay) {
    changed({ typed: null });
  } else {
    advance(reveal);
  }
}

/** Takes the label from the chosen lines. */
export function clearChosenLabels() {
  labelChosen("", { stay: true });
}

/** As `labelChosen`, for a click. It overrules a label that was being typed. */
export function labelChosenByMouse(label) {
  state.typed = null;
  labelChosen(label, { reveal: "line" });
}

/** Labels one line, wherever the cursor is. */
export function labelLine(line, label) {
  sendLabel([seenLine(line)], label);
}

/** Sets the label that is being typed. It is for the lines that were chosen at its first key. */
export function setTyped(text) {
  const begun = state.typed ?? { lines: chosenLinesAsSeen(), patterns: state.entry.patterns };
  changed({ typed: text ? { ...begun, text } : null, reveal: "cursor" });
}

function typedLabel() {
  return state.typed.text.replace(/\.$/, "");
}

/** What Enter does: it gives the typed label or the offered one, or else just goes on. */
export function accept() {
  const [line] = chosenLines();
  const hasNextRow = state.cursor + 1 < state.rows.length;
  if (state.typed) {
    labelChosen(typedLabel());
  } else if (state.selection.size > 0) {
    say("Type a label for the selected lines, or click a pattern.");
  } else if (!line && hasNextRow) {
    moveBy(1);
  } else if (!line) {
    say("This is the end of the list.");
  } else if (valueOf(line)) {
    advance();
  } else if (offeredLabelOf(line)) {
    labelChosen(offeredLabelOf(line));
  } else {
    say("There is nothing to accept; type a number.");
  }
}

/**
 * The pattern number that is being typed, or else the one that the chosen lines share; or empty.
 */
export function chosenNumber() {
  const labels = state.typed
    ? [typedLabel()]
    : chosenLines().map((line) => valueOf(line) || offeredLabelOf(line));
  const numbers = [...new Set(labels.map((label) => numberOf(label)))];
  return numbers.length === 1 && /^\d/.test(numbers[0]) ? numbers[0] : "";
}

/** Labels the chosen lines as an exploitation of the `chosenNumber`. */
export function labelWithSuffix(suffix) {
  const number = chosenNumber();
  if (number) {
    labelChosen(`${number}.${suffix}`);
  } else {
    say("A suffix needs one pattern number; type that first.");
  }
}

// Labelling groups

/** Why a group cannot be labelled as it stands; empty if it can. */
function obstacleToLabelling(group) {
  if (group.isWholeList) return "Group the lines first, or select some.";
  if (group.isDecidedSingly) return "These lines are decided one by one, or as a selection.";
  if (group.label.trim()) return "";
  if (group.draft) return "Adopt the draft first, or type a label for the group.";
  return "Type a label for the group first.";
}

/** Gives a group's undecided lines its heading's label. Returns whether the group is now done. */
export function labelGroup(group, patterns = state.entry.patterns) {
  const obstacle = obstacleToLabelling(group);
  if (obstacle) {
    say(obstacle);
    return false;
  }
  const seenLines = undecidedLines(group).map((line) => seenLine(line));
  if (seenLines.length > 0) {
    sendLabel(seenLines, group.label.trim(), patterns);
  } else {
    say("Every line of this group has been decided.");
  }
  return true;
}

/** Labels the cursor's group, and goes to the next. A typed label replaces the heading's. */
export function labelCurrentGroup() {
  if (state.selection.size > 0) {
    say("Lines are selected. Label those, or press Esc, first.");
    return;
  }
  const { group } = currentRow();
  if (state.typed && !group.isWholeList && !group.isDecidedSingly) group.label = typedLabel();
  const isDone = labelGroup(group, state.typed?.patterns);
  if (isDone) {
    changed({ typed: null });
    moveByGroup(1);
  }
}

/** Changes the label that a group's heading offers. */
export function setGroupLabel(group, label) {
  group.label = label;
  changed();
}

// Example marks and notes

/** Gives the chosen lines the mark "pin" or "reject", or takes it away if they all have it. */
export function toggleExampleMark(mark) {
  const lines = chosenLines();
  if (lines.length === 0) {
    explainNoLineChosen();
    return;
  }
  const value = lines.every((line) => exampleMarkOf(line) === mark) ? "" : mark;
  send({ column: "example", value, lines: lines.map((line) => seenLine(line, "example")) });
}

/** The text for a line's note box. What the user wrote stays there even if it was not saved. */
export function noteTextOf(line) {
  const unsaved = state.unsavedNotes.get(line.id);
  return unsaved?.text ?? refusalOf(line, "note")?.value ?? valueOf(line, "note");
}

/** Keeps what the user is writing, with the note as it was when they began. */
export function writeNote(line, text) {
  const seenAtStart = state.unsavedNotes.get(line.id)?.seen;
  const seenInRefusal = refusalOf(line, "note")?.retry?.lines[0];
  const seen = seenAtStart ?? seenInRefusal ?? seenLine(line, "note");
  state.unsavedNotes.set(line.id, { seen, text });
  changed();
}

/** Sends the notes that have been written. */
export function saveNotes() {
  for (const { seen, text } of state.unsavedNotes.values()) {
    if (text !== seen.previous) send({ column: "note", value: text, lines: [seen] });
  }
  changed({ unsavedNotes: new Map() });
}
