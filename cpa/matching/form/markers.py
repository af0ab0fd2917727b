"""The signs that a noun phrase has what a pattern writes before the noun: `POSS`, `the`, `ADJ`.

A marker is a hint, so these signs never break a slot.
"""

from __future__ import annotations

import re
from collections.abc import Iterable

from cpa.matching.evidence import Sign
from cpa.matching.readings import Filler
from cpa.patterns.model import Option
from cpa.semantics.meaning import HeadKind
from cpa.semantics.phrase import Phrase
from cpa.semantics.words.lists import word_list
from cpa.syntax.clause import Clause

_MODIFIER_MARKERS = frozenset({"MOD", "ADJ", "NUMBER"})


def marker_sign(options: Iterable[Option], filler: Filler, clause: Clause) -> Sign | None:
    """Whether the phrase is marked as one of the options asks, or None if one asks nothing of it."""
    signs = {_sign_for_option(option, filler, clause) for option in options}
    for sign in (Sign.MARKED, None, Sign.NOT_MARKED):
        if sign in signs:
            return sign
    return None


def _sign_for_option(option: Option, filler: Filler, clause: Clause) -> Sign | None:
    phrase = filler.phrase
    if option.role.lower() == "plural":
        return Sign.MARKED if filler.is_plural else Sign.NOT_MARKED
    if not option.markers or filler.meaning.kind is not HeadKind.NOUN:
        return None

    present = [marker for marker in option.markers if _has(marker, phrase, clause)]
    lacking = [marker for marker in option.markers if marker not in present and marker[0] != "("]
    if any(map(_is_determiner, present)):  # `POSS a|the` offers a choice
        lacking = [marker for marker in lacking if not _is_determiner(marker)]
    if lacking or _has_unasked_modifier(option, phrase):
        return Sign.NOT_MARKED
    return Sign.MARKED if present else None


def _words_of(marker: str) -> list[str]:
    """The alternatives of a marker such as `(a|the)`."""
    return [word.strip() for word in re.sub(r"[(){}]", "", marker).split("|")]


def _is_possessor(word: str) -> bool:
    return word in ("POSS", "REFLDET") or word.endswith("'s") or word in word_list("possessives")


def _is_determiner(marker: str) -> bool:
    word = _words_of(marker)[0]
    return word == "DET" or _is_possessor(word) or word in word_list("determiners")


def _has(marker: str, phrase: Phrase, clause: Clause) -> bool:
    return any(_has_word(word, phrase, clause) for word in _words_of(marker))


def _has_word(word: str, phrase: Phrase, clause: Clause) -> bool:
    if _is_possessor(word):
        return phrase.possessed or phrase.of is not None  # "the neck of his rival"
    match word:
        case "DET":
            return bool(phrase.determiner)
        case "MOD" | "ADJ":
            return bool(phrase.modifiers)
        case "NUMBER":
            up_to_head = clause.words_near((phrase.span[0], phrase.head[1]), 0, 0)
            return bool(phrase.partitive) or any(token.tag == "CD" for token in up_to_head)
        case "NEG":
            return clause.negated or phrase.determiner == "no"
        case "a" | "an":
            return phrase.determiner in ("a", "an")
        case _:
            return word == phrase.determiner or word in phrase.modifiers


def _has_unasked_modifier(option: Option, phrase: Phrase) -> bool:
    """Whether this is `the rusty hatchet`, where the pattern spells out `{the hatchet}`."""
    if option.type or option.open:
        return False
    marker_words = {word for marker in option.markers for word in _words_of(marker)}
    if marker_words & _MODIFIER_MARKERS:
        return False
    written = marker_words.union(*(item.lower().split() for item in option.words))
    return not written.issuperset(phrase.modifiers)
