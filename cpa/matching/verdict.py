"""What is said of a line: its label, how sure that is, and whether the line is a norm."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from cpa.corpus.labels import NOT_A_VERB, UNCLASSIFIED
from cpa.matching.evidence import Sign
from cpa.matching.fits import FitStatus, PatternFit, SlotFit
from cpa.matching.weights import QuestionWeights, Threshold
from cpa.patterns.model import Function

_LEAST_NOT_A_VERB = 1 / 2  # the probability from which a line is `x`
_LEAST_NO_PATTERN = 2 / 3  # and `u`: twice as likely as not. Below it, the best pattern stands


class Verdict(StrEnum):
    """How a line stands to the entry."""

    NORM = "norm"  # there is evidence for its pattern, and no slot is broken
    EXPLOITATION = "exploitation"  # it has a pattern, and departs from it in some slot
    POSSIBLE = "possible"  # nothing speaks against the pattern, and nothing for it
    UNCLASSIFIED = "no pattern"
    NOT_A_VERB = "not a verb use"


class Certainty(StrEnum):
    """How far a line's label can be relied on."""

    LABELLED = "labelled"  # a person gave it; the matcher itself never says this
    SURE = "sure"  # so likely that 19 such labels in 20 are right
    DOUBTFUL = "doubtful"
    UNCOVERED = "uncovered"  # the label is `u`


@dataclass(frozen=True, slots=True)
class Match:
    """What a `Matcher` says of one line.

    Attributes:
        label: The number of the line's pattern, or `u` if it has none, or `x` if it is no verb use.
        verdict: `norm`, `exploitation`, `possible`, `no pattern` or `not a verb use`.
        certainty: `sure`, `doubtful` or `uncovered`.
        best: The line's fit to the likeliest pattern, slot by slot, even if the label is `u` or
            `x`. It is None only if the entry has no patterns.
        probabilities: The probability of each pattern's number, of `u` and of `x`. They add up to
            1. The label need not be the likeliest: a line keeps its best pattern unless `x` is as
            likely as not, or no pattern is twice as likely as some pattern.
    """

    label: str
    verdict: Verdict
    certainty: Certainty
    best: PatternFit | None
    probabilities: dict[str, float]

    @property
    def covered(self) -> bool:
        """Whether the label is the number of a pattern."""
        return self.verdict not in (Verdict.UNCLASSIFIED, Verdict.NOT_A_VERB)

    @property
    def confidence(self) -> float:
        """The probability of the label."""
        return self.probabilities.get(self.label, 0.0)

    @property
    def runner_up(self) -> str:
        """The likeliest of the other labels that are no likelier than this one, or else ""."""
        confidence = self.confidence
        others = [
            label
            for label, probability in self.probabilities.items()
            if label != self.label and probability <= confidence
        ]
        return max(others, key=self.probabilities.__getitem__, default="")

    @property
    def no_pattern(self) -> float:
        """The probability that no pattern fits, if this is a verb use at all."""
        verb_use = 1 - self.probabilities[NOT_A_VERB]
        return self.probabilities[UNCLASSIFIED] / max(1e-9, verb_use)


def decide(
    *,
    best: PatternFit | None,
    by_pattern: Iterable[tuple[str, float]],
    no_pattern: float,
    not_a_verb: float,
    exploitation: float,
    thresholds: QuestionWeights,
) -> Match:
    """One line's label and verdict, from its part of the `LineProbabilities`.

    `best` is its fit to the likeliest pattern, and `by_pattern` has each pattern's number and its
    probability, supposing that the line has a pattern.
    """
    probabilities = _label_probabilities(by_pattern, no_pattern, not_a_verb)

    def certainty_of(label: str) -> Certainty:
        is_sure = probabilities[label] >= thresholds[Threshold.SURE]
        return Certainty.SURE if is_sure else Certainty.DOUBTFUL

    if not_a_verb >= _LEAST_NOT_A_VERB:
        label = NOT_A_VERB
        certainty = certainty_of(label)
        verdict = Verdict.NOT_A_VERB
    elif best is None or no_pattern >= _LEAST_NO_PATTERN:
        label = UNCLASSIFIED
        certainty = Certainty.UNCOVERED
        verdict = Verdict.UNCLASSIFIED
    else:
        label = best.pattern.number
        certainty = certainty_of(label)
        seems_exploited = exploitation >= thresholds[Threshold.EXPLOITATION]
        verdict = _verdict_on_fit(best, certainty, seems_exploited)
    return Match(
        label=label, verdict=verdict, certainty=certainty, best=best, probabilities=probabilities
    )


def _label_probabilities(
    by_pattern: Iterable[tuple[str, float]], no_pattern: float, not_a_verb: float
) -> dict[str, float]:
    """The probability of `u`, of `x` and of each number, which several patterns may have."""
    verb_use = 1 - not_a_verb
    some_pattern = verb_use * (1 - no_pattern)
    probabilities = {UNCLASSIFIED: verb_use * no_pattern, NOT_A_VERB: not_a_verb}
    for number, probability in by_pattern:
        probabilities[number] = probabilities.get(number, 0.0) + some_pattern * probability
    return probabilities


def _verdict_on_fit(fit: PatternFit, certainty: Certainty, seems_exploited: bool) -> Verdict:
    """The verdict on a line that has this pattern."""
    deviations = fit.deviations
    if deviations and (seems_exploited or any(map(_rules_out_a_norm, deviations))):
        return Verdict.EXPLOITATION
    if fit.has_support or certainty is Certainty.SURE:
        return Verdict.NORM
    return Verdict.POSSIBLE


def _rules_out_a_norm(deviation: SlotFit) -> bool:
    """Whether it is worse than a near miss in type, or than a prepositional phrase left over."""
    fit = deviation.fit
    if any(sign is Sign.NOT_FIXED_WORD for sign, _ in fit.signs):
        return True
    is_near_miss = fit.status in (FitStatus.NEAR, FitStatus.COERCED)
    is_extra_phrase = deviation.slot is None and fit.part is Function.PREPOSITIONAL
    return not (is_near_miss or is_extra_phrase)
