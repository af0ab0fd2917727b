"""The share of verb uses that an entry covers, with its 95% interval.

A labelled line counts as its label says. Any other counts by its probability of having a pattern,
drawn towards the labels of the lines that are like it. How alike two lines are does not depend on
the entry, so an entry that fits worse can never get a higher estimate, whatever the labels.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cpa.corpus.labels import NOT_A_VERB, UNCLASSIFIED
from cpa.matched_sample import MatchedLine, MatchedSample
from cpa.matching.odds import probability
from cpa.matching.weights import Question, Threshold
from cpa.senses.reference_sample import reference_sample
from cpa.support.blas import one_blas_thread
from cpa.support.statistics import wilson_interval

_USUALLY_COVERED = 0.88  # of labelled lines. Like lines of which more are covered raise the odds
_VERY_ALIKE = 3.0  # the pair score from which a labelled line counts as half a like one
_LABELS_THAT_HALVE = 6  # so many like labelled lines halve the variance of the matcher's bias
_DEVIATIONS = 1.96  # on each side of a 95% interval
_LEAST_USES = 0.5  # with fewer verb uses expected, nothing can be said


class CoverageEstimate(NamedTuple):
    """The share of the verb uses that have a pattern, and its 95% interval."""

    covered: float
    interval: tuple[float, float]


class LikeLabels(NamedTuple):
    """For each line, how many labelled lines are like it. Each counts by how alike the two are."""

    covered: np.ndarray | float = 0.0
    unclassified: np.ndarray | float = 0.0


_NO_LABELS = LikeLabels()


def covered_share(sample: MatchedSample, lines: Sequence[MatchedLine]) -> CoverageEstimate:
    """The estimate for some or all of the sample's lines."""
    distinct = {(matched.line.text, matched.line.start) for matched in lines}
    return estimate_coverage(
        no_pattern=[matched.suggested.no_pattern for matched in lines],
        not_a_verb=[matched.suggested.probabilities[NOT_A_VERB] for matched in lines],
        given=[matched.given for matched in lines],
        bias_spread=sample.matcher.weights[Question.THRESHOLD][Threshold.SAMPLE_ERROR],
        like_labels=_like_labels(sample, lines),
        distinct_share=len(distinct) / max(1, len(lines)),
    )


@one_blas_thread()
def _like_labels(sample: MatchedSample, lines: Sequence[MatchedLine]) -> LikeLabels:
    labelled = [matched for matched in lines if matched.given]
    if len(labelled) in (0, len(lines)):
        return _NO_LABELS
    chosen = reference_sample(labelled, lambda matched: (matched.line.text, matched.line.start))
    scores = sample.pair_scores.matrix([each.row for each in lines], [each.row for each in chosen])
    likeness = probability(scores - _VERY_ALIKE) * len(labelled) / len(chosen)
    labels = np.array([matched.given for matched in chosen])
    return LikeLabels(
        covered=likeness @ ~np.isin(labels, (UNCLASSIFIED, NOT_A_VERB)),
        unclassified=likeness @ (labels == UNCLASSIFIED),
    )


def estimate_coverage(
    no_pattern: Sequence[float] | np.ndarray,
    not_a_verb: Sequence[float] | np.ndarray,
    given: Sequence[str],
    bias_spread: float,
    like_labels: LikeLabels = _NO_LABELS,
    distinct_share: float = 1.0,
) -> CoverageEstimate:
    """The estimate from the matcher's probabilities and the labels.

    Args:
        no_pattern: For each line, the matcher's probability that it has no pattern.
        not_a_verb: For each line, the matcher's probability that it is no verb use.
        given: For each line, its label's pattern, `u` or `x`; or nothing.
        bias_spread: For one entry, the matcher's probabilities tend to run too high or too low
            throughout. This is the standard deviation of that bias, in log odds.
        like_labels: What the labelled lines say of the others.
        distinct_share: The share of the lines that are no copies. A copy adds no evidence.

    Returns:
        The estimate, whose interval holds both the luck of the sample and the matcher's bias.

    Example:
        >>> estimate = estimate_coverage([0.1] * 5, [0.0] * 5, ["1", "1", "2", "u", "x"], 0.5)
        >>> round(estimate.covered, 2), [round(float(end), 2) for end in estimate.interval]
        (0.75, [0.3, 0.95])
    """
    labels = np.array(given)
    is_labelled = labels != ""
    verb_use = 1 - np.asarray(not_a_verb)
    unclassified = verb_use * no_pattern

    def counts(odds_factor: np.ndarray | float) -> tuple[float, float]:
        """How many lines are covered and uncovered, if the odds against `u` are multiplied so."""
        total = odds_factor * (1 - unclassified) + unclassified
        is_covered = ~np.isin(labels, (UNCLASSIFIED, NOT_A_VERB))
        covered = np.where(is_labelled, is_covered, odds_factor * (verb_use - unclassified) / total)
        uncovered = np.where(is_labelled, labels == UNCLASSIFIED, unclassified / total)
        return float(covered.sum()), float(uncovered.sum())

    def share(odds_factor: np.ndarray | float) -> float:
        covered, uncovered = counts(odds_factor)
        return covered / (covered + uncovered)

    by_labels = (1 + like_labels.covered / _USUALLY_COVERED) / (
        1 + like_labels.unclassified / (1 - _USUALLY_COVERED)
    )
    uses = sum(counts(by_labels))
    if uses < _LEAST_USES:
        return CoverageEstimate(0.0, (0.0, 1.0))
    covered = share(by_labels)

    spread = bias_spread / np.sqrt(1 + sum(like_labels) / _LABELS_THAT_HALVE)
    bias_low = share(by_labels * np.exp(-_DEVIATIONS * spread))
    bias_high = share(by_labels * np.exp(_DEVIATIONS * spread))
    sampling_low, sampling_high = wilson_interval(
        covered * uses * distinct_share, uses * distinct_share
    )
    # The two errors are independent, so their squares add.
    low = covered - math.hypot(covered - sampling_low, covered - bias_low)
    high = covered + math.hypot(sampling_high - covered, bias_high - covered)
    return CoverageEstimate(covered, (max(0.0, low), min(1.0, high)))
