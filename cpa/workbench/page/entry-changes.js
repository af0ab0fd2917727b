// Changing the entry from the open editor: saving, renumbering and deleting its pattern.

import { call, inTurn } from "./api.js";
import { counts } from "./counts.js";
import { moveToGroup } from "./cursor.js";
import { hasUnsavedPattern, requestPreview, updateEditor, wordingOf } from "./editor.js";
import { linesWithIds, patternOf, valueOf } from "./lookups.js";
import { ask, changed, say, state } from "./state.js";
import { refresh } from "./sync.js";
import { moveToOwnGroup, suggestLabel } from "./view.js";
import { capitalised, counted } from "./words.js";

/**
 * Sends an action on the editor's pattern, and resolves to the answer. If the action was not
 * carried out, it resolves to null and the editor says why. `knownMoves(answer)` is for `refresh`.
 */
async function requestChange(path, action, knownMoves = (answer) => ({})) {
  const { editor } = state;
  if (editor.isSaving) return null;
  updateEditor({ isSaving: true, error: "", theirs: null });
  let answer = null;
  let failure = null;
  await inTurn(async () => {
    try {
      answer = await call(path, action);
    } catch (error) {
      failure = error;
    }
    await refresh(failure ? {} : knownMoves(answer));
  });
  editor.isSaving = false;
  changed();

  if (failure?.retry) {
    // Only a renumbering that would be a merge is refused with a retry.
    const agrees = await ask(failure.message, "Merge");
    return agrees ? requestChange(path, failure.retry, knownMoves) : null;
  }
  if (failure) {
    editor.error = `Not saved: ${failure.message}`;
    editor.theirs = failure.theirs;
    editor.isGone = failure.gone;
    return null;
  }
  if (answer.step) {
    state.ownSteps.add(answer.step.number);
    say(`${capitalised(answer.step.summary)}.`);
  } else {
    say("Nothing had changed.");
  }
  return answer;
}

/** Saves the pattern, or the two of a split, and moves the ticked lines' labels. */
export async function savePattern() {
  const { seen, pattern, split, adopted } = state.editor;
  const moves = Object.values(state.editor.moves);
  if (split && moves.length === 0) {
    updateEditor({ error: "Tick the lines that the new pattern is for." });
    return;
  }
  // However much it is reworded, the pattern is the same one under the same number.
  const knownMoves = seen ? { [seen.number]: seen.number } : {};
  const action = { seen, pattern, split_off: split?.pattern, moves };
  const answer = await requestChange("save", action, () => knownMoves);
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
  if (split) {
    moveToOwnGroup(toConfirm, number);
    changed({ selection: new Set() });
  }
  if (toConfirm.length > 0)
    say(`${state.message} ${counted(toConfirm.length, "line")} to confirm.`);
  if (draftGroup) moveToGroup(draftGroup);
  closeOnPattern(number);
}

/**
 * Has a draft's group offer the new number, and returns it; or nothing, if the list now lacks it.
 */
function markAsAdopted({ key, ids }, number) {
  const group = state.groups.find((candidate) => candidate.key === key);
  // After the list is arranged again, the same key may be another gap's.
  if (!group || !group.lines.every((line) => ids.includes(line.id))) return null;
  group.label = number;
  group.draft = { ...group.draft, isAdopted: true };
  return group;
}

function closeOnPattern(number) {
  changed({ editor: null, reveal: "list", savedNumber: number });
}

/** Saves the pattern over a change that was made elsewhere, which the user has now seen. */
export function saveAnyway() {
  updateEditor({ seen: state.editor.theirs ?? null, isGone: false });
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
 * Gives the pattern the number in the editor's box, or merges it with the pattern that has that.
 */
export async function renumberPattern() {
  const { editor } = state;
  if (!editor.newNumber.trim()) {
    updateEditor({ error: "Type the new number first." });
    return;
  }
  const oldNumber = editor.seen.number;
  const action = { seen: editor.seen, to: editor.newNumber };
  const answer = await requestChange("renumber", action, ({ number }) => ({ [oldNumber]: number }));
  if (!answer) return;

  const renumbered = patternOf(answer.number);
  if (hasUnsavedPattern() && renumbered) {
    keepEditing(editor, renumbered);
  } else {
    closeOnPattern(answer.number);
  }
}

/**
 * Keeps unsaved text open against a renumbered pattern. After a merge that is another pattern,
 * whose own wording must stay, so what was typed goes among its notes.
 */
function keepEditing(editor, renumbered) {
  const { pattern: typed, seen } = editor;
  const isMerged = renumbered.notes.length > seen.notes.length;
  if (isMerged) {
    const merged = wordingOf(renumbered);
    for (const list of ["secondary", "notes"]) {
      merged[list] = [...new Set([...merged[list], ...typed[list]])];
    }
    if (typed.text !== seen.text || typed.implicature !== seen.implicature) {
      merged.notes.push(`typed before the merge: ${typed.text} (${typed.implicature})`);
    }
    editor.pattern = merged;
  }
  updateEditor({ seen: wordingOf(renumbered), start: wordingOf(renumbered), newNumber: "" });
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
  const answer = await requestChange("delete", { seen });
  if (answer) changed({ editor: null, reveal: "list" });
}
