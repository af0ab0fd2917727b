"""What a drafted slot could list: a set of words, some types, or a type with example words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from cpa.drafting.collocations import Collocations
from cpa.drafting.fillers import HUMAN, lemma_of, type_share
from cpa.drafting.slot_types import ANYTHING, SELF, TypeChoice, type_choices
from cpa.matching.readings import Filler
from cpa.semantics.hierarchy import Hierarchy
from cpa.semantics.meaning import HeadKind

REFLEXIVE_POSSESSIVE = "REFLDET"  # the notation for `one's`, as in `blow one's nose`

_MOST_WORDS = 6
_MOST_WORDS_IN_A_CLOSED_SET = 3
_LEAST_EXAMPLE_WORDS = 2
_USUAL_EXAMPLE_WORDS = 3  # which a wide type gets even if they do not recur
_LEAST_TIMES_FOR_A_WORD = 2
_LEAST_TIMES_FOR_A_FORM = 3  # to list a plural in the place of its lemma
_LEAST_TIMES_FOR_IT = 4

# Shares of a slot's fillers
_FIXED_SHARE = 0.8  # from which a set may be closed, or a form or a determiner is fixed
_WORD_SET_SHARE = 0.38  # from which the recurring words may be listed with no type
_ONE_WORD_SHARE = 0.6  # the same, if only one word recurs
_REFLEXIVE_SHARE = 0.7  # from which the slot is `Self`
_EXAMPLE_WORDS_SHARE = 0.3  # from which the recurring words are listed inside a narrow type too

_WIDE_TYPE_SHARE = 0.05  # of all noun uses, from which a type says too little without examples
_MEMBER_SHARE = 0.3  # of a word's meaning, above which it may be listed inside a type
_WORD_COST = 0.03  # of each word in a set with no type
_ANYTHING_AFTER_A_PREPOSITION = 0.36  # its merit there, where the preposition says enough
_CREDIT_FOR_DOTS = 0.5  # for each filler that an open set does not list


@dataclass(frozen=True, slots=True)
class SlotContents:
    """The types and words that a slot lists.

    Attributes:
        types: Its semantic types.
        words: Its words. If it has types too, these are usual members of the first type.
        is_open: Whether the words are only examples, so that `...` follows them.
        determiner: `a`, `the` or `REFLDET`, if the words always have it.
        merit: How well and how briefly it describes the fillers, on the scale of `slot_types`.
    """

    types: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    is_open: bool = False
    determiner: str = ""
    merit: float = field(default=0.0, compare=False)


def contents_choices(
    fillers: Sequence[Filler],
    ontology: Hierarchy,
    collocations: Collocations,
    *,
    may_list_words: bool = True,
    has_preposition: bool = False,
) -> list[SlotContents]:
    """What a slot with these fillers could list, the best description first."""
    kinds = Counter(filler.meaning.kind for filler in fillers)
    if kinds[HeadKind.REFLEXIVE] >= _REFLEXIVE_SHARE * len(fillers):
        return [SlotContents(types=(SELF,))]
    times_it = sum(filler.phrase.word.lower() == "it" for filler in fillers)
    if may_list_words and times_it >= max(_LEAST_TIMES_FOR_IT, _FIXED_SHARE * len(fillers)):
        return [SlotContents(words=("it",))]

    nouns = [filler for filler in fillers if may_list_words and _is_common_noun(filler)]
    counts = Counter(lemma_of(noun) for noun in nouns)
    typical = collocations.typical(counts)
    recurring = [word for word in typical if counts[word] >= _LEAST_TIMES_FOR_A_WORD][:_MOST_WORDS]
    # `it` or `this` could stand for any word, unless they are most of the fillers.
    informative = max(len(fillers) - kinds[HeadKind.NEUTRAL], len(fillers) / 2)
    recurring_share = sum(counts[word] for word in recurring) / informative

    choices = _word_sets(recurring, recurring_share, nouns)
    for choice in type_choices(fillers, ontology):
        is_wide = ontology.share(choice.types[0]) > _WIDE_TYPE_SHARE
        examples = []
        if is_wide or recurring_share >= _EXAMPLE_WORDS_SHARE:
            needs_some = is_wide and not has_preposition
            examples = _example_words(choice, typical if needs_some else recurring, nouns)
        words = tuple(_usual_form(word, nouns) for word in examples)
        choices.append(
            SlotContents(types=choice.types, words=words, is_open=bool(words), merit=choice.merit)
        )
    merit = _ANYTHING_AFTER_A_PREPOSITION if has_preposition else 0.0
    choices.append(SlotContents(types=(ANYTHING,), merit=merit))
    return sorted(choices, key=lambda contents: -contents.merit)


def _is_common_noun(filler: Filler) -> bool:
    """Whether the filler's head is a word that a set could list."""
    is_word = lemma_of(filler).isalpha() and filler.phrase.tag != "CD"
    return is_word and filler.meaning.kind in (HeadKind.NOUN, HeadKind.UNKNOWN)


def _word_sets(words: Sequence[str], share: float, nouns: Sequence[Filler]) -> list[SlotContents]:
    """The sets with no type, of the `words` that make up this `share` of the slot's fillers."""
    forms = tuple(_usual_form(word, nouns) for word in words)
    merit = share - _WORD_COST * len(words)
    if share >= _FIXED_SHARE and len(words) <= _MOST_WORDS_IN_A_CLOSED_SET:
        determiner = _fixed_determiner([noun for noun in nouns if lemma_of(noun) in words])
        return [SlotContents(words=forms, determiner=determiner, merit=merit)]
    if share < _WORD_SET_SHARE or (len(words) < _LEAST_EXAMPLE_WORDS and share < _ONE_WORD_SHARE):
        return []
    return [SlotContents(words=forms, is_open=True, merit=merit + _CREDIT_FOR_DOTS * (1 - share))]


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


def _example_words(choice: TypeChoice, words: Sequence[str], nouns: Sequence[Filler]) -> list[str]:
    """Those of the words to show inside the first type's brackets: they have it, and name no type."""
    first = choice.types[0]
    if first == HUMAN:
        return []
    counts = Counter(lemma_of(noun) for noun in nouns if type_share(noun, first) > _MEMBER_SHARE)
    members = [word for word in words if counts[word] and word.title() not in choice.types]
    recurring = [word for word in members if counts[word] >= _LEAST_TIMES_FOR_A_WORD]
    shares = {lemma_of(noun): type_share(noun, first) for noun in nouns}
    rare = sorted(
        set(members) - set(recurring), key=lambda word: (-round(shares[word], 1), len(word), word)
    )
    count = min(_MOST_WORDS, max(_USUAL_EXAMPLE_WORDS, len(recurring)))
    return [*recurring, *rare][:count] if len(members) >= _LEAST_EXAMPLE_WORDS else []
