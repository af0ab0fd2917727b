"""The share of verb uses that an entry covers, with its 95% interval.

A labelled line counts as its label says, and any other by its probability of having a pattern.
For one entry, the matcher's probabilities tend to run too high or too low throughout. That bias is
taken as one shift in log odds, normally distributed over entries. Each of a range of shifts gives
its own estimate, and the labelled lines show which shifts are likely.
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
from cpa.support.statistics import wilson_interval

_SHIFTS = np.linspace(-4, 4, 81)  # in standard deviations
_TAIL = 0.025  # on each side of the interval
_LEAST_PROBABILITY = 1e-4  # keeps log odds finite
_LEAST_LIKELIHOOD = 1e-12  # keeps logarithms finite
_LEAST_USES = 0.5  # with fewer verb uses expected, nothing can be said


class CoverageEstimate(NamedTuple):
    """The share of the verb uses that have a pattern, and its 95% interval."""

    covered: float
    interval: tuple[float, float]


def covered_share(sample: MatchedSample, lines: Sequence[MatchedLine]) -> CoverageEstimate:
    """The estimate for some or all of the sample's lines."""
    distinct = {(matched.line.text, matched.line.start) for matched in lines}
    return estimate_coverage(
        no_pattern=[matched.match.no_pattern for matched in lines],
        not_a_verb=[matched.match.probabilities[NOT_A_VERB] for matched in lines],
        given=[matched.given for matched in lines],
        bias_spread=sample.matcher.weights[Question.THRESHOLD][Threshold.SAMPLE_ERROR],
        distinct_share=len(distinct) / max(1, len(lines)),
    )


def estimate_coverage(
    no_pattern: Sequence[float],
    not_a_verb: Sequence[float],
    given: Sequence[str],
    bias_spread: float,
    distinct_share: float = 1.0,
) -> CoverageEstimate:
    """The estimate from the matcher's probabilities and the labels.

    Args:
        no_pattern: For each line, the matcher's probability that it has no pattern.
        not_a_verb: For each line, the matcher's probability that it is no verb use.
        given: For each line, its label's pattern, `u` or `x`; or nothing.
        bias_spread: The standard deviation of the matcher's bias, in log odds.
        distinct_share: The share of the lines that are no copies. A copy adds no evidence.

    Returns:
        The estimate, whose interval holds both the luck of the sample and the matcher's bias.

    Example:
        >>> estimate = estimate_coverage([0.1] * 5, [0.0] * 5, ["1", "1", "2", "u", "x"], 0.5)
        >>> round(estimate.covered, 2), [round(float(end), 2) for end in estimate.interval]
        (0.75, [0.3, 0.95])
    """
    labels = np.array(given)
    is_labelled_use = (labels != "") & (labels != NOT_A_VERB)
    is_labelled_u = labels == UNCLASSIFIED
    use_probability = np.where(labels == "", 1 - np.asarray(not_a_verb), is_labelled_use)
    uses = use_probability.sum()
    if uses < _LEAST_USES:
        return CoverageEstimate(0.0, (0.0, 1.0))

    shifted = shifted_probabilities(no_pattern, bias_spread)
    logs = shift_log_probabilities(shifted[:, is_labelled_use], is_labelled_u[is_labelled_use])
    shift_weights = np.exp(logs - logs.max())
    shift_weights /= shift_weights.sum()

    uncovered = np.where(is_labelled_use, is_labelled_u, shifted)  # by shift and line
    covered_by_shift = 1 - uncovered @ use_probability / uses
    covered = float(np.clip(shift_weights @ covered_by_shift, 0, 1))

    # A larger shift covers less, so the lower tail of the shifts gives the higher end.
    tails = np.searchsorted(shift_weights.cumsum(), [_TAIL, 1 - _TAIL])
    bias_high, bias_low = covered_by_shift[tails]
    sampling_low, sampling_high = wilson_interval(
        covered * uses * distinct_share, uses * distinct_share
    )
    # The two errors are independent, so their squares add.
    low = covered - math.hypot(covered - sampling_low, max(0, covered - bias_low))
    high = covered + math.hypot(sampling_high - covered, max(0, bias_high - covered))
    return CoverageEstimate(covered, (max(0.0, low), min(1.0, high)))


def shifted_probabilities(
    no_pattern: Sequence[float] | np.ndarray, bias_spread: float
) -> np.ndarray:
    """The probability of no pattern, with a row for each shift and a column for each line."""
    probabilities = np.clip(no_pattern, _LEAST_PROBABILITY, 1 - _LEAST_PROBABILITY)
    # Averaging over the shifts draws a probability towards one half. Stretching the log odds by
    # this factor, from the probit approximation, lets each line keep its probability.
    stretch = math.sqrt(1 + math.pi * bias_spread**2 / 8)
    log_odds = np.log(probabilities / (1 - probabilities)) * stretch
    return probability(log_odds + bias_spread * _SHIFTS[:, None])


def shift_log_probabilities(shifted: np.ndarray, has_no_pattern: np.ndarray) -> np.ndarray:
    """The log probability of each shift together with the lines' labels, less a constant.

    `shifted` comes from `shifted_probabilities`, and `has_no_pattern` is the truth for each line.
    """
    likelihoods = np.where(has_no_pattern, shifted, 1 - shifted)
    log_prior = -(_SHIFTS**2) / 2
    return np.log(likelihoods + _LEAST_LIKELIHOOD).sum(axis=1) + log_prior
