// The state machine for the focus, the cursor, the selection and a half-typed label. They are in
// `state.input`, which only this file changes. It is always in one mode, and keys.js looks a key up
// in that mode alone.
//
//   mode      keys are                        begins                          ends
//   dialog    the dialog's                    when a dialog opens             when it closes
//   away      a text box's or a control's     when the list loses the focus   Esc, or a click
//   held      kept for later                  with an undo or a redo          when that is done
//   paused    ignored                         with text outside a text box    Esc, ↓, ↑ or a click
//   typing    part of a label                 with a digit                    Enter, Esc or a move
//   line      commands for the chosen lines   when any other mode ends

import { byId } from "./dom.js";
import { currentRow } from "./lookups.js";
import { changed, say, state } from "./state.js";

/** The mode that the next key will meet. The browser knows the focus, so that is never copied. */
export function mode() {
  const { heldKeys, isPaused, typed } = state.input;
  if (state.dialog) return "dialog";
  if (document.activeElement !== byId("list")) return "away";
  if (heldKeys) return "held";
  if (isPaused) return "paused";
  return typed ? "typing" : "line";
}

function update(fields) {
  changed({ input: Object.freeze({ ...state.input, ...fields }) });
}

// The focus

/** Gives the list the focus, ready to label. */
export function focusList() {
  byId("list").focus();
  update({ isPaused: false });
}

/** Gives the list the focus when the editor has closed. A pause goes on, since nobody ended it. */
export function reclaimFocus() {
  if (document.activeElement.matches("body, #editor, aside *")) byId("list").focus();
}

/** A click handler that gives the list the focus, and then runs `action`. */
export function fromList(action) {
  return () => {
    focusList();
    action();
  };
}

/** Ignores the keys in the list, since the user is writing text or is about to. */
export function pause() {
  update({ isPaused: true, typed: null });
}

/** Handles the focus coming to any element. A pause is over once the text has a box to go to. */
export function onFocus({ target }) {
  if (target === byId("list")) return;
  dropTyped();
  if (target.matches("input, textarea")) update({ isPaused: false });
}

/** Keeps the keys that come from now on, since it is not yet known which line they will meet. */
export function holdKeys() {
  update({ heldKeys: [], typed: null });
}

/** Keeps one more key. */
export function holdKey(stroke) {
  update({ heldKeys: [...state.input.heldKeys, stroke] });
}

/** Stops keeping keys, and returns those that were kept. */
export function releaseKeys() {
  const { heldKeys } = state.input;
  update({ heldKeys: null });
  return heldKeys;
}

// The half-typed label

/** Sets the label that is being typed, or ends it if `typed` is null. */
export function setTyped(typed) {
  update({ typed });
}

/** Gives up a label that was not finished, and says so. */
export function dropTyped() {
  const { typed } = state.input;
  if (!typed) return;
  say(`The label ${typed.text} was dropped, and nothing was stored.`);
  update({ typed: null });
}

// The cursor

/** The index of a line's row, or -1 if the list does not have it. */
export function rowIndexOf(id) {
  return state.rows.findIndex((row) => row.line.id === id);
}

/** Puts the cursor and the selection where they were, or else at the start of a new list. */
export function startAt({ cursor = 0, isPastGroupEnd = false, selection = [] } = {}) {
  update({ cursor, isPastGroupEnd, selection: new Set(selection), typed: null });
}

/** Puts the cursor on a row, or on the nearest that there is. For `reveal`, see state.js. */
export function moveTo(index, reveal = "cursor") {
  const last = state.rows.length - 1;
  dropTyped();
  if (index < 0) say("This is the start of the list.");
  if (index > last) say("This is the end of the list.");
  update({ cursor: Math.max(0, Math.min(index, last)), isPastGroupEnd: false });
  changed({ justChanged: null, reveal });
}

/** Moves the cursor down by so many rows, or up if the number is negative. */
export function moveBy(rows) {
  const { cursor, isPastGroupEnd } = state.input;
  // From past a group's end, the first step up is onto that group's last line.
  const start = isPastGroupEnd && rows < 0 ? cursor + 1 : cursor;
  moveTo(start + rows);
}

/** Goes on after a label. It waits at a group's end, so that Shift+Enter still means that group. */
export function advance(reveal = "cursor") {
  const { group } = currentRow();
  const next = state.input.cursor + 1;
  if (state.rows[next]?.group === group) {
    moveTo(next, reveal);
  } else {
    movePastGroup(group, reveal);
  }
}

/** Has the cursor wait after a group's last line, where no key can label a line that is unread. */
export function movePastGroup(group, reveal = "cursor") {
  moveTo(group.firstRow + group.lines.length - 1, reveal);
  update({ isPastGroupEnd: true });
}

/** Puts the cursor on a group's first line. */
export function moveToGroup(group) {
  moveTo(group.firstRow, "group");
}

/** Moves the cursor to the next group (1) or the previous one (-1). */
export function moveByGroup(step) {
  const group = state.groups[state.groups.indexOf(currentRow().group) + step];
  if (group) {
    moveToGroup(group);
  } else {
    say(`This is the ${step > 0 ? "last" : "first"} group.`);
  }
}

/** Puts the cursor on a line, and returns whether the list has it. */
export function moveToLine(id, reveal = "cursor") {
  const index = rowIndexOf(id);
  if (index >= 0) moveTo(index, reveal);
  return index >= 0;
}

// The selection

/** Adds lines to the selection. */
export function select(lines) {
  dropTyped();
  update({ selection: new Set([...state.input.selection, ...lines.map((line) => line.id)]) });
}

/** Adds a line to the selection, or takes it out. */
export function toggleSelected(line) {
  const selection = new Set(state.input.selection);
  if (!selection.delete(line.id)) selection.add(line.id);
  dropTyped();
  update({ selection });
}

/** Selects the rows from the cursor to `index`, and moves the cursor there. */
export function selectTo(index) {
  const first = Math.max(0, Math.min(state.input.cursor, index));
  const last = Math.max(state.input.cursor, index);
  select(state.rows.slice(first, last + 1).map((row) => row.line));
  moveTo(index);
}

/** Selects nothing. */
export function clearSelection() {
  dropTyped();
  update({ selection: new Set() });
}
