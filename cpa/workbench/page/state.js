// What the page knows, and how it keeps in step with the server. Labels here are confirmed ones.

const $ = (id) => document.getElementById(id);
const token = new URLSearchParams(location.search).get("token");
const state = {
  lines: [], labels: new Map(), notes: new Map(), entry: { patterns: [], types: [] },
  advice: { predictions: [], queue: [] }, revisions: {}, pending: new Map(), undo: [],
};

// Children are nodes or strings, and a string always becomes text, never markup.
function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function say(text, failed = false) {
  Object.assign($("message"), { textContent: text, className: failed ? "failed" : "" });
}

async function call(path, body) {
  const headers = { "X-Token": token, "Content-Type": "application/json" };
  const request = body === undefined ? { headers } : { headers, method: "POST", body: JSON.stringify(body) };
  const response = await fetch(`/api/${path}`, request).catch(() => {
    throw new Error("The server does not answer. Start `cpa annotate` again and open its new address.");
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

// Writes and refreshes run one after another, so that an old answer never undoes a newer one.
let turn = Promise.resolve();
function inTurn(job) {
  const done = turn.then(job);
  turn = done.catch(() => {});
  return done;
}

const takers = {
  lines: (lines) => {
    const flat = (pieces) => pieces.map(([text]) => text).join("");
    state.lines = lines.map((line, at) => ({ ...line, at, before: flat(line.left), after: flat(line.right) }));
  },
  entry: (entry) => { state.entry = entry; },
  labels: ({ labels, notes }) => {
    [state.labels, state.notes] = [labels, notes].map((values) => new Map(Object.entries(values)));
  },
  advice: (advice) => { state.advice = advice; },
};

async function refresh() {
  const status = await call("status");
  const stale = Object.keys(takers).filter((name) => status[name] !== state.revisions[name]);
  const answers = await Promise.all(stale.map((name) => call(name)));
  const isNewList = stale.includes("lines") && answers[0].map((l) => l.id).join() !== state.lines.map((l) => l.id).join();
  stale.forEach((name, at) => takers[name](answers[at]));
  state.revisions = status;
  const source = state.advice.source && `Suggestions from ${state.advice.source}`;
  $("source").textContent = [source, status.activity].filter(Boolean).join(" · ");
  if (isNewList) arrange();
  else if (stale.length) draw();
}

const labelOf = (line) => state.labels.get(line.id) ?? "";
const suggestionOf = (line) => state.advice.predictions[line.at]?.[0] ?? "";
const confidenceOf = (line) => state.advice.predictions[line.at]?.[1] ?? 0;
const patternOf = (label) => label.split(".")[0];
const valuesOf = (column) => (column === "note" ? state.notes : state.labels);

// `previous` is what the user saw; the server refuses the change if the file says otherwise.
function changesFor(lines, value, column = "label") {
  return lines.map(({ id }) => {
    const unconfirmed = column === "label" ? state.pending.get(id) : undefined;
    return { id, column, value, previous: unconfirmed?.value ?? valuesOf(column).get(id) ?? "" };
  });
}

async function send(changes) {
  try {
    const saved = await call("changes", changes);
    changes.forEach((change, at) => valuesOf(change.column).set(change.id, saved.values[at]));
    if (state.revisions.labels === saved.before) state.revisions.labels = saved.after;
    return changes.map((change, at) => ({ ...change, value: change.previous, previous: saved.values[at] }));
  } catch (error) {
    say(`Not saved: ${error.message}`, true);
    await refresh().catch(() => {});
    return null;
  }
}

function save(changes) {
  for (const change of changes) if (change.column === "label") state.pending.set(change.id, change);
  return inTurn(async () => {
    const inverse = await send(changes);
    for (const change of changes) if (state.pending.get(change.id) === change) state.pending.delete(change.id);
    if (inverse) {
      state.undo.push(inverse);
      const [{ column, previous: value }] = inverse;
      const isKnown = ["", "u", "x", ...state.entry.patterns.map((p) => p.number)].includes(patternOf(value));
      const remark = column === "note" || isKnown ? "" : ` The entry has no pattern ${patternOf(value)}.`;
      say(`Saved ${changes.length} ${column}${changes.length > 1 ? "s" : ""}.${remark}`);
    }
    draw();
  });
}

function undo() {
  return inTurn(async () => {
    const changes = state.undo.pop();
    if (!changes) return say("Nothing to undo.");
    if (await send(changes)) say(`Undid ${changes.length} ${changes[0].column}${changes.length > 1 ? "s" : ""}.`);
    moveTo(view.items.findIndex((item) => item.line?.id === changes[0].id));
  });
}
