"""The signs that a noun phrase is what a slot asks for, by its lexical sets and its types."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

from cpa.matching.evidence import Sign
from cpa.matching.fits import Fit, FitStatus, Signs, signs_of
from cpa.matching.form.lexical_sets import LEAST_SHARE, LexicalSet, ListedItem
from cpa.matching.form.markers import asks_for_plural, marker_sign
from cpa.matching.form.wanted_types import WantedTypes
from cpa.matching.readings import Filler, NounFit, PreparedReading
from cpa.patterns.model import Function, Option
from cpa.semantics.lexicon import SemanticLexicon
from cpa.semantics.meaning import HeadKind
from cpa.syntax.clause import Clause

_BAD_FITS = (FitStatus.NEAR, FitStatus.OUTSIDE, FitStatus.FAILS)


class NounTest:
    """The alternatives of a slot that takes a noun phrase, prepared for testing many phrases.

    Attributes:
        is_open: Whether a lexical set ends in `...`, so that its words are only examples.
        is_lexical: Whether it asks for words alone, and for no type.
    """

    def __init__(self, options: Sequence[Option], lexicon: SemanticLexicon) -> None:
        self._options = options
        self._lexicon = lexicon
        self._has_markers = any(option.markers or asks_for_plural(option) for option in options)
        self._types = WantedTypes(options, lexicon)
        self._words = LexicalSet(options, lexicon)
        self.is_open = any(option.open for option in options)
        self.is_lexical = not self._types.are_given
        self._is_fixed = are_fixed(options)
        self._all_list_words = all(option.words for option in options)

    def fits(
        self,
        fillers: Iterable[Filler],
        reading: PreparedReading,
        part: Function,
        used: int = 0,
        more_signs: Signs = (),
    ) -> list[Fit]:
        """Each filler's fit as the given `part`, which accounts for the bits in `used`."""
        fits = []
        for filler in fillers:
            noun_fit = filler.known_fits.get(self)
            if noun_fit is None:
                noun_fit = filler.known_fits[self] = self._phrase_fit(filler, reading.clause)
            status, signs = noun_fit
            phrase = filler.phrase
            fits.append(Fit(status, part, signs + more_signs, phrase.span, phrase, used))
        return fits

    def _phrase_fit(self, filler: Filler, clause: Clause) -> NounFit:
        """The fit of the head noun, and the signs about the rest of the phrase."""
        status, signs = self._unlisted_fit(filler)
        options = self._options
        if item := self._words.find(filler, clause):
            status = FitStatus.FITS
            signs = self._listed_signs(item, signs)
            options = [item.option]
        elif filler.contents and status is not FitStatus.FITS:
            of_contents = self._phrase_fit(filler.contents, clause)
            if of_contents.status is FitStatus.FITS:
                return of_contents

        marked = marker_sign(options, filler, clause, self._lexicon) if self._has_markers else None
        if marked in (Sign.ALTERED_PHRASE, Sign.OTHER_DETERMINER) and not item:
            marked = Sign.NOT_MARKED  # it is not the fixed phrase in any case
        if marked is Sign.OTHER_DETERMINER:
            return NounFit(FitStatus.WEAK, signs_of(marked) + signs)
        if marked:
            signs += signs_of(marked)
        if filler.phrase.inferred and status in _BAD_FITS:  # it may be the wrong phrase
            return NounFit(FitStatus.WEAK, signs + signs_of(Sign.INFERRED))
        return NounFit(status, signs)

    def _listed_signs(self, item: ListedItem, if_unlisted: Signs) -> Signs:
        """The signs of a listed word.

        It keeps all that would speak for it if it were not listed, and nothing that would speak
        against it. So to list a word can only raise its score.
        """
        signs = [Sign.IN_SET]
        if self._is_fixed:
            signs.append(Sign.IN_FIXED_SET)
        if item.other_words:
            signs.append(Sign.WHOLE_ITEM)
        kept = [(sign, strength) for sign, strength in if_unlisted if sign.polarity * strength > 0]
        return (*signs_of(*signs), *kept)

    def _unlisted_fit(self, filler: Filler) -> NounFit:
        """The fit of a word, supposing that it is not listed."""
        if filler.meaning.kind is HeadKind.REFLEXIVE:
            if self._types.takes_self:
                return NounFit(FitStatus.FITS, self._reflexive_signs())
            if self._is_fixed:
                return NounFit(FitStatus.FAILS, signs_of(Sign.NOT_FIXED_WORD))
            return NounFit(FitStatus.NEAR, signs_of(Sign.UNWANTED_REFLEXIVE))
        if self._types.takes_self and self._is_fixed:
            return NounFit(FitStatus.FAILS, signs_of(Sign.NOT_REFLEXIVE, Sign.NOT_FIXED_WORD))

        nearness = self._words.nearness(filler.meaning)
        if self.is_lexical:
            return self._fit_by_words(filler, nearness)
        return self._fit_by_types(filler, nearness)

    def _reflexive_signs(self) -> Signs:
        """`[[Self]]` is in effect a set of pronouns."""
        if self._is_fixed:
            return signs_of(Sign.REFLEXIVE, Sign.IN_SET, Sign.IN_FIXED_SET)
        return signs_of(Sign.REFLEXIVE, Sign.IN_SET)

    def _fit_by_words(self, filler: Filler, nearness: float) -> NounFit:
        """The fit of a word that is not listed, where no type is asked for."""
        unlisted = signs_of(Sign.NOT_LISTED if self.is_open else Sign.NOT_FIXED_WORD)
        if filler.meaning.kind is HeadKind.NEUTRAL:
            return NounFit(FitStatus.WEAK, signs_of(Sign.PRONOUN_FOR_WORD) + unlisted)
        if nearness >= LEAST_SHARE:
            status = FitStatus.FITS if self.is_open else FitStatus.NEAR
            return NounFit(status, _near_set(nearness) + unlisted)
        status = FitStatus.OUTSIDE if self.is_open else FitStatus.FAILS
        return NounFit(status, unlisted + _near_set(nearness))

    def _fit_by_types(self, filler: Filler, nearness: float) -> NounFit:
        """The fit of a word that is not listed, where a type is asked for."""
        status, signs = self._types.fit(filler)
        if self._all_list_words and filler.meaning.types:
            signs += signs_of(Sign.NOT_LISTED)
            if not self.is_open:
                signs += signs_of(Sign.NOT_IN_CLOSED_SET)
                if status is FitStatus.FITS:  # it breaks no type, but the list is meant to be whole
                    status = FitStatus.WEAK
        if self.is_open and nearness >= LEAST_SHARE and status is not FitStatus.FITS:
            return NounFit(FitStatus.FITS, _near_set(nearness) + signs)
        return NounFit(status, signs + _near_set(nearness))


_shared_test = lru_cache(maxsize=1_000)(NounTest)


def noun_test(options: Sequence[Option], lexicon: SemanticLexicon) -> NounTest:
    """The test for these options, which is shared by all slots that ask the same of a noun.

    A filler remembers its fit to each test, so sharing the tests spares most of the work.
    """
    without_position = [
        replace(option, function=Function.OBJECT, index="", prepositions=()) for option in options
    ]
    return _shared_test(tuple(dict.fromkeys(without_position)), lexicon)


def are_fixed(options: Iterable[Option]) -> bool:
    """Whether the options allow certain words and no others, as in an idiom."""
    return all(option.type == "Self" or _is_closed_set(option) for option in options)


def _is_closed_set(option: Option) -> bool:
    return bool(option.words) and not (option.type or option.open or option.clause)


def _near_set(nearness: float) -> Signs:
    return ((Sign.NEAR_SET, nearness),) if nearness else ()
