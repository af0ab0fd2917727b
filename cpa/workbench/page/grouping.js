// Which lines a view has, in which groups and order.

import { isContradicted, numberOf, opinionsOf, patternOf, state, suggestionOf, valueOf } from "./state.js";

const collator = new Intl.Collator("en", { numeric: true, sensitivity: "base" });
const gaps = () => state.shown.advice?.gaps ?? [];
const labelsOf = (line) => new Set([...opinionsOf(line).map((own) => own.label), valueOf(line)].filter(Boolean));

export function linesIn(show) {
  const inGaps = new Set(gaps().flatMap((gap) => gap.rows));
  return state.lines.filter({
    todo: (line) => !valueOf(line) || (inGaps.has(line.at) && valueOf(line) !== "x" && !patternOf(valueOf(line))),
    all: () => true,
    review: isContradicted,
    marked: (line) => valueOf(line, "note") || valueOf(line, "example"),
    adjudicate: (line) => labelsOf(line).size > (valueOf(line) ? 1 : 0),
  }[show]);
}

/** Whole words, in the line or its note; `*` stands for any letters. */
function finder(search) {
  const words = search.trim().split(/\s+/).filter(Boolean), letter = "[\\p{L}\\p{N}]";
  if (!words.length) return () => true;
  const escaped = words.map((word) => word.replace(/[.+?^${}()|[\]\\]/g, "\\$&").replace(/\*+/g, `${letter}*`));
  const sought = new RegExp(`(?<!${letter})${escaped.join("\\s+")}(?!${letter})`, "iu");
  return (line) => sought.test(line.left + line.node + line.right) || sought.test(valueOf(line, "note"));
}

/** Unlabelled lines by their confidence, and then labels by how firmly they are contradicted. */
function settledness(line) {
  const { label, confidence } = suggestionOf(line);
  if (!valueOf(line)) return confidence;
  return label === numberOf(valueOf(line)) ? 2 + confidence : 2 - confidence;
}

function sorted(lines) {
  const places = new Map(state.shown.advice?.queue.map((at, place) => [at, place]));
  const key = {
    file: (line) => line.at,
    doubt: settledness,
    queue: (line) => (places.get(line.at) ?? line.at) + (valueOf(line) ? state.lines.length : 0),
    confidence: (line) => -suggestionOf(line).confidence,
    right: (line) => line.right.trim(),
    left: (line) => line.left.trim().split(" ").reverse().join(" "),
  }[state.view.sort];
  const keyed = lines.map((line) => [key(line), line]);
  return keyed.sort(([a], [b]) => (typeof a === "number" ? a - b : collator.compare(a, b))).map(([, line]) => line);
}

// A group's `label` is the one that it offers to give, to those of its lines that have the label `from`.
// Groups come in the order of their `rank`.
function grouper() {
  const { show, group: by } = state.view;
  if (show === "adjudicate") {
    return (line) => {
      const [agreed, other] = labelsOf(line), voices = opinionsOf(line).filter((own) => own.label).length;
      if (valueOf(line)) return { key: "decided", rank: 3, title: "The main label differs from an annotator's", isFixed: true };
      if (other) return { key: "differ", rank: 0, title: "The annotators differ", isFixed: true };
      if (voices < 2) return { key: "single", rank: 2, title: "Only one annotator has labelled these", isFixed: true };
      return { key: `agreed ${agreed}`, rank: 1, badge: "Agreed", label: agreed };
    };
  }
  if (by === "suggestion") {
    const gapOf = new Map(show === "todo" ? gaps().flatMap((gap, at) => gap.rows.map((row) => [row, at])) : []);
    return (line) => {
      const at = gapOf.get(line.at), label = numberOf(valueOf(line)) || suggestionOf(line).label;
      if (at !== undefined) return { key: `gap ${at}`, rank: at - gaps().length, draft: gaps()[at] };
      return label ? { key: `for ${label}`, rank: 0, label } : { key: "other", rank: 1, title: "Other lines" };
    };
  }
  if (by === "label") {
    return (line) => {
      const from = valueOf(line);
      return from ? { key: `has ${from}`, rank: 0, from } : { key: "none", rank: 1, title: "Unlabelled" };
    };
  }
  if (!by) return () => ({ key: "all", rank: 0, isBare: true });
  return (line) => {
    const word = state.shown.readings?.lines[line.at]?.[by];
    return { key: `word ${word ?? ""}`, rank: word ? 0 : 1, title: word || `No ${by}` };
  };
}

export function grouped() {
  const groups = new Map(), groupOf = grouper();
  for (const line of sorted(linesIn(state.view.show).filter(finder(state.view.search)))) {
    const group = groupOf(line);
    if (!groups.has(group.key)) groups.set(group.key, { label: "", from: "", ...group, lines: [] });
    groups.get(group.key).lines.push(line);
  }
  const byDoubt = state.view.sort === "doubt" && state.view.show === "todo" && state.view.group === "suggestion";
  const mean = (group) => group.lines.reduce((sum, line) => sum + settledness(line), 0) / group.lines.length;
  return [...groups.values()].sort((a, b) => a.rank - b.rank || (byDoubt && mean(a) - mean(b))
    || collator.compare(a.label || a.from, b.label || b.from) || b.lines.length - a.lines.length);
}
