// Keeping in step with the server.

import { call, callAnew, inTurn } from "./api.js";
import { changed, currentRow, isCurrent, report, state, storedOf } from "./state.js";
import { followEntry, followLines, openView } from "./view.js";

const POLL_MS = 1000, BUSY_POLL_MS = 300, NEAREST_DELAY_MS = 120;
export const revisions = {};

const takers = {
  lines({ lines, ...book }) {
    const before = state.lines;
    state.book = book;
    state.lines = lines.map((line, at) => ({ ...line, at }));
    state.byId = new Map(state.lines.map((line) => [line.id, line]));
    [state.latest, state.nearest] = [{}, { id: null, rows: [] }];
    if (state.editor) state.editor.preview = null;
    if (state.isOpen) followLines(before);
  },
  entry(entry, known) {
    const moved = followEntry(state.entry.patterns, entry.patterns, known), seen = state.editor?.seen;
    if (seen) seen.number = moved(seen.number) || seen.number;
    state.entry = entry;
  },
  labels(values) {
    for (const column of Object.keys(state.stored)) state.stored[column] = new Map(Object.entries(values[column]));
    state.storedVersion += 1;
  },
};

/** Call it in turn. `known` says where this tab has just moved some of the entry's numbers. */
export async function refresh(known) {
  try {
    const status = await call("status");
    const stale = Object.keys(takers).filter((name) => status[name] !== revisions[name]);
    const answers = await Promise.all(stale.map((name) => call(name)));
    stale.forEach((name, at) => {
      takers[name](answers[at], known);
      revisions[name] = answers[at].revision;
    });
    const isSettled = (refusal) => refusal.action.lines.every((line) => storedOf(line, refusal.column) === refusal.value);
    changed({ status, refusals: state.refusals.filter((refusal) => !isSettled(refusal)) });
    report("server", null);
  } catch (error) {
    report("server", error.message);
  }
}

// These can be large, so no label waits for them.
async function fetchReports() {
  const edition = revisions.lines, fetched = {};
  for (const [name, revision] of Object.entries(state.status.reports)) {
    if (state.latest[name]?.revision === revision) continue;
    const found = await call(`reports/${name}`).catch(() => null);
    if (found) fetched[name] = { ...found, revision };
  }
  const isForTheseLines = ({ lines, suggestions }) => (lines ?? suggestions ?? state.lines).length === state.lines.length;
  if (edition === revisions.lines && Object.values(fetched).every(isForTheseLines)) changed({ latest: { ...state.latest, ...fetched } });
}

async function catchUp() {
  await inTurn(refresh);
  await fetchReports();
  const isReady = state.book?.blind ? state.latest.readings : isCurrent(state.latest.advice);
  if (state.book && !state.isOpen && (isReady || state.status.trouble)) openView();
}

export async function poll() {
  if (!document.hidden || !state.isOpen) await catchUp();
  setTimeout(poll, state.status.activity || !state.isOpen ? BUSY_POLL_MS : POLL_MS);
}

export const restartAnalysis = () => call("restart", {}).catch((error) => report("action", error.message));

let wanted = "", timer = 0;

export function findNearest() {
  const line = currentRow()?.line, request = `${line?.id} ${state.latest.advice?.revision}`;
  if (!line || !state.latest.advice || request === wanted) return;
  wanted = request;
  clearTimeout(timer);
  timer = setTimeout(async () => {
    const rows = await callAnew("nearest", `nearest?row=${line.at}`).catch(() => []);
    if (request === wanted) changed({ nearest: { id: line.id, rows } });
  }, NEAREST_DELAY_MS);
}
