"""The two kinds of regression by which all the weights are fitted."""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegression

from cpa import CpaError
from cpa.matching.evidence import Polarity
from cpa.matching.weights import Constant, Facts, QuestionWeights
from matcher_weights.evidence_tables import NO_PATTERN

PRIOR_MEAN = 0.5  # of a weight that is known to be for a pattern; of one against, its negative
BOUNDS = {Polarity.FOR: (0, None), Polarity.EITHER: (None, None), Polarity.AGAINST: (None, 0)}


class Choices(NamedTuple):
    """Some lines, each of which chooses among the same patterns."""

    evidence: sparse.csr_array  # a row for each pair of a line and a pattern, line after line
    truth: np.ndarray  # for each line, its pattern's column; with NO_PATTERN it is left out


def conditional_logit(
    all_choices: Sequence[Choices], prior: sparse.sparray, polarities: Sequence[Polarity]
) -> np.ndarray:
    """The weights by which a softmax over each line's patterns best picks the true one.

    `prior`, times the weights less their prior means, is taken to be standard normal.
    """
    blocks = []
    pattern_counts = []  # for each line that counts
    true_columns = []
    for evidence, truth in all_choices:
        pattern_count = evidence.shape[0] // len(truth)
        is_counted = truth != NO_PATTERN
        blocks.append(evidence[np.flatnonzero(np.repeat(is_counted, pattern_count))])
        pattern_counts += [pattern_count] * int(is_counted.sum())
        true_columns += truth[is_counted].tolist()
    if not true_columns:
        raise CpaError("too few lines are labelled with a pattern", "Label more lines.")
    matrix = sparse.vstack(blocks).tocsr()
    first_rows = np.cumsum([0, *pattern_counts[:-1]])
    true_rows = first_rows + true_columns
    prior_means = PRIOR_MEAN * np.array(polarities, float)

    def loss_and_gradient(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = matrix @ weights
        # Each line's highest score is made 0, so that nothing overflows.
        scores -= np.repeat(np.maximum.reduceat(scores, first_rows), pattern_counts)
        totals = np.add.reduceat(np.exp(scores), first_rows)
        errors = np.exp(scores) / np.repeat(totals, pattern_counts)
        errors[true_rows] -= 1
        deviations = prior @ (weights - prior_means)
        loss = np.log(totals).sum() - scores[true_rows].sum() + deviations @ deviations / 2
        return loss, matrix.T @ errors + prior.T @ deviations

    bounds = [BOUNDS[polarity] for polarity in polarities]
    return minimize(
        loss_and_gradient, prior_means, jac=True, method="L-BFGS-B", bounds=bounds, tol=1e-8
    ).x


class Observations(NamedTuple):
    """Some lines, with the true answer to a question of yes or no."""

    facts: Facts
    truth: np.ndarray
    importance: np.ndarray  # how much each line counts; with 0 or False it is left out


def logistic_regression(
    observations: Sequence[Observations],
    *,
    subject: str,
    inverse_penalty: float,
    standardise: bool,
    intercept: Enum = Constant.INTERCEPT,
) -> QuestionWeights:
    """The weight of each fact, and the intercept. `subject` names the lines whose answer is yes."""
    values = np.vstack([np.array(list(each.facts.values()), float).T for each in observations])
    truth = np.concatenate([each.truth for each in observations])
    importance = np.concatenate([each.importance for each in observations]).astype(float)
    is_counted = importance > 0
    values = values[is_counted]
    truth = truth[is_counted]
    if truth.all() or not truth.any():
        raise CpaError(f"the labels do not tell {subject} from others", "Label some of both.")

    centre = values.mean(axis=0)
    spread = values.std(axis=0) + 1e-9 if standardise else 1.0
    model = LogisticRegression(C=inverse_penalty, solver="newton-cholesky")
    model.fit((values - centre) / spread, truth, importance[is_counted])

    # Back to the facts as the matcher computes them.
    slopes = model.coef_[0] / spread
    weights = QuestionWeights({intercept: model.intercept_[0] - slopes @ centre})
    weights.update(zip(observations[0].facts, slopes.tolist(), strict=True))
    return weights
