"""The learners that the paper tried beside the SVM, each tuned by grid search."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from sklearn.ensemble import AdaBoostClassifier
from sklearn.naive_bayes import BernoulliNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier

from cpa.classifiers.folds import Split

_NEIGHBOURS = (1, 3, 5, 9)
_LEAF_SIZES = (1, 2, 4)
_SMOOTHINGS = (0.01, 0.1, 1.0)
_BOOSTED_DEPTHS = (4, 10)
_BOOSTED_TREES = 30


class FittedLearner(NamedTuple):
    """A fitted scikit-learn estimator, its settings, and its accuracy on the folds that chose them."""

    estimator: Any
    parameters: dict[str, float]
    accuracy: float


def tune_learner(
    learner: str, matrix: np.ndarray, labels: np.ndarray, splits: Sequence[Split], seed: int
) -> FittedLearner:
    """The learner with its most accurate settings, fitted to all the lines."""
    fewest_lines = min((len(train) for train, _ in splits), default=len(matrix))
    candidates = [
        FittedLearner(estimator, parameters, _accuracy(estimator, matrix, labels, splits))
        for parameters, estimator in _grid(learner, fewest_lines, seed)
    ]
    best = max(candidates, key=lambda candidate: candidate.accuracy)
    best.estimator.fit(matrix, labels)
    return best


def _accuracy(
    estimator: Any, matrix: np.ndarray, labels: np.ndarray, splits: Sequence[Split]
) -> float:
    if not splits:
        return 0.0
    right = []
    for train, test in splits:
        estimator.fit(matrix[train], labels[train])
        right.append(estimator.predict(matrix[test]) == labels[test])
    return float(np.concatenate(right).mean())


def _grid(learner: str, line_count: int, seed: int) -> list[tuple[dict[str, float], Any]]:
    """The settings to try on folds of `line_count` lines, each with an estimator that has them."""

    def tree(**settings: Any) -> Any:
        return DecisionTreeClassifier(criterion="entropy", random_state=seed, **settings)

    def boosted_trees(depth: int) -> Any:
        return AdaBoostClassifier(
            tree(max_depth=depth), n_estimators=_BOOSTED_TREES, random_state=seed
        )

    if learner == "knn":
        possible = [k for k in _NEIGHBOURS if k <= line_count]
        return [({"k": k}, KNeighborsClassifier(k, weights="distance")) for k in possible]
    if learner == "tree":
        return [({"leaf": size}, tree(min_samples_leaf=size)) for size in _LEAF_SIZES]
    if learner == "nb":
        return [({"alpha": alpha}, BernoulliNB(alpha=alpha)) for alpha in _SMOOTHINGS]
    return [({"depth": depth}, boosted_trees(depth)) for depth in _BOOSTED_DEPTHS]
