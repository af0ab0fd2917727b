// Completing the names of semantic types.

import { state } from "./state.js";

const MOST_NAMES = 8;

/** The names that the word at the caret may be, and the stretch of text that one would replace. */
export function completionsAt(text, caret) {
  const before = text.slice(0, caret), begun = before.match(/[[|]\s*([A-Za-z][A-Za-z ]*)$/)?.[1];
  const isInSet = before.lastIndexOf("{") > Math.max(before.lastIndexOf("}"), before.lastIndexOf("["));
  if (!begun || isInSet) return null;
  const start = caret - begun.length, rest = text.slice(caret);
  // Up to the type's end, if it has one; else only the rest of this word.
  const end = caret + (rest.match(/^[A-Za-z ]*?(?=\s*[\]|=\d])/) ?? rest.match(/^[A-Za-z]*/))[0].length;
  const names = state.entry.types.filter((name) => name.toLowerCase().startsWith(begun.toLowerCase()) && name !== text.slice(start, end));
  const isWhole = end === caret && state.entry.types.includes(begun.trim());
  return names.length ? { start, end, isWhole, names: names.slice(0, MOST_NAMES) } : null;
}
