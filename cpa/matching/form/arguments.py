"""The ways in which a clause may fill a slot for a subject, an object or a complement."""

from __future__ import annotations

from cpa.matching.evidence import Sign
from cpa.matching.fits import Fit, FitStatus, signs_of
from cpa.matching.form.nouns import NounTest
from cpa.matching.readings import (
    COMPLEMENT_BIT,
    INDIRECT_OBJECT_BIT,
    OBJECT_BIT,
    SUBJECT_BIT,
    PreparedReading,
)
from cpa.patterns.model import Function, Option

_THERE = signs_of(Sign.THERE)
_ELSEWHERE = signs_of(Sign.ELSEWHERE)
_THERE_WITHIN = 3  # words before the verb: "there did not seem"
_COMPLEMENT_WITHIN = 8  # words after the verb, among which a listed complement is looked for


def subject_fits(listed_words: set[str], test: NounTest, reading: PreparedReading) -> list[Fit]:
    """The fit of each subject, or of a listed `there`, which a clause never has as its subject."""
    if "there" in listed_words:
        clause = reading.clause
        for word in clause.words_near(clause.span, _THERE_WITHIN, 0):
            if word.tag == "EX":
                signs = signs_of(Sign.IN_SET, Sign.IN_FIXED_SET)
                return [Fit(FitStatus.FITS, Function.SUBJECT, signs, word.span, used=SUBJECT_BIT)]
    fits = test.fits(reading.subjects, reading, Function.SUBJECT, SUBJECT_BIT)
    # Subjects are so often metonymic that patterns seldom bother to list the alternatives.
    return [
        fit._replace(status=FitStatus.WEAK) if fit.status is FitStatus.COERCED else fit
        for fit in fits
    ]


def object_fits(test: NounTest, reading: PreparedReading) -> list[Fit]:
    """The fit of each object, and of each noun that the parser took for a complement."""
    fits = test.fits(reading.objects, reading, Function.OBJECT, OBJECT_BIT)
    if not reading.complements:
        return fits
    nouns = [filler for filler in reading.complements if not filler.phrase.tag.startswith("JJ")]
    return fits + test.fits(nouns, reading, Function.OBJECT, COMPLEMENT_BIT, _ELSEWHERE)


def listed_object_fits(test: NounTest, reading: PreparedReading) -> list[Fit]:
    """The fit of each object that is one of the listed words."""
    fits = test.fits(reading.objects, reading, Function.OBJECT, OBJECT_BIT)
    return [fit for fit in fits if fit.has(Sign.IN_SET)]


def indirect_object_fits(test: NounTest, reading: PreparedReading) -> list[Fit]:
    """The fit of each indirect object, and of each phrase with `to` or `for`."""
    part = Function.INDIRECT_OBJECT
    fits = test.fits(reading.indirect_objects, reading, part, INDIRECT_OBJECT_BIT, _THERE)
    if reading.complements and not reading.indirect_objects:  # "hailed him a hero"
        fits += test.fits(reading.objects, reading, part, OBJECT_BIT, _THERE)
    for prepositional in reading.prepositionals:
        if prepositional.phrase.preposition in ("to", "for"):
            fits += test.fits(prepositional.fillers, reading, part, prepositional.bit, _ELSEWHERE)
    return fits


def complement_fits(
    option: Option, listed_words: set[str], test: NounTest, reading: PreparedReading
) -> list[Fit]:
    """The fit of an adjective, of a listed word near the verb, and of each noun."""
    part = Function.COMPLEMENT
    clause = reading.clause
    fits = []

    complements = [filler.phrase for filler in reading.complements]
    adjectives = [phrase for phrase in complements if phrase.tag.startswith(("JJ", "VBN"))]
    if adjectives and (option.type == "ADJ" or test.is_open):
        first = adjectives[0]
        fits.append(
            Fit(FitStatus.FITS, part, _THERE, span=first.span, phrase=first, used=COMPLEMENT_BIT)
        )

    if listed_words:  # parsers attach such words almost anywhere
        after_verb = clause.words_near(clause.span, 0, _COMPLEMENT_WITHIN)[1:]
        for word in after_verb:
            if word.text in listed_words and not word.tag.startswith("NN"):
                signs = signs_of(Sign.IN_SET, Sign.IN_FIXED_SET, Sign.THERE)
                fits.append(Fit(FitStatus.FITS, part, signs, span=word.span, used=COMPLEMENT_BIT))

    if option.type != "ADJ":
        nouns = [filler for filler in reading.complements if filler.phrase not in adjectives]
        fits += test.fits(nouns, reading, part, COMPLEMENT_BIT, _THERE)
        if option.type and not clause.passive and not reading.complements:
            fits += test.fits(reading.objects, reading, part, OBJECT_BIT, _ELSEWHERE)
    return fits


def before_participle_fits(test: NounTest, reading: PreparedReading) -> list[Fit] | None:
    """The fit of `water` in `water-cooled`, or None if the verb is in no compound."""
    if not reading.compound:
        return None
    other_half = signs_of(Sign.OTHER_HALF)
    return test.fits(reading.compound, reading, Function.OBJECT, more_signs=other_half)


def after_participle_fits(test: NounTest, reading: PreparedReading) -> list[Fit] | None:
    """The fit of the noun that a participle describes, or None if the verb is a predicate."""
    if reading.modified:
        return test.fits(reading.modified, reading, Function.OBJECT, OBJECT_BIT)
    if reading.clause.is_predicate:
        return None
    described = reading.objects or reading.subjects
    return test.fits(described, reading, Function.OBJECT, OBJECT_BIT, _ELSEWHERE)
