// The cursor and the selection in the list.

import { currentRow } from "./lookups.js";
import { changed, state } from "./state.js";

/** The index of a line's row, or -1 if the list does not have it. */
export function rowIndexOf(id) {
  return state.rows.findIndex((row) => row.line.id === id);
}

/** Puts the cursor on a row, or on the nearest that there is. For `reveal`, see state.js. */
export function moveTo(index, reveal = "cursor") {
  const cursor = Math.max(0, Math.min(index, state.rows.length - 1));
  changed({ cursor, isPastGroupEnd: false, typed: null, savedNumber: null, reveal });
}

/** Moves the cursor down by so many rows, or up if the number is negative. */
export function moveBy(rows) {
  // From past a group's end, the first step up is onto that group's last line.
  const start = state.isPastGroupEnd && rows < 0 ? state.cursor + 1 : state.cursor;
  moveTo(start + rows);
}

/** Goes on after a label. It waits at a group's end, so that Shift+Enter still means that group. */
export function advance(reveal = "cursor") {
  const nextRow = state.rows[state.cursor + 1];
  if (nextRow?.group === currentRow().group) {
    moveTo(state.cursor + 1, reveal);
  } else {
    changed({ isPastGroupEnd: true, typed: null });
  }
}

/** Puts the cursor on a group's first line. */
export function moveToGroup(group) {
  moveTo(group.firstRow, "group");
}

/** Moves the cursor to the next group (1) or the previous one (-1), if there is one. */
export function moveByGroup(step) {
  const group = state.groups[state.groups.indexOf(currentRow().group) + step];
  if (group) moveToGroup(group);
}

/** Puts the cursor on a line, and returns whether the list has it. */
export function moveToLine(id) {
  const index = rowIndexOf(id);
  if (index < 0) return false;
  moveTo(index);
  return true;
}

/** Adds lines to the selection. */
export function select(lines) {
  for (const line of lines) state.selection.add(line.id);
  changed({ typed: null });
}

/** Adds a line to the selection, or takes it out. */
export function toggleSelected(line) {
  if (state.selection.has(line.id)) {
    state.selection.delete(line.id);
  } else {
    state.selection.add(line.id);
  }
  changed({ typed: null });
}

/** Selects the rows from the cursor to `index`, and moves the cursor there. */
export function selectTo(index) {
  const first = Math.max(0, Math.min(state.cursor, index));
  const last = Math.max(state.cursor, index);
  select(state.rows.slice(first, last + 1).map((row) => row.line));
  moveTo(index);
}

/** Selects nothing. */
export function clearSelection() {
  changed({ selection: new Set(), typed: null });
}
