"""Which pattern a line has, if it has one: its own scores, drawn towards its neighbours'."""

from __future__ import annotations

import numpy as np

from cpa.matching.evidence import ChoiceFact
from cpa.matching.neighbours import SampleContext
from cpa.matching.no_pattern import fits_with_own_words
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
        drawn = with_precedence(context.neighbours.blend(logs, among_neighbours), scores.form)
        logs = np.where(_must_stay(scores, logs, drawn)[:, None], logs, drawn)
    return shares(logs)


def _must_stay(scores: PatternScores, own_logs: np.ndarray, drawn_logs: np.ndarray) -> np.ndarray:
    """Whether neighbours would draw a line from a pattern whose words it has to one that has none.

    Otherwise a rare `throw X at Y` would lose all its lines to a common `throw X [Adv[Direction]]`.
    """
    rows = np.arange(len(own_logs))
    own_best = own_logs.argmax(axis=1)
    drawn_best = drawn_logs.argmax(axis=1)
    has_own_words = fits_with_own_words(scores)[rows, own_best]
    spells_out_nothing = scores.form.spelt_out[rows, drawn_best] == 0
    return (drawn_best != own_best) & has_own_words & spells_out_nothing


def choice_facts(own_logs: np.ndarray, context: SampleContext) -> Facts:
    """Each `ChoiceFact`, by line and pattern."""
    neighbours_shares = context.neighbours.mean(context.statistics.shares)
    return {
        ChoiceFact.OWN_LOG_SHARE: own_logs,
        ChoiceFact.NEIGHBOURS_LOG_SHARE: np.log(neighbours_shares + _SHARE_FLOOR),
    }
