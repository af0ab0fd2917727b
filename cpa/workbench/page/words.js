// Numbers and labels in words.

import { state } from "./state.js";

export const SUFFIXES = {
  a: "anomalous argument",
  c: "coercion",
  f: "figurative",
  s: "unusual syntax",
};
export const NO_PATTERN_LABELS = {
  u: "A use of the verb that fits no pattern",
  x: "Not a use of the verb",
};

/** As in "10,000". */
export const formatCount = new Intl.NumberFormat("en").format;

/** As in "1 line" and "2 lines". */
export function counted(count, noun) {
  return `${formatCount(count)} ${count === 1 ? noun : `${noun}s`}`;
}

/** A share of 0.25 is "25%". Rounding never turns some into none, or nearly all into all. */
export function percent(share) {
  const rounded = Math.round(100 * share);
  if (rounded === 0 && share > 0) return "<1%";
  if (rounded === 100 && share < 1) return ">99%";
  return `${rounded}%`;
}

/** The text with a capital first letter. */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** As in "12 model-labelled"; empty for none. */
export function modelLabelled(count) {
  return count > 0 ? `${formatCount(count)} model-labelled` : "";
}

/** Says that a count or a share is without the lines that a search found; empty for none. */
export function leftOutAsFound(count) {
  return count > 0 ? `Leaves out ${counted(count, "line")} that a search found` : "";
}

/** One line by its name, as in "line 7", or several by their count, as in "3 lines". */
export function linesInWords(lines) {
  if (lines.length !== 1) return counted(lines.length, "line");
  const [{ id }] = lines;
  return `line ${state.linesById.get(id)?.name ?? id}`; // it may have left the concordance
}

/** What a `MarkAction` asks for, as in "the label 3 for line 7". */
export function changeInWords({ column, value, lines }) {
  const which = linesInWords(lines);
  if (column === "note") return `the note “${value}” for ${which}`;
  if (column === "example") return `the example mark for ${which}`;
  return value ? `the label ${value} for ${which}` : `the clearing of ${which}`;
}

/** The parts that are not empty, with dots between them. */
export function joinWithDots(parts) {
  return parts.filter(Boolean).join(" · ");
}

/** A time from the history, without its seconds and its zone. */
export function toTheMinute(time) {
  return time.slice(0, "2000-01-01 00:00".length);
}

/** What to call a draft. It stays a "Draft" until the view is updated for the new entry. */
export function kindOfDraft(draft) {
  if (!draft.has_entry) return "Draft";
  return draft.is_likely ? "Gap" : "Possible gap";
}
