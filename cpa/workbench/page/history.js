// Undo and redo, through the store's history. Each names its step.

import { call, inTurn } from "./api.js";
import { failuresSoFar } from "./labelling.js";
import { ask, changed, report, say, state } from "./state.js";
import { refresh } from "./sync.js";
import { moveToLine } from "./view.js";

let newestAtStart = 0, heldKeys = [];

export function markStart() {
  newestAtStart = Math.max(state.status.undo?.step ?? 0, state.status.redo?.step ?? 0);
}

/** An undo moves the cursor, so the keys that follow it wait for that. */
export const afterReversing = (action) => heldKeys.push(action);

async function reversed(step) {
  try {
    await call("reverse", { step: step.step, redo: step.undone });
    state.ownSteps.add(step.step);
    await refresh();
    report("action", null);
    say(`${step.undone ? "Redid" : "Undid"}: ${step.summary}.`);
    if (step.line !== null) moveToLine(step.line);
    return true;
  } catch (error) {
    await refresh();
    say("");
    report("action", `Not ${step.undone ? "redone" : "undone"}: ${error.message}`);
    return false;
  }
}

async function reversedLatest(direction, failures) {
  const step = state.status[direction], name = direction === "undo" ? "Undo" : "Redo";
  if (failuresSoFar() > failures) return say(`The last change was not saved, so there was nothing to ${direction}.`);
  if (!step) return say(`Nothing to ${direction}.`);
  const isOwn = step.step <= newestAtStart || state.ownSteps.has(step.step);
  return (isOwn || await ask(`The latest step was made elsewhere: ${step.summary}. ${name} it?`, name)) && reversed(step);
}

export async function reverseLatest(direction) {
  if (state.isReversing) return afterReversing(() => reverseLatest(direction));
  const failures = failuresSoFar();
  changed({ isReversing: true, typed: null });
  const isDone = await inTurn(() => reversedLatest(direction, failures));
  changed({ isReversing: false });
  if (!isDone) heldKeys = []; // they were meant for a line that the cursor has not gone to
  while (heldKeys.length && !state.isReversing) heldKeys.shift()();
}

export async function showHistory() {
  try {
    changed({ dialog: { kind: "history", steps: await inTurn(() => call("history")) } });
  } catch (error) {
    report("action", error.message);
  }
}

export async function reverseStep(step) {
  if (await inTurn(() => reversed(step))) await showHistory();
  else changed({ dialog: null });
}
