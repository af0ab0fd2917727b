"""The way in which a clause may fill an adverbial slot, such as `[Adv[Direction]]`."""

from __future__ import annotations

from functools import cache

from cpa.matching.evidence import Sign
from cpa.matching.fits import Fit, FitStatus, signs_of
from cpa.matching.form.wanted_types import is_place
from cpa.matching.readings import PreparedPrepositional, PreparedReading
from cpa.patterns.model import Function
from cpa.semantics.words.lists import word_list
from cpa.syntax.clause import Clause, Prepositional, Word

_BARE_WITHIN = 4  # words from the verb
_KINDS = ("direction", "location", "time", "manner")  # any other kind of adverbial accepts them all


def adverbial_fits(kind: str, reading: PreparedReading) -> list[Fit]:
    """The one fit, if any, of all the words and phrases of the kind: `back up into the loft`."""
    particles = {word: each for word, each in reading.particles.items() if word in _adverbs(kind)}
    adverbs = [adverb for adverb in reading.clause.adverbs if _adverb_suits(kind, adverb.text)]
    adverbs += _bare_adverbials(kind, reading.clause)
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

    status = FitStatus.WEAK
    if not adverbs and not any(_is_literal(kind, prepositional) for prepositional in phrases):
        signs = [Sign.BARE_PARTICLE if particles else Sign.NO_PLACE, Sign.THERE]
    elif kind == "Direction" and _may_be_location(phrases, reading):
        signs = [Sign.ADJUNCT, Sign.THERE]
    else:
        status = FitStatus.FITS
        signs = [Sign.THERE]
    if any(reading.clause.span < min(spans) < each.phrase.span for each in reading.objects):
        signs.append(Sign.BEFORE_OBJECT)
    return [Fit(status, Function.ADVERBIAL, signs_of(*signs), span=min(spans), used=used)]


def _bare_adverbials(kind: str, clause: Clause) -> list[Word]:
    """Those that a clause does not list: `lasted six years`, and `where does it lead?`."""
    words = clause.words_near(clause.span, _BARE_WITHIN, _BARE_WITHIN)
    takes_time = "time" in _accepted_kinds(kind) and not clause.prepositionals
    adverbials = []
    for word in words:
        if word.span < clause.span:
            is_adverbial = clause.is_question and word.tag == "WRB" and word.text in _adverbs(kind)
        else:
            is_adverbial = takes_time and word.lemma in word_list("time_nouns")
        if is_adverbial:
            adverbials.append(Word(word.text, word.span))
    return adverbials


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
