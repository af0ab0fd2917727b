"""The way in which a clause may fill an adverbial slot, such as `[Adv[Direction]]`."""

from __future__ import annotations

from functools import cache

from cpa.matching.evidence import Sign
from cpa.matching.fits import Fit, FitStatus, signs_of
from cpa.matching.form.wanted_types import is_place
from cpa.matching.readings import PreparedPrepositional, PreparedReading
from cpa.patterns.model import Function
from cpa.semantics.words.lists import word_list
from cpa.syntax.clause import Prepositional

_KINDS = ("direction", "location", "time", "manner")  # any other kind of adverbial accepts them all


def adverbial_fits(
    kind: str, entry_particles: frozenset[str], reading: PreparedReading
) -> list[Fit]:
    """The one fit, if any, of all the words and phrases of the kind: `back up into the loft`.

    `entry_particles` are those that any pattern of the entry lists.
    """
    particles = {word: each for word, each in reading.particles.items() if word in _adverbs(kind)}
    adverbs = [adverb for adverb in reading.clause.adverbs if _adverb_suits(kind, adverb.text)]
    phrases = [each for each in reading.prepositionals if _phrase_suits(kind, each.phrase, reading)]
    if not (particles or adverbs or phrases):
        return []

    spans = [adverb.span for adverb in adverbs]
    used = 0
    for particle in particles.values():
        spans.append(particle.span)
        used |= particle.bit
    for prepositional in phrases:
        spans.append(prepositional.phrase.span)
        used |= prepositional.bit

    is_literal = (
        bool(adverbs)
        or any(word not in entry_particles for word in particles)
        or any(_is_literal(kind, prepositional) for prepositional in phrases)
    )
    if not is_literal:
        status = FitStatus.NEAR
        sign = Sign.PHRASAL if particles else Sign.NO_PLACE
    elif kind == "Direction" and _may_be_location(phrases, reading):
        status = FitStatus.WEAK
        sign = Sign.ADJUNCT
    else:
        status = FitStatus.FITS
        sign = Sign.THERE
    return [Fit(status, Function.ADVERBIAL, signs_of(sign), span=min(spans), used=used)]


def _adverb_suits(kind: str, adverb: str) -> bool:
    if adverb in _adverbs(kind):
        return True
    # Adverbs of manner are too many to list.
    return "manner" in _accepted_kinds(kind) and adverb not in word_list("time_adverbs")


def _phrase_suits(kind: str, phrase: Prepositional, reading: PreparedReading) -> bool:
    if phrase.preposition not in _prepositions(kind):
        return False
    is_fronted = phrase.span[0] < reading.clause.span[0] and not phrase.adjacent
    if kind == "Direction" and is_fronted:
        return False
    if _accepted_kinds(kind) == _KINDS:
        return True
    return phrase.temporal == (kind == "Time")


def _is_literal(kind: str, prepositional: PreparedPrepositional) -> bool:
    """Whether the phrase is meant as it says. `into a rage` is no direction."""
    if kind in ("Direction", "Location"):
        return any(is_place(filler) for filler in prepositional.fillers)
    return True


def _may_be_location(phrases: list[PreparedPrepositional], reading: PreparedReading) -> bool:
    """Whether the phrases, like `in the garden`, may say where it happened and not where to."""
    if not phrases or reading.particles:
        return False
    return all(each.phrase.preposition not in word_list("path_prepositions") for each in phrases)


@cache
def _accepted_kinds(kind: str) -> tuple[str, ...]:
    return (kind.lower(),) if kind.lower() in _KINDS else _KINDS


@cache
def _prepositions(kind: str) -> frozenset[str]:
    return word_list(*(f"{name}_prepositions" for name in _accepted_kinds(kind)))


@cache
def _adverbs(kind: str) -> frozenset[str]:
    return word_list(*(f"{name}_adverbs" for name in _accepted_kinds(kind) if name != "manner"))
