// Counts over all the lines. They are made again only when something that they rest on has changed.

import { linesIn } from "./grouping.js";
import { numberOf } from "./lookups.js";
import { state } from "./state.js";
import { announcement } from "./view.js";

const COUNTED_TABS = ["todo", "all", "review", "marked"];

let countedFrom = [];
let latestCounts = null;

/**
 * `labelled` is how many lines have a label, `byNumber` how many each pattern has, and `byTab` how
 * many each tab shows. `news` says what an update of the view would bring.
 */
export function counts() {
  const sources = [
    state.storedVersion,
    state.lines,
    state.entry,
    state.groups,
    state.shown.suggestions?.lines,
    state.latest.suggestions,
    state.latest.readings,
    state.status.team,
  ];
  if (sources.some((source, index) => source !== countedFrom[index])) {
    countedFrom = sources;
    latestCounts = countAll();
  }
  return latestCounts;
}

function countAll() {
  const byLabel = new Map();
  for (const label of state.stored.label.values()) {
    if (label) byLabel.set(label, (byLabel.get(label) ?? 0) + 1);
  }
  const byNumber = new Map();
  let labelled = 0;
  for (const [label, count] of byLabel) {
    const number = numberOf(label);
    byNumber.set(number, (byNumber.get(number) ?? 0) + count);
    labelled += count;
  }
  return {
    labelled,
    byNumber,
    byTab: Object.fromEntries(COUNTED_TABS.map((tab) => [tab, linesIn(tab).length])),
    news: state.isListOpen ? announcement() : "",
  };
}
