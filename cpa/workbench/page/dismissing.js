// Dismissing gaps and `subsumed` warnings, and bringing them back.

import { requestChange } from "./entry-changes.js";
import { focusList } from "./input.js";
import { patternOf } from "./lookups.js";
import { seenLine } from "./saving.js";
import { setProblem, state } from "./state.js";
import { arrange } from "./view.js";

/** `numbers` are those of the patterns concerned. Resolves to whether the change was made. */
async function requestDismissal(numbers, lines, bringBack) {
  const seen = numbers.map((number) => [number, patternOf(number)?.fingerprint ?? ""]);
  const action = {
    patterns: Object.fromEntries(seen),
    lines: lines.map((line) => seenLine(line)),
    bring_back: bringBack,
  };
  try {
    await requestChange("dismiss", () => action);
    return true;
  } catch (error) {
    setProblem("action", `Not ${bringBack ? "brought back" : "dismissed"}: ${error.message}`);
    return false;
  }
}

/** Dismisses a gap, whose lines then go to their suggestions' groups; or brings it back. */
export async function dismissGap(gap, { bringBack = false } = {}) {
  // The gap names its lines by their positions, which a new concordance has changed.
  if (state.hasNewLines) {
    setProblem("action", "The concordance has changed. Update the list first.");
    return;
  }
  const lines = gap.positions.map((position) => state.lines[position]);
  if (await requestDismissal(gap.pattern ? [gap.pattern] : [], lines, bringBack)) {
    await arrange();
    if (!state.editor) focusList();
  }
}

/** Dismisses one of `state.editorial.warnings`, or brings it back if it is dismissed. */
export function toggleWarning({ number, other, isDismissed }) {
  requestDismissal([number, other], [], isDismissed);
}
