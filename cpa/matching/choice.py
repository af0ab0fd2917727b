"""Which pattern a line has, if it has one: its own scores, drawn towards its neighbours'."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from cpa.matching.evidence import ChoiceFact
from cpa.matching.neighbours import SampleContext
from cpa.matching.odds import log_shares
from cpa.matching.scores import PatternScores
from cpa.matching.weights import Facts, Question, Weights

_SHARE_FLOOR = 0.05  # added to the neighbours' share, so that they cannot rule a pattern out


@dataclass(frozen=True, slots=True)
class PatternChoice:
    """How likely each pattern is for each line, and which is likeliest."""

    scores: PatternScores
    probabilities: np.ndarray  # by line and pattern, if the line has any pattern
    best: np.ndarray  # by line: the column of the likeliest

    def of_best(self, by_line_and_pattern: np.ndarray) -> np.ndarray:
        """For each line, the value that belongs to its best pattern."""
        return by_line_and_pattern[np.arange(len(self.best)), self.best]


def choose_patterns(
    scores: PatternScores, weights: Weights, context: SampleContext | None
) -> PatternChoice:
    """The patterns' probabilities for each line, alone or among its neighbours."""
    logs = log_shares(scores.total)
    if context:
        facts = choice_facts(scores, context)
        among_neighbours = weights[Question.PATTERN_AMONG_NEIGHBOURS].dot(facts)
        logs = log_shares(context.neighbours.blend(logs, among_neighbours))
    return PatternChoice(scores, probabilities=np.exp(logs), best=logs.argmax(axis=1))


def choice_facts(scores: PatternScores, context: SampleContext) -> Facts:
    """Each `ChoiceFact`, by line and pattern."""
    neighbours_shares = context.neighbours.mean(context.statistics.shares)
    return {
        ChoiceFact.OWN_LOG_SHARE: log_shares(scores.total),
        ChoiceFact.NEIGHBOURS_LOG_SHARE: np.log(neighbours_shares + _SHARE_FLOOR),
    }
