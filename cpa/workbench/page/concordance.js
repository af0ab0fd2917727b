// The list of lines. Only the rows in sight exist, so ten thousand scroll like a hundred.

const ROW_HEIGHT = 26;
const view = { items: [], cursor: 0, typed: "", detailed: "" };
const collator = new Intl.Collator("en", { numeric: true, sensitivity: "base" });
const currentLine = () => view.items[view.cursor]?.line;

const filters = {
  all: () => true,
  unlabelled: (line) => !labelOf(line),
  labelled: labelOf,
  disputed: (line) => labelOf(line) && suggestionOf(line) && patternOf(labelOf(line)) !== suggestionOf(line),
  noted: (line) => state.notes.get(line.id),
};

function sorted(lines) {
  const rank = new Map(state.advice.queue.map((at, place) => [at, place]));
  const key = {
    file: (line) => line.at,
    queue: (line) => (rank.get(line.at) ?? line.at) + (labelOf(line) ? state.lines.length : 0),
    confidence: (line) => -confidenceOf(line),
    right: (line) => line.after.trim(),
    left: (line) => line.before.trim().split(" ").reverse().join(" "),
  }[$("sort").value];
  const keyed = lines.map((line) => [key(line), line]);
  return keyed.sort(([a], [b]) => (typeof a === "number" ? a - b : collator.compare(a, b))).map(([, line]) => line);
}

// The order changes only when the user asks, so that no line moves away under the cursor.
function arrange() {
  const search = $("search").value.toLowerCase(), by = $("group").value;
  const shown = state.lines.filter(
    (line) => filters[$("show").value](line) && (line.before + line.node + line.after).toLowerCase().includes(search),
  );
  const groups = new Map();
  for (const line of sorted(shown)) {
    const name = by === "suggestion" ? suggestionOf(line) : by === "label" ? labelOf(line) : line[by] ?? "";
    if (!groups.has(name)) groups.set(name, { name, by, lines: [] });
    groups.get(name).lines.push(line);
  }
  const isNumbered = by === "suggestion" || by === "label";
  view.items = [...groups.values()]
    .sort((a, b) => !a.name - !b.name || (isNumbered ? collator.compare(a.name, b.name) : b.lines.length - a.lines.length))
    .flatMap((group) => [...(by ? [{ group }] : []), ...group.lines.map((line) => ({ group, line }))]);
  $("rows").style.height = `${view.items.length * ROW_HEIGHT}px`;
  $("scroller").scrollTop = 0;
  view.cursor = Math.max(0, view.items.findIndex((item) => item.line));
  draw();
}

function moveTo(cursor, direction = 1) {
  if (view.items[cursor] && !view.items[cursor].line) cursor += direction;
  if (view.items[cursor]) view.cursor = cursor;
  view.typed = "";
  const scroller = $("scroller"), top = view.cursor * ROW_HEIGHT;
  scroller.scrollTop = Math.min(Math.max(scroller.scrollTop, top + 3 * ROW_HEIGHT - scroller.clientHeight), top - ROW_HEIGHT);
  draw();
}

function advance() {
  if ($("sort").value !== "queue" || $("group").value) return moveTo(view.cursor + 1);
  // In the queue, the lines still to come are reordered by the newest model.
  const rest = view.items.splice(view.cursor + 1);
  view.items.push(...sorted(rest.map((item) => item.line)).map((line) => ({ group: rest[0].group, line })));
  moveTo(view.cursor + 1);
}

const pieces = (context) => context.map(([text, style]) => element("span", { className: style }, text));

function lineRow(line, ...cells) {
  const fresh = state.lines[line.at] ?? line;
  return element(
    "div", { className: "line" }, ...cells,
    element("span", { className: "left" }, element("bdi", { dir: "ltr" }, ...pieces(fresh.left))),
    element("span", { className: "right" }, element("span", { className: "node" }, line.node), ...pieces(fresh.right)),
  );
}

function listedLine(line, cursor) {
  const isCurrent = cursor === view.cursor, pending = state.pending.get(line.id);
  const [text, style] = isCurrent && view.typed ? [`${view.typed}_`, "typed"]
    : pending ? [`${pending.value}…`, "pending"] : [labelOf(line), ""];
  const suggestion = suggestionOf(line) && `${suggestionOf(line)}? ${Math.round(100 * confidenceOf(line))}%`;
  const row = lineRow(
    line,
    element("span", { className: `label ${style}` }, text),
    element("span", { className: `suggestion ${filters.disputed(line) ? "disputed" : ""}` }, suggestion),
  );
  if (state.notes.get(line.id)) row.append("✎");
  row.classList.toggle("current", isCurrent);
  row.dataset.id = line.id;
  row.onmousedown = () => moveTo(cursor);
  return row;
}

