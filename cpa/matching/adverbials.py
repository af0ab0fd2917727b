"""The ways in which a clause may fill an adverbial slot, or hold some fixed words."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial

from cpa.matching.evidence import Fit, Sign, Status, signs
from cpa.matching.nominals import is_place
from cpa.matching.readings import Reading
from cpa.patterns.model import Function
from cpa.semantics.words.lists import word_list
from cpa.semantics.words.verbs import verb_forms

_KINDS = ["direction", "location", "time", "manner"]
_AROUND_VERB = 7, 9  # words before and after, among which fixed words are looked for
_WIDEST_GAP = 3


@cache
def _words_of(kind: str) -> tuple[list[str], frozenset[str], frozenset[str]]:
    kinds = [kind.lower()] if kind.lower() in _KINDS else _KINDS
    prepositions = word_list(*(f"{name}_prepositions" for name in kinds))
    return (
        kinds,
        prepositions,
        word_list(*(f"{name}_adverbs" for name in kinds if name != "manner")),
    )


def adverbial(kind: str, listed_particles: frozenset[str], reading: Reading) -> Iterator[Fit]:
    """All the words and phrases of the kind fill it together: `back up into the loft`."""
    kinds, prepositions, adverbs = _words_of(kind)
    used, spans, is_literal, is_phrasal = 0, [], False, False
    may_be_place = kind == "Direction" and not reading.particles
    for word, (span, bit) in reading.particles.items():
        if word in adverbs:
            used, is_phrasal, is_literal = (
                used | bit,
                True,
                is_literal or word not in listed_particles,
            )
            spans.append(span)
    for adverb in reading.clause.adverbs:
        if adverb.text in adverbs or (
            "manner" in kinds and adverb.text not in word_list("time_adverbs")
        ):
            is_literal = True
            spans.append(adverb.span)
    for attached in reading.prepositionals:
        phrase = attached.phrase
        if kind == "Direction" and phrase.span[0] < reading.clause.span[0] and not phrase.adjacent:
            continue
        if phrase.preposition in prepositions and (not kinds[1:] and phrase.temporal) == (
            kind == "Time"
        ):
            used |= attached.bit
            spans.append(phrase.span)
            is_literal |= kind not in ("Direction", "Location") or any(
                map(is_place, attached.fillers)
            )
            may_be_place &= phrase.preposition not in word_list("path_prepositions")
    if not spans:
        return
    if not is_literal:
        status, found = Status.NEAR, signs(Sign.PHRASAL if is_phrasal else Sign.NO_PLACE)
    elif (
        may_be_place and used
    ):  # "in the garden" may say where it happened, not where something went
        status, found = Status.WEAK, signs(Sign.ADJUNCT)
    else:
        status, found = Status.FITS, signs(Sign.THERE)
    yield Fit(status, Function.ADVERBIAL, found, min(spans), None, used)


def fixed_words(items: Sequence[str]) -> Callable[[Reading], Iterator[Fit]]:
    """A test for any of some phrases, such as `have a lot to`, in any inflection."""
    phrases = (re.findall(r"\w+", item.lower()) for item in items)
    forms = [
        [verb_forms(w) for w in words if w not in word_list("determiners")] for words in phrases
    ]
    return partial(_fixed_words, [own for own in forms if own])


def _fixed_words(phrases: list[list[frozenset[str]]], reading: Reading) -> Iterator[Fit]:
    near = reading.clause.words_near(reading.clause.span, *_AROUND_VERB)
    for first, *rest in phrases:
        paths = [(at, at) for at, word in enumerate(near) if word.text in first]
        for forms in rest:
            paths = [
                (start, at)
                for start, end in paths
                for at in range(end + 1, min(end + 1 + _WIDEST_GAP, len(near)))
                if near[at].text in forms
            ]
        for start, end in paths[:1]:
            found = signs(Sign.FIXED_WORDS, Sign.IN_SET, Sign.THERE)
            yield Fit(
                Status.FITS, Function.ADVERBIAL, found, (near[start].span[0], near[end].span[1])
            )
