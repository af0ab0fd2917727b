"""What the matcher finds."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from cpa.corpus.labels import NOT_A_VERB, UNCLASSIFIED
from cpa.patterns.model import Pattern, Slot
from cpa.syntax.clause import Phrase, Span


class Status(StrEnum):
    FITS = "fits"
    WEAK = "weak"  # a pronoun, an unknown word or an unsaid subject: no evidence either way
    COERCED = "coerced"  # of a type that regularly stands for the one asked for
    ABSENT = "absent"  # an optional slot left empty
    NEAR = "near"  # outside the type or set, but close to it
    OUTSIDE = "outside"
    MISSING = "missing"
    EXTRA = "extra"  # in the clause, but not in the pattern
    FAILS = "fails"  # rules the pattern out


DEVIATIONS = frozenset(
    {Status.COERCED, Status.NEAR, Status.OUTSIDE, Status.MISSING, Status.EXTRA, Status.FAILS}
)
MILD = frozenset({Status.COERCED, Status.NEAR})


class Fit(NamedTuple):
    """How one slot is filled. The score is evidence for the pattern, in rough log odds."""

    status: Status
    score: float
    reason: str
    span: Span | None = None
    phrase: Phrase | None = None
    used: int = 0  # a bit for each part of the clause that the slot accounts for


class SlotFit(NamedTuple):
    name: str
    slot: Slot | None  # None for the verb form, and for parts that the pattern has no slot for
    fit: Fit


class Verdict(StrEnum):
    NORM = "norm"
    EXPLOITATION = "exploitation"
    UNCLASSIFIED = "no pattern"
    NOT_A_VERB = "not a verb use"


@dataclass(frozen=True, slots=True)
class PatternFit:
    pattern: Pattern
    score: float
    slots: tuple[SlotFit, ...]

    @property
    def deviations(self) -> list[SlotFit]:
        return [slot for slot in self.slots if slot.fit.status in DEVIATIONS]


@dataclass(frozen=True, slots=True)
class Match:
    verdict: Verdict
    best: PatternFit | None  # also for an uncovered line, if any pattern came close
    scores: tuple[float, ...]  # one for each pattern of the entry

    @property
    def covered(self) -> bool:
        return self.verdict in (Verdict.NORM, Verdict.EXPLOITATION)

    @property
    def label(self) -> str:
        """The pattern's number, or `u` or `x`."""
        if self.covered and self.best:
            return self.best.pattern.number
        return NOT_A_VERB if self.verdict is Verdict.NOT_A_VERB else UNCLASSIFIED

    @property
    def deviation(self) -> str:
        found = self.best.deviations if self.best else []
        return "; ".join(f"{slot.name}: {slot.fit.reason}" for slot in found)
