"""Deciding what a drafted slot lists: a set of words, some types, or a type with example words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from cpa.drafting.fillers import HUMAN, PHYSICAL_OBJECT, lemma_of, type_share
from cpa.drafting.slot_types import BROAD_TYPE_SHARE, best_types
from cpa.matching.readings import Filler
from cpa.semantics.hierarchy import Hierarchy
from cpa.semantics.meaning import HeadKind

REFLEXIVE_POSSESSIVE = "REFLDET"  # the notation for `one's`, as in `blow one's nose`
_FALLBACK_TYPES = (PHYSICAL_OBJECT, "Eventuality")  # for fillers of which no type is known

_MOST_WORDS = 5
_MOST_WORDS_IN_A_CLOSED_SET = 2
_LEAST_TIMES_FOR_A_WORD = 2
_LEAST_TIMES_FOR_A_FORM = 3  # to list a plural in the place of its lemma
_LEAST_TIMES_FOR_IT = 4

# Shares of a slot's fillers
_FIXED_SHARE = 0.8  # from which a set is closed, or a form or a determiner is fixed
_WORD_SET_SHARE = 0.7  # from which the recurring words are listed with no type
_REFLEXIVE_SHARE = 0.7  # from which the slot is `Self`
_EXAMPLE_WORDS_SHARE = 0.5  # from which the recurring words are listed inside their type
_CONTRAST_SHARE = 0.1  # of the other lines' fillers, above which a type fails to set a group apart

_MEMBER_SHARE = 0.15  # of a word's meaning, above which it may be listed inside a type


@dataclass(frozen=True, slots=True)
class SlotContents:
    """The types and words that a slot lists.

    Attributes:
        types: Its semantic types.
        words: Its words. If it has types too, these are usual members of the first type.
        is_open: Whether the words are only examples, so that `...` follows them.
        determiner: `a`, `the` or `REFLDET`, if the words always have it.
    """

    types: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    is_open: bool = False
    determiner: str = ""


def describe_fillers(
    fillers: Sequence[Filler], contrast: Sequence[Filler], ontology: Hierarchy
) -> SlotContents:
    """What a slot with these fillers should list. `contrast` fills it in the verb's other lines."""
    kinds = Counter(filler.meaning.kind for filler in fillers)
    if kinds[HeadKind.REFLEXIVE] >= _REFLEXIVE_SHARE * len(fillers):
        return SlotContents(types=("Self",))
    times_it = sum(filler.phrase.word.lower() == "it" for filler in fillers)
    if times_it >= max(_LEAST_TIMES_FOR_IT, _FIXED_SHARE * len(fillers)):
        return SlotContents(words=("it",))

    nouns = [
        filler
        for filler in fillers
        if filler.meaning.kind in (HeadKind.NOUN, HeadKind.UNKNOWN) and lemma_of(filler).isalpha()
    ]
    counts = Counter(lemma_of(noun) for noun in nouns)
    recurring = [
        word for word, count in counts.most_common(_MOST_WORDS) if count >= _LEAST_TIMES_FOR_A_WORD
    ]
    informative = len(fillers) - kinds[HeadKind.NEUTRAL]  # `it` or `this` could stand for any word
    recurring_share = sum(counts[word] for word in recurring) / max(1, informative)
    if recurring_share >= _WORD_SET_SHARE and informative >= len(fillers) / 2:
        return _word_set(recurring, recurring_share, nouns)

    types = tuple(best_types(fillers, contrast, ontology)) or _FALLBACK_TYPES
    if not _needs_example_words(types, recurring_share, contrast, ontology):
        return SlotContents(types=types)
    examples = tuple(word for word in recurring if _is_example_word(word, types, nouns))
    return SlotContents(types=types, words=examples, is_open=bool(examples))


def _word_set(words: Sequence[str], share: float, nouns: Sequence[Filler]) -> SlotContents:
    """A set with no type, of the `words` that make up this `share` of the slot's fillers."""
    forms = tuple(_usual_form(word, nouns) for word in words)
    if share >= _FIXED_SHARE and len(words) <= _MOST_WORDS_IN_A_CLOSED_SET:
        listed = [noun for noun in nouns if lemma_of(noun) in words]
        return SlotContents(words=forms, determiner=_fixed_determiner(listed))
    return SlotContents(words=forms, is_open=True)


def _usual_form(lemma: str, nouns: Sequence[Filler]) -> str:
    """The lemma; or the plural, for a noun that is hardly met in the singular."""
    forms = Counter(noun.phrase.word.lower() for noun in nouns if lemma_of(noun) == lemma)
    form, count = forms.most_common(1)[0]
    if count >= max(_LEAST_TIMES_FOR_A_FORM, _FIXED_SHARE * forms.total()):
        return form
    return lemma


def _fixed_determiner(nouns: Sequence[Filler]) -> str:
    """The article or possessive that nearly all the nouns have; or nothing."""
    determiner, count = Counter(_determiner_of(noun) for noun in nouns).most_common(1)[0]
    if determiner in (REFLEXIVE_POSSESSIVE, "the", "a") and count >= _FIXED_SHARE * len(nouns):
        return determiner
    return ""


def _determiner_of(noun: Filler) -> str:
    if noun.phrase.possessed:
        return REFLEXIVE_POSSESSIVE
    return "a" if noun.phrase.determiner == "an" else noun.phrase.determiner


def _needs_example_words(
    types: Sequence[str], recurring_share: float, contrast: Sequence[Filler], ontology: Hierarchy
) -> bool:
    """Whether the types say too little alone.

    They do if the first is broad, if a few words are most of the fillers, or if the verb's other
    lines have the same types.
    """
    if types[0] == HUMAN:
        return False
    if ontology.share(types[0]) > BROAD_TYPE_SHARE or recurring_share >= _EXAMPLE_WORDS_SHARE:
        return True
    shares = [max(type_share(filler, name) for name in types) for filler in contrast]
    return bool(shares) and bool(np.mean(shares) > _CONTRAST_SHARE)


def _is_example_word(word: str, types: Sequence[str], nouns: Sequence[Filler]) -> bool:
    """Whether a word may stand inside the first type's brackets: it has that type, and names none."""
    if word.title() in types:
        return False
    return any(
        lemma_of(noun) == word and type_share(noun, types[0]) > _MEMBER_SHARE for noun in nouns
    )
