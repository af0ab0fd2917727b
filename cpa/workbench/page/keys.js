// The keys. Those that label do so only while the list has the focus.
//
// A function whose name ends in `Action` returns what a key should do, as a function. It returns
// nothing if the key has no meaning there, and the browser then handles it.

import {
  clearSelection,
  moveBy,
  moveByGroup,
  moveTo,
  select,
  selectTo,
  toggleSelected,
} from "./cursor.js";
import { byId } from "./dom.js";
import { addPattern, closeEditor, editPattern } from "./editor.js";
import { savePattern } from "./entry-changes.js";
import { focusList } from "./focus.js";
import { afterReversing, reverseLatest } from "./history.js";
import {
  accept,
  chosenNumber,
  clearChosenLabels,
  labelChosen,
  labelCurrentGroup,
  labelWithSuffix,
  setTyped,
  toggleExampleMark,
} from "./labelling.js";
import { currentRow, patternOf } from "./lookups.js";
import { changed, state } from "./state.js";
import { ROW_HEIGHT, updateView } from "./view.js";
import { SUFFIXES } from "./words.js";

// An Enter so soon after a key that labels by itself is the habit of ending a label with one. The
// user cannot have read the next line yet.
const HABITUAL_ENTER_MS = 600;
const ROWS_KEPT_IN_SIGHT = 3; // by PageDown and PageUp

let timeOfInstantLabel = -Infinity;

function doNothing() {}

/** Opens the help. */
export function showHelp() {
  changed({ dialog: { kind: "help" } });
}

/** Handles a key press anywhere on the page. */
export function onKey(event) {
  if (state.dialog || !state.isListOpen) return;
  if (event.defaultPrevented || event.isComposing || event.altKey) return;
  // Caps Lock makes no difference.
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const action = keyAction(key, event);
  if (action) {
    event.preventDefault();
    action();
  }
}

function keyAction(key, event) {
  if (event.ctrlKey || event.metaKey) return controlKeyAction(key, event);
  if (event.target !== byId("list")) return outsideListAction(key, event.target);
  const isForBrowser = key === "Tab" || /^F\d/.test(key);
  if (state.isReversing && !isForBrowser) {
    return () => afterReversing(() => runListKey(key, event));
  }
  return listAction(key, event);
}

function controlKeyAction(key, { target, shiftKey }) {
  if (key === "Enter") return state.editor ? savePattern : null;
  if (target.matches("input:not([type=checkbox]), textarea")) return null;
  if (key === "a" && target === byId("list") && currentRow()) {
    return () => select(currentRow().group.lines);
  }
  if (key === "z" || key === "y") return pageAction(key, shiftKey);
  return null;
}

function outsideListAction(key, target) {
  if (key === "Escape") return state.editor && target.closest("aside") ? closeEditor : focusList;
  if (key === "Enter" && target.matches("#search, #note")) return focusList;
  return null;
}

// In the list

function runListKey(key, modifiers) {
  const action = listAction(key, modifiers);
  if (action) action();
}

function listAction(key, { shiftKey, repeat = false }) {
  const isSoonAfterLabel = performance.now() - timeOfInstantLabel < HABITUAL_ENTER_MS;
  timeOfInstantLabel = -Infinity;
  if (key === "Enter" && !shiftKey && isSoonAfterLabel) return doNothing;

  const movement = currentRow() ? movementAction(key, shiftKey) : null;
  const action = movement ?? commandAction(key, shiftKey);
  if (!action) return null;

  // A label that is written out, as 7.f, waits for its Enter, which would otherwise accept the next
  // line unread. It is complete, though, so going straight on stores it too.
  const isTypedOut = /\.[a-z]$/.test(state.typed?.text ?? "");
  const storesTypedFirst = isTypedOut && !["Enter", "Backspace", "Escape"].includes(key);

  // A key that is held down may move the cursor, and nothing more.
  if (repeat && (!movement || storesTypedFirst)) return doNothing;
  if (!storesTypedFirst) return action;
  return () => {
    accept();
    runListKey(key, { shiftKey });
  };
}

function movementAction(key, shiftKey) {
  const rowsInSight = Math.floor(byId("list").clientHeight / ROW_HEIGHT);
  const page = Math.max(1, rowsInSight - ROWS_KEPT_IN_SIGHT);
  const by = (rows) => () => (shiftKey ? selectTo(state.cursor + rows) : moveBy(rows));
  const to = (index) => () => (shiftKey ? selectTo(index) : moveTo(index));
  const actions = {
    ArrowDown: by(1),
    j: by(1),
    ArrowUp: by(-1),
    k: by(-1),
    PageDown: by(page),
    PageUp: by(-page),
    Home: to(0),
    End: to(state.rows.length - 1),
    ArrowRight: () => moveByGroup(1),
    ArrowLeft: () => moveByGroup(-1),
  };
  // A letter may instead be part of the label that is being typed.
  return continuesTypedLabel(key) ? null : actions[key];
}

function commandAction(key, shiftKey) {
  if (!currentRow()) return pageAction(key, shiftKey);
  return typingAction(key) ?? lineAction(key, shiftKey) ?? pageAction(key, shiftKey);
}

/** Whether a key is a digit, a suffix after its dot, or more of a number such as `7a`. */
function continuesTypedLabel(key) {
  const typed = state.typed?.text ?? "";
  if (/^\d$/.test(key)) return true;
  if (!typed) return false;
  if (typed.endsWith(".") && /^[a-z]$/.test(key)) return true;
  return state.entry.patterns.some((pattern) => pattern.number.startsWith(typed + key));
}

function typingAction(key) {
  const typed = state.typed?.text ?? "";
  if (continuesTypedLabel(key)) return () => setTyped(typed + key);
  // Many number pads have a comma in place of the dot.
  const isDot = key === "." || key === ",";
  if (isDot && typed && !typed.endsWith(".")) return () => setTyped(`${typed}.`);
  if (key === "Backspace") return () => setTyped(typed.slice(0, -1));
  if (key in SUFFIXES) return instantLabel(() => labelWithSuffix(key));
  return null;
}

/** The action of a key that stores a label with no Enter. */
function instantLabel(storeLabel) {
  return () => {
    storeLabel();
    timeOfInstantLabel = performance.now();
  };
}

function lineAction(key, shiftKey) {
  const { line } = currentRow();
  const actions = {
    Enter: shiftKey ? labelCurrentGroup : accept,
    u: instantLabel(() => labelChosen("u")),
    x: instantLabel(() => labelChosen("x")),
    Delete: clearChosenLabels,
    " ": () => toggleSelected(line),
    Escape: state.typed ? () => setTyped("") : clearSelection,
    p: () => toggleExampleMark("pin"),
    b: () => toggleExampleMark("reject"),
    n: () => byId("note")?.focus(),
  };
  return actions[key];
}

/** The keys that work even when the list is empty. */
function pageAction(key, shiftKey) {
  const actions = {
    z: () => reverseLatest(shiftKey ? "redo" : "undo"),
    y: () => reverseLatest("redo"),
    r: updateView,
    e: editChosenPattern,
    "/": () => byId("search").select(),
    "?": showHelp,
  };
  return actions[key];
}

function editChosenPattern() {
  const pattern = patternOf(chosenNumber());
  if (pattern) {
    editPattern(pattern);
  } else {
    addPattern();
  }
}
