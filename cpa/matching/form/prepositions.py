"""The ways in which a clause may fill a slot for a prepositional phrase or a particle."""

from __future__ import annotations

from collections.abc import Iterable

from cpa.matching.evidence import Sign
from cpa.matching.fits import Fit, FitStatus, Signs, signs_of
from cpa.matching.form.nouns import NounTest
from cpa.matching.form.subclauses import subclause_signs
from cpa.matching.readings import PreparedPrepositional, PreparedReading
from cpa.patterns.model import Function, Option
from cpa.semantics.words.lists import word_list
from cpa.syntax.clause import Prepositional, Span

# A pattern that names one word of a group accepts the others.
_PREPOSITION_VARIANTS = (
    {"on", "upon", "onto"},
    {"toward", "towards"},
    {"round", "around"},
    {"among", "amongst"},
    {"under", "beneath", "underneath"},
    {"off", "off of"},
    {"out", "out of"},
    {"till", "until"},
)
_PARTICLE_VARIANTS = ({"round", "around"},)


def accepted_prepositions(written: Iterable[str]) -> set[str]:
    """The prepositions that a pattern names, and their variants."""
    return _with_variants(set(written), _PREPOSITION_VARIANTS)


def accepted_particles(written: Iterable[str]) -> set[str]:
    """The particles that a pattern names, and their variants."""
    return _with_variants(set(written), _PARTICLE_VARIANTS)


def _with_variants(words: set[str], groups: Iterable[set[str]]) -> set[str]:
    return words.union(*(group for group in groups if group & words))


def particle_fits(accepted: set[str], reading: PreparedReading) -> list[Fit]:
    """The fit of each particle that is one of the accepted words."""
    fits = []
    for word, (span, bit) in reading.particles.items():
        if word in accepted:
            signs = [Sign.THERE]
            if _has_path_after(span, reading):
                signs.append(Sign.LEADS_ON)
            fits.append(
                Fit(FitStatus.FITS, Function.PARTICLE, signs_of(*signs), span=span, used=bit)
            )
    return fits


def _has_path_after(particle: Span, reading: PreparedReading) -> bool:
    """Whether a path follows at once, as in `back into the bag`, which may be one direction."""
    next_word_start = particle[1] + 1
    return any(
        phrase.span[0] == next_word_start and phrase.preposition in word_list("path_prepositions")
        for phrase in reading.clause.prepositionals
    )


def prepositional_fits(
    option: Option, accepted: set[str], test: NounTest | None, reading: PreparedReading
) -> list[Fit]:
    """The fit of each phrase with an accepted preposition. `test` is None if no noun is asked for."""
    fits = []
    for prepositional in reading.prepositionals:
        phrase = prepositional.phrase
        is_like_listed = option.open_prepositions and phrase.adjacent and not phrase.temporal
        if phrase.preposition in accepted or is_like_listed:
            fits += _phrase_fits(option, test, prepositional, reading)
    if test and "by" in accepted and reading.clause.passive:  # its agent was made the subject
        as_agent = signs_of(Sign.THERE)
        fits += test.fits(reading.subjects, reading, Function.PREPOSITIONAL, more_signs=as_agent)
    if not test and not option.clause:  # a preposition alone may be meant as a particle
        fits += particle_fits(accepted, reading)
    else:
        fits += particle_fits(_particles_before_a_preposition(option), reading)
    return fits


def _particles_before_a_preposition(option: Option) -> set[str]:
    """The words that may stand without the noun: `down` and `off` in `{down | off | from X}`."""
    *others, last = option.prepositions
    if last in word_list("particles"):  # in `{up | down [[Stairs]]}` both need the noun
        return set()
    return set(others) & word_list("firm_particles")


def _phrase_fits(
    option: Option,
    test: NounTest | None,
    prepositional: PreparedPrepositional,
    reading: PreparedReading,
) -> list[Fit]:
    """The fits of one phrase that has the right preposition, by what follows the preposition."""
    part = Function.PREPOSITIONAL
    phrase = prepositional.phrase
    signs = _position_signs(option, phrase)
    preposition_fit = Fit(FitStatus.FITS, part, signs, span=phrase.span, used=prepositional.bit)

    if option.clause:
        if phrase.clause and subclause_signs(option, phrase.clause, reading.clause):
            return [preposition_fit.with_sign(Sign.OF_TYPE)._replace(part=Function.CLAUSE)]
        return []
    if test is None:
        return [preposition_fit]
    if not prepositional.fillers:  # there is no noun to test
        return [] if test.is_lexical else [preposition_fit._replace(status=FitStatus.WEAK)]
    noun_fits = test.fits(prepositional.fillers, reading, part, prepositional.bit, signs)
    return [
        fit._replace(span=phrase.span) for fit in noun_fits if fit.status is not FitStatus.FAILS
    ]


def _position_signs(option: Option, phrase: Prepositional) -> Signs:
    """The signs about where a phrase stands, and about its preposition."""
    signs = [Sign.THERE]
    if not phrase.on_verb:
        signs.append(Sign.ON_NOUN)
    if not phrase.adjacent:
        signs.append(Sign.DETACHED)
    if phrase.preposition not in option.prepositions:
        signs.append(Sign.VARIANT)
    return signs_of(*signs)
