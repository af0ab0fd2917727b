// Calls to the server.

const token = new URLSearchParams(location.search).get("token");
// The browser keeps a tab's unsaved text for one port only.
const GONE = `The server does not answer. Start it again with --port ${location.port} added, and open the address that it prints in this tab, which keeps your unsaved text.`;
const RESTARTED = "The server has been restarted. Open its new address in this tab, which keeps your unsaved text.";

export const addressOf = (verb) => `/?${new URLSearchParams({ token, verb })}`;

/** Throws an error with the fields of the server's answer; `isRefusal` if it named what stood in the way. */
export async function call(path, body, signal) {
  const verb = document.body.dataset.verb, headers = { "X-Token": token, "Content-Type": "application/json" };
  const request = body === undefined ? { headers, signal } : { headers, signal, method: "POST", body: JSON.stringify(body) };
  const response = await fetch(`/api/${verb ? `${encodeURIComponent(verb)}/` : ""}${path}`, request).catch(() => null);
  const answer = await response?.json().catch(() => undefined);
  if (answer === undefined) throw new Error(response?.status === 403 ? RESTARTED : GONE);
  if (!response.ok) throw Object.assign(new Error(answer.message), answer, { isRefusal: response.status === 409 });
  return answer;
}

const asking = new Map();

/** Drops the last question of its kind, since slow answers could take up all the connections that labels need. */
export function callAnew(kind, path, body) {
  asking.get(kind)?.abort();
  asking.set(kind, new AbortController());
  return call(path, body, asking.get(kind).signal);
}

let turn = Promise.resolve();

/** Writes and refreshes run one after another, so that an old answer never undoes a newer one. */
export function inTurn(job) {
  const done = turn.then(job);
  turn = done.catch(() => {});
  return done;
}
