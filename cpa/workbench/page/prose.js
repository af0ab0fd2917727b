// Text that is typed with no box open. Its first letters cannot be told from commands, and act as
// such. So when a letter that is no command gives it away, all that its run of keys did is taken back.

import { inTurn } from "./api.js";
import { takeBackSince } from "./history.js";
import { pause, startAt } from "./input.js";
import { changed, say, state } from "./state.js";
import { counted } from "./words.js";

// Letters come faster than this in writing, and no line is read and judged in so short a time.
const LONGEST_GAP_MS = 400;
const PART_OF_TEXT = /^[\p{L} ',-]$/u;

/** The latest keys, if they could be text: the last one's `time`, and how things stood before them. */
let run = null;

/** Notes a key that is about to act. `isInList` says whether the list has the focus. */
export function noteKey({ key, isControl, repeat }, isInList) {
  const time = performance.now();
  if (!isInList || isControl || repeat || !PART_OF_TEXT.test(key)) {
    run = null;
  } else if (run && time - run.time < LONGEST_GAP_MS) {
    run.time = time;
  } else {
    const ownActions = inTurn(() => state.ownActions.length); // once earlier keys are answered
    // A letter that ends a typed label belongs to that label.
    run = state.input.typed ? null : { time, ownActions, input: state.input, rows: state.rows };
  }
}

/** Ends the run, as a click does. */
export function endRun() {
  run = null;
}

/** Pauses the keys, and takes back whatever the text has done so far. */
export async function stopText() {
  const text = run;
  endRun();
  pause();
  if (!text) return;
  if (text.rows === state.rows) startAt(text.input);
  const count = await takeBackSince(await text.ownActions);
  if (count === 0) return;
  changed({ reveal: "cursor" });
  say(`Took back ${counted(count, "change")} that the text had made.`);
}
