// Text that is typed with no box open. Its first letters cannot be told from commands, and act as
// such. Two things give it away: a letter that is no command, and a command that follows another too
// closely to be meant, as in "us". All that its run of keys did is then taken back.

import { inTurn } from "./api.js";
import { takeBackSince } from "./history.js";
import { moveToLine, pause, startAt } from "./input.js";
import { changed, say, state } from "./state.js";
import { counted } from "./words.js";

// Letters come faster than this in writing, and no line is read and judged in so short a time.
const LONGEST_GAP_MS = 400;
const PART_OF_TEXT = /^[\p{L} ',-]$/u;
// The letters that label or mark a line, and so need it to have been read.
const JUDGING = /^[uxacfspb]$/;
// What a quick hand may mean straight after one of them: the same again, a move, an undo or an
// update; the other label that takes no thought; or a note on the line that it has just marked.
const QUICK_PAIR = /^((.)\2|.[jkzr]|ux|xu|[pb]n)$/;

/**
 * The latest keys, if they could be text: the last one's `time`, the latest `judgement` among them,
 * and how things stood before them.
 */
let run = null;

/**
 * Notes a key that is about to act, and returns whether it is a letter of a word, though it may be
 * a command too. `isInList` says whether the list has the focus.
 */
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
  return Boolean(run) && followsTooClosely(key.toLowerCase(), time);
}

/** Whether a letter comes so soon after the run's latest judgement that it cannot be a command. */
function followsTooClosely(letter, time) {
  const { judgement } = run;
  if (JUDGING.test(letter)) run.judgement = { letter, time };
  if (letter === "z") run.judgement = null; // a slip is being put right, on a line that was read
  if (!judgement || time - judgement.time >= LONGEST_GAP_MS) return false;
  return /^[a-z]$/.test(letter) && !QUICK_PAIR.test(judgement.letter + letter);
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
  if (text.rows === state.rows) {
    startAt(text.input);
  } else {
    moveToLine(text.rows[text.input.cursor]?.line.id); // an r in the text has updated the list
  }
  const count = await takeBackSince(await text.ownActions);
  if (count === 0) return;
  changed({ reveal: "cursor" });
  say(`Took back ${counted(count, "change")} that the text had made.`);
}
