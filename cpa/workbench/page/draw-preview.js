// The editor's preview: a pattern's slips, its slots, and the lines that it would have.

import { button, h } from "./dom.js";
import { quotedLine } from "./draw-line.js";
import { isTicked, movableLines, setTicked, updateEditor } from "./editor.js";
import { valueOf } from "./lookups.js";
import { state } from "./state.js";
import { counted, formatCount } from "./words.js";

const CHARACTERS_AROUND_SLIP = 24;
const LINES_WHEN_FOLDED = 30;

/** The preview. During a split, it has only the slips of the new pattern. */
export function previewView() {
  const { preview, split } = state.editor;
  const { problems = [], slots = [], error, isStale } = preview ?? {};
  return h(
    "div",
    { id: "preview", key: "preview", classes: { stale: isStale } },
    h("div", null, problems.map(slipView), error && h("p.problem", null, error)),
    !split && h("p.slots", null, slots.map(slotView)),
    !split && linesView(preview),
  );
}

/** A problem in the pattern, with the text around it if it has a `column`, which counts from 1. */
function slipView({ message, text, column, warning }) {
  let excerpt = null;
  if (column) {
    const index = column - 1;
    const start = Math.max(0, index - CHARACTERS_AROUND_SLIP);
    const end = index + 1 + CHARACTERS_AROUND_SLIP;
    const before = [start > 0 && "…", text.slice(start, index)];
    const after = [text.slice(index + 1, end), end < text.length && "…"];
    excerpt = h("code", null, before, h("mark", null, text[index] ?? " "), after);
  }
  return h(warning ? "p.faint" : "p.problem", null, `${message} `, excerpt);
}

function slotView([name, text]) {
  return [h(`span.slot.${name.replace(" ", "-")}`, { title: text }, name), " "];
}

function linesView(preview) {
  if (preview?.effect) return effectView(preview.effect);
  const isWaiting = preview && !preview.error;
  return [isWaiting && h("p.faint", null, "Waiting for the lines to be read…"), movableLists()];
}

/** `effect` is a `Preview`; see preview.py. */
function effectView(effect) {
  const sources = Object.entries(effect.gained_from).map(
    ([label, count]) => `${formatCount(count)} from ${label}`,
  );
  const labelled = (lines) => counted(lines.count, "labelled line");
  const unlabelled = (lines) => counted(lines.count, "unlabelled line");
  const goesTo = (label) => (label === state.editor.seen?.number ? "" : `→${label}`);
  const { labelled_lost: unfitted, labelled_gained: fitted, gained, lost, kept } = effect;
  return [
    totalsView(effect),
    lineSection("unfitted", `⚠ No longer fits ${labelled(unfitted)}`, unfitted, goesTo),
    lineSection("fitted", `Now fits ${labelled(fitted)}`, fitted),
    movableLists(),
    lineSection("gained", `Gains ${unlabelled(gained)}: ${sources.join(", ")}`, gained),
    lineSection("lost", `Loses ${unlabelled(lost)}`, lost, goesTo),
    lineSection("kept", `Keeps ${unlabelled(kept)}`, kept),
  ];
}

function totalsView({ judged, labelled, gained, lost, kept, ...ofLabelled }) {
  const isEstimate = judged < state.lines.length;
  const matched = gained.count + kept.count;
  const total = counted(labelled + matched, "line");
  const gains = formatCount(gained.count + ofLabelled.labelled_gained.count);
  const losses = formatCount(lost.count + ofLabelled.labelled_lost.count);
  const caveat = ` From a sample of ${formatCount(judged)}; counting the rest…`;
  return h(
    "p",
    { id: "catches", role: "status" },
    h("b", null, isEstimate ? `About ${total}` : total),
    `: ${formatCount(labelled)} labelled with it, `,
    `and ${formatCount(matched)} unlabelled that it matches. `,
    `The edit gains ${gains} and loses ${losses}.`,
    isEstimate && h("span.faint", null, caveat),
  );
}

/** A `LineSet` under a title. `labelText` gives the text for each line's label. */
function lineSection(id, title, { count, shown }, labelText = String) {
  if (shown.length === 0) return null;
  const lines = shown.map(([position, label]) =>
    quotedLine(state.lines[position], labelText(label)),
  );
  const rest = count - shown.length;
  return h(
    "div",
    { key: id, id },
    h("h3", null, title),
    lines,
    rest > 0 && h("p.faint", null, `and ${formatCount(rest)} more`),
  );
}

function movableLists() {
  return [...movableLines()].map(([number, lines]) => {
    const title = `Move the ${counted(lines.length, "line")} labelled ${number} to this pattern`;
    return tickList(`from ${number}`, title, lines);
  });
}

/** Lines to tick, one by one or all together. A long list begins folded. */
export function tickList(key, title, lines) {
  const { unfolded } = state.editor;
  const isFolded = lines.length > LINES_WHEN_FOLDED && !unfolded.includes(key);
  const visible = isFolded ? lines.slice(0, LINES_WHEN_FOLDED) : lines;
  const unfold = () => updateEditor({ unfolded: [...unfolded, key] });

  const isPartlyTicked = lines.some(isTicked) && !lines.every(isTicked);
  const boxForAll = checkbox(lines, { indeterminate: isPartlyTicked });
  const tickableLine = (line) =>
    quotedLine(line, valueOf(line), checkbox([line], { ariaLabel: `Move line ${line.name}` }));
  return h(
    "div.ticks",
    { key },
    h("label.part", null, boxForAll, h("span", null, title)),
    visible.map(tickableLine),
    isFolded && button("small", { onclick: unfold }, `Show all ${formatCount(lines.length)}`),
  );
}

function checkbox(lines, properties) {
  return h("input", {
    type: "checkbox",
    checked: lines.every(isTicked),
    disabled: state.editor.isSaving,
    onchange: ({ target }) => setTicked(lines, target.checked),
    ...properties,
  });
}
