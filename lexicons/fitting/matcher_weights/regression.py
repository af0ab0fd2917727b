"""The regressions by which all the weights are fitted."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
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

_TOLERANCE = 1e-7
_USUAL_VARIANCE = 0.02  # of whether a line has a given pattern


class Prior(NamedTuple):
    """What is believed of a weight beforehand: a normal distribution, cut off by its polarity."""

    polarity: Polarity
    mean: float
    spread: float
    least: float = 0.0  # how far from zero a weight with a polarity must stay

    def bounds(self) -> tuple[float, float]:
        """The lowest weight that is allowed, and the highest."""
        low = self.least if self.polarity is Polarity.FOR else -np.inf
        high = -self.least if self.polarity is Polarity.AGAINST else np.inf
        return low, high


def likeliest_weights(
    loss_and_gradient: Callable[[np.ndarray], tuple[float, np.ndarray]],
    priors: Mapping[Enum, Prior],
    curvature: np.ndarray,
) -> QuestionWeights:
    """The weights that minimise a loss together with their priors.

    `curvature` is a rough second derivative of the loss for each weight. The search is made in
    those units, since it is slow where some weights matter far more than others.
    """
    means = np.array([prior.mean for prior in priors.values()])
    precisions = np.array([prior.spread**-2 for prior in priors.values()])
    units = 1 / np.sqrt(curvature + precisions)

    def with_priors(steps: np.ndarray) -> tuple[float, np.ndarray]:
        weights = steps * units
        loss, gradient = loss_and_gradient(weights)
        pull = precisions * (weights - means)
        return loss + pull @ (weights - means) / 2, (gradient + pull) * units

    bounds = np.array([prior.bounds() for prior in priors.values()]) / units[:, None]
    best = minimize(
        with_priors, means / units, jac=True, method="L-BFGS-B", bounds=bounds, tol=_TOLERANCE
    )
    return QuestionWeights(zip(priors, (best.x * units).tolist(), strict=True))


class Choices(NamedTuple):
    """Some lines, each of which chooses among the same patterns."""

    evidence: sparse.csr_array  # a row for each pair of a line and a pattern, line after line
    truth: np.ndarray  # for each line, its pattern's column; with NO_PATTERN it is left out
    importance: float  # how much each line counts


def conditional_logit(
    all_choices: Sequence[Choices], priors: Mapping[Enum, Prior]
) -> QuestionWeights:
    """The weights by which a softmax over each line's patterns best picks the true one."""
    blocks = []
    pattern_counts = []  # for each line that counts
    true_columns = []
    importances = []
    for evidence, truth, importance in all_choices:
        pattern_count = evidence.shape[0] // len(truth)
        is_counted = truth != NO_PATTERN
        blocks.append(evidence[np.flatnonzero(np.repeat(is_counted, pattern_count))])
        pattern_counts += [pattern_count] * int(is_counted.sum())
        importances += [importance] * int(is_counted.sum())
        true_columns += truth[is_counted].tolist()
    if not true_columns:
        raise CpaError("too few lines are labelled with a pattern", "Label more lines.")
    matrix = sparse.vstack(blocks).tocsr()
    counts = np.array(pattern_counts)
    first_rows = np.cumsum(counts) - counts
    true_rows = first_rows + true_columns
    row_importances = np.repeat(importances, counts)

    def loss_and_gradient(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = matrix @ weights
        # Each line's highest score is made 0, so that nothing overflows.
        scores -= np.repeat(np.maximum.reduceat(scores, first_rows), counts)
        odds = np.exp(scores)
        totals = np.add.reduceat(odds, first_rows)
        errors = odds / np.repeat(totals, counts)
        errors[true_rows] -= 1
        loss = row_importances[first_rows] @ (np.log(totals) - scores[true_rows])
        return loss, matrix.T @ (errors * row_importances)

    curvature = _USUAL_VARIANCE * (matrix * matrix).T @ row_importances
    return likeliest_weights(loss_and_gradient, priors, curvature)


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

    model = LogisticRegression(C=inverse_penalty, solver="newton-cholesky")
    model.fit(values, truth, importance[is_counted])
    weights = QuestionWeights({intercept: model.intercept_[0]})
    weights.update(zip(observations[0].facts, model.coef_[0].tolist(), strict=True))
    return weights
