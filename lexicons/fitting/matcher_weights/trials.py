"""Trials: a verb's lines against its entry, whole or spoilt, so that many lines have no pattern.

A good entry leaves too few lines uncovered to learn from. So each entry is also taken with one of
its patterns removed, and is swapped for another verb's.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from enum import Enum

import numpy as np

from cpa.matching.neighbours import SampleContext, SampleStatistics
from cpa.matching.no_pattern import (
    facts_for_neighbours,
    fits_with_own_words,
    neighbour_facts,
    pattern_facts,
)
from cpa.matching.weights import Facts, Question, Weights
from matcher_weights.evidence_tables import NO_PATTERN, EvidenceTable, VerbTables

# The least unseen lines that a pattern must have for its removal to be a gap of that size.
LARGE_GAP_LINES = 10
SMALL_GAP_LINES = 3
_DEGRADED_IMPORTANCE = 0.5  # of each worse copy of a table
_NO_WORDNET_IMPORTANCE = 0.05  # since few verbs are missing from WordNet


class TrialKind(Enum):
    """What has been done to an entry."""

    WHOLE = "whole"
    LARGE_GAP = "large gap"
    SMALL_GAP = "small gap"
    SWAPPED = "swapped"


class Trials:
    """All the trials of one table.

    What a pattern says of a line does not depend on the other patterns, so the trials share their
    facts, and differ only in the patterns that they keep.

    Attributes:
        kinds: The `TrialKind` of each trial.
        kept: By pattern and trial: 1 if the entry as it is tried has the pattern, and otherwise 0.
        is_counted: For each line, whether it can teach anything about `u`.
        is_covered: By counted line and trial: whether the entry has the line's pattern.
        has_own_words: By counted line and trial: whether it fits a kept pattern with its own words.
        facts_alone: By line and pattern, for each line taken alone.
        facts_among_neighbours: Likewise, among the rest of the table's lines.
    """

    def __init__(self, table: EvidenceTable, weights: Weights, importance: float) -> None:
        """`weights` need only say which pattern a line has."""
        verb = table.verb
        scores = table.scores(weights)
        self.neighbours = verb.neighbours
        self._importance = importance
        self.is_counted = verb.is_verb_use & verb.is_unseen

        removed_columns, self.kinds = zip(*_removals(table, len(scores.patterns)), strict=True)
        self.kept = (np.arange(len(scores.patterns))[:, None] != removed_columns).astype(float)
        truth = table.truth[self.is_counted, None]
        self.is_covered = (truth != NO_PATTERN) & (truth != removed_columns)
        self.has_own_words = fits_with_own_words(scores)[self.is_counted] @ self.kept > 0

        statistics = SampleStatistics(shares=scores.total, facts=facts_for_neighbours(scores))
        context = SampleContext(self.neighbours, statistics)
        own_facts = pattern_facts(scores)
        self.facts_alone = own_facts | neighbour_facts(scores, None)
        self.facts_among_neighbours = own_facts | neighbour_facts(scores, context)

    def importances(self, by_kind: dict[TrialKind, float]) -> np.ndarray:
        """How much each trial counts. The trials of one kind share that kind's importance."""
        shares = [by_kind[kind] / self.kinds.count(kind) for kind in self.kinds]
        return self._importance * np.array(shares)

    def own_cover(self, facts: Facts, weights: Weights) -> np.ndarray:
        """`CoverFact.OWN_COVER`, by line and trial."""
        return np.log(np.exp(weights[Question.COVERS].log_odds(facts)) @ self.kept)


def _removals(table: EvidenceTable, pattern_count: int) -> Iterator[tuple[int, TrialKind]]:
    """For each trial, the column that it removes, or NO_PATTERN, and its kind."""
    has_pattern = table.truth != NO_PATTERN
    yield NO_PATTERN, TrialKind.WHOLE if has_pattern.any() else TrialKind.SWAPPED
    if pattern_count == 1:  # none would be left
        return
    for column, count in enumerate(np.bincount(table.truth[has_pattern & table.verb.is_unseen])):
        if count >= LARGE_GAP_LINES:
            yield column, TrialKind.LARGE_GAP
        elif count >= SMALL_GAP_LINES:
            yield column, TrialKind.SMALL_GAP


def all_trials(all_tables: Sequence[VerbTables], weights: Weights) -> list[Trials]:
    """The trials of every table of every verb."""
    trials = []
    for tables in all_tables:
        trials += [Trials(table, weights, 1.0) for table in (tables.whole, *tables.swapped)]
        trials += [Trials(table, weights, _DEGRADED_IMPORTANCE) for table in tables.degraded]
        for table in (tables.whole, tables.swapped[0]):
            trials.append(Trials(table.without_wordnet(), weights, _NO_WORDNET_IMPORTANCE))
    return trials
