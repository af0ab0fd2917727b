"""From the scores of some lines to their matches."""

from __future__ import annotations

import numpy as np

from cpa.corpus.labels import NOT_A_VERB, UNCLASSIFIED
from cpa.matching.neighbours import SampleContext
from cpa.matching.probabilities import line_probabilities
from cpa.matching.scores import BARE_VERB, ScoredLines
from cpa.matching.verdict import Match, decide, seems_to_have_no_pattern
from cpa.matching.weights import Question, Threshold, Weights


class LineMatches:
    """The likeliest pattern of each of some lines. A line's whole `Match` is made on request.

    Attributes:
        columns: For each line, the column of that pattern.
    """

    def __init__(
        self, scored: ScoredLines, weights: Weights, context: SampleContext | None
    ) -> None:
        scores = scored.scores
        probabilities = line_probabilities(scores, weights, context)
        self._scored = scored
        self._least_sure = weights[Question.THRESHOLD][Threshold.SURE]
        self._numbers = [pattern.number for pattern in scores.patterns]
        self._shares = probabilities.patterns
        self._unclassified: list[float] = probabilities.unclassified.tolist()
        self._not_a_verb: list[float] = probabilities.not_a_verb.tolist()
        self._full_fits = scores.form.fit_fully

        # Only a pattern that the line fits fully can keep it from being `u`.
        seems_uncovered = [
            seems_to_have_no_pattern({UNCLASSIFIED: unclassified, NOT_A_VERB: not_a_verb})
            for unclassified, not_a_verb in zip(self._unclassified, self._not_a_verb, strict=True)
        ]
        self.columns: list[int] = np.where(
            self._full_fits.any(axis=1) & np.array(seems_uncovered),
            np.where(self._full_fits, self._shares, -1).argmax(axis=1),
            self._shares.argmax(axis=1),
        ).tolist()

    def all(self) -> list[Match]:
        """The match of every line."""
        return [self.match(row) for row in range(len(self.columns))]

    def match(self, row: int) -> Match:
        """The match of one line."""
        column = self.columns[row]
        not_a_verb = self._not_a_verb[row]
        if self._numbers[column] == BARE_VERB:
            best = None
            by_label = {UNCLASSIFIED: 1 - not_a_verb, NOT_A_VERB: not_a_verb}
        else:
            best = self._scored.fit(row, column)
            by_label = self._label_probabilities(row)
        is_full_fit = self._full_fits.item(row, column)
        return decide(best, by_label, is_full_fit=is_full_fit, least_sure=self._least_sure)

    def _label_probabilities(self, row: int) -> dict[str, float]:
        """One line's probability of `u`, of `x` and of each number, which patterns may share."""
        unclassified = self._unclassified[row]
        not_a_verb = self._not_a_verb[row]
        some_pattern = max(0.0, 1 - unclassified - not_a_verb)
        by_label = {UNCLASSIFIED: unclassified, NOT_A_VERB: not_a_verb}
        for number, share in zip(self._numbers, self._shares[row].tolist(), strict=True):
            by_label[number] = by_label.get(number, 0.0) + some_pattern * share
        return by_label
