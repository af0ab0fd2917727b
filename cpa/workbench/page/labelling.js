// What the user can do to lines: label them, mark them as examples, and write notes on them.

import { advance, clearSelection, moveBy, movePastGroup, moveToLine, setTyped } from "./input.js";
import {
  chosenLines,
  currentRow,
  exampleMarkOf,
  labelOfGroup,
  numberOf,
  offeredLabelOf,
  patternOf,
  refusalOf,
  valueOf,
} from "./lookups.js";
import { seenLine, send } from "./saving.js";
import { changed, say, state } from "./state.js";
import { awaitsDecision, currentTab, undecidedLines } from "./tabs.js";

// Labelling lines

/**
 * `patterns` are those that the user saw. The server checks that the number still means the same.
 */
function sendLabel(seenLines, label, patterns = state.entry.patterns) {
  const fingerprint = patternOf(label, patterns)?.fingerprint ?? "";
  const decision = currentTab().decision ?? "";
  send({ column: "label", lines: seenLines, value: label, fingerprint, decided_in: decision });
}

function chosenLinesAsSeen() {
  return chosenLines().map((line) => seenLine(line));
}

function explainNoLineChosen() {
  if (state.input.cursor < state.rows.length - 1) {
    say("No line is chosen at the end of a group: ↓ goes on, and ↑ goes back.");
  } else {
    say("This is the end of the list.");
  }
}

/**
 * Labels the selection, or else the cursor's line. The cursor then goes on, unless it is to `stay`.
 */
export function labelChosen(label, { stay = false, reveal = "cursor" } = {}) {
  const { typed, selection } = state.input;
  const seenLines = typed?.lines ?? chosenLinesAsSeen();
  setTyped(null);
  if (seenLines.length === 0) {
    explainNoLineChosen();
    return;
  }
  sendLabel(seenLines, label, typed?.patterns);
  if (selection.size > 0) {
    clearSelection();
  } else if (!stay) {
    advance(reveal);
  }
}

/** Takes the label from the chosen lines. */
export function clearChosenLabels() {
  labelChosen("", { stay: true });
}

/** As `labelChosen`, for a click. It overrules a label that was being typed. */
export function labelChosenByMouse(label) {
  setTyped(null);
  labelChosen(label, { reveal: "line" });
}

/** Labels one line, and brings the cursor to it. */
export function labelLine(line, label) {
  clearSelection();
  moveToLine(line.id, null);
  sendLabel([seenLine(line)], label);
}

/** Sets the label that is being typed. It is for the lines that were chosen at its first key. */
export function typeLabel(text) {
  const begun = state.input.typed ?? { lines: chosenLinesAsSeen(), patterns: state.entry.patterns };
  setTyped(text ? { ...begun, text } : null);
  changed({ reveal: "cursor" });
}

function typedLabel() {
  return state.input.typed.text.replace(/\.$/, "");
}

/** What Enter does: it gives the typed label or the offered one, or keeps the line's own. */
export function accept() {
  const [line] = chosenLines();
  const hasNextRow = state.input.cursor + 1 < state.rows.length;
  if (state.input.typed) {
    labelChosen(typedLabel());
  } else if (state.input.selection.size > 0) {
    say("Type a label for the selected lines, or click a pattern.");
  } else if (!line && hasNextRow) {
    moveBy(1);
  } else if (!line) {
    say("This is the end of the list.");
  } else if (valueOf(line) && awaitsDecision(line)) {
    labelChosen(valueOf(line));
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
  const labels = state.input.typed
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
function obstacleToLabelling(group, label) {
  if (group.isWholeList) return "Group the lines first, or select some.";
  if (group.isDecidedSingly) return "These lines are decided one by one, or as a selection.";
  if (label) return "";
  if (group.draft) return "Adopt the draft first, or type a label for the group.";
  return "Type a label for the group first.";
}

/**
 * Gives a group's undecided lines a label, and returns whether the group is now done. The cursor
 * then waits after the group, so that doing this twice cannot label the next group unread.
 */
export function labelGroup(group, label = labelOfGroup(group), patterns = state.entry.patterns) {
  const obstacle = obstacleToLabelling(group, label);
  if (obstacle) {
    say(obstacle);
    return false;
  }
  const seenLines = undecidedLines(group).map((line) => seenLine(line));
  if (seenLines.length > 0) {
    sendLabel(seenLines, label, patterns);
  } else {
    say("Every line of this group has been decided.");
  }
  setTyped(null);
  setGroupLabel(group, null);
  clearSelection();
  movePastGroup(group);
  return true;
}

/** Labels the cursor's group. A typed label takes the place of the heading's. */
export function labelCurrentGroup() {
  const { selection, typed } = state.input;
  if (selection.size > 0) {
    say("Lines are selected. Label those, or press Esc, first.");
  } else if (typed) {
    labelGroup(currentRow().group, typedLabel(), typed.patterns);
  } else {
    labelGroup(currentRow().group);
  }
}

/** Sets what is typed in a group's heading. With null, the heading offers its own label again. */
export function setGroupLabel(group, typedLabel) {
  group.typedLabel = typedLabel;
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
