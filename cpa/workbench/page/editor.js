// The editor of one pattern: opening it, writing in it, its preview, and the lines to move.
// entry-changes.js saves what it holds.
//
// A wording is `{ number, text, implicature, secondary, notes }`. `state.editor` has:
//   pattern      the wording that is being written, with the text of the box for the number
//   start        the wording that the editor opened with
//   seen         the wording that the entry had; null for a new pattern
//   moves        the ticked lines by id, each as it was seen when it was ticked
//   preview      the server's latest answer about the wording
//   completions  the type names on offer, with the `boxId` of their text box
//   unfolded     the keys of the long lists of lines that are shown whole
//   adopted      for a draft, its group's `key` and its lines' `ids`
//   split        for a split, the new `pattern`, whether that `isWritten` by the user, and the
//                `groups` of lines, each with its `ids` and a draft's `text` and `implicature`,
//                and how many of those lines are `modelLabelled`
//   isSaving
//   error        why the last change failed. If the pattern was changed elsewhere, `theirs` is its
//                wording there; if it was deleted, `isGone` is true.

import { call, callReplacing } from "./api.js";
import { linesWithIds, numberOf, patternOf, valueOf } from "./lookups.js";
import { seenLine } from "./saving.js";
import { ask, changed, state } from "./state.js";

const TYPING_PAUSE_MS = 120; // before a preview is asked for
const PREVIEW_RETRY_MS = 700; // while the lines are being read

/** A copy of the wording of a pattern or a draft. */
export function wordingOf({
  number = "",
  text = "",
  implicature = "",
  secondary = [],
  notes = [],
}) {
  return { number, text, implicature, secondary, notes };
}

/** Sets fields of the open editor. */
export function updateEditor(fields) {
  Object.assign(state.editor, fields);
  changed();
}

/** Whether the editor holds text that the user has written and not saved. */
export function hasUnsavedPattern() {
  const { editor } = state;
  if (!editor) return false;
  const asText = (wording) => JSON.stringify(wordingOf(wording));
  return asText(editor.pattern) !== asText(editor.start) || Boolean(editor.split?.isWritten);
}

// Opening and closing

/** Whether the editor, if it is open, can be closed with no question. */
function isDispensable() {
  return !state.editor?.isSaving && !hasUnsavedPattern();
}

/** Asks whether to give up the unsaved text. If not, the focus goes back to that text. */
async function askToDiscard() {
  if (state.editor.isSaving) return false;
  const question = "The pattern that you were writing is not saved. Discard it?";
  const agrees = await ask(question, "Discard", "Keep writing");
  if (!agrees) changed({ reveal: "editor" });
  return agrees;
}

/** Resolves to whether the editor was opened. `fields` are further fields of `state.editor`. */
async function openEditor(seen, wording, fields = {}) {
  if (state.session.blind) return false;
  if (!isDispensable() && !(await askToDiscard())) return false;
  const start = { ...wording, number: seen?.number ?? "" };
  const editor = {
    pattern: wordingOf(start),
    start: wordingOf(start),
    seen: seen ? wordingOf(seen) : null,
    moves: {},
    unfolded: [],
    ...fields,
  };
  changed({ editor, reveal: "editor" });
  requestPreview();
  return true;
}

/** Opens the editor on a pattern of the entry. */
export function editPattern(pattern) {
  openEditor(pattern, pattern);
}

/** Opens the editor on a new pattern. */
export function addPattern() {
  openEditor(null, { text: `[[Human]] ${state.session.verb} ` });
}

/** Opens the editor on a group's draft, as a new pattern. */
export function adoptDraft(group) {
  openEditor(null, group.draft, adoptionOf(group));
}

/**
 * Opens the editor on the pattern that is nearest to a group's draft, widened to take its lines.
 */
export function widenPattern(group) {
  const nearest = patternOf(group.draft.pattern);
  openEditor(nearest, { ...nearest, text: group.draft.widened }, adoptionOf(group));
}

/** The editor's fields for a group. Its labelled lines are offered, and move only if ticked. */
function adoptionOf(group) {
  return { adopted: { key: group.key, ids: group.lines.map((line) => line.id) } };
}

/** Closes the editor, after a question if there is unsaved text. */
export async function closeEditor() {
  if (isDispensable() || (await askToDiscard())) changed({ editor: null, reveal: "list" });
}

// Writing, and the preview

