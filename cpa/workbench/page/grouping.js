// Which lines a view has, in which groups and in what order.
//
// A group has:
//   key, rank        its identity, and its place: groups with lower ranks come first
//   lines
//   label            the label that its heading offers, which the user can change
//   oldLabel         the label of the lines that are to get that one; mostly empty
// and it may have:
//   title            for the heading, in place of a pattern
//   remark           for the heading, after the count of lines
//   draft            a drafted pattern, if it is a gap
//   isWholeList      if the lines are not grouped, so that it has no heading
//   isDecidedSingly  if it cannot be labelled as a whole

import {
  annotatorsLabelsOf,
  isContradicted,
  numberOf,
  patternOf,
  suggestionOf,
  valueOf,
} from "./lookups.js";
import { state } from "./state.js";

const collator = new Intl.Collator("en", { numeric: true, sensitivity: "base" });

/** The groups of `state.view`, in order. */
export function groupsOfView() {
  const { show, search } = state.view;
  const lines = sortLines(linesIn(show).filter(searchTest(search)));
  const groupOf = groupFinder();
  const groups = new Map();
  for (const line of lines) {
    const group = groupOf(line);
    if (!groups.has(group.key)) {
      groups.set(group.key, { label: "", oldLabel: "", ...group, lines: [] });
    }
    groups.get(group.key).lines.push(line);
  }
  return [...groups.values()].sort(compareGroups);
}

// Which lines

function shownGaps() {
  return state.shown.suggestions?.gaps ?? [];
}

/** The lines that a tab shows. */
export function linesIn(tab) {
  const inGaps = new Set(shownGaps().flatMap((gap) => gap.positions));
  const tests = {
    todo: (line) => !valueOf(line) || (inGaps.has(line.position) && lacksPattern(valueOf(line))),
    all: () => true,
    review: isContradicted,
    marked: (line) => Boolean(valueOf(line, "note") || valueOf(line, "example")),
    adjudicate: needsAdjudication,
  };
  return state.lines.filter(tests[tab]);
}

/** Whether a label is for a use of the verb, and names no pattern of the entry. */
function lacksPattern(label) {
  return label !== "x" && !patternOf(label);
}

/** Whether an annotator has given the line another label than the main one, which may be none. */
function needsAdjudication(line) {
  const mainLabel = valueOf(line);
  return annotatorsLabelsOf(line).some((label) => label !== mainLabel);
}

/** A test for the lines that have these whole words, in their text or note. `*` is any letters. */
function searchTest(search) {
  const words = search.split(/\s+/).filter(Boolean);
  if (words.length === 0) return () => true;
  const letter = "[\\p{L}\\p{N}]";
  const expressions = words.map((word) => {
    const escaped = word.replace(/[.+?^${}()|[\]\\]/g, "\\$&");
    return escaped.replace(/\*+/g, `${letter}*`);
  });
  const sought = new RegExp(`(?<!${letter})${expressions.join("\\s+")}(?!${letter})`, "iu");
  return (line) =>
    sought.test(line.left + line.node + line.right) || sought.test(valueOf(line, "note"));
}

// In what order

/**
 * How little a line needs a look: 0 to 1 if it is unlabelled, 1 to 2 if the suggestion differs from
 * its label, and 2 to 3 if the two agree.
 */
function certainty(line) {
  const label = valueOf(line);
  const suggestion = suggestionOf(line);
  if (!label) return suggestion.confidence;
  const agrees = suggestion.label === numberOf(label);
  return agrees ? 2 + suggestion.confidence : 2 - suggestion.confidence;
}

/** The function that gives a line its sort key, which is a number or a string. */
function sortKeyFinder() {
  const informativeOrder = state.shown.suggestions?.informative_order ?? [];
  const rankByPosition = new Map(informativeOrder.map((position, rank) => [position, rank]));
  const informativeRank = (line) => {
    const rank = rankByPosition.get(line.position) ?? line.position;
    return valueOf(line) ? state.lines.length + rank : rank; // labelled lines come last
  };
  const finders = {
    file: (line) => line.position,
    doubt: certainty,
    queue: informativeRank,
    confidence: (line) => -suggestionOf(line).confidence,
    right: (line) => line.right.trim(),
    left: (line) => line.left.trim().split(" ").reverse().join(" "), // from the verb outwards
  };
  return finders[state.view.sort];
}

function sortLines(lines) {
  const keyOf = sortKeyFinder();
  const keyed = lines.map((line) => ({ line, key: keyOf(line) }));
  keyed.sort((a, b) =>
    typeof a.key === "number" ? a.key - b.key : collator.compare(a.key, b.key),
  );
  return keyed.map(({ line }) => line);
}

function meanCertainty(group) {
  return group.lines.reduce((sum, line) => sum + certainty(line), 0) / group.lines.length;
}

function compareGroups(a, b) {
  if (a.rank !== b.rank) return a.rank - b.rank;
  const { show, group, sort } = state.view;
  if (show === "todo" && group === "suggestion" && sort === "doubt") {
    const difference = meanCertainty(a) - meanCertainty(b);
    if (difference !== 0) return difference;
  }
  const byLabel = collator.compare(a.label || a.oldLabel, b.label || b.oldLabel);
  return byLabel !== 0 ? byLabel : b.lines.length - a.lines.length;
}

// In which groups

/** The function that gives a line its group, without that group's lines. */
function groupFinder() {
  const { show, group } = state.view;
  if (show === "adjudicate") return adjudicationGroupOf;
  if (group === "suggestion") return suggestionGroupFinder(show === "todo" ? shownGaps() : []);
  if (group === "label") return labelGroupOf;
  if (group === "") return () => ({ key: "all", rank: 0, isWholeList: true });
  return (line) => wordGroupOf(line, group);
}

function adjudicationGroupOf(line) {
  const decidedSingly = (key, rank, title) => ({ key, rank, title, isDecidedSingly: true });
  const labels = annotatorsLabelsOf(line);
  if (valueOf(line))
    return decidedSingly("decided", 3, "The main label differs from an annotator's");
  if (new Set(labels).size > 1) return decidedSingly("differ", 0, "The annotators differ");
  if (labels.length < 2) return decidedSingly("single", 2, "Only one annotator has labelled these");
  return { key: `agreed ${labels[0]}`, rank: 1, remark: "Agreed", label: labels[0] };
}

/** The `gaps` come first, in their own order. Other lines go by their label or suggestion. */
function suggestionGroupFinder(gaps) {
  const gapGroups = new Map(); // by the position of a line
  for (const [index, gap] of gaps.entries()) {
    const group = { key: `gap ${index}`, rank: index - gaps.length, draft: gap };
    for (const position of gap.positions) gapGroups.set(position, group);
  }
  return (line) => {
    if (gapGroups.has(line.position)) return gapGroups.get(line.position);
    const label = numberOf(valueOf(line)) || suggestionOf(line).label;
    if (label) return { key: `for ${label}`, rank: 0, label };
    return { key: "other", rank: 1, title: "Other lines" };
  };
}

function labelGroupOf(line) {
  const oldLabel = valueOf(line);
  if (oldLabel) return { key: `has ${oldLabel}`, rank: 0, oldLabel };
  return { key: "none", rank: 1, title: "Unlabelled" };
}

/** `part` is "particle", "preposition" or "object". */
function wordGroupOf(line, part) {
  const word = state.shown.readings?.lines[line.position]?.[part];
  if (word) return { key: `word ${word}`, rank: 0, title: word };
  return { key: "no word", rank: 1, title: `No ${part}` };
}
