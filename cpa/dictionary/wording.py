"""A pattern's own text as readers get it: written out in full, and without the editor's remarks."""

from __future__ import annotations

import re
from collections.abc import Iterable

from cpa.patterns.model import Pattern
from cpa.patterns.notation import parse_pattern
from cpa.patterns.type_names import TypeNames
from cpa.semantics.hierarchy import Hierarchy

_FLAGS_IN_THE_WORDING = frozenset({"no object", "no adverbial"})  # they read as part of a pattern
_FLAGS_FOR_THE_EDITOR = frozenset({"see comment"})
# Text in single square brackets, or one of the flags that may go without them.
_POSSIBLE_FLAG = re.compile(r"\s*(\[[^\[\]{}]*\]|(pv|idiom|see comment)\b)", re.I)
_UNPRINTABLE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def printable(text: str) -> str:
    """The text with a space for each character that XML forbids or that turns the reading direction.

    Its length stays the same, so offsets into it still hold.
    """
    return _UNPRINTABLE.sub(" ", text)


def wording_of(pattern: Pattern) -> str:
    """The pattern as its author wrote it, less the flags at its start, which are shown apart."""
    verb = pattern.verb.lemma
    text = pattern.text_in_full
    kept_flags = ""
    while start := _POSSIBLE_FLAG.match(text):
        # Only the notation's parser can tell a flag such as `[idiom]` from a type such as `[Human]`.
        parsed = parse_pattern(f"{start[0]} {verb}", verb)
        if not (parsed.flags or parsed.notes):
            break
        if parsed.flags & _FLAGS_IN_THE_WORDING:
            kept_flags += start[0]
        text = text[start.end() :]
    return printable((kept_flags + text).strip())


def implicatures_of(pattern: Pattern, ontology: Hierarchy) -> tuple[str, ...]:
    """The pattern's implicatures, the main one first, with shortened types written out."""
    type_names = TypeNames.including(ontology.parents)
    implicatures = (pattern.implicature, *pattern.secondary)
    return _tidied(type_names.spelt_out(text) for text in implicatures)


def flags_of(pattern: Pattern) -> tuple[str, ...]:
    """The flags and notes to show beside the pattern's wording."""
    flags = sorted(pattern.flags - _FLAGS_IN_THE_WORDING - _FLAGS_FOR_THE_EDITOR)
    notes = [f"{key}: {value}" for key, value in pattern.notes]
    return _tidied(flags + notes)


def _tidied(texts: Iterable[str]) -> tuple[str, ...]:
    """The texts made printable and stripped, without the empty and the repeated ones."""
    stripped = (printable(text).strip() for text in texts)
    return tuple(dict.fromkeys(text for text in stripped if text))
