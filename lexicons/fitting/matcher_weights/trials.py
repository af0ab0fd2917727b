"""Trials: a verb's lines against its entry, whole or spoilt, so that many lines have no pattern.

A good entry leaves too few lines uncovered to learn from. So each entry is also taken with one of
its patterns removed, and is swapped for another verb's.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from cpa.matching.choice import choose_patterns
from cpa.matching.facts import line_facts, with_neighbours_facts
from cpa.matching.neighbours import SampleContext
from cpa.matching.probabilities import LineProbabilities, line_probabilities, sample_statistics
from cpa.matching.weights import Facts, LineFacts, Weights
from matcher_weights.evidence_tables import NO_PATTERN, EvidenceTable, VerbTables

# How much each kind of trial counts. The trials with a gap of one size share their importance.
WHOLE_IMPORTANCE = 2.0
LARGE_GAP_IMPORTANCE = 1.0
SMALL_GAP_IMPORTANCE = 0.3
SWAPPED_IMPORTANCE = 0.15
BARE_FACTOR = 0.2  # for the same trials again, with some or all implicatures removed

# The least unseen lines that a pattern must have for its removal to be a gap of that size.
LARGE_GAP_LINES = 10
SMALL_GAP_LINES = 3


class EntryTrial:
    """A table's lines, scored and placed among each other as the matcher would do it.

    Attributes:
        has_no_pattern: For each line, whether the entry as it is tried lacks the line's pattern.
        is_counted: For each line, whether it can teach anything about `u`.
    """

    def __init__(
        self,
        table: EvidenceTable,
        weights: Weights,
        importance: float = 1.0,
        without: int | None = None,
    ) -> None:
        """`weights` need only say which pattern a line has. `without` is a column to remove."""
        self.table = table
        self.verb = table.verb
        self.importance = importance
        self.is_counted = self.verb.is_verb_use & self.verb.is_unseen
        self.has_no_pattern = (table.truth == NO_PATTERN) | (table.truth == without)

        scores = table.scores(weights, without)
        neighbours = self.verb.neighbours
        self._context = SampleContext(neighbours, sample_statistics(scores, weights, neighbours))
        self.choice = choose_patterns(scores, weights, self._context)

    @cached_property
    def facts_alone(self) -> LineFacts:
        """The facts about each line that need no sample."""
        return line_facts(self.choice)

    def facts_among_neighbours(self) -> Facts:
        """All the facts about each line and its neighbours."""
        return with_neighbours_facts(self._context.statistics.facts, self._context)

    def probabilities(self, weights: Weights) -> LineProbabilities:
        """What the matcher would say, once the other questions have their weights too."""
        return line_probabilities(self.choice.scores, weights, self._context)


def all_trials(all_tables: Sequence[VerbTables], weights: Weights) -> list[EntryTrial]:
    """Every trial of every verb."""
    trials: list[EntryTrial] = []
    for tables in all_tables:
        trials += _trials(tables.whole, tables.swapped, weights, factor=1.0)
        trials += _trials(tables.bare, tables.bare_swapped, weights, factor=BARE_FACTOR)
    return trials


def _trials(
    whole: EvidenceTable, swapped: EvidenceTable, weights: Weights, factor: float
) -> Iterator[EntryTrial]:
    yield EntryTrial(whole, weights, factor * WHOLE_IMPORTANCE)
    yield EntryTrial(swapped, weights, factor * SWAPPED_IMPORTANCE)
    if len(whole.verb.entry.patterns) == 1:  # none would be left
        return

    line_counts = np.bincount(whole.truth[(whole.truth != NO_PATTERN) & whole.verb.is_unseen])
    is_large = line_counts >= LARGE_GAP_LINES
    is_small = (line_counts >= SMALL_GAP_LINES) & ~is_large
    for is_of_size, importance in (
        (is_large, LARGE_GAP_IMPORTANCE),
        (is_small, SMALL_GAP_IMPORTANCE),
    ):
        columns = np.flatnonzero(is_of_size).tolist()
        for column in columns:
            yield EntryTrial(whole, weights, factor * (importance / len(columns)), without=column)
