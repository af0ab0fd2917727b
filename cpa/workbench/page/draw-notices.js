// The notices under the list. Each stays until its cause is gone, or the user has settled it.

import { showArticle } from "./article.js";
import { button, byId, h, render } from "./dom.js";
import { focusList, fromList } from "./input.js";
import { settleDoubts, settleLosses } from "./repairs.js";
import { discard, retry } from "./saving.js";
import { setProblem, state } from "./state.js";
import { restartWorker } from "./sync.js";
import { showLine } from "./view.js";
import { changeInWords, counted } from "./words.js";

/** Draws every notice that applies. */
export function drawNotices() {
  render(
    byId("notices"),
    pauseNotice(),
    silenceNotice(),
    doubtNotice(), // above the changes that it holds up, which would push it out of sight
    failuresNotice(),
    actionNotice(),
    state.refusals.toReversed().map(refusalNotice),
    serverNotice(),
    editorialNotice(),
    unsavedWordsNotice(),
    lossNotice(),
    workerNotice(),
  );
}

function notice(key, text, ...buttons) {
  return h("div.notice", { key }, h("p", null, text), buttons);
}

function choice(text, onclick) {
  return button("", { key: text, onclick }, text);
}

function pauseNotice() {
  if (!state.input.isPaused || state.dialog) return null;
  const text = [
    h("b", null, "The keys are paused,"),
    " since that looked like text outside a text box.",
  ];
  return notice("pause", text, choice("Go on labelling (Esc)", focusList));
}

function silenceNotice() {
  if (state.overdueCalls === 0) return null;
  const waiting = state.pending.length;
  return notice("silence", [
    h("b", null, "The server is not answering, so nothing is confirmed."),
    waiting > 0 && ` Not yet saved: ${counted(waiting, "change")}. Keep this tab open.`,
  ]);
}

/** Several changes have failed for a reason that may pass, as when the file is open in Excel. */
function failuresNotice() {
  const failed = state.refusals.filter((refusal) => !refusal.isRefusal);
  if (failed.length < 2) return null;
  const retryAll = fromList(() => failed.forEach((refusal) => retry(refusal)));
  const text = h("b", null, `${failed.length} changes could not be saved.`);
  return notice("failed", text, choice("Try all again", retryAll));
}

function actionNotice() {
  const { action } = state.problems;
  if (!action) return null;
  const dismiss = () => setProblem("action", null);
  return notice("action", action, choice("Dismiss", dismiss));
}

function refusalNotice(refusal) {
  const { action, column, value, message, conflicts, isRefusal } = refusal;
  const firstId = action.lines[0].id;
  const otherCount = action.lines.filter((line) => !conflicts.includes(line.id)).length;
  const maySaveOthers = refusal.retry && conflicts.length > 0 && otherCount > 0;

  const show = fromList(() => showLine(conflicts[0] ?? firstId));
  const saveOthers = fromList(() => retry(refusal, { skipConflicts: true }));
  const saveAll = fromList(() => retry(refusal));
  const giveUp = fromList(() => discard(refusal));
  const heading = `Not saved: ${changeInWords(action)}. `;
  return notice(
    `${column} ${value} ${firstId} ${message}`,
    [h("b", null, heading), message],
    choice("Show", show),
    maySaveOthers && choice(`Save the other ${otherCount}`, saveOthers),
    refusal.retry && choice(isRefusal ? "Save anyway" : "Try again", saveAll),
    choice("Discard mine", giveUp),
  );
}

function serverNotice() {
  const { server } = state.problems;
  return server ? notice("server", server) : null;
}

function editorialNotice() {
  const { problem } = state.editorial;
  return problem ? notice("editorial", problem) : null;
}

function unsavedWordsNotice() {
  if (!state.unsavedWords || state.dialog) return null;
  return notice("words", "Your barred words are not saved.", choice("Show", showArticle));
}

/** The first group of labels whose pattern is not known. The buttons settle them all. */
function doubtNotice() {
  const { doubts, mayMove } = state.entry;
  if (!doubts.length) return null;
  const text = doubts.map((doubt) => `${doubt}.`).join(" ");
  if (state.session.blind) return notice("doubt", text);
  return notice(
    "doubt",
    text,
    mayMove && choice("Move the labels", () => settleDoubts({ follow: true })),
    choice("Keep the labels", () => settleDoubts({ follow: false })),
  );
}

/** Labels, notes or marks that were confirmed are missing from their file. */
function lossNotice() {
  const { losses } = state.status;
  if (!losses) return null;
  return notice(
    "losses",
    losses.message,
    choice("Bring them back", () => settleLosses({ dismiss: false })),
    choice("Dismiss", () => settleLosses({ dismiss: true })),
  );
}

function workerNotice() {
  const error = state.status.worker_error;
  if (!error) return null;
  const text = `No new suggestions: ${error} Labels are still saved.`;
  return notice("worker", text, choice("Try again", restartWorker));
}