const openLines = (group) => group.lines.filter((line) => !labelOf(line) && !state.pending.has(line.id));

// Lines that already have a label keep it, except where the group is of that very label.
function labelGroup(group, label) {
  const lines = group.by === "label" ? group.lines : openLines(group);
  if (!label) return say("Type a label for the group first.", true);
  if (!lines.length) return say("Every line of this group has a label.");
  save(changesFor(lines, label));
}

function heading(group) {
  const pattern = ["suggestion", "label"].includes(group.by) && state.entry.patterns.find((p) => p.number === group.name);
  const input = element("input", { value: group.typed ?? (group.by === "suggestion" ? group.name : ""), ariaLabel: "Label for the group" });
  const apply = () => { labelGroup(group, input.value.trim()); $("scroller").focus(); draw(); };
  input.oninput = () => { group.typed = input.value; };
  input.onkeydown = (event) => { if (event.key === "Enter") { event.stopPropagation(); apply(); } };
  const count = group.by === "label" ? `all ${group.lines.length}` : `${openLines(group).length} unlabelled`;
  return element(
    "div", { className: "heading" },
    element("strong", {}, `${group.name || "(none)"}  ${pattern?.text ?? ""}`),
    element("span", { className: "faint" }, `${group.lines.length} lines`),
    input, element("button", { onclick: apply }, `Label ${count}`),
  );
}

function drawRows() {
  if (document.activeElement.matches(".heading input")) return;
  const first = Math.floor($("scroller").scrollTop / ROW_HEIGHT);
  const visible = view.items.slice(first, first + Math.ceil($("scroller").clientHeight / ROW_HEIGHT) + 2);
  $("rows").replaceChildren(...visible.map((item, offset) => {
    const row = item.line ? listedLine(item.line, first + offset) : heading(item.group);
    row.style.top = `${(first + offset) * ROW_HEIGHT}px`;
    return row;
  }));
}

async function drawDetail() {
  const line = currentLine() && state.lines[currentLine().at];
  $("detail").style.visibility = line ? "" : "hidden";
  if (!line) return;
  const [before, after] = line.context.map((text) => element("span", { className: "faint" }, ` ${text} `));
  $("context").replaceChildren(before, ...pieces(line.left), element("span", { className: "node" }, line.node), ...pieces(line.right), after);
  const runnerUp = state.advice.predictions[line.at]?.[2];
  const extra = Object.entries(line.extra).filter(([, value]) => value).map(([name, value]) => `${name}: ${value}`);
  $("facts").textContent = [runnerUp && `runner-up: ${runnerUp}`, line.deviation, ...extra].filter(Boolean).join(" · ");
  if (document.activeElement !== $("note")) $("note").value = state.notes.get(line.id) ?? "";
  const wanted = `${line.id} ${state.revisions.labels} ${state.revisions.advice}`;
  if (wanted === view.detailed) return;
  view.detailed = wanted;
  const nearest = await call(`nearest?id=${encodeURIComponent(line.id)}`).catch(() => []);
  if (wanted !== view.detailed) return;
  const rows = nearest.map((at) => lineRow(state.lines[at], element("span", { className: "label" }, labelOf(state.lines[at]))));
  $("nearest").replaceChildren(element("span", { className: "faint" }, rows.length ? "Nearest labelled lines" : ""), ...rows);
}

function draw() {
  const { verb, annotator, blind } = state.entry;
  document.title = $("verb").textContent = annotator ? `${verb} (${annotator})` : verb;
  for (const control of document.querySelectorAll("[data-advice]")) control.hidden = blind;
  $("progress").textContent = `${state.lines.filter(labelOf).length} of ${state.lines.length} labelled`;
  drawRows();
  drawDetail();
  drawEntry();
}

$("scroller").onscroll = window.onresize = drawRows;
$("scroller").onwheel = () => { if (document.activeElement.matches(".heading input")) $("scroller").focus(); };
for (const id of ["group", "sort", "show"]) $(id).onchange = () => { $("scroller").focus(); arrange(); };
$("search").oninput = arrange;
$("undo").onclick = () => { $("scroller").focus(); undo(); };
$("note").onfocus = () => { view.noted = currentLine(); };
$("note").onchange = () => save(changesFor([view.noted], $("note").value, "note"));
