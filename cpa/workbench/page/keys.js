// What each key means in each mode of input.js.
//
// A stroke is `{ key, shiftKey, isControl, repeat, isText }`. A function whose name ends in `Action`
// returns what a stroke should do, as a function. It returns nothing if the stroke has no meaning
// there, and the browser then handles it.

import { reverseInArticle } from "./article.js";
import { byId } from "./dom.js";
import { addPattern, closeEditor, editPattern } from "./editor.js";
import { savePattern } from "./entry-changes.js";
import { reverseLatest } from "./history.js";
import {
  clearSelection,
  dropTyped,
  focusList,
  holdKey,
  holdKeys,
  mode,
  moveBy,
  moveByGroup,
  moveTo,
  pause,
  releaseKeys,
  select,
  selectTo,
  toggleSelected,
} from "./input.js";
import {
  accept,
  chosenNumber,
  clearChosenLabels,
  labelChosen,
  labelCurrentGroup,
  labelWithSuffix,
  toggleExampleMark,
  typeLabel,
} from "./labelling.js";
import { currentRow, patternOf } from "./lookups.js";
import { noteKey, stopText } from "./prose.js";
import { changed, state } from "./state.js";
import { ROW_HEIGHT, updateView } from "./view.js";
import { SUFFIXES } from "./words.js";

// An Enter so soon after a key that labels by itself is the habit of ending a label with one. The
// user cannot have read the next line yet.
const HABITUAL_ENTER_MS = 600;
const ROWS_KEPT_IN_SIGHT = 3; // by PageDown and PageUp
const BROWSERS_KEYS = /^(Tab|F\d+|Shift|Control|Meta|Alt|CapsLock)$/;
const ACTIONS_BY_MODE = {
  dialog: dialogAction,
  away: awayAction,
  held: heldAction,
  paused: pausedAction,
  typing: typingAction,
  line: lineAction,
};

let timeOfInstantLabel = -Infinity;

function doNothing() {}

/** Handles a key press anywhere on the page. */
export function onKey(event) {
  if (!state.isListOpen || event.defaultPrevented || event.isComposing || event.altKey) return;
  if (BROWSERS_KEYS.test(event.key)) return;
  const { key, shiftKey, repeat } = event;
  const stroke = { key, shiftKey, repeat, isControl: event.ctrlKey || event.metaKey };
  stroke.isText = noteKey(stroke, ["line", "typing", "held"].includes(mode()));
  const action = actionOf(stroke);
  if (action) {
    event.preventDefault();
    action();
  }
}

function actionOf(stroke) {
  return ACTIONS_BY_MODE[mode()](stroke);
}

/** Does what a stroke would do now. */
export function press(stroke) {
  const action = actionOf(stroke);
  if (action) action();
}

/** The key's name, in which Caps Lock makes no difference. */
function nameOf({ key }) {
  return key.length === 1 ? key.toLowerCase() : key;
}

// Outside the list

function dialogAction(stroke) {
  const key = nameOf(stroke);
  const isInText = document.activeElement.matches("textarea");
  if (state.dialog.kind !== "article" || !stroke.isControl || isInText) return null;
  if (key !== "z" && key !== "y") return null;
  return () => reverseInArticle(key === "y" || stroke.shiftKey ? "redo" : "undo");
}

function awayAction(stroke) {
  const focused = document.activeElement;
  const key = nameOf(stroke);
  if (stroke.isControl) {
    const isInText = focused.matches("input:not([type=checkbox]), textarea");
    return isInText && key !== "Enter" ? null : controlAction(stroke);
  }
  const isInEditor = Boolean(focused.closest("#editor"));
  // The editor is about to close, and the rest of what is being typed must not land in the list.
  if (isInEditor && state.editor?.isSaving && key.length === 1) return pause;
  if (key === "Escape") return isInEditor ? closeEditor : focusList;
  if (key === "Enter" && focused.matches("#search, #note")) return focusList;
  return null;
}

/** The keys with Ctrl. Undo and redo bring the focus to the list, where their effect is seen. */
function controlAction(stroke) {
  const key = nameOf(stroke);
  if (key === "Enter" && state.editor) return savePattern;
  if (key === "a" && mode() !== "away" && currentRow()) {
    return () => select(currentRow().group.lines);
  }
  if (key !== "z" && key !== "y") return null;
  return () => {
    focusList();
    press({ ...stroke, isControl: false });
  };
}

// In the list, while the keys must wait

function heldAction(stroke) {
  if (stroke.isControl) return controlAction(stroke);
  return stroke.repeat ? doNothing : () => holdKey(stroke);
}

function pausedAction(stroke) {
  if (stroke.isControl) return controlAction(stroke);
  if (stroke.key === "Escape") return focusList;
  if (stroke.key !== "ArrowDown" && stroke.key !== "ArrowUp") return doNothing;
  return () => {
    focusList();
    press(stroke);
  };
}

// In the list, while a label is being typed

/** Whether a key is a digit, a suffix after its dot, or more of a number such as `7a`. */
function continuesLabel(typed, key) {
  if (/^\d$/.test(key) && !isWrittenOut(typed)) return true;
  if (typed.endsWith(".") && /^[a-z]$/.test(key)) return true;
  return state.entry.patterns.some((pattern) => pattern.number.startsWith(typed + key));
}

