"""Which pattern a line has, if it has one: its own scores, drawn towards its neighbours'."""

from __future__ import annotations

import numpy as np

from cpa.matching.evidence import ChoiceFact
from cpa.matching.neighbours import SampleContext
from cpa.matching.odds import log_shares, shares
from cpa.matching.precedence import with_precedence
from cpa.matching.scores import PatternScores
from cpa.matching.weights import Facts, Question, Weights

_SHARE_FLOOR = 0.05  # added to the neighbours' share, so that they cannot rule a pattern out


def own_log_shares(scores: PatternScores) -> np.ndarray:
    """The log of each pattern's probability for each line alone, if it has a pattern."""
    return log_shares(with_precedence(scores.total, scores.form))


def pattern_probabilities(
    scores: PatternScores, weights: Weights, context: SampleContext | None
) -> np.ndarray:
    """The same probabilities by line and pattern, among the lines of a sample if there is one."""
    logs = own_log_shares(scores)
    if context:
        among_neighbours = weights[Question.PATTERN_AMONG_NEIGHBOURS].dot(
            choice_facts(logs, context)
        )
        logs = with_precedence(context.neighbours.blend(logs, among_neighbours), scores.form)
    return shares(logs)


def choice_facts(own_logs: np.ndarray, context: SampleContext) -> Facts:
    """Each `ChoiceFact`, by line and pattern."""
    neighbours_shares = context.neighbours.mean(context.statistics.shares)
    return {
        ChoiceFact.OWN_LOG_SHARE: own_logs,
        ChoiceFact.NEIGHBOURS_LOG_SHARE: np.log(neighbours_shares + _SHARE_FLOOR),
    }
