// The groups of a view. tabs.js says which lines it has, and orders.js in what order.
//
// A group has:
//   key, rank        its identity, and its place: groups with lower ranks come first
//   lines
//   label            the label that its heading offers
//   oldLabel         the label of the lines that are to get that one; mostly empty
// and it may have:
//   typedLabel       what the user has typed in place of `label`, until that is given
//   patternKey       the key of the pattern that it first offered; see following.js
//   title            for the heading, in place of a pattern
//   remark           for the heading, after the count of lines
//   draft            a drafted pattern, if it is a gap
//   isWholeList      if the lines are not grouped, so that it has no heading
//   isDecidedSingly  if it cannot be labelled as a whole

import { isDisputed, numberOf, shownGaps, suggestionOf, valueOf } from "./lookups.js";
import { certainty, collator, sortLines } from "./orders.js";
import { state } from "./state.js";
import { currentTab } from "./tabs.js";

const byWord = (part) => ({ text: part, groupFinder: () => (line) => wordGroupOf(line, part) });

/** The menu's choices. `groupFinder()` returns the function that gives a line its group. */
export const GROUPINGS = {
  suggestion: { text: "pattern", needsSuggestions: true, groupFinder: suggestionGroupFinder },
  label: { text: "label", groupFinder: () => labelGroupOf },
  particle: byWord("particle"),
  preposition: byWord("preposition"),
  object: byWord("object"),
  "": { text: "nothing", groupFinder: () => () => ({ key: "all", rank: 0, isWholeList: true }) },
};

/** The groups of `state.view`, in order. */
export function groupsOfView() {
  const tab = currentTab();
  const { search, collocate } = state.view;
  const ids = new Set(collocate?.ids);
  const offered = collocate ? tab.lines().filter((line) => ids.has(line.id)) : tab.lines();
  const lines = sortLines(offered.filter(searchTest(search)));
  const groupOf = tab.groupOf ?? GROUPINGS[state.view.group].groupFinder();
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

/**
 * In To do the lines on which a language model and the matcher differ come first, and then the gaps,
 * in their own order. Other lines go by label or suggestion.
 */
function suggestionGroupFinder() {
  const isToDo = state.view.show === "todo";
  const gaps = isToDo ? shownGaps() : [];
  const disputed = {
    key: "disputed",
    rank: -1 - gaps.length,
    title: "The language model and the matcher differ",
    isDecidedSingly: true,
  };
  const otherTitle = state.shown.suggestions ? "Other lines" : "No suggestions yet";
  const gapGroups = new Map(); // by the position of a line
  for (const [index, gap] of gaps.entries()) {
    const group = { key: `gap ${index}`, rank: index - gaps.length, draft: gap };
    for (const position of gap.positions) gapGroups.set(position, group);
  }
  return (line) => {
    if (isToDo && isDisputed(line)) return disputed;
    if (gapGroups.has(line.position)) return gapGroups.get(line.position);
    const label = numberOf(valueOf(line)) || suggestionOf(line).label;
    if (label) return { key: `for ${label}`, rank: 0, label };
    return { key: "other", rank: 1, title: otherTitle };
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
