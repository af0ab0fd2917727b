// Settling what other programs have done to the labels. Each request carries the revision of what
// the notice said, and the server refuses it if that no longer holds.

import { callPromptly, inTurn } from "./api.js";
import { noteOwnStep, say, setProblem, state } from "./state.js";
import { refresh } from "./sync.js";
import { capitalised } from "./words.js";

/** Has the labels that are in doubt `follow` their patterns, or else keep their numbers. */
export function settleDoubts({ follow }) {
  return requestStep("repair", { revision: state.entry.revision, follow });
}

/** Brings back what the label files have lost; or with `dismiss`, takes the files as right. */
export function settleLosses({ dismiss }) {
  return requestStep("restore", { revision: state.status.losses.revision, dismiss });
}

function requestStep(path, body) {
  return inTurn(async () => {
    try {
      const { step } = await callPromptly(path, body);
      noteOwnStep(step);
      say(`${capitalised(step.summary)}.`);
    } catch (error) {
      setProblem("action", error.message);
    }
    await refresh();
  });
}
