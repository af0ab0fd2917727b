// Sending labels, notes and example marks to the server, and keeping those that it does not save.
//
// An action (`MarkAction` in actions.py) is complete when it is made: its lines, its value, and
// what the user saw. Nothing is worked out later, when the page may have moved on.
//
// `state.pending` holds changes; see `changeFor`. A change that fails goes to `state.refusals`,
// with:
//   message    why it was not saved
//   isRefusal  true if the server objected to it, and false if saving just failed
//   conflicts  the ids of the lines that were changed elsewhere
//   time       when it failed
//   retry      the action that would save it after all, if there is one

import { callPromptly, inTurn } from "./api.js";
import { valueOf } from "./lookups.js";
import { changed, noteOwnStep, say, state } from "./state.js";
import { refresh, revisions } from "./sync.js";
import { closeFinishedList } from "./view.js";
import { capitalised, linesInWords } from "./words.js";

const EXAMPLE_CONFIRMATIONS = {
  pin: "pinned as an example",
  reject: "never to be an example",
  "": "example mark removed",
};

/** A line as an action names it, with the value that the user now sees in `column`. */
export function seenLine(line, column = "label") {
  return { id: line.id, key: line.key, previous: valueOf(line, column) };
}

/** An action, with the fields by which a line's row finds it quickly. */
export function changeFor(action) {
  const ids = new Set(action.lines.map((line) => line.id));
  return { action, column: action.column, value: action.value, ids };
}

/** Shows an action's value as pending at once, and sends it in its turn. */
export function send(action) {
  const change = changeFor(action);
  changed({ pending: [...state.pending, change] });
  inTurn(async () => {
    try {
      onSaved(change, await callPromptly("mark", action));
    } catch (error) {
      onFailed(change, error);
      await refresh();
    }
  });
}

function onSaved(change, answer) {
  const { column, decided_in: decision } = change.action;
  for (const id of change.ids) {
    state.stored[column].set(id, answer.value);
    if (column === "label" && !answer.value) {
      state.stored.decided_in.delete(id);
    } else if (decision) {
      state.stored.decided_in.set(id, decision);
    }
  }
  state.storedVersion += 1;
  // If nothing else has changed, the next refresh need not fetch all the labels.
  if (revisions.labels === answer.revision_before) revisions.labels = answer.revision_after;
  if (answer.step) {
    noteOwnStep(answer.step);
    state.status.undo = answer.step;
    state.status.redo = null;
  }
  finish(change);
  say(confirmation(change.action, answer.value));
  if (decision) closeFinishedList();
}

function onFailed(change, error) {
  finish(change);
  const { message, isRefusal = false, conflicts = [] } = error;
  const retry = isRefusal ? error.retry : change.action;
  state.refusals.push({ ...change, message, isRefusal, conflicts, retry, time: Date.now() });
  say("");
}

/** Ends a pending change. It takes the place of any earlier refusals for its lines. */
function finish(change) {
  const withoutItsLines = (action) => ({
    ...action,
    lines: action.lines.filter((line) => !change.ids.has(line.id)),
  });
  const reduced = (refusal) => {
    if (refusal.column !== change.column) return refusal;
    const retry = refusal.retry ? withoutItsLines(refusal.retry) : null;
    return { ...refusal, ...changeFor(withoutItsLines(refusal.action)), retry };
  };
  changed({
    pending: state.pending.filter((other) => other !== change),
    refusals: state.refusals.map(reduced).filter((refusal) => refusal.ids.size > 0),
  });
}

function confirmation({ column, lines, decided_in: decision }, value) {
  const which = linesInWords(lines);
  if (column === "note") return `Saved the note on ${which}.`;
  if (column === "example") return `${capitalised(which)}: ${EXAMPLE_CONFIRMATIONS[value]}.`;
  if (value && decision) return `Decided on ${value} for ${which}.`;
  return value ? `Labelled ${which} as ${value}.` : `Cleared the label of ${which}.`;
}

/** Gives up a change that was not saved. */
export function discard(refusal) {
  changed({ refusals: state.refusals.filter((other) => other.action !== refusal.action) });
}

/** Sends a change again; with `skipConflicts`, only for the lines that nobody else has changed. */
export function retry(refusal, { skipConflicts = false } = {}) {
  let { lines } = refusal.retry;
  if (skipConflicts) lines = lines.filter((line) => !refusal.conflicts.includes(line.id));
  discard(refusal);
  send({ ...refusal.retry, lines });
}
