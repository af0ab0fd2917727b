// All that the page knows. Nothing here draws; `changed()` tells whatever does.
//
// A line's `position` is its index in `state.lines`, by which the server's reports name it. A row
// is a place in the list on the screen.

export const state = {
  // As the server has them; see views.py and analysis.py.

  /** The verb, and who is annotating. */
  session: null,
  lines: [],
  linesById: new Map(),
  /** For each column, its values by line id. */
  stored: { label: new Map(), note: new Map(), example: new Map(), decided_in: new Map() },
  /** Goes up whenever `stored` changes. */
  storedVersion: 0,
  entry: { patterns: [], types: [], doubts: [] },
  /** See editorial.py. */
  editorial: {},
  status: { reports: {} },
  /** The newest of the worker's reports: `coverage`, `suggestions` and `readings`. */
  latest: {},
  /** The labelled lines that are most like the line `id`. */
  nearest: { id: null, positions: [] },

  // What the user is looking at. It changes only when they ask.

  isListOpen: false,
  /** A `collocate` of the sketch has its `name`, and the `ids` of the only lines to show. */
  view: { show: "todo", group: "suggestion", sort: "doubt", search: "", collocate: null },
  /** What is beside the list: "entry" or "sketch". */
  side: "entry",
  /** See sketch.js. */
  sketch: { content: null, error: "", unfolded: [] },
  /** The reports as they were when the list was last arranged, and the annotators' labels. */
  shown: { suggestions: null, readings: null, team: null },
  /** Whether the concordance has changed since the list was arranged. */
  hasNewLines: false,
  /** See grouping.js. */
  groups: [],
  /** `{ line, group, top }` for each row. */
  rows: [],
  /** The `ids` of the lines and the `number` of the pattern that were just saved or undone. */
  justChanged: null,
  /**
   * What the next drawing should bring into sight:
   *   "cursor"  the cursor's line, and its pattern in the entry
   *   "line"    the line alone, as after a click, when the entry must not move under the mouse
   *   "group"   as "cursor", with as much of the line's group as fits
   *   "list"    as "cursor", and the list gets the focus back from the editor
   *   "top"     the start of the list
   *   "editor"  the pattern's text box, which gets the focus
   *   a number  that scroll position of the list
   */
  reveal: null,

  // What the user has begun.

  /** Only input.js changes this. */
  input: Object.freeze({
    /** An index of `rows`. */
    cursor: 0,
    /** Whether the cursor has gone past its group's last line, and not yet into the next group. */
    isPastGroupEnd: false,
    /** The ids of the selected lines. */
    selection: new Set(),
    /** A label that is being typed: its `text`, and the `lines` and `patterns` at its first key. */
    typed: null,
    isPaused: false,
    /** The keys that have come during an undo or a redo; null if none is under way. */
    heldKeys: null,
  }),
  /** The changes that the server has yet to confirm, and those that it did not; see saving.js. */
  pending: [],
  refusals: [],
  /** `{ seen, text }` by line id. */
  unsavedNotes: new Map(),
  /** The list of barred words while it is being changed: its `text`, and the text that was `seen`. */
  unsavedWords: null,
  /** See editor.js. */
  editor: null,
  /** When this tab last made or reversed a step of the history, by the step's number. */
  ownSteps: new Map(),
  /** Each step as this tab left it, when it made or reversed it; the latest last. */
  ownActions: [],

  // What the page is telling the user.

  /** In the footer. */
  message: "",
  /** A notice by source, `server` or `action`. Each stays until it is over, or dismissed. */
  problems: {},
  /** How many calls the server should have answered by now. */
  overdueCalls: 0,
  /** Its `kind` is "question", "history", "help" or "article". */
  dialog: null,
};

let draw = () => {};
let isDrawingDue = false;

/** Sets the function that draws the page. */
export function onChange(listener) {
  draw = listener;
}

/** Sets any `fields` of the state, and has the page drawn once the running code has ended. */
export function changed(fields) {
  Object.assign(state, fields);
  if (isDrawingDue) return;
  isDrawingDue = true;
  queueMicrotask(() => {
    isDrawingDue = false;
    draw();
  });
}

/** Shows a message in the footer. */
export function say(message) {
  changed({ message });
}

/** Shows a notice, in place of the last from the same `source`. A null `message` removes that. */
export function setProblem(source, message) {
  changed({ problems: { ...state.problems, [source]: message } });
}

/** Notes that this tab has just made or reversed a step. */
export function noteOwnStep(step) {
  state.ownSteps.set(step.number, Date.now());
  state.ownActions.push(step);
}

/**
 * Asks a question in a dialog, and resolves to the one of `choices` that the user chose, or to null.
 * `table` has rows of text to show with it, the first being the header.
 */
export function choose(question, choices, { no = "Cancel", table = [] } = {}) {
  state.dialog?.answer?.(null);
  return new Promise((answer) => {
    changed({ dialog: { kind: "question", question, choices, no, table, answer } });
  });
}

/** As `choose` with one choice, and resolves to whether the user agreed. */
export async function ask(question, yes, no = "Cancel") {
  return (await choose(question, [yes], { no })) === yes;
}

/** Closes the dialog. If it was a question, `choice` is the answer. */
export function closeDialog(choice = null) {
  state.dialog?.answer?.(choice);
  changed({ dialog: null });
}
