// Counts over all the lines. They are made again only when something that they rest on has changed.

import { numberOf, storedValueOf } from "./lookups.js";
import { state } from "./state.js";
import { TABS } from "./tabs.js";
import { announcement } from "./view.js";

let countedFrom = [];
let latestCounts = null;

/**
 * `labelled` is how many lines have a label, `byNumber` how many each pattern has, and `byTab` how
 * many each tab that is offered shows. `foundByNumber` is the part of `byNumber` that a search found.
 * `news` says what an update of the view would bring.
 */
export function counts() {
  const sources = [
    state.storedVersion,
    state.lines,
    state.entry,
    state.editorial,
    state.groups,
    state.shown.suggestions?.lines,
    state.latest.suggestions,
    state.latest.readings,
    state.status.team,
    state.shown.team,
  ];
  if (sources.some((source, index) => source !== countedFrom[index])) {
    countedFrom = sources;
    latestCounts = countAll();
  }
  return latestCounts;
}

/** How many of some lines have each pattern's number, `u` or `x`. */
function countByNumber(lines) {
  const counts = new Map();
  for (const [label, labelled] of Map.groupBy(lines, (line) => storedValueOf(line))) {
    const number = numberOf(label);
    if (label) counts.set(number, (counts.get(number) ?? 0) + labelled.length);
  }
  return counts;
}

function countAll() {
  const byNumber = countByNumber(state.lines);
  const byTab = {};
  for (const [name, tab] of Object.entries(TABS)) {
    if (state.session && (!tab.isOffered || tab.isOffered())) byTab[name] = tab.lines().length;
  }
  return {
    labelled: [...byNumber.values()].reduce((sum, count) => sum + count, 0),
    byNumber,
    foundByNumber: countByNumber(state.lines.filter((line) => line.is_found)),
    byTab,
    news: state.isListOpen ? announcement() : "",
  };
}
