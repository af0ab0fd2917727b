"""A line's neighbours in a reference sample, and the statistics of that sample's scores."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from cpa.matching.evidence import NeighbourFact
from cpa.matching.readings import PreparedLine
from cpa.semantics.lexicon import SemanticLexicon
from cpa.senses.likeness import Likeness
from cpa.support.blas import one_blas_thread

_MOST_NEIGHBOURS = 25
# A small sample gives a line one neighbour, and one more for so many lines.
_SAMPLE_LINES_PER_NEIGHBOUR = 6
_SHARPNESS = 10  # how much more a nearer neighbour counts: its weight is exp(this * likeness)

# Between these sizes, the trust in a sample rises from 0 to 1.
_FEW_LINES = 5
_ENOUGH_LINES = 80

_TINY = 1e-12  # keeps a sum of weights above 0


@dataclass(frozen=True, slots=True)
class LineNeighbours:
    """How some lines stand to the lines of a sample."""

    # By line and sample line.
    weights: np.ndarray  # a row sums to 1 over the nearest lines, or to 0 if all are copies
    trust: float  # from 0 to 1: how far a sample of this size is heeded

    @one_blas_thread()
    def mean(self, by_sample_line: np.ndarray) -> np.ndarray:
        """For each line, the weighted mean of its neighbours' rows."""
        return self.weights @ by_sample_line

    def blend(self, alone: np.ndarray, among_neighbours: np.ndarray) -> np.ndarray:
        """Log odds that lie between the two, as far towards the second as the sample is trusted."""
        return alone + self.trust * (among_neighbours - alone)


@one_blas_thread()
def find_neighbours(
    points: np.ndarray,
    sentence_hashes: np.ndarray,
    sample_points: np.ndarray,
    sample_hashes: np.ndarray,
) -> LineNeighbours:
    """Each line's neighbours in the sample. A copy of its own sentence is never one."""
    likeness = points.astype(np.float32) @ np.asarray(sample_points, np.float32).T
    is_copy = sentence_hashes[:, None] == sample_hashes
    sample_size = len(sample_points)

    count = min(_MOST_NEIGHBOURS, 1 + sample_size // _SAMPLE_LINES_PER_NEIGHBOUR)
    usable = np.where(is_copy, -np.inf, likeness)
    least_likeness = np.partition(usable, -count, axis=1)[:, -count, None]
    weights = np.where(usable >= least_likeness, np.exp(_SHARPNESS * usable), 0)

    trust = np.log(sample_size / _FEW_LINES) / np.log(_ENOUGH_LINES / _FEW_LINES)
    return LineNeighbours(
        weights=weights / np.maximum(weights.sum(axis=1, keepdims=True), _TINY),
        trust=float(np.clip(trust, 0, 1)),
    )


@dataclass(frozen=True, slots=True)
class SamplePoints:
    """A sample's lines as points, among which a line finds its neighbours whatever the entry."""

    likeness: Likeness
    points: np.ndarray
    sentence_hashes: np.ndarray

    @classmethod
    def of(cls, sample: Sequence[PreparedLine], lexicon: SemanticLexicon) -> SamplePoints:
        """The points of these lines, by a likeness that is fitted to them."""
        usages = [line.usage for line in sample]
        likeness = Likeness.fit(usages, lexicon)
        points = likeness.points(usages, lexicon).astype(np.float32)
        return cls(likeness, points, np.array([line.sentence_hash for line in sample]))

    def neighbours_within(self) -> LineNeighbours:
        """The neighbours of the sample's own lines."""
        return find_neighbours(self.points, self.sentence_hashes, self.points, self.sentence_hashes)

    def neighbours_of(
        self, lines: Sequence[PreparedLine], lexicon: SemanticLexicon
    ) -> LineNeighbours:
        """The neighbours of any lines."""
        points = self.likeness.points([line.usage for line in lines], lexicon)
        hashes = np.array([line.sentence_hash for line in lines])
        return find_neighbours(points, hashes, self.points, self.sentence_hashes)


@dataclass(frozen=True, slots=True)
class SampleStatistics:
    """What the lines of a sample say of one entry, against which other lines are judged.

    A model of format 2 has only the `shares`.
    """

    shares: np.ndarray  # by line and pattern: the share that the line's own scores give it
    # By line and pattern: the values whose mean over some neighbours makes each fact.
    facts: dict[NeighbourFact, np.ndarray] = field(default_factory=dict)
    cover: np.ndarray | None = None  # by line: its `CoverFact.OWN_COVER`


@dataclass(frozen=True, slots=True)
class SampleContext:
    """A sample as some lines see it: who their neighbours are, and what the sample has to tell."""

    neighbours: LineNeighbours
    statistics: SampleStatistics
