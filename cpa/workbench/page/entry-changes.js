// Changing the entry: saving and deleting the editor's pattern, and ordering all the patterns.

import { callPromptly, inTurn } from "./api.js";
import { counts } from "./counts.js";
import { clearSelection, moveToGroup } from "./input.js";
import { hasUnsavedPattern, requestPreview, updateEditor, wordingOf } from "./editor.js";
import { linesWithIds, patternOf, valueOf } from "./lookups.js";
import { ask, changed, choose, noteOwnStep, say, setProblem, state } from "./state.js";
import { refresh } from "./sync.js";
import { moveToOwnGroup, suggestLabel } from "./view.js";
import { capitalised, counted } from "./words.js";

/**
 * Sends an action, and puts any question of the server's to the user. Resolves to the answer, or to
 * null if the user cancels. `currentAction()` is called once the page knows today's numbers.
 */
export async function requestChange(path, currentAction) {
  let answer;
  try {
    answer = await inTurn(async () => {
      await refresh();
      try {
        return await callPromptly(path, currentAction());
      } finally {
        await refresh();
      }
    });
  } catch (error) {
    if (!error.choices) throw error;
    const choice = await choose(error.message, Object.keys(error.choices), { table: error.table });
    return choice ? requestChange(path, () => error.choices[choice]) : null;
  }
  if (answer.step) noteOwnStep(answer.step);
  say(answer.step ? `${capitalised(answer.step.summary)}.` : "Nothing had changed.");
  return answer;
}

/** As `requestChange`, from the editor, which says why if the action fails. */
async function requestEdit(path, currentAction) {
  const { editor } = state;
  if (editor.isSaving) return null;
  updateEditor({ isSaving: true, error: "", theirs: null });
  try {
    return await requestChange(path, currentAction);
  } catch ({ message, theirs, gone }) {
    Object.assign(editor, { error: `Not saved: ${message}`, theirs, isGone: gone });
    return null;
  } finally {
    editor.isSaving = false;
    changed();
  }
}

/** Renumbers all the patterns in order of frequency, after showing that order. */
export async function orderByFrequency() {
  try {
    await requestChange("order", () => ({}));
  } catch (error) {
    setProblem("action", `Not renumbered: ${error.message}`);
  }
}

/** Saves the pattern with its number, or the two of a split, and moves the ticked lines' labels. */
export async function savePattern() {
  const { seen, pattern, split, adopted } = state.editor;
  const moves = Object.values(state.editor.moves);
  if (split && moves.length === 0) {
    updateEditor({ error: "Tick the lines that the new pattern is for." });
    return;
  }
  const answer = await requestEdit("save", () => ({
    seen,
    pattern,
    split_off: split?.pattern,
    moves,
  }));
  if (!answer) return;

  const { number } = answer;
  let ids = [];
  if (adopted) {
    ids = adopted.ids;
  } else if (split) {
    ids = moves.map((line) => line.id);
  }
  // The pattern was written for these lines, but only the user gives an unlabelled one its label.
  const toConfirm = linesWithIds(ids).filter((line) => !valueOf(line));
  suggestLabel(toConfirm, number);
  const draftGroup = adopted ? markAsAdopted(adopted, number) : null;
  // A look at the sketch or a search, while writing, has taken the draft's group from the list.
  if (split || (adopted && !draftGroup)) {
    moveToOwnGroup(toConfirm, number);
    clearSelection();
  }
  if (toConfirm.length > 0) {
    say(`${state.message} ${counted(toConfirm.length, "line")} to confirm.`);
  }
  if (draftGroup) moveToGroup(draftGroup);
  changed({ editor: null, reveal: "list", justChanged: { ids: new Set(), number } });
}

/**
 * Has a draft's group offer the new number, and returns it; or nothing, if the list now lacks it.
 */
function markAsAdopted({ key, ids }, number) {
  const group = state.groups.find((candidate) => candidate.key === key);
  // After the list is arranged again, the same key may be another gap's.
  if (!group || !group.lines.every((line) => ids.includes(line.id))) return null;
  group.label = number;
  group.patternKey = patternOf(number)?.key;
  group.draft = { ...group.draft, isAdopted: true };
  return group;
}

/** Saves the pattern over a change that was made elsewhere, which the user has now seen. */
export function saveAnyway() {
  const { theirs, pattern } = state.editor;
  if (!theirs) pattern.number = "";
  updateEditor({ seen: theirs ?? null, isGone: false });
  savePattern();
}

/** Gives up the user's text for the wording that was saved elsewhere. */
export function takeTheirs() {
  const { theirs } = state.editor;
  updateEditor({
    seen: theirs,
    start: wordingOf(theirs),
    pattern: wordingOf(theirs),
    theirs: null,
    error: "",
  });
  requestPreview();
}

/**
 * Deletes the pattern, after a question. If lines are labelled with it, says what to do instead.
 */
export async function deletePattern() {
  const { seen } = state.editor;
  const lineCount = counts().byNumber.get(seen.number);
  if (lineCount) {
    const error =
      `Pattern ${seen.number} is the label of ${counted(lineCount, "line")}. ` +
      "Merge it into another, or relabel them first: in All, group by label.";
    updateEditor({ error, theirs: null, isGone: false });
    return;
  }
  const warning = hasUnsavedPattern() ? ", and discard your unsaved text" : "";
  if (!(await ask(`Delete pattern ${seen.number}${warning}?`, "Delete"))) return;
  const answer = await requestEdit("delete", () => ({ seen }));
  if (answer) changed({ editor: null, reveal: "list" });
}
