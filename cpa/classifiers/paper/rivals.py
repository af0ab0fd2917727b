"""The learners that the paper tried beside the SVM, each tuned by grid search."""

from __future__ import annotations

from typing import Any

import numpy as np
from sklearn.ensemble import AdaBoostClassifier
from sklearn.naive_bayes import BernoulliNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier

from cpa.classifiers.paper.sets import FeatureSets

_NEIGHBOURS, _LEAF_SIZES, _SMOOTHINGS = (1, 3, 5, 9), (1, 2, 4), (0.01, 0.1, 1.0)
_BOOSTED_DEPTHS, _BOOSTED_TREES = (4, 10), 30


def tuned_rival(
    learner: str, matrix: np.ndarray, sets: FeatureSets
) -> tuple[Any, dict[str, float], float]:
    """The fitted learner, its parameters, and its accuracy on the folds that chose them."""
    labels = sets.labels

    def accuracy(model: Any) -> float:
        right = [
            model.fit(matrix[train], labels[train]).predict(matrix[test]) == labels[test]
            for train, test in sets.splits
        ]
        return float(np.concatenate(right).mean()) if right else 0.0

    fewest = min((len(train) for train, _ in sets.splits), default=len(matrix))
    candidates = _grid(learner, fewest, sets.search.seed)
    scores = [accuracy(model) for _, model in candidates]
    parameters, model = candidates[int(np.argmax(scores))]
    return model.fit(matrix, labels), parameters, max(scores)


def _grid(learner: str, lines: int, seed: int) -> list[tuple[dict[str, float], Any]]:
    def tree(**settings: Any) -> Any:
        return DecisionTreeClassifier(criterion="entropy", random_state=seed, **settings)

    def boosted(depth: int) -> Any:
        trees = tree(max_depth=depth)
        return AdaBoostClassifier(trees, n_estimators=_BOOSTED_TREES, random_state=seed)

    if learner == "knn":
        possible = (k for k in _NEIGHBOURS if k <= lines)
        return [({"k": k}, KNeighborsClassifier(k, weights="distance")) for k in possible]
    if learner == "tree":
        return [({"leaf": leaf}, tree(min_samples_leaf=leaf)) for leaf in _LEAF_SIZES]
    if learner == "nb":
        return [({"alpha": alpha}, BernoulliNB(alpha=alpha)) for alpha in _SMOOTHINGS]
    return [({"depth": depth}, boosted(depth)) for depth in _BOOSTED_DEPTHS]
