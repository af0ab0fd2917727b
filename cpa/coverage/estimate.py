"""The share of verb uses that an entry covers, with all that is unsure about it."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cpa.corpus.labels import NOT_A_VERB, UNCLASSIFIED
from cpa.matching.weights import probability
from cpa.support.statistics import wilson_interval

_SHIFTS = np.linspace(-4, 4, 81)  # in standard deviations
_TAIL = 0.025


class Estimate(NamedTuple):
    covered: float
    interval: tuple[float, float]


def shifted_chances(no_pattern: Sequence[float] | np.ndarray, error: float) -> np.ndarray:
    """By shift and line. The odds are stretched, so that over all shifts a line keeps its chance."""
    chances = np.clip(no_pattern, 1e-4, 1 - 1e-4)
    odds = np.log(chances / (1 - chances)) * math.sqrt(1 + math.pi * error**2 / 8)
    return probability(odds + error * _SHIFTS[:, None])


def shift_logs(shifted: np.ndarray, lacks: np.ndarray) -> np.ndarray:
    """The log probability, less a constant, of each shift together with what the lines turned out to be."""
    return np.log(np.where(lacks, shifted, 1 - shifted) + 1e-12).sum(axis=1) - _SHIFTS**2 / 2


def estimate(
    no_pattern: Sequence[float],
    not_a_verb: Sequence[float],
    given: Sequence[str],
    error: float,
    distinct: float = 1.0,
) -> Estimate:
    """The matcher's chances for each line, and the lines' labels, which may be empty.

    For one entry, the matcher's doubt runs too high or too low throughout, by an amount with the
    spread `error` in log odds. Labelled lines count as they are, and show what that amount is.
    `distinct` is the share of the lines that are no copies, since a copy adds no evidence.
    """
    labels, shifted = np.array(given), shifted_chances(no_pattern, error)
    known, lacks = (labels != "") & (labels != NOT_A_VERB), labels == UNCLASSIFIED
    logs = shift_logs(shifted[:, known], lacks[known])
    belief = np.exp(logs - logs.max())
    belief /= belief.sum()
    is_use = np.where(labels == "", 1 - np.asarray(not_a_verb), known)
    if (uses := is_use.sum()) < 1 / 2:
        return Estimate(0.0, (0.0, 1.0))
    shares = 1 - np.where(known, lacks, shifted) @ is_use / uses
    covered = float(np.clip(belief @ shares, 0, 1))
    high, low = shares[np.searchsorted(belief.cumsum(), [_TAIL, 1 - _TAIL])]
    below, above = wilson_interval(covered * uses * distinct, uses * distinct)
    lower = covered - math.hypot(covered - below, max(0, covered - low))
    return Estimate(
        covered,
        (max(0.0, lower), min(1.0, covered + math.hypot(above - covered, max(0, high - covered)))),
    )
