"""The notation's own words: markers, function words, and the names of clauses and adverbials."""

from __future__ import annotations

import re
from collections.abc import Sequence

from cpa.patterns.written.tree import Node, text_of
from cpa.semantics.words.lists import is_preposition, word_list

_MARKERS = frozenset({"POSS", "REFLDET", "MOD", "ADJ", "NEG", "NUMBER", "DET"})
# How each kind of clause may be written, in lower case and without spaces, `[ ]` or `{ }`.
_CLAUSE_SPELLINGS = {
    "that": r"(that-?(cl|clause)|\(that\)-?(cl|clause))",
    "wh": r"wh-?(cl|clause|\+?inf|to/inf)",
    "quote": r"quote",
    "infinitive": r"to[-+/]?inf(v)?",
    "ing": r"(v?-?ing|ing-?(cl|clause|v))",
    "bare": r"(inf|v|infv)",
    "any": r"(cl|clause)",
}
# A clause's name has capitals or a joining sign: `{quote}` is a noun, and `[Clause]` a type.
_SIGN_OF_CLAUSE = re.compile(r"[A-Z]{2}|^V$|[-+/]")
_ADVERBIAL = re.compile(r"Adv(?:erbial|l)?\s*(?P<kind>[A-Z]\w*)?|ADV")


def is_marker(word: str) -> bool:
    """Whether a word is a hint about the noun after it, such as `POSS` or `the`."""
    return word in _MARKERS or word in word_list("determiners", "possessives")


def is_particle(word: str) -> bool:
    """Whether a word can be a particle. Most such words can be prepositions too."""
    return word in word_list("particles")


def is_function_word(word: str) -> bool:
    """Whether a word is a preposition or a particle."""
    return is_preposition(word) or is_particle(word)


def clause_kind(nodes: Sequence[Node]) -> str:
    """The kind of clause that the nodes name, such as `that` for `THAT-CL`; or an empty string."""
    written = re.sub(r"[\s\[\]{}]", "", text_of(nodes))
    if _SIGN_OF_CLAUSE.search(written):
        for kind, spellings in _CLAUSE_SPELLINGS.items():
            if re.fullmatch(spellings, written.lower()):
                return kind
    return ""


def adverbial_kind(nodes: Sequence[Node]) -> str:
    """The kind of adverbial that the nodes name, such as `Time` or `Any`; or an empty string."""
    match = _ADVERBIAL.fullmatch(re.sub(r"[\[\]]", "", text_of(nodes)).strip())
    if not match:
        return ""
    return match["kind"] or "Any"
