// The orders in which lines can be sorted. To add an order, add it to `ORDERS`.
//
// An order has its `text` for the menu, and `keyFinder()`, which returns the function that gives a
// line its sort key: a number or a string. One that `needsSuggestions` is not offered when blind.

import { isDisputed, numberOf, suggestionOf, valueOf } from "./lookups.js";
import { state } from "./state.js";

export const collator = new Intl.Collator("en", { numeric: true, sensitivity: "base" });

export const ORDERS = {
  doubt: { text: "doubtful first", needsSuggestions: true, keyFinder: () => certainty },
  confidence: {
    text: "surest first",
    needsSuggestions: true,
    keyFinder: () => (line) => -suggestionOf(line).confidence,
  },
  queue: { text: "most informative", needsSuggestions: true, keyFinder: informativeRankFinder },
  file: { text: "file order", keyFinder: () => (line) => line.position },
  right: { text: "right context", keyFinder: () => (line) => line.right.trim() },
  left: { text: "left context", keyFinder: () => leftFromVerbOutwards },
};

/** The lines in the view's order. */
export function sortLines(lines) {
  const keyOf = ORDERS[state.view.sort].keyFinder();
  const keyed = lines.map((line) => ({ line, key: keyOf(line) }));
  keyed.sort((a, b) =>
    typeof a.key === "number" ? a.key - b.key : collator.compare(a.key, b.key),
  );
  return keyed.map(({ line }) => line);
}

/**
 * How little a line needs a look: 0 to 1 if it is unlabelled, 1 to 2 if the suggestion differs from
 * its label, and 2 to 3 if the two agree. It is below 0 if a language model and the matcher differ.
 */
export function certainty(line) {
  const label = valueOf(line);
  const suggestion = suggestionOf(line);
  if (isDisputed(line)) return suggestion.confidence - 1;
  if (!label) return suggestion.confidence;
  const agrees = suggestion.label === numberOf(label);
  return agrees ? 2 + suggestion.confidence : 2 - suggestion.confidence;
}

function informativeRankFinder() {
  const informativeOrder = state.shown.suggestions?.informative_order ?? [];
  const rankByPosition = new Map(informativeOrder.map((position, rank) => [position, rank]));
  return (line) => {
    const rank = rankByPosition.get(line.position) ?? line.position;
    if (isDisputed(line)) return rank - state.lines.length;
    return valueOf(line) ? state.lines.length + rank : rank; // labelled lines come last
  };
}

function leftFromVerbOutwards(line) {
  return line.left.trim().split(" ").reverse().join(" ");
}
