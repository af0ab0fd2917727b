"""What is said of a line: its label, how sure that is, and whether the line is a norm."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from cpa.corpus.labels import NOT_A_VERB, UNCLASSIFIED
from cpa.matching.fits import PatternFit, SlotFit
from cpa.patterns.model import Function

_LEAST_NOT_A_VERB = 1 / 2  # the probability from which a line is `x`
_LEAST_NO_PATTERN = 2 / 3  # and `u`: twice as likely as not. Below it, the best pattern stands


class Verdict(StrEnum):
    """How a line stands to the entry."""

    NORM = "norm"  # there is evidence for its pattern, and no slot is broken
    EXPLOITATION = "exploitation"  # it has a pattern, and departs from it in some slot
    POSSIBLE = "possible"  # it may be a norm, but the evidence is lacking or in doubt
    UNCLASSIFIED = "no pattern"
    NOT_A_VERB = "not a verb use"


class Certainty(StrEnum):
    """How far a line's label can be relied on."""

    LABELLED = "labelled"  # a person gave it; the matcher itself never says this
    MODEL_LABELLED = "model-labelled"  # a language model gave it; nor does it say this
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
            likely as not, or it fits no pattern fully and none is twice as likely as some.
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
        """The likeliest of the other labels. It may be likelier than the label: see `probabilities`."""
        others = [label for label in self.probabilities if label != self.label]
        return max(others, key=self.probabilities.__getitem__, default="")

    @property
    def no_pattern(self) -> float:
        """The probability that no pattern fits, if this is a verb use at all."""
        verb_use = 1 - self.probabilities[NOT_A_VERB]
        return self.probabilities[UNCLASSIFIED] / max(1e-9, verb_use)


def seems_to_have_no_pattern(probabilities: dict[str, float]) -> bool:
    """Whether `u` is twice as likely as some pattern."""
    return probabilities[UNCLASSIFIED] >= _LEAST_NO_PATTERN * (1 - probabilities[NOT_A_VERB])


def decide(
    best: PatternFit | None,
    probabilities: dict[str, float],
    *,
    is_full_fit: bool,
    least_sure: float,
) -> Match:
    """One line's label and verdict.

    Args:
        best: Its fit to the likeliest pattern.
        probabilities: The probability of each label.
        is_full_fit: Whether it fits that pattern in every slot, with evidence. Then it is never `u`.
        least_sure: The least probability of a label that is called sure.
    """
    not_a_verb = probabilities[NOT_A_VERB]
    seems_uncovered = seems_to_have_no_pattern(probabilities)

    def certainty_of(label: str) -> Certainty:
        return Certainty.SURE if probabilities[label] >= least_sure else Certainty.DOUBTFUL

    if not_a_verb >= _LEAST_NOT_A_VERB:
        label = NOT_A_VERB
        certainty = certainty_of(label)
        verdict = Verdict.NOT_A_VERB
    elif best is None or (seems_uncovered and not is_full_fit):
        label = UNCLASSIFIED
        certainty = Certainty.UNCOVERED
        verdict = Verdict.UNCLASSIFIED
    else:
        label = best.pattern.number
        certainty = certainty_of(label)
        verdict = _verdict_on_fit(best, certainty, seems_uncovered)
    return Match(
        label=label, verdict=verdict, certainty=certainty, best=best, probabilities=probabilities
    )


def _verdict_on_fit(fit: PatternFit, certainty: Certainty, seems_uncovered: bool) -> Verdict:
    """The verdict on a line that has this pattern."""
    if not all(map(_is_phrase_left_over, fit.deviations)):
        return Verdict.EXPLOITATION
    if certainty is Certainty.SURE or (fit.has_support and not seems_uncovered):
        return Verdict.NORM
    return Verdict.POSSIBLE


def _is_phrase_left_over(deviation: SlotFit) -> bool:
    """Such a phrase may be an adjunct, which breaks nothing."""
    return deviation.slot is None and deviation.fit.part is Function.PREPOSITIONAL
