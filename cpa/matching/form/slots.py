"""The test of one slot, which sends each of its options to the test for that kind of option."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import replace
from enum import StrEnum
from functools import partial
from itertools import groupby

from cpa.matching.evidence import Sign
from cpa.matching.fits import Fit, FitStatus, signs_of
from cpa.matching.form.adverbials import adverbial_fits
from cpa.matching.form.arguments import (
    after_participle_fits,
    before_participle_fits,
    complement_fits,
    indirect_object_fits,
    listed_object_fits,
    object_fits,
    subject_fits,
)
from cpa.matching.form.fixed_words import fixed_phrase_fits, fixed_phrases
from cpa.matching.form.nouns import NounTest, are_fixed, noun_test
from cpa.matching.form.prepositions import (
    accepted_particles,
    accepted_prepositions,
    particle_fits,
    prepositional_fits,
)
from cpa.matching.form.subclauses import for_clause_fits, subclause_fits
from cpa.matching.readings import OBJECT_BIT, SUBJECT_BIT, PreparedReading
from cpa.patterns.model import Function, Option, Slot
from cpa.semantics.lexicon import SemanticLexicon

FitFinder = Callable[[PreparedReading], list[Fit]]
_DOUBTFUL_POSITIONS = frozenset(
    {Sign.ELSEWHERE, Sign.DETACHED, Sign.ON_NOUN, Sign.ADJUNCT, Sign.VARIANT}
)
_UNSAID_OBJECT = Fit(FitStatus.WEAK, Function.OBJECT, signs_of(Sign.UNSAID))


class ParticipleSide(StrEnum):
    """Where a slot stands in a pattern with a star, such as `{water} cooled * [[Machine]]`."""

    BEFORE = "before"
    AFTER = "after"


class SlotTest:
    """A slot, prepared for testing many clauses.

    Attributes:
        slot: The slot.
        key: Equal for tests that give the same fits.
        empty_fit: The fit when nothing fills it.
        is_prepositional: Whether every option has a preposition.
        mentioned_words: The particles and prepositions that it accepts.
        cue_words: The words of which a clause needs one to fill it, or None if it needs none.
    """

    def __init__(
        self,
        slot: Slot,
        lexicon: SemanticLexicon,
        side: ParticipleSide | None = None,
        is_reciprocal: bool = False,
    ) -> None:
        """If it `is_reciprocal`, a plural subject can do without it: `they met`, `she met him`."""
        self.slot = slot
        self.key: Hashable = (slot, side, is_reciprocal)
        self.empty_fit = _empty_fit(slot)
        self.is_prepositional = all(option.prepositions for option in slot.options)
        self.mentioned_words = _mentioned_words(slot)
        self.cue_words = self.mentioned_words if _needs_a_cue(slot) and not is_reciprocal else None
        self._side = side
        # A subject or an object gets no sign for being there, unless it is a clause.
        self._earns_for_being_required = not slot.optional and any(
            option.clause or option.function not in (Function.SUBJECT, Function.OBJECT)
            for option in slot.options
        )
        self._is_reciprocal = is_reciprocal
        self._needs_object = (
            slot.function is Function.OBJECT and self.empty_fit.status is FitStatus.MISSING
        )
        self._finders = [
            self._finder_for(list(options), lexicon)
            for _, options in groupby(slot.options, _kind_of_option)
        ]
        if listed := _words_that_may_be_objects(slot):
            self._finders.append(partial(listed_object_fits, noun_test(listed, lexicon)))
        if slot.adverbial:  # its options are only examples of that kind of adverbial
            self._finders.append(partial(adverbial_fits, slot.adverbial))

    def fits(self, reading: PreparedReading) -> list[Fit]:
        """Every way to fill the slot. One is to leave it empty, unless something is there for it."""
        fits = []
        for find_fits in self._finders:
            fits += find_fits(reading)
        if fits and self._earns_for_being_required:
            fits = [fit.with_sign(Sign.REQUIRED) if fit.has(Sign.THERE) else fit for fit in fits]
        for fit in fits:
            if _must_be_taken(fit):
                return fits

        if self._needs_object and _may_leave_object_unsaid(reading):
            return [*fits, _UNSAID_OBJECT]
        if self._is_reciprocal and any(subject.is_plural for subject in reading.subjects):
            return [*fits, Fit(FitStatus.FITS, self.slot.function, signs_of(Sign.RECIPROCAL))]
        return [*fits, self.empty_fit]

    def _finder_for(self, options: list[Option], lexicon: SemanticLexicon) -> FitFinder:
        """The function that finds the fits of some options, which are all of one kind."""
        first = options[0]
        words = {word for option in options for word in option.words}
        nominal_options = [option for option in options if option.is_nominal]
        test = noun_test(nominal_options, lexicon) if nominal_options else None

        if first.prepositions:
            prepositions = accepted_prepositions(first.prepositions)
            return partial(prepositional_fits, first, prepositions, test)
        if first.adverbial:
            return partial(adverbial_fits, first.adverbial)
        if first.clause and first.type:
            return partial(for_clause_fits, first, noun_test([replace(first, clause="")], lexicon))
        if first.clause:
            return partial(subclause_fits, first)
        if first.function is Function.PARTICLE:
            return partial(particle_fits, accepted_particles(words))
        if first.function is Function.ADVERBIAL or test is None:
            return partial(fixed_phrase_fits, fixed_phrases(sorted(words)))

        finder = _argument_finder(first, words, test)
        if self._side:
            return partial(self._beside_participle_fits, test, finder)
        return finder

    def _beside_participle_fits(
        self, test: NounTest, as_argument: FitFinder, reading: PreparedReading
    ) -> list[Fit]:
        """The fits of the noun beside a participle, or else of an argument of the verb."""
        if self._side == ParticipleSide.BEFORE:
            fits = before_participle_fits(test, reading)
        else:
            fits = after_participle_fits(test, reading)
        return as_argument(reading) if fits is None else fits


def _must_be_taken(fit: Fit) -> bool:
    """Whether the words are so plainly meant for their slot that it may not stay empty."""
    if fit.used & (SUBJECT_BIT | OBJECT_BIT):
        return True
    return fit.status is FitStatus.FITS and _DOUBTFUL_POSITIONS.isdisjoint(dict(fit.signs))


def _kind_of_option(option: Option) -> Hashable:
    """Equal for options that can be tested together."""
    if option.clause:
        return option
    is_adjective = option.type == "ADJ"
    return option.function, option.prepositions, option.adverbial, is_adjective


def _words_that_may_be_objects(slot: Slot) -> list[Option]:
    """The options that look like adjectives or particles, but may be meant as nouns.

    Such are `{present}` by itself, and `round` in `{shell | round}`.
    """
    functions = {option.function for option in slot.options}
    doubtful = {Function.COMPLEMENT}
    if Function.OBJECT in functions:
        doubtful |= {Function.PARTICLE, Function.ADVERBIAL}
    return [
        replace(option, function=Function.OBJECT)
        for option in slot.options
        if option.function in doubtful and option.words and not option.type
    ]


def _argument_finder(option: Option, words: set[str], test: NounTest) -> FitFinder:
    match option.function:
        case Function.SUBJECT:
            return partial(subject_fits, words, test)
        case Function.INDIRECT_OBJECT:
            return partial(indirect_object_fits, test)
        case Function.COMPLEMENT:
            return partial(complement_fits, option, words, test)
        case _:
            return partial(object_fits, test)


def _empty_fit(slot: Slot) -> Fit:
    part = slot.function
    if slot.optional:
        return Fit(FitStatus.ABSENT, part, signs_of(Sign.OPTION_LEFT))
    if part is Function.SUBJECT:
        return Fit(FitStatus.WEAK, part, signs_of(Sign.UNSAID if slot.types else Sign.UNSAID_WORD))
    if are_fixed(slot.options):
        return Fit(FitStatus.FAILS, part, signs_of(Sign.MISSING, Sign.FIXED_MISSING))
    return Fit(FitStatus.MISSING, part, signs_of(Sign.MISSING))


def _mentioned_words(slot: Slot) -> set[str]:
    words = set()
    for option in slot.options:
        if option.prepositions:
            words |= accepted_prepositions(option.prepositions)
        elif option.function is Function.PARTICLE:
            words |= accepted_particles(option.words)
    return words


def _needs_a_cue(slot: Slot) -> bool:
    """Whether only a clause with one of the slot's particles or prepositions can fill it."""
    if slot.adverbial or any(option.open_prepositions for option in slot.options):
        return False
    if "by" in _mentioned_words(slot):  # a passive's agent has lost its `by`
        return False
    return all(
        option.prepositions or option.function is Function.PARTICLE for option in slot.options
    )


def _may_leave_object_unsaid(reading: PreparedReading) -> bool:
    """Whether it is no predicate, or is a passive with no agent."""
    clause = reading.clause
    return not clause.is_predicate or (clause.passive and not reading.subjects)