/** Changes `fields` of the editor's wording, or of a split's new one. */
export function changeWording(wording, fields) {
  const { editor } = state;
  Object.assign(wording, fields);
  if (wording === editor.split?.pattern) editor.split.isWritten = true;
  if (editor.preview) editor.preview.isStale = true;
  changed();
  requestPreview({ delay: TYPING_PAUSE_MS });
}

let previewRequests = 0;

/** Fetches the preview of what is being written: of a sample first, and then the `exact` one. */
export async function requestPreview({ delay = 0, exact = false } = {}) {
  previewRequests += 1;
  const request = previewRequests;
  const { editor } = state;
  const isStillWanted = () => request === previewRequests && editor === state.editor;

  if (delay > 0) await new Promise((resume) => setTimeout(resume, delay));
  if (!isStillWanted()) return;
  const pattern = editor.split?.pattern ?? { ...editor.pattern, number: editor.seen?.number ?? "" };
  if (!pattern.text.trim()) {
    updateEditor({ preview: null });
    return;
  }
  const preview = await callReplacing("preview", "preview", { pattern, exact }).catch((error) => ({
    error: error.message,
  }));
  if (!isStillWanted()) return;

  const isWaiting = !preview.effect && !preview.error;
  // The preview of a sample stays until the exact one has something to show.
  if (!(exact && isWaiting)) updateEditor({ preview });
  if (isWaiting) {
    requestPreview({ delay: PREVIEW_RETRY_MS, exact });
  } else if (!exact && preview.effect && preview.effect.judged < state.lines.length) {
    requestPreview({ exact: true });
  }
}

// The lines to move

/** Whether a line is ticked, to be moved to the pattern. */
export function isTicked(line) {
  return Object.hasOwn(state.editor.moves, line.id);
}

/** Ticks lines, or takes their ticks away. */
export function setTicked(lines, ticked) {
  const { moves, split } = state.editor;
  for (const line of lines) {
    if (ticked) {
      moves[line.id] = seenLine(line);
    } else {
      delete moves[line.id];
    }
  }
  if (split && !split.isWritten) {
    split.pattern = wordingOf(draftWithMostTicks(split.groups) ?? {});
    requestPreview();
  }
  changed();
}

/** Until the user writes the new pattern of a split, this group's draft stands in for it. */
function draftWithMostTicks(groups) {
  let best = null;
  let mostTicks = 0;
  for (const group of groups) {
    const ticks = group.ids.filter((id) => Object.hasOwn(state.editor.moves, id)).length;
    if (group.text && ticks > mostTicks) {
      best = group;
      mostTicks = ticks;
    }
  }
  return best;
}

/** The lines whose labels could move to the pattern that is being written, by their numbers. */
export function movableLines() {
  const { preview, adopted, moves, seen } = state.editor;
  const matched = preview?.effect?.labelled_otherwise ?? [];
  const ids = new Set([
    ...matched.map(([position]) => state.lines[position].id),
    ...(adopted?.ids ?? []),
    ...Object.keys(moves),
  ]);
  const hasOtherLabel = (line) => valueOf(line) !== "" && numberOf(valueOf(line)) !== seen?.number;
  const lines = linesWithIds([...ids]).filter((line) => isTicked(line) || hasOtherLabel(line));
  return Map.groupBy(lines, (line) => numberOf(valueOf(line)));
}

// Splitting

/**
 * Opens the editor for a split of a pattern. The lines that are selected in the list are ticked.
 */
export async function beginSplit(pattern) {
  const { lines } = state; // as they are now, since the answer names them by their positions
  const selected = linesWithIds([...state.input.selection]).map((line) => line.position);
  const split = { pattern: wordingOf({}), groups: null, isWritten: false };
  if (state.editor?.seen?.number === pattern.number) {
    updateEditor({ split, moves: {}, preview: null, error: "" });
    state.editor.pattern.number = pattern.number;
  } else if (!(await openEditor(pattern, pattern, { split }))) {
    return;
  }
  changed({ reveal: "editor" });

  const { editor } = state;
  try {
    const answer = await call("split-groups", { number: pattern.number, selected });
    if (!answer) throw new Error("The lines are still being read. Try again in a moment.");
    split.modelLabelled = answer.model_labelled;
    split.groups = [...answer.groups, { positions: answer.ungrouped }]
      .filter((group) => group.positions.length > 0)
      .map(({ text, implicature, positions }) => ({
        text,
        implicature,
        ids: positions.map((position) => lines[position].id),
      }));
    if (editor === state.editor && answer.selected.length > 0) {
      setTicked(linesWithIds(split.groups[0].ids), true);
    }
  } catch (error) {
    Object.assign(editor, { split: null, error: error.message });
  }
  changed();
}
