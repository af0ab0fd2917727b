"""The weights for `x`, and the thresholds."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from cpa.matching.neighbours import SampleContext
from cpa.matching.probabilities import line_probabilities, sample_statistics
from cpa.matching.verb_use import no_verb_use, starred_fits, use_facts
from cpa.matching.weights import QuestionWeights, Weights
from matcher_weights.evidence_tables import EvidenceTable
from matcher_weights.regression import Observations, logistic_regression

USE_FACTS_C = 10.0  # scikit-learn's C, the inverse of the penalty on large weights
SURE_PRECISION = 0.96  # a little over the 95% that is promised, since these lines were fitted on


def not_a_verb_weights(tables: Sequence[EvidenceTable], weights: Weights) -> QuestionWeights:
    """The weights for `x`, from the lines that have the form of no starred pattern."""
    observations = []
    for table in tables:
        scores = table.scores(weights)
        has_starred_form, _ = starred_fits(scores)
        observations.append(
            Observations(use_facts(scores), ~table.verb.is_verb_use, importance=~has_starred_form)
        )
    return logistic_regression(observations, subject="`x` lines", inverse_penalty=USE_FACTS_C)


def star_with_wrong_noun(tables: Sequence[EvidenceTable], weights: Weights) -> float:
    """The share of the `x` lines that a starred pattern saves, where its noun does not fit."""
    expected = observed = 1.0  # as if one such line had been seen, so that none need be
    for table in tables:
        scores = table.scores(weights)
        has_form, fits = starred_fits(scores)
        rows = has_form & ~fits
        expected += no_verb_use(scores, weights)[rows].sum()
        observed += (~table.verb.is_verb_use[rows]).sum()
    return max(0.0, 1 - observed / expected)


def sure_threshold(tables: Sequence[EvidenceTable], weights: Weights) -> float:
    """The lowest confidence from which the unseen lines reach SURE_PRECISION."""
    confidences = []
    is_right = []
    for table in tables:
        scores = table.scores(weights)
        neighbours = table.verb.neighbours
        context = SampleContext(neighbours, sample_statistics(scores, weights, neighbours))
        answers = line_probabilities(scores, weights, context)
        confidence = answers.patterns.max(axis=1) * (1 - answers.unclassified - answers.not_a_verb)
        confidences += confidence[table.verb.is_unseen].tolist()
        is_right += (answers.patterns.argmax(axis=1) == table.truth)[table.verb.is_unseen].tolist()

    surest_first = np.argsort(confidences)[::-1]
    precisions = np.cumsum(np.array(is_right)[surest_first]) / np.arange(1, len(is_right) + 1)
    last_precise = max(np.flatnonzero(precisions >= SURE_PRECISION), default=0)
    return confidences[surest_first[last_precise]]
