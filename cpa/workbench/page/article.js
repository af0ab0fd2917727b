// The entry as it will be published: its examples, its status and the barred words.
//
// While it is open, `state.dialog` has:
//   content     the server's answer; see article.py
//   isStale     whether a newer one is on its way
//   replacing   the pattern's `number` and the line's `id`, while another example is being chosen.
//               The `id` is empty if the pattern has no example yet
//   error       why the last request failed

import { askWorker, inTurn } from "./api.js";
import { requestChange } from "./entry-changes.js";
import { reverseLatest } from "./history.js";
import { exampleMarkOf, refusalOf } from "./lookups.js";
import { discard, seenLine, send } from "./saving.js";
import { changed, setProblem, state } from "./state.js";

function updateArticle(fields) {
  if (state.dialog?.kind === "article") Object.assign(state.dialog, fields);
  changed();
}

/** Opens the view. */
export function showArticle() {
  changed({ dialog: { kind: "article" }, message: "" });
  inTurn(() => {}).then(fetchArticle); // after any label that is on its way
}

/** Fetches the article again, if it is in sight. */
export async function fetchArticle() {
  if (state.dialog?.kind !== "article") return;
  updateArticle({ isStale: true });
  try {
    const body = { alternatives_for: state.dialog.replacing?.number ?? "" };
    const content = await askWorker("article", "article", body);
    if (content) updateArticle({ content, isStale: false });
  } catch (error) {
    updateArticle({ error: error.message, isStale: false });
  }
}

/** Makes a change, and resolves to the error if that failed. */
async function tryChange(path, action) {
  updateArticle({ error: "" });
  try {
    await requestChange(path, () => action);
    return null;
  } catch (error) {
    updateArticle({ error: `Not saved: ${error.message}` });
    return error;
  }
}

/** Gives a line the mark "pin" or "reject", or takes it away. */
export async function toggleMark(line, mark) {
  const value = exampleMarkOf(line) === mark ? "" : mark;
  updateArticle({ error: "", replacing: null });
  send({ column: "example", value, lines: [seenLine(line, "example")] });
  await inTurn(() => {});
  const refusal = refusalOf(line, "example");
  if (refusal) {
    discard(refusal); // its notice would be hidden behind the dialog
    updateArticle({ error: `Not saved: ${refusal.message}` });
  }
  fetchArticle();
}

/** Whether other lines are on offer for this example. */
export function isReplacing(number, id) {
  const { replacing } = state.dialog;
  return replacing?.number === number && replacing.id === id;
}

/** Offers other lines in place of an example, or stops doing so. */
export function toggleReplacing(number, id) {
  updateArticle({ replacing: isReplacing(number, id) ? null : { number, id } });
  fetchArticle();
}

/** Publishes `line` in place of the example that is being replaced. */
export function replaceWith(line) {
  const old = state.linesById.get(state.dialog.replacing.id);
  if (!old) {
    toggleMark(line, "pin");
    return;
  }
  updateArticle({ replacing: null });
  tryChange("replace-example", { old: seenLine(old, "example"), new: seenLine(line, "example") });
}

/** Makes the entry a "draft", "ready" or "published". */
export function setStatus(status) {
  tryChange("set-status", { status });
}

/** Keeps what the user is writing in the list of barred words. */
export function writeBarredWords(text) {
  const seen = state.unsavedWords?.seen ?? state.editorial.barredWords;
  changed({ unsavedWords: text === seen ? null : { text, seen } });
}

/** Saves that list. Words that were added elsewhere meanwhile join it, for the user to look over. */
export async function saveBarredWords() {
  const sent = state.unsavedWords;
  if (!sent) return;
  const error = await tryChange("barred-words", sent);
  const { text } = state.unsavedWords ?? sent;
  if (!error) {
    const isSaved = text === sent.text;
    changed({ unsavedWords: isSaved ? null : { text, seen: state.editorial.barredWords } });
  } else if (error.theirs !== undefined) {
    const known = new Set([...sent.seen.split("\n"), ...text.split("\n")]);
    const added = error.theirs.split("\n").filter((row) => !known.has(row));
    changed({ unsavedWords: { text: [text.trimEnd(), ...added].join("\n"), seen: error.theirs } });
    updateArticle({ error: `${error.message} Any new words are now in yours too. Save it again.` });
  }
}

/** Undoes or redoes the latest step. A failure is told here, since the dialog hides the notices. */
export async function reverseInArticle(direction) {
  updateArticle({ error: "", replacing: null });
  setProblem("action", null);
  await reverseLatest(direction);
  updateArticle({ error: state.problems.action ?? "" });
}
