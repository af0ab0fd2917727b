// Completing the names of semantic types in a pattern.

import { state } from "./state.js";

const MOST_NAMES = 8;
// Before the caret: the start of a name, after `[` or `|`.
const BEGUN_NAME = /[[|]\s*([A-Za-z][A-Za-z ]*)$/;
// After the caret: the rest of the name, if something ends it; or else just the rest of the word.
const REST_OF_NAME = /^[A-Za-z ]*?(?=\s*[\]|=\d])/;
const REST_OF_WORD = /^[A-Za-z]*/;

/**
 * The type `names` that the word at the caret may be, or null. One of them would replace the text
 * from `start` to `end`. `isWhole` says that what has been typed is a type's name already.
 */
export function completionsAt(text, caret) {
  const before = text.slice(0, caret);
  const begun = before.match(BEGUN_NAME)?.[1];
  if (!begun || endsInLexicalSet(before)) return null;

  const after = text.slice(caret);
  const [rest] = after.match(REST_OF_NAME) ?? after.match(REST_OF_WORD);
  const { types } = state.entry;
  const names = types.filter(
    (name) => name.toLowerCase().startsWith(begun.toLowerCase()) && name !== begun + rest,
  );
  if (names.length === 0) return null;
  return {
    names: names.slice(0, MOST_NAMES),
    start: caret - begun.length,
    end: caret + rest.length,
    isWhole: rest === "" && types.includes(begun.trim()),
  };
}

/** Within braces, `|` stands between words and not between types. */
function endsInLexicalSet(text) {
  return text.lastIndexOf("{") > Math.max(text.lastIndexOf("}"), text.lastIndexOf("["));
}
