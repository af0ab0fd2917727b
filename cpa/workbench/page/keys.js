// The keys. Those that label do so only while the list has the focus.

import { $ } from "./dom.js";
import { addPattern, closeEditor, edit, save } from "./editing.js";
import { afterReversing, reverseLatest } from "./history.js";
import { accept, addSuffix, chosenNumber, labelChosen, labelCurrentGroup, toggleExample, type } from "./labelling.js";
import { changed, currentRow, patternOf, state } from "./state.js";
import { ROW_HEIGHT, clearSelection, groupAfter, move, moveTo, moveToGroup, select, selectTo, update } from "./view.js";
import { SUFFIXES } from "./words.js";

// Too short to have read another line: such an Enter is the habit of ending a label with one.
const HABIT_MS = 600;
let labelledAt = -Infinity;

/** A key that stores a label by itself. */
const atOnce = (label) => () => {
  label();
  labelledAt = performance.now();
};

export const showHelp = () => changed({ dialog: { kind: "help" } });

/** Keys that may be held down. */
function movement(key, shift) {
  const page = Math.max(1, Math.floor($("list").clientHeight / ROW_HEIGHT) - 3);
  const rows = { ArrowDown: 1, j: 1, ArrowUp: -1, k: -1, PageDown: page, PageUp: -page }[key];
  const at = { Home: 0, End: state.order.length - 1 }[key];
  if (rows) return shift ? () => selectTo(state.cursor + rows) : () => move(rows);
  if (at !== undefined) return shift ? () => selectTo(at) : () => moveTo(at);
  const step = { ArrowRight: 1, ArrowLeft: -1 }[key];
  return step && (() => moveToGroup(groupAfter(currentRow().group, step)));
}

function typing(key) {
  const typed = state.typed?.text ?? "", isLetter = /^[a-z]$/.test(key);
  const goesOn = typed && state.entry.patterns.some((pattern) => pattern.number.startsWith(typed + key));
  if (/^\d$/.test(key) || goesOn) return () => type(typed + key);
  if (/^[.,]$/.test(key) && typed && !typed.endsWith(".")) return () => type(`${typed}.`);
  if (isLetter && typed.endsWith(".")) return () => type(typed + key);
  if (key in SUFFIXES) return atOnce(() => addSuffix(key));
  return key === "Backspace" && (() => type(typed.slice(0, -1)));
}

function lineAction(key, shift) {
  const { line } = currentRow();
  return {
    Enter: shift ? labelCurrentGroup : accept,
    u: atOnce(() => labelChosen("u")),
    x: atOnce(() => labelChosen("x")),
    Delete: () => labelChosen("", { stay: true }),
    " ": () => select([line], !state.selection.has(line.id)),
    Escape: () => (state.typed ? type("") : clearSelection()),
    p: () => toggleExample("pin"),
    b: () => toggleExample("reject"),
    n: () => $("note")?.focus(),
  }[key];
}

function pageAction(key, shift) {
  return {
    z: () => reverseLatest(shift ? "redo" : "undo"),
    y: () => reverseLatest("redo"),
    r: update,
    e: () => (patternOf(chosenNumber()) ? edit(patternOf(chosenNumber())) : addPattern()),
    "/": () => $("search").select(),
    "?": showHelp,
  }[key];
}

function listAction(key, { shiftKey, repeat }) {
  const isHabit = key === "Enter" && !shiftKey && performance.now() - labelledAt < HABIT_MS;
  labelledAt = -Infinity;
  if (isHabit) return () => {};
  const once = (action) => action && (repeat ? () => {} : action), hasRows = Boolean(currentRow());
  const action = (hasRows && (once(typing(key)) || movement(key, shiftKey) || once(lineAction(key, shiftKey)))) || once(pageAction(key, shiftKey));
  // A label that is written out, as 7.f, waits for its Enter, which would otherwise accept the next
  // line unread. It is complete, though, so going straight on stores it too.
  const goesOn = action && /\.[a-z]$/.test(state.typed?.text ?? "") && !["Enter", "Backspace", "Escape"].includes(key);
  return !goesOn ? action : once(() => {
    accept();
    (listAction(key, { shiftKey }) || (() => {}))();
  });
}

function chord(key, { target, shiftKey }) {
  if (key === "Enter") return state.editor && save;
  if (target.matches("input:not([type=checkbox]), textarea")) return null;
  if (key === "a") return target === $("list") && currentRow() && (() => select(currentRow().group.lines));
  return "zy".includes(key) && pageAction(key, shiftKey);
}

export function onKey(event) {
  if (state.dialog || !state.isOpen || event.defaultPrevented || event.isComposing || event.altKey) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key, { target } = event; // whatever Caps Lock says
  let action = null;
  if (event.ctrlKey || event.metaKey) action = chord(key, event);
  else if (target === $("list") && state.isReversing && key !== "Tab" && !/^F\d/.test(key)) {
    action = () => afterReversing(() => (listAction(key, event) || (() => {}))());
  } else if (target === $("list")) action = listAction(key, event);
  else if (key === "Escape") action = state.editor && target.closest("aside") ? closeEditor : () => $("list").focus();
  else if (key === "Enter" && target.matches("#search, #note")) action = () => $("list").focus();
  if (!action) return;
  event.preventDefault();
  action();
}
