// Undo and redo. They take back what the user last saw happen, and show where that was.

import { callPromptly, inTurn } from "./api.js";
import { dismissedGaps } from "./lookups.js";
import { discard } from "./saving.js";
import { ask, changed, noteOwnStep, say, setProblem, state } from "./state.js";
import { refresh } from "./sync.js";
import { arrange, showLine } from "./view.js";
import { capitalised, changeInWords } from "./words.js";

let newestStepAtStart = 0;

/**
 * Notes where the history stood when the page opened. Those steps are reversed with no question.
 */
export function noteStepsAtStart() {
  const { undo, redo } = state.status;
  newestStepAtStart = Math.max(undo?.number ?? 0, redo?.number ?? 0);
}

/** The change that was not saved, if that is the last thing that this tab has done. */
function latestRefusal() {
  const refusal = state.refusals.at(-1);
  const timeOfStep = state.ownSteps.get(state.status.undo?.number) ?? 0;
  return refusal?.time >= timeOfStep ? refusal : null;
}

/** What "undo" or "redo" would reverse, in words; empty if there is nothing. */
export function summaryOfLatest(direction) {
  const refusal = direction === "undo" ? latestRefusal() : null;
  if (refusal) return changeInWords(refusal.action);
  return state.status[direction]?.summary ?? "";
}

/** Reverses the latest action, and resolves to whether it did. `direction` is "undo" or "redo". */
export function reverseLatest(direction) {
  return inTurn(async () => {
    if (direction === "undo" && latestRefusal()) return takeBack(latestRefusal());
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
  });
}

async function takeBack(refusal) {
  discard(refusal);
  await show([...refusal.ids]);
  say(`Took back ${changeInWords(refusal.action)}, which had not been saved.`);
  return true;
}

/** Undoes a step, or redoes one that is undone. Resolves to whether the server did so. */
async function tryReversing(step) {
  const dismissedBefore = dismissedGaps().length;
  try {
    const answer = await callPromptly("reverse", { step: step.number, redo: step.undone });
    noteOwnStep({ ...step, undone: !step.undone });
    await refresh();
    setProblem("action", null);
    if (dismissedGaps().length !== dismissedBefore) await arrange();
    await show(answer.lines, answer.number);
    say(`${step.undone ? "Redid" : "Undid"}: ${step.summary}.`);
    return true;
  } catch (error) {
    await refresh();
    say("");
    setProblem("action", `Not ${step.undone ? "redone" : "undone"}: ${error.message}`);
    return false;
  }
}

/** Reverses all but the first `kept` of `state.ownActions`, and resolves to how many that was. */
export function takeBackSince(kept) {
  return inTurn(async () => {
    let count = 0;
    try {
      for (const step of state.ownActions.slice(kept).reverse()) {
        await callPromptly("reverse", { step: step.number, redo: step.undone });
        noteOwnStep({ ...step, undone: !step.undone });
        count += 1;
      }
    } catch (error) {
      setProblem("action", `Not all that the text did was taken back: ${error.message}`);
    }
    await refresh();
    return count;
  });
}

/** Puts the cursor on the first of some lines, and highlights them and any pattern. */
async function show(lineIds, number = "") {
  const ids = new Set(lineIds);
  const inList = state.rows.find((row) => ids.has(row.line.id))?.line;
  const first = inList ?? state.lines.find((line) => ids.has(line.id));
  if (first) await showLine(first.id);
  changed({ justChanged: { ids, number }, reveal: "cursor" });
}

/** Opens the dialog that lists the latest steps. */
export async function showHistory() {
  try {
    const steps = await inTurn(() => callPromptly("history"));
    changed({ dialog: { kind: "history", steps } });
  } catch (error) {
    setProblem("action", error.message);
  }
}

/** Reverses a step in that list. On a failure the dialog closes, so that the notice can be seen. */
export async function reverseListedStep(step) {
  const isDone = await inTurn(() => tryReversing(step));
  if (isDone && state.dialog) {
    await showHistory();
  } else {
    changed({ dialog: null });
  }
}
