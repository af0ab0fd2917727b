// Keeping up with the server, whose files other tabs and programs may change at any time.

import { call, callPromptly, callReplacing, inTurn } from "./api.js";
import { fetchArticle } from "./article.js";
import { followEntry, followLines } from "./following.js";
import { currentRow, isForCurrentEntry, storedValueOf } from "./lookups.js";
import { fetchSketch } from "./sketch.js";
import { changed, setProblem, state } from "./state.js";
import { openList } from "./view.js";

const POLL_MS = 1000;
const BUSY_POLL_MS = 300; // while the worker has news to tell
// The suggestions for more lines take so long that labelling begins without them.
const MOST_LINES_AWAITED = 1000;
const NEAREST_DELAY_MS = 120; // so that nothing is asked about the lines that the cursor runs past

/** The revisions of each of `TAKE_BY_NAME` that the state holds. */
export const revisions = {};

function takeLines({ lines, ...session }) {
  const earlierLines = state.lines;
  state.session = session;
  state.lines = lines.map((line, position) => ({ ...line, position }));
  state.linesById = new Map(state.lines.map((line) => [line.id, line]));
  // These name lines by their positions, which may have changed.
  state.latest = {};
  state.nearest = { id: null, positions: [] };
  if (state.editor) state.editor.preview = null;
  if (state.isListOpen) followLines(earlierLines);
  state.sketch.content = null;
}

function takeEntry(entry) {
  followEntry(state.entry.patterns, entry.patterns);
  state.entry = entry;
}

function takeLabels(valuesByColumn) {
  for (const column of Object.keys(state.stored)) {
    state.stored[column] = new Map(Object.entries(valuesByColumn[column]));
  }
  state.storedVersion += 1;
}

function takeEditorial({ dismissedLines = {}, ...editorial }) {
  const idsByNumber = Object.entries(dismissedLines).map(([number, ids]) => [number, new Set(ids)]);
  state.editorial = { ...editorial, dismissedLines: new Map(idsByNumber) };
}

const TAKE_BY_NAME = {
  lines: takeLines,
  entry: takeEntry,
  labels: takeLabels,
  editorial: takeEditorial,
};

/** Whether the files have come to hold what a refused change asked for. */
function isFulfilled({ action, column, value }) {
  const isDecided = (line) =>
    !action.decided_in || storedValueOf(line, "decided_in") === action.decided_in;
  return action.lines.every((line) => storedValueOf(line, column) === value && isDecided(line));
}

/**
 * Fetches the status, and whatever it shows to have changed. Call it
 * within `inTurn`.
 */
export async function refresh() {
  try {
    const status = await callPromptly("status");
    const stale = Object.keys(TAKE_BY_NAME).filter((name) => status[name] !== revisions[name]);
    const answers = await Promise.all(stale.map((name) => callPromptly(name)));
    for (const [index, name] of stale.entries()) {
      TAKE_BY_NAME[name](answers[index]);
      revisions[name] = answers[index].revision;
    }
    if (stale.includes("lines") || stale.includes("entry")) fetchSketch();
    if (stale.length > 0) fetchArticle();
    changed({ status, refusals: state.refusals.filter((refusal) => !isFulfilled(refusal)) });
    setProblem("server", null);
  } catch (error) {
    setProblem("server", error.message);
  }
}

/** Fetches the new reports. They can be large, so this is not done in turn, and no label waits. */
async function fetchReports() {
  const linesRevision = revisions.lines;
  const fetched = {};
  for (const [name, revision] of Object.entries(state.status.reports)) {
    if (state.latest[name]?.revision === revision) continue;
    const report = await call(`reports/${name}`).catch(() => null);
    if (report) fetched[name] = { ...report, revision };
  }
  const fitsTheLines = (report) => !report.lines || report.lines.length === state.lines.length;
  if (linesRevision === revisions.lines && Object.values(fetched).every(fitsTheLines)) {
    changed({ latest: { ...state.latest, ...fetched } });
  }
}

/**
 * The list opens by itself once it has its suggestions, or once it is clear that none will come
 * soon.
 */
function isListReady() {
  if (!state.session) return false;
  if (state.status.worker_error || state.lines.length > MOST_LINES_AWAITED) return true;
  if (state.session.blind) return Boolean(state.latest.readings);
  return isForCurrentEntry(state.latest.suggestions);
}

/** Asks the server for news, again and again. A tab that is out of sight does not ask. */
export async function poll() {
  if (!document.hidden || !state.isListOpen) {
    await inTurn(refresh);
    await fetchReports();
    if (!state.isListOpen && isListReady()) await openList();
  }
  const isBusy = state.status.activity || !state.isListOpen;
  setTimeout(poll, isBusy ? BUSY_POLL_MS : POLL_MS);
}

/** Has the server replace the worker process, after that has failed. */
export function restartWorker() {
  call("restart", {}).catch((error) => setProblem("action", error.message));
}

let latestNearestRequest = "";
let nearestTimer = 0;

/** Fetches the labelled lines that are most like the cursor's, unless that has been done. */
export function fetchNearestLines() {
  const line = currentRow()?.line;
  if (!line || !state.latest.suggestions) return;
  const request = `${line.id} ${state.latest.suggestions.revision}`;
  if (request === latestNearestRequest) return;
  latestNearestRequest = request;
  clearTimeout(nearestTimer);
  nearestTimer = setTimeout(async () => {
    const path = `nearest?position=${line.position}`;
    const positions = await callReplacing("nearest", path).catch(() => []);
    if (request === latestNearestRequest) changed({ nearest: { id: line.id, positions } });
  }, NEAREST_DELAY_MS);
}
