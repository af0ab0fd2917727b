"""The record of how a line fits a pattern, slot by slot."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from cpa.matching.evidence import OtherPart, Part, Sign
from cpa.patterns.model import Pattern, Slot
from cpa.semantics.phrase import Phrase
from cpa.syntax.clause import ReadingName, Span

Signs = tuple[tuple[Sign, float], ...]  # each with its strength, which is mostly 1


@cache
def signs_of(*signs: Sign) -> Signs:
    """The signs, each with a strength of 1."""
    return tuple([(sign, 1.0) for sign in signs])


class FitStatus(StrEnum):
    """A slot's signs, summed up for a reader. The status decides the verdict, and not the score."""

    FITS = "fits"
    WEAK = "weak"  # a pronoun, an unknown word or an unsaid subject: no evidence either way
    COERCED = "coerced"  # of a type that regularly stands for the one asked for
    ABSENT = "absent"  # an optional slot left empty
    NEAR = "near"  # outside the type or set, but close to it
    OUTSIDE = "outside"
    MISSING = "missing"
    EXTRA = "extra"  # in the clause, but not in the pattern
    FAILS = "fails"  # a fixed word or form is not there


# The statuses of a slot that is filled, but not as the pattern asks.
WRONG_FILLER = frozenset({FitStatus.COERCED, FitStatus.NEAR, FitStatus.OUTSIDE, FitStatus.FAILS})
# The statuses by which a line departs from its pattern.
DEVIATIONS = WRONG_FILLER | {FitStatus.MISSING, FitStatus.EXTRA}


class Fit(NamedTuple):
    """One way in which a clause fills a slot, or leaves it empty.

    Attributes:
        status: The signs, summed up for a reader.
        part: The function of the words, which chooses the weights of the signs.
        signs: What was found, each with its strength. The most telling comes first.
        span: Where the words are, or None if the slot is empty.
        phrase: The noun phrase that fills the slot, if one does.
        used: A bit for each part of the clause that the slot accounts for (see `readings`).
    """

    status: FitStatus
    part: Part
    signs: Signs
    span: Span | None = None
    phrase: Phrase | None = None
    used: int = 0

    @property
    def main_sign(self) -> Sign:
        """The sign that sums the fit up."""
        sign, _ = self.signs[0]
        return sign

    @property
    def is_support(self) -> bool:
        """Whether it fits in a way that could have failed."""
        if self.status is not FitStatus.FITS or not self.signs:
            return False
        if self.part is OtherPart.VERB:
            return self.main_sign in (Sign.FORM_KEPT, Sign.STARRED_USE)
        return self.main_sign is not Sign.ANY_TYPE

    def has(self, wanted: Sign) -> bool:
        """Whether this is one of its signs."""
        return wanted in dict(self.signs)

    def with_sign(self, sign: Sign) -> Fit:
        """This fit with one more sign."""
        signs = self.signs + signs_of(sign)
        return Fit(self.status, self.part, signs, self.span, self.phrase, self.used)


def used_by(fits: Iterable[Fit]) -> int:
    """The bits of all the parts of the clause that the fits account for."""
    used = 0
    for fit in fits:
        used |= fit.used
    return used


class SlotFit(NamedTuple):
    """The fit that was chosen for one slot, with its score.

    Attributes:
        name: The slot's function, such as `object`; or `verb` for the verb's own form.
        slot: None for the verb's form, and for a part that the pattern has no slot for.
        fit: The words that fill it, and what was found of them.
        score: What the signs add to the pattern's score, in log odds.
    """

    name: str
    slot: Slot | None
    fit: Fit
    score: float


@dataclass(frozen=True, slots=True)
class PatternFit:
    """How one line fits one pattern.

    Attributes:
        pattern: The pattern.
        score: For form and meaning together. It counts only against other patterns' scores.
        slots: The pattern's slots in order, then the verb's form if anything was found of it, and
            then each part of the clause that is left over.
        meaning: What each measure of meaning adds to the score, by its wording. It is empty if
            there is no sense space.
        reading: The reading of the clause that suits the pattern; None for the parser's own.
    """

    pattern: Pattern
    score: float
    slots: tuple[SlotFit, ...]
    meaning: Mapping[str, float] = field(default_factory=dict)
    reading: ReadingName | None = None

    @property
    def deviations(self) -> list[SlotFit]:
        """The slots in which the line departs from the pattern."""
        return [slot_fit for slot_fit in self.slots if slot_fit.fit.status in DEVIATIONS]

    @property
    def has_support(self) -> bool:
        """Whether a slot is filled, or a fixed form kept, in a way that could have failed."""
        return any(slot_fit.fit.is_support for slot_fit in self.slots)
