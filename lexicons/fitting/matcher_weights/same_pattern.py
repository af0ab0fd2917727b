"""The weights that say whether two lines have the same pattern, by which lines are grouped."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from cpa.corpus.labels import names_pattern
from cpa.matching.weights import QuestionWeights
from cpa.senses.groups import PairScores
from cpa.senses.pairs import PairConstant, pair_vectors
from matcher_weights.labelled_verbs import LEXICON, LabelledVerb
from matcher_weights.regression import Observations, logistic_regression

PAIRS_A_VERB = 4_000
PAIR_FACTS_C = 10.0  # scikit-learn's C, the inverse of the penalty on large weights
GROUP_ODDS = (-1.6, -1.4, -1.2, -1.0, -0.8, -0.6)  # those that are tried for LEAST_GROUP_ODDS


def pair_weights(verbs: Sequence[LabelledVerb]) -> QuestionWeights:
    """The weight of each `PairEvidence`, and the least odds that give the best groups."""
    weights = logistic_regression(
        [_random_pairs(verb) for verb in verbs],
        subject="lines with the same pattern",
        inverse_penalty=PAIR_FACTS_C,
        intercept=PairConstant.INTERCEPT,
    )
    weights[PairConstant.LEAST_GROUP_ODDS] = 0.0  # for now, so that the scores are plain log odds
    pair_scores = [PairScores.from_usages(verb.usages, LEXICON, weights) for verb in verbs]

    def grouping_score(least_odds: float) -> float:
        total = 0.0
        for verb, scores in zip(verbs, pair_scores, strict=True):
            rows = np.flatnonzero(verb.is_verb_use).tolist()
            groups = replace(scores, offset=scores.offset - least_odds).groups(rows)
            total += b_cubed(groups, verb.numbers, rows)
        return total

    weights[PairConstant.LEAST_GROUP_ODDS] = max(GROUP_ODDS, key=grouping_score)
    return weights


def _random_pairs(verb: LabelledVerb) -> Observations:
    """Pairs of lines that have patterns."""
    rows = np.flatnonzero([names_pattern(label) for label in verb.labels])
    first, second = np.random.default_rng(0).choice(rows, (2, PAIRS_A_VERB))
    batches = list(pair_vectors(verb.usages, LEXICON))
    facts = {}
    for evidence in batches[0]:
        vectors = np.vstack([batch[evidence] for batch in batches])
        facts[evidence] = (vectors @ vectors.T)[first, second]
    is_same = verb.numbers[first] == verb.numbers[second]
    return Observations(facts=facts, truth=is_same, importance=first != second)


def b_cubed(groups: Sequence[Sequence[int]], labels: np.ndarray, rows: Sequence[int]) -> float:
    """The B-cubed F-score of a grouping of `rows`. A line in no group is a group of its own."""
    group_of = np.arange(len(labels))
    for number, group in enumerate(groups, start=len(labels)):
        group_of[list(group)] = number
    same_label = labels[rows, None] == labels[rows]
    same_group = group_of[rows, None] == group_of[rows]
    right = (same_label & same_group).sum(axis=1)
    precision = (right / same_group.sum(axis=1)).mean()
    recall = (right / same_label.sum(axis=1)).mean()
    return 2 * precision * recall / (precision + recall)
