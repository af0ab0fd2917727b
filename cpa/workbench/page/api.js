// Calls to the server.

import { changed, state } from "./state.js";

const OVERDUE_MS = 2000; // far longer than any write or status should take
const WORKER_RETRY_MS = 700;
const FORBIDDEN = 403;
const CONFLICT = 409;
// The browser keeps a tab's unsaved text for one port only.
const SERVER_GONE =
  `The server does not answer. Start it again with --port ${location.port} added, ` +
  "and open the address that it prints in this tab, which keeps your unsaved text.";
const SERVER_RESTARTED =
  "The server has been restarted. " +
  "Open its new address in this tab, which keeps your unsaved text.";

const token = new URLSearchParams(location.search).get("token");

/** The address of a verb's page; or of the list of verbs, if `verb` is empty. */
export function addressOf(verb) {
  return `/?${new URLSearchParams({ token, verb })}`;
}

/**
 * The server's answer to a GET, or to a POST if there is a `body`.
 *
 * A failure throws an error that has the fields of the answer. Its `isRefusal` is true if the
 * server named something that stood in the way, about which the user can decide.
 */
export async function call(path, body, signal) {
  const { verb } = document.body.dataset;
  const address = verb ? `/api/${encodeURIComponent(verb)}/${path}` : `/api/${path}`;
  const request = { headers: { "X-Token": token, "Content-Type": "application/json" }, signal };
  if (body !== undefined) {
    request.method = "POST";
    request.body = JSON.stringify(body);
  }

  let response;
  let answer;
  try {
    response = await fetch(address, request);
    answer = await response.json();
  } catch {
    throw new Error(response?.status === FORBIDDEN ? SERVER_RESTARTED : SERVER_GONE);
  }
  if (!response.ok) {
    const isRefusal = response.status === CONFLICT;
    throw Object.assign(new Error(answer.message), answer, { isRefusal });
  }
  return answer;
}

/** As `call`, for one that the server answers at once. The page says so if it does not. */
export async function callPromptly(path, body) {
  let isOverdue = false;
  const timer = setTimeout(() => {
    isOverdue = true;
    changed({ overdueCalls: state.overdueCalls + 1, message: "" });
  }, OVERDUE_MS);
  try {
    return await call(path, body);
  } finally {
    clearTimeout(timer);
    if (isOverdue) changed({ overdueCalls: state.overdueCalls - 1 });
  }
}

const latestCalls = new Map();

/**
 * As `call`, but first abandons the last call of the same `kind`. Slow answers could otherwise take
 * up all the browser's connections, which labels need.
 */
export function callReplacing(kind, path, body) {
  latestCalls.get(kind)?.abort();
  const controller = new AbortController();
  latestCalls.set(kind, controller);
  return call(path, body, controller.signal);
}

/**
 * As `callReplacing`, for a question to the worker, which is asked again until that has read the
 * lines. Resolves to null if the same `kind` is asked for meanwhile.
 */
export async function askWorker(kind, path, body) {
  for (;;) {
    const answering = callReplacing(kind, path, body);
    const { signal } = latestCalls.get(kind);
    const answer = await answering.catch((error) => {
      if (!signal.aborted) throw error;
    });
    if (!answer) await new Promise((resume) => setTimeout(resume, WORKER_RETRY_MS));
    if (signal.aborted) return null;
    if (answer) return answer;
  }
}

let lastJob = Promise.resolve();

/**
 * Runs `job` when all earlier ones have ended, and resolves to its result. Every write and refresh
 * goes through here, so that an old answer never undoes a newer one.
 */
export function inTurn(job) {
  const result = lastJob.then(job);
  lastJob = result.catch(() => {});
  return result;
}
