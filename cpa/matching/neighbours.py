"""A line's neighbours in a reference sample, and the statistics of that sample's scores."""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np

from cpa.matching.odds import shares
from cpa.matching.scores import PatternScores
from cpa.matching.weights import LineFacts

_MOST_NEIGHBOURS = 12
# A small sample gives a line one neighbour, and one more for so many lines.
_SAMPLE_LINES_PER_NEIGHBOUR = 8
_SHARPNESS = 5  # how much more a nearer neighbour counts: its weight is exp(this * likeness)

# Between these sizes, the trust in a sample rises from 0 to 1.
_FEW_LINES = 5
_ENOUGH_LINES = 80

# A pattern's best lines are this share of the sample, but no fewer than the least.
_BEST_LINES_SHARE = 0.02
_LEAST_BEST_LINES = 2

_TINY = 1e-12  # keeps a sum of weights above 0


@dataclass(frozen=True, slots=True)
class LineNeighbours:
    """How some lines stand to the lines of a sample. The arrays are by line and sample line."""

    likeness: np.ndarray  # 0 for a copy of the line's own sentence
    weights: np.ndarray  # a row sums to 1 over the nearest lines, or to 0 if all are copies
    trust: float  # from 0 to 1: how far a sample of this size is heeded

    def mean(self, by_sample_line: np.ndarray) -> np.ndarray:
        """For each line, the weighted mean of its neighbours' rows."""
        return self.weights @ by_sample_line

    def blend(self, alone: np.ndarray, among_neighbours: np.ndarray) -> np.ndarray:
        """Log odds that lie between the two, as far towards the second as the sample is trusted."""
        return alone + self.trust * (among_neighbours - alone)


def find_neighbours(
    points: np.ndarray,
    sentence_hashes: np.ndarray,
    sample_points: np.ndarray,
    sample_hashes: np.ndarray,
) -> LineNeighbours:
    """Each line's neighbours in the sample. A copy of its own sentence is never one."""
    likeness = points.astype(np.float32) @ sample_points.astype(np.float32).T
    is_copy = sentence_hashes[:, None] == sample_hashes
    sample_size = len(sample_points)

    count = min(_MOST_NEIGHBOURS, 1 + sample_size // _SAMPLE_LINES_PER_NEIGHBOUR)
    usable = np.where(is_copy, -np.inf, likeness)
    least_likeness = np.partition(usable, -count, axis=1)[:, -count, None]
    weights = np.where(usable >= least_likeness, np.exp(_SHARPNESS * usable), 0)

    trust = np.log(sample_size / _FEW_LINES) / np.log(_ENOUGH_LINES / _FEW_LINES)
    return LineNeighbours(
        likeness=np.where(is_copy, 0, likeness),
        weights=weights / np.maximum(weights.sum(axis=1, keepdims=True), _TINY),
        trust=float(np.clip(trust, 0, 1)),
    )


@dataclass(frozen=True, slots=True)
class SampleStatistics:
    """Statistics of a sample's scores for one entry, against which other lines are judged."""

    # By sample line and pattern:
    shares: np.ndarray  # the share that the line's own scores give the pattern
    best_lines: np.ndarray  # a column has equal weights for the lines that score highest
    likely_lines: np.ndarray  # a column has weights for all lines, as they may have the pattern
    # By pattern:
    best_scores: np.ndarray  # the mean score of its best lines
    best_meaning_scores: np.ndarray  # the mean of its highest scores for meaning
    # What `line_facts` and `sample_facts` say of each sample line. These need the fields above.
    facts: LineFacts = field(default_factory=dict)


def score_statistics(scores: PatternScores) -> SampleStatistics:
    """The statistics of a sample with these scores, as yet without their `facts`."""
    totals = scores.total
    own_shares = shares(totals)
    count = max(_LEAST_BEST_LINES, round(_BEST_LINES_SHARE * len(totals)))
    count = min(count, len(totals))

    is_best = totals >= np.sort(totals, axis=0)[-count]
    best_lines = is_best / is_best.sum(axis=0)
    # A line that fits no pattern still gives its shares to some, so its score must count too.
    likely_lines = own_shares * np.exp((totals - totals.max(axis=0)) / 2) + _TINY
    return SampleStatistics(
        shares=own_shares,
        best_lines=best_lines,
        likely_lines=likely_lines / likely_lines.sum(axis=0),
        best_scores=(best_lines * totals).sum(axis=0),
        best_meaning_scores=np.sort(scores.meaning, axis=0)[-count:].mean(axis=0),
    )


@dataclass(frozen=True, slots=True)
class SampleContext:
    """A sample as some lines see it: who their neighbours are, and what the sample has to tell."""

    neighbours: LineNeighbours
    statistics: SampleStatistics
