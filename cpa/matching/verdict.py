"""What is said of a line: its pattern, how sure that is, and whether it is a norm."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from cpa.corpus.labels import NOT_A_VERB, UNCLASSIFIED
from cpa.matching.evidence import DEVIATIONS, Sign, Status
from cpa.matching.scoring import SlotFit
from cpa.matching.weights import Name
from cpa.patterns.model import Function, Pattern

SURE, EXPLOITED = ("sure", "least probability"), ("exploitation", "least probability")
ERROR = ("no pattern", "spread of a sample's error, in log odds")
_UNCOVERED = 2 / 3  # twice as likely as not; below that, the line keeps its likeliest pattern


class Verdict(StrEnum):
    NORM = "norm"
    EXPLOITATION = "exploitation"
    POSSIBLE = "possible"  # nothing speaks against the pattern, and nothing for it
    UNCLASSIFIED = "no pattern"
    NOT_A_VERB = "not a verb use"


class Certainty(StrEnum):
    LABELLED = "labelled"
    SURE = "sure"
    DOUBTFUL = "doubtful"
    UNCOVERED = "uncovered"


@dataclass(frozen=True, slots=True)
class PatternFit:
    pattern: Pattern
    score: float
    slots: tuple[SlotFit, ...]
    meaning: Mapping[str, float] = field(default_factory=dict)  # what each cosine adds to the score

    @property
    def deviations(self) -> list[SlotFit]:
        return [slot for slot in self.slots if slot.fit.status in DEVIATIONS]

    @property
    def has_support(self) -> bool:
        """Whether a slot is filled in a way that could have failed."""
        fits = (
            slot.fit
            for slot in self.slots
            if slot.fit.status is Status.FITS
            and (slot.slot or slot.fit.signs[0][0] is Sign.FORM_KEPT)
        )
        return any(fit.signs[0][0] is not Sign.ANY_TYPE for fit in fits)


@dataclass(frozen=True, slots=True)
class Match:
    label: str  # the pattern's number, or `u` or `x`
    verdict: Verdict
    certainty: Certainty
    best: PatternFit | None  # the nearest pattern, for an uncovered line too
    probabilities: dict[str, float]  # of each number, `u` and `x`

    @property
    def covered(self) -> bool:
        return self.verdict not in (Verdict.UNCLASSIFIED, Verdict.NOT_A_VERB)

    @property
    def confidence(self) -> float:
        return self.probabilities.get(self.label, 0.0)

    @property
    def runner_up(self) -> str:
        own = self.probabilities
        others = (label for label in own if label != self.label and own[label] <= self.confidence)
        return max(others, key=own.__getitem__, default="")

    @property
    def no_pattern(self) -> float:
        """The probability that no pattern fits, if this is a verb use at all."""
        return self.probabilities[UNCLASSIFIED] / max(1e-9, 1 - self.probabilities[NOT_A_VERB])


def passed(
    best: PatternFit | None,
    shares: Sequence[tuple[str, float]],
    doubts: Sequence[float],
    thresholds: Mapping[Name, float],
) -> Match:
    """`doubts` are the chances of no pattern, of no verb use and of an exploitation."""
    no_pattern, not_a_verb, exploitation = doubts
    found = {UNCLASSIFIED: (1 - not_a_verb) * no_pattern, NOT_A_VERB: not_a_verb}
    for number, share in shares:
        found[number] = found.get(number, 0.0) + (1 - not_a_verb) * (1 - no_pattern) * share
    if not_a_verb < 1 / 2 and (best is None or no_pattern >= _UNCOVERED):
        return Match(UNCLASSIFIED, Verdict.UNCLASSIFIED, Certainty.UNCOVERED, best, found)
    label = best.pattern.number if best and not_a_verb < 1 / 2 else NOT_A_VERB
    certainty = Certainty.SURE if found[label] >= thresholds[SURE] else Certainty.DOUBTFUL
    if best is None or label == NOT_A_VERB:
        verdict = Verdict.NOT_A_VERB
    elif best.deviations and (exploitation >= thresholds[EXPLOITED] or _is_broken(best)):
        verdict = Verdict.EXPLOITATION
    else:
        verdict = (
            Verdict.NORM if best.has_support or certainty is Certainty.SURE else Verdict.POSSIBLE
        )
    return Match(label, verdict, certainty, best, found)


def _is_broken(fit: PatternFit) -> bool:
    """A near miss, or a phrase left over, may still be a norm. Anything else is not."""
    return any(
        (Sign.NOT_FIXED_WORD, 1.0) in own.fit.signs
        or (
            own.fit.status not in (Status.NEAR, Status.COERCED)
            and (own.slot or own.name != Function.PREPOSITIONAL)
        )
        for own in fit.deviations
    )
