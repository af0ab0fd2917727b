"""The signs that a noun phrase has what a pattern writes before the noun: `POSS`, `the`, `ADJ`.

A marker is a hint, so these signs never break a slot.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache

from cpa.matching.evidence import Sign
from cpa.matching.form.lexical_sets import LEAST_SHARE
from cpa.matching.readings import Filler
from cpa.patterns.model import Option
from cpa.semantics.lexicon import SemanticLexicon
from cpa.semantics.meaning import HeadKind
from cpa.semantics.phrase import Phrase
from cpa.semantics.words.lists import word_list, word_pairs
from cpa.syntax.clause import Clause

_MODIFIER_MARKERS = frozenset({"MOD", "ADJ", "NUMBER"})
_BEST_FIRST = (Sign.MARKED, None, Sign.NOT_MARKED, Sign.ALTERED_PHRASE, Sign.OTHER_DETERMINER)
_TYPED_POSSESSOR = re.compile(r"\[\[(.*?)\s*\d*\]\]'s")


def marker_sign(
    options: Iterable[Option], filler: Filler, clause: Clause, lexicon: SemanticLexicon
) -> Sign | None:
    """Whether the phrase is marked as one of the options asks, or None if one asks nothing of it."""
    signs = [_sign_for_option(option, filler, clause, lexicon) for option in options]
    return min(signs, key=_BEST_FIRST.index)


def asks_for_plural(option: Option) -> bool:
    """Whether this is like `[[Human = Plural]]`."""
    return option.role.lower() == "plural"


def _sign_for_option(
    option: Option, filler: Filler, clause: Clause, lexicon: SemanticLexicon
) -> Sign | None:
    phrase = filler.phrase
    if asks_for_plural(option):
        return Sign.MARKED if filler.is_plural else Sign.NOT_MARKED
    if not option.markers or filler.meaning.kind is not HeadKind.NOUN:
        return None

    present = [
        marker
        for marker in option.markers
        if any(_has(word, phrase, clause, lexicon) for word in _words_of(marker))
    ]
    lacking = [marker for marker in option.markers if marker not in present and marker[0] != "("]
    if any(map(_is_determiner, present)):  # `POSS a|the` offers a choice
        lacking = [marker for marker in lacking if not _is_determiner(marker)]

    is_fixed_phrase = not option.type and not option.open
    if is_fixed_phrase and phrase.determiner and any(map(_is_determiner, lacking)):
        return Sign.OTHER_DETERMINER
    if is_fixed_phrase and _has_unasked_modifier(option, phrase):
        return Sign.ALTERED_PHRASE
    if lacking:
        return Sign.NOT_MARKED
    return Sign.MARKED if present else None


@lru_cache(maxsize=1_000)
def _words_of(marker: str) -> tuple[str, ...]:
    """The alternatives of a marker such as `(a|the)`."""
    if marker.rstrip(")").endswith("]]'s"):
        return (marker.strip("()"),)
    return tuple(word.strip() for word in re.sub(r"[(){}]", "", marker).split("|"))


def _is_possessor(word: str) -> bool:
    return word in ("POSS", "REFLDET") or word.endswith("'s") or word in word_list("possessives")


@lru_cache(maxsize=1_000)
def _is_determiner(marker: str) -> bool:
    word = _words_of(marker)[0]
    return word == "DET" or _is_possessor(word) or word in word_list("determiners")


def _has(word: str, phrase: Phrase, clause: Clause, lexicon: SemanticLexicon) -> bool:
    if typed := _TYPED_POSSESSOR.fullmatch(word):
        return _has_possessor_of_type(phrase, typed[1], lexicon)
    match word:
        case "REFLDET":
            return _is_subjects_own(phrase, clause)
        case _ if _is_possessor(word):
            return phrase.possessed or phrase.of is not None  # "the neck of his rival"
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


def _has_possessor_of_type(phrase: Phrase, written_types: str, lexicon: SemanticLexicon) -> bool:
    """Whether it has a possessor, which is not plainly of another type."""
    if not phrase.possessed:
        return phrase.of is not None
    types = lexicon.word_meaning(phrase.determiner).types
    wanted = [
        lexicon.ontology.resolve(name.strip(" 0123456789")) for name in written_types.split("|")
    ]
    if phrase.determiner in word_list("possessives") or not types or None in wanted:
        return True
    return any(types.get(name or "", 0.0) >= LEAST_SHARE for name in wanted)


def _is_subjects_own(phrase: Phrase, clause: Clause) -> bool:
    """Whether it has a possessive pronoun, which agrees with the subject if that is a pronoun too."""
    if phrase.determiner not in word_list("possessives"):
        return False
    possessive_of = dict(word_pairs("possessive_forms"))
    stated = [each.lemma for each in clause.subjects if not each.inferred and not each.coordination]
    return all(possessive_of.get(word, phrase.determiner) == phrase.determiner for word in stated)


def _has_unasked_modifier(option: Option, phrase: Phrase) -> bool:
    """Whether this is `the rusty hatchet`, where the pattern spells out `{the hatchet}`."""
    marker_words = {word for marker in option.markers for word in _words_of(marker)}
    if marker_words & _MODIFIER_MARKERS:
        return False
    written = marker_words.union(*(item.lower().split() for item in option.words))
    return not (written | word_list("idiom_modifiers")).issuperset(phrase.modifiers)
