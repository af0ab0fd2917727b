// Counts over all the lines, made again only when what they rest on has changed.

import { linesIn } from "./grouping.js";
import { numberOf, state } from "./state.js";
import { news } from "./view.js";

let basis = [], found = null;

function count() {
  const labels = new Map(), byNumber = new Map();
  for (const label of state.stored.label.values()) labels.set(label, (labels.get(label) ?? 0) + 1);
  labels.delete("");
  for (const [label, lines] of labels) byNumber.set(numberOf(label), (byNumber.get(numberOf(label)) ?? 0) + lines);
  return {
    byNumber,
    labelled: [...labels.values()].reduce((sum, lines) => sum + lines, 0),
    shows: Object.fromEntries(["todo", "all", "review", "marked"].map((show) => [show, linesIn(show).length])),
    news: state.isOpen ? news() : "",
  };
}

export function tallies() {
  const { storedVersion, lines, entry, groups, shown, latest, status } = state;
  const now = [storedVersion, lines, entry, groups, shown.advice?.suggestions, latest.advice, latest.readings, status.team];
  if (now.some((own, at) => own !== basis[at])) [basis, found] = [now, count()];
  return found;
}