/** Whether a label is complete with its suffix, as 7.f is. */
function isWrittenOut(typed) {
  return /\.[a-z]$/.test(typed);
}

function typingAction(stroke) {
  if (stroke.isControl) return controlAction(stroke);
  if (stroke.repeat) return doNothing;
  const typed = state.input.typed.text;
  const key = nameOf(stroke);
  if (continuesLabel(typed, key)) return () => typeLabel(typed + key);
  // Many number pads have a comma in place of the dot.
  if (key === "." || key === ",")
    return typed.endsWith(".") ? doNothing : () => typeLabel(`${typed}.`);
  if (key === "Backspace") return () => typeLabel(typed.slice(0, -1));
  if (["Escape", "Delete", "z"].includes(key)) return dropTyped;

  const action = lineAction(stroke);
  if (!action || action === stopText || key === "Enter") return action;
  const labelsALine = /^[\dux]$/.test(key) || key in SUFFIXES;
  if (!isWrittenOut(typed) && labelsALine) return action;
  // A label that is written out needs no Enter. Only a further label is meant for the next line.
  return () => {
    if (isWrittenOut(typed)) {
      labelChosen(typed, { stay: !labelsALine });
    } else {
      dropTyped();
    }
    press(stroke);
  };
}

// In the list, on a line

function lineAction(stroke) {
  if (stroke.isControl) return controlAction(stroke);
  if (stroke.isText) return stopText;
  const key = nameOf(stroke);
  const isSoonAfterLabel = performance.now() - timeOfInstantLabel < HABITUAL_ENTER_MS;
  timeOfInstantLabel = -Infinity;
  if (key === "Enter" && !stroke.shiftKey && isSoonAfterLabel) return doNothing;

  const movement = movementAction(key, stroke.shiftKey);
  const forLines = movement ?? labellingAction(key, stroke.shiftKey);
  if (forLines && !currentRow()) return doNothing;
  const action = forLines ?? pageAction(key, stroke.shiftKey);
  // A letter that is no command shows that the user is writing, and so are the letters after it.
  if (!action) return /^\p{L}$/u.test(key) ? stopText : null;
  // A key that is held down may move the cursor, and nothing more.
  return stroke.repeat && !movement ? doNothing : action;
}

function movementAction(key, shiftKey) {
  const rowsInSight = Math.floor(byId("list").clientHeight / ROW_HEIGHT);
  const page = Math.max(1, rowsInSight - ROWS_KEPT_IN_SIGHT);
  const by = (rows) => () => (shiftKey ? selectTo(state.input.cursor + rows) : moveBy(rows));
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
  return actions[key];
}

function labellingAction(key, shiftKey) {
  if (/^\d$/.test(key)) return () => typeLabel(key);
  if (key in SUFFIXES) return instantLabel(() => labelWithSuffix(key));
  const actions = {
    Enter: shiftKey ? labelCurrentGroup : accept,
    u: instantLabel(() => labelChosen("u")),
    x: instantLabel(() => labelChosen("x")),
    Delete: clearChosenLabels,
    " ": () => toggleSelected(currentRow().line),
    Escape: clearSelection,
    p: () => toggleExampleMark("pin"),
    b: () => toggleExampleMark("reject"),
  };
  return actions[key];
}

/** The action of a key that stores a label with no Enter. */
function instantLabel(storeLabel) {
  return () => {
    storeLabel();
    timeOfInstantLabel = performance.now();
  };
}

/** The keys that work even when the list is empty. */
function pageAction(key, shiftKey) {
  const actions = {
    z: () => reverse(shiftKey ? "redo" : "undo"),
    y: () => reverse("redo"),
    r: updateView,
    n: beforeText(() => byId("note")?.focus()),
    e: beforeText(editChosenPattern),
    "/": beforeText(() => byId("search").select()),
    "?": showHelp,
  };
  return actions[key];
}

/** The action of a key that text will follow. If no box takes the focus, the list stays paused. */
function beforeText(openBox) {
  return () => {
    pause();
    openBox();
  };
}

function editChosenPattern() {
  const pattern = patternOf(chosenNumber());
  if (pattern) {
    editPattern(pattern);
  } else {
    addPattern();
  }
}

/** Opens the help. */
export function showHelp() {
  changed({ dialog: { kind: "help" } });
}

/** Undoes or redoes, and then plays the keys that came meanwhile, where the cursor now is. */
async function reverse(direction) {
  holdKeys();
  const isDone = await reverseLatest(direction);
  const strokes = releaseKeys();
  if (!isDone) {
    // They were meant for a line that the cursor has not gone to, and more of them may follow.
    if (strokes.some(({ key }) => /^[^zy]$/i.test(key))) pause();
    return;
  }
  for (const stroke of strokes) {
    await null; // lets the page be drawn, since the last key may have opened a text box
    replay(stroke);
  }
}

function replay(stroke) {
  const box = document.activeElement;
  if (stroke.key.length === 1 && box.matches("input:not([type=checkbox]), textarea")) {
    box.setRangeText(stroke.key, box.selectionStart, box.selectionEnd, "end");
    box.dispatchEvent(new Event("input"));
  } else {
    press(stroke);
  }
}
