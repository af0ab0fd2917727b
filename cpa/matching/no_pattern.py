"""Whether any pattern covers a line.

Each pattern has odds of covering the line, which depend on that pattern alone. The entry's odds are
their sum, and every weight has its polarity. So to remove a pattern, or to make it fit worse, can
only leave a line less covered.
"""

from __future__ import annotations

from enum import Enum

import numpy as np

from cpa.matching.evidence import (
    Cosine,
    CoverFact,
    Finding,
    NeighbourFact,
    PatternFact,
    WordNetFact,
)
from cpa.matching.neighbours import SampleContext
from cpa.matching.odds import log_shares, log_sum, probability
from cpa.matching.scores import PatternScores
from cpa.matching.weights import COVER_COSINES, COVER_FINDINGS, Facts, Question, Weights
from cpa.senses.paraphrases import plain_implicature

_BEST_LINES_SPREAD = 1.5  # a line that scores this much less counts for 1/e as much of a best line
_LEAST_DENSITY = 0.02  # keeps a logarithm finite where no neighbour is one of the best lines


def no_pattern_probability(
    scores: PatternScores, weights: Weights, context: SampleContext | None
) -> np.ndarray:
    """For each line, the probability that no pattern covers it, if it is a verb use."""
    own_facts = pattern_facts(scores)
    cover = own_cover(own_facts | neighbour_facts(scores, None), weights)
    log_odds = weights[Question.COVERED_ALONE].log_odds({CoverFact.OWN_COVER: cover})
    if context and context.statistics.cover is not None:
        cover = own_cover(own_facts | neighbour_facts(scores, context), weights)
        facts = {
            CoverFact.OWN_COVER: cover,
            CoverFact.NEIGHBOURS_COVER: context.neighbours.mean(context.statistics.cover),
            CoverFact.SAMPLE_COVER: probability(context.statistics.cover).mean(),
        }
        among_neighbours = weights[Question.COVERED_AMONG_NEIGHBOURS].log_odds(facts)
        log_odds = context.neighbours.blend(log_odds, among_neighbours)
    return uncovered_probability(log_odds, fits_with_own_words(scores).max(axis=1))


def uncovered_probability(log_odds: np.ndarray, has_own_words: np.ndarray) -> np.ndarray:
    """The probability of no pattern. It is never over 1/2 for a full fit with a pattern's own words."""
    return probability(-np.where(has_own_words, np.maximum(log_odds, 0), log_odds))


def fits_with_own_words(scores: PatternScores) -> np.ndarray:
    """By line and pattern: whether it is a full fit with a listed word, a preposition or the like."""
    return scores.form.fit_fully & scores.form.have(Finding.LISTED_WORD | Finding.FUNCTION_WORD)


def own_cover(facts: Facts, weights: Weights) -> np.ndarray:
    """For each line, the log of the sum of every pattern's odds of covering it."""
    return log_sum(weights[Question.COVERS].log_odds(facts))


def pattern_facts(scores: PatternScores) -> dict[Enum, np.ndarray]:
    """All that bears on whether each pattern covers each line, but for the line's neighbours."""
    form = scores.form
    facts: dict[Enum, np.ndarray] = {
        PatternFact.FORM_SCORE: form.totals,
        PatternFact.FULL_FIT: form.fit_fully,
    }
    for finding in COVER_FINDINGS:
        facts[finding] = form.have(finding)
    if scores.measures:
        lengths = [len(plain_implicature(pattern).split()) for pattern in scores.patterns]
        facts[PatternFact.WORDS_IN_IMPLICATURE] = np.broadcast_to(
            np.log1p(lengths), form.totals.shape
        )
        for measure in (*COVER_COSINES, *WordNetFact):
            facts[measure] = scores.measures[measure]
    return facts


def facts_for_neighbours(scores: PatternScores) -> dict[NeighbourFact, np.ndarray]:
    """What each line of a sample has to tell of each pattern, to the lines whose neighbour it is."""
    # How much each line is one of the pattern's best lines. The mean of a column is 1.
    best_lines = np.exp(log_shares(scores.total.T / _BEST_LINES_SPREAD)).T * len(scores.total)
    facts = {
        NeighbourFact.NEIGHBOURS_FORM_SCORE: scores.form.totals,
        NeighbourFact.AMONG_BEST_LINES: best_lines,
    }
    if measures := scores.measures:
        facts[NeighbourFact.NEIGHBOURS_NEAR_IMPLICATURE] = measures[Cosine.NEAR_IMPLICATURE]
        facts[NeighbourFact.NEIGHBOURS_SAME_SENSES] = measures[WordNetFact.SAME_SENSES_AS_MADE_UP]
    return facts


def neighbour_facts(scores: PatternScores, context: SampleContext | None) -> dict[Enum, np.ndarray]:
    """Each `NeighbourFact`, by line and pattern. A line with no sample is its own neighbour."""
    facts: dict[Enum, np.ndarray] = dict(facts_for_neighbours(scores).items())
    facts[NeighbourFact.AMONG_BEST_LINES] = np.zeros_like(scores.total)
    if context:
        for fact, values in context.statistics.facts.items():
            if fact in facts:  # a stored sample may have had a sense space that these lines lack
                facts[fact] = context.neighbours.mean(values)
        density = facts[NeighbourFact.AMONG_BEST_LINES]
        facts[NeighbourFact.AMONG_BEST_LINES] = np.log(density + _LEAST_DENSITY)
    return facts
