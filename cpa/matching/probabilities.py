"""From scores to probabilities: which pattern a line has, and whether it has any.

This and the steps that it calls work on arrays alone, so that the script that fits the weights
runs the very same code.
"""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from cpa.matching.choice import PatternChoice, choose_patterns
from cpa.matching.facts import line_facts, sample_facts, use_facts, with_neighbours_facts
from cpa.matching.neighbours import (
    LineNeighbours,
    SampleContext,
    SampleStatistics,
    score_statistics,
)
from cpa.matching.odds import probability
from cpa.matching.scores import PatternScores
from cpa.matching.weights import Question, Weights


@dataclass(frozen=True, slots=True)
class LineProbabilities:
    """The answer to each question, for each line."""

    choice: PatternChoice  # which pattern it has, if it has one
    no_pattern: np.ndarray  # that it has none, if it is a verb use
    not_a_verb: np.ndarray  # that it is no verb use
    exploitation: np.ndarray  # that it is an exploitation, if it has its best pattern


def line_probabilities(
    scores: PatternScores, weights: Weights, context: SampleContext | None
) -> LineProbabilities:
    """The probabilities for some lines, each alone or among its neighbours in a sample."""
    choice = choose_patterns(scores, weights, context)
    facts = line_facts(choice)

    no_pattern = weights[Question.NO_PATTERN].log_odds(facts)
    if context:
        all_facts = with_neighbours_facts(facts | sample_facts(choice, context), context)
        among_neighbours = weights[Question.NO_PATTERN_AMONG_NEIGHBOURS].log_odds(all_facts)
        no_pattern = context.neighbours.blend(no_pattern, among_neighbours)

    not_a_verb = weights[Question.NOT_A_VERB].log_odds(use_facts(choice, facts))
    exploitation = weights[Question.EXPLOITATION].log_odds(facts)
    return LineProbabilities(
        choice=choice,
        no_pattern=probability(no_pattern),
        not_a_verb=probability(not_a_verb),
        exploitation=probability(exploitation),
    )


def sample_statistics(
    scores: PatternScores, weights: Weights, neighbours: LineNeighbours
) -> SampleStatistics:
    """The statistics of a sample, from its lines' scores and their neighbours among each other."""
    statistics = score_statistics(scores)
    context = SampleContext(neighbours, statistics)
    choice = choose_patterns(scores, weights, context)
    return replace(statistics, facts=line_facts(choice) | sample_facts(choice, context))
