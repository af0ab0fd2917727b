"""From scores to probabilities: which pattern a line has, and whether it has any.

This and the steps that it calls work on arrays alone, so that the script that fits the weights
runs the very same code.
"""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from cpa.matching.choice import own_log_shares, pattern_probabilities
from cpa.matching.neighbours import LineNeighbours, SampleContext, SampleStatistics
from cpa.matching.no_pattern import (
    facts_for_neighbours,
    neighbour_facts,
    no_pattern_probability,
    own_cover,
    pattern_facts,
)
from cpa.matching.scores import PatternScores
from cpa.matching.verb_use import described_by_a_star, no_verb_use
from cpa.matching.weights import Weights


@dataclass(frozen=True, slots=True)
class LineProbabilities:
    """The answer to each question, for each line."""

    patterns: np.ndarray  # by line and pattern: that it has this one, if it has any
    unclassified: np.ndarray  # that it is a verb use with no pattern
    not_a_verb: np.ndarray  # that it is no verb use, and no pattern describes it


def line_probabilities(
    scores: PatternScores, weights: Weights, context: SampleContext | None
) -> LineProbabilities:
    """The probabilities for some lines, each alone or among its neighbours in a sample."""
    undescribed = 1 - described_by_a_star(scores, weights)
    not_a_verb = no_verb_use(scores, weights)
    no_pattern = no_pattern_probability(scores, weights, context)
    return LineProbabilities(
        patterns=pattern_probabilities(scores, weights, context),
        unclassified=undescribed * (1 - not_a_verb) * no_pattern,
        not_a_verb=undescribed * not_a_verb,
    )


def sample_statistics(
    scores: PatternScores, weights: Weights, neighbours: LineNeighbours
) -> SampleStatistics:
    """The statistics of a sample, from its lines' scores and their neighbours among each other."""
    statistics = SampleStatistics(
        shares=np.exp(own_log_shares(scores)), facts=facts_for_neighbours(scores)
    )
    context = SampleContext(neighbours, statistics)
    facts = pattern_facts(scores) | neighbour_facts(scores, context)
    return replace(statistics, cover=own_cover(facts, weights))
