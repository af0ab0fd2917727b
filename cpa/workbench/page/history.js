// Undo and redo, through the workspace's history. Each request names the step that it reverses.

import { call, inTurn } from "./api.js";
import { moveToLine } from "./cursor.js";
import { failedSaveCount } from "./saving.js";
import { ask, changed, say, setProblem, state } from "./state.js";
import { refresh } from "./sync.js";
import { capitalised } from "./words.js";

let newestStepAtStart = 0;
let heldActions = [];

/**
 * Notes where the history stood when the page opened. Those steps are reversed with no question.
 */
export function noteStepsAtStart() {
  const { undo, redo } = state.status;
  newestStepAtStart = Math.max(undo?.number ?? 0, redo?.number ?? 0);
}

/** Runs `action` once the undo or redo that is under way has moved the cursor. */
export function afterReversing(action) {
  heldActions.push(action);
}

/** Reverses the latest step. `direction` is "undo" or "redo". */
export async function reverseLatest(direction) {
  if (state.isReversing) {
    afterReversing(() => reverseLatest(direction));
    return;
  }
  const failuresAtKeyPress = failedSaveCount();
  changed({ isReversing: true, typed: null });
  const isDone = await inTurn(() => tryReversingLatest(direction, failuresAtKeyPress));
  changed({ isReversing: false });
  if (!isDone) heldActions = []; // they were meant for a line that the cursor has not gone to
  while (heldActions.length > 0 && !state.isReversing) {
    const action = heldActions.shift();
    action();
  }
}

/** Resolves to whether a step was reversed. */
async function tryReversingLatest(direction, failuresAtKeyPress) {
  // The user meant the change that has failed meanwhile, and not the step before it.
  if (failedSaveCount() > failuresAtKeyPress) {
    say(`The last change was not saved, so there was nothing to ${direction}.`);
    return false;
  }
  const step = state.status[direction];
  if (!step) {
    say(`Nothing to ${direction}.`);
    return false;
  }
  const isFromElsewhere = step.number > newestStepAtStart && !state.ownSteps.has(step.number);
  if (isFromElsewhere) {
    const name = capitalised(direction);
    const question = `The latest step was made elsewhere: ${step.summary}. ${name} it?`;
    if (!(await ask(question, name))) return false;
  }
  return tryReversing(step);
}

/** Undoes a step, or redoes one that is undone. Resolves to whether the server did so. */
async function tryReversing(step) {
  try {
    await call("reverse", { step: step.number, redo: step.undone });
    state.ownSteps.add(step.number);
    await refresh();
    setProblem("action", null);
    say(`${step.undone ? "Redid" : "Undid"}: ${step.summary}.`);
    if (step.line !== null) moveToLine(step.line);
    return true;
  } catch (error) {
    await refresh();
    say("");
    setProblem("action", `Not ${step.undone ? "redone" : "undone"}: ${error.message}`);
    return false;
  }
}

/** Opens the dialog that lists the latest steps. */
export async function showHistory() {
  try {
    const steps = await inTurn(() => call("history"));
    changed({ dialog: { kind: "history", steps } });
  } catch (error) {
    setProblem("action", error.message);
  }
}

/** Reverses a step in that list. On a failure the dialog closes, so that the notice can be seen. */
export async function reverseListedStep(step) {
  const isDone = await inTurn(() => tryReversing(step));
  if (isDone) {
    await showHistory();
  } else {
    changed({ dialog: null });
  }
}
