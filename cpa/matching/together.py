"""Lines that are matched together, so that like lines inform each other.

Their neighbours do not depend on the entry, and a pattern's scores do not depend on the other
patterns. So both are kept, and serve again when drafts are tried beside the entry.
"""

from __future__ import annotations

import heapq
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from cpa.matching.line_matches import LineMatches
from cpa.matching.neighbours import LineNeighbours, SampleContext, SamplePoints
from cpa.matching.probabilities import sample_statistics
from cpa.matching.readings import PreparedLine
from cpa.matching.scores import BARE_VERB, BATCH, ScoredLines
from cpa.matching.verdict import Match
from cpa.matching.weights import Weights
from cpa.semantics.lexicon import SemanticLexicon
from cpa.senses.reference_sample import REFERENCE_LINES, reference_sample
from cpa.support.kept import KeptSteps
from cpa.support.parallel import batched
from cpa.support.progress import stage, track


def reference_lines(lines: Sequence[PreparedLine]) -> list[PreparedLine]:
    """The `reference_sample` of the lines."""
    # Their hashes are known already, so only those that can be in it are hashed again.
    lowest = set(heapq.nsmallest(REFERENCE_LINES, {line.sentence_hash for line in lines}))
    candidates = [line for line in lines if line.sentence_hash in lowest]
    return reference_sample(candidates, lambda line: (line.clause.text, line.clause.span[0]))


def can_give_neighbours(sample: Sequence[PreparedLine]) -> bool:
    """Whether it has two sentences, since a line is no neighbour of its copies."""
    return len({line.sentence_hash for line in sample}) >= 2


class LinesTogether:
    """Some lines with their reference sample. `Matcher.together` makes it.

    Attributes:
        reference_rows: The positions of the sample's lines among the lines.
    """

    def __init__(
        self,
        lines: Sequence[PreparedLine],
        among: Sequence[PreparedLine],
        score: Callable[[Sequence[PreparedLine]], ScoredLines],
        lexicon: SemanticLexicon,
        weights: Weights,
        kept: KeptSteps,
    ) -> None:
        self._lines = lines
        self._score = score
        self._lexicon = lexicon
        self._weights = weights
        self._kept = kept
        row_of = {line: row for row, line in enumerate(lines)}
        sample = reference_lines(among or lines)
        self._has_neighbours = can_give_neighbours(sample)
        self.reference_rows = [row_of[line] for line in sample]
        # Each is made when it is first needed.
        self._scored: ScoredLines | None = None
        self._neighbours: LineNeighbours | None = None

    def matches(self) -> list[Match]:
        """Each line's match with the entry."""
        if not self._lines:
            return []
        rows = range(len(self._lines))
        self._scored = self.scored(rows)
        return [match for _, batch in self.match(self._scored, rows) for match in batch.all()]

    def scored(
        self,
        rows: Sequence[int],
        score: Callable[[Sequence[PreparedLine]], ScoredLines] | None = None,
    ) -> ScoredLines:
        """The scores of some rows: for the entry, or else by another matcher's `score`."""
        if self._scored and not score:
            return self._scored.of_rows(rows)
        batches = []
        with stage("Scoring", len(rows)) as advance:
            for batch in batched(rows, BATCH):
                batches.append((score or self._score)([self._lines[row] for row in batch]))
                advance(len(batch))
        return ScoredLines.one_below_another(batches)

    def match(
        self, scored: ScoredLines, rows: Sequence[int]
    ) -> Iterator[tuple[list[int], LineMatches]]:
        """The rows in batches, each with its matches.

        `scored` has the scores of these rows, which must include the `reference_rows`.
        """
        position_of = {row: position for position, row in enumerate(rows)}
        statistics = None
        if self._has_neighbours and scored.scores.patterns[0].number != BARE_VERB:
            sample = scored.of_rows([position_of[row] for row in self.reference_rows])
            neighbours = self._neighbours_of(self.reference_rows)
            statistics = sample_statistics(sample.scores, self._weights, neighbours)
        for batch in track(list(batched(rows, BATCH)), "Matching"):
            context = SampleContext(self._neighbours_of(batch), statistics) if statistics else None
            part = scored.of_rows([position_of[row] for row in batch])
            yield batch, LineMatches(part, self._weights, context)

    def _neighbours_of(self, rows: list[int]) -> LineNeighbours:
        if self._neighbours is None:
            self._neighbours = self._kept.get("neighbours", self._find_neighbours)
        return replace(self._neighbours, weights=self._neighbours.weights[rows])

    def _find_neighbours(self) -> LineNeighbours:
        """The neighbours of every line."""
        lines = self._lines
        sample = SamplePoints.of([lines[row] for row in self.reference_rows], self._lexicon)
        within = sample.neighbours_within()

        weights = np.empty((len(lines), len(self.reference_rows)), within.weights.dtype)
        weights[self.reference_rows] = within.weights
        others = sorted(set(range(len(lines))).difference(self.reference_rows))
        with stage("Comparing lines", len(others)) as advance:
            for rows in batched(others, BATCH):
                found = sample.neighbours_of([lines[row] for row in rows], self._lexicon)
                weights[rows] = found.weights
                advance(len(rows))
        return replace(within, weights=weights)
