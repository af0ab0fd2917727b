"""The paper's classifiers: a selected feature set, and a learner tuned by grid search."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations
from typing import Any

import numpy as np
from scipy.special import softmax
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.ensemble import AdaBoostClassifier
from sklearn.metrics.pairwise import cosine_similarity
from sklearn.naive_bayes import BernoulliNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from cpa.features.description import Description
from cpa.features.extractor import binary_matrix
from cpa.learning.duels import class_scores
from cpa.learning.paper_sets import FeatureSets, Search
from cpa.learning.scorers import SvmScorer

LEARNERS = ("svm", "knn", "tree", "adaboost", "nb")
_COSTS = (0.1, 0.3, 1.0, 3.0, 10.0)


class PaperClassifier(ClassifierMixin, BaseEstimator):
    """U1, U2, T1, T2 or T3 over the descriptions that a `Describer` makes.

    `selection_accuracy_` is the paper's figure: scored on the folds that chose the features.
    """

    def __init__(
        self, model: str = "T1", learner: str = "svm", search: Search | None = None
    ) -> None:
        self.model, self.learner, self.search = model, learner, search

    def fit(
        self,
        X: Sequence[Description],
        y: Sequence[str],
        groups: Sequence[str] | None = None,
        sets: FeatureSets | None = None,
    ) -> PaperClassifier:
        sets = sets or FeatureSets(X, y, groups, self.search or Search())
        self.names_, self.trace_ = sets.chosen(self.model), sets.trace(self.model)
        self.classes_, self.temperature_ = np.unique(y), 1.0
        matrix = _with_constant(sets.columns(self.names_))
        self.rows_ = matrix
        if self.learner == "svm":
            self._fit_svm(matrix, sets)
        else:
            self._fit_other(matrix, sets)
        return self

    def _fit_svm(self, matrix: np.ndarray, sets: FeatureSets) -> None:
        scorer, scores = SvmScorer(matrix, sets.labels, sets.splits), []
        for scorer.cost in _COSTS:
            scores.append(float(scorer.judge(range(matrix.shape[1]))[-1].mean()))
        self.selection_accuracy_ = max(scores)
        self.parameters_ = {"C": _COSTS[int(np.argmax(scores))]}
        self.weights_ = np.zeros((0, matrix.shape[1]))
        if len(self.classes_) > 1:
            svm = SVC(kernel="linear", **self.parameters_).fit(matrix, sets.labels)
            self.weights_ = svm.coef_.copy()
            self.weights_[:, -1] += svm.intercept_
            self.weights_ *= -1 if len(self.classes_) == 2 else 1  # scikit-learn flips two classes

    def _fit_other(self, matrix: np.ndarray, sets: FeatureSets) -> None:
        fewest = min((len(train) for train, _ in sets.splits), default=len(matrix))
        candidates = _grid(self.learner, fewest, sets.search.seed)

        def accuracy(learner: Any) -> float:
            right = [
                learner.fit(matrix[train], sets.labels[train]).predict(matrix[test])
                == sets.labels[test]
                for train, test in sets.splits
            ]
            return float(np.concatenate(right).mean()) if right else 0.0

        scores = [accuracy(learner) for _, learner in candidates]
        self.selection_accuracy_ = max(scores)
        self.parameters_, learner = candidates[int(np.argmax(scores))]
        self.other_ = learner.fit(matrix, sets.labels)

    def decision_function(self, X: Sequence[Description]) -> np.ndarray:
        matrix = _with_constant(self.features(X))
        if self.learner != "svm":
            return np.log(self.other_.predict_proba(matrix) + 1e-6)
        return class_scores(matrix @ self.weights_.T, len(self.classes_))

    def predict_proba(self, X: Sequence[Description]) -> np.ndarray:
        return softmax(self.decision_function(X) / self.temperature_, axis=1)

    def predict(self, X: Sequence[Description]) -> np.ndarray:
        return self.classes_[self.decision_function(X).argmax(axis=1)]

    def features(self, X: Sequence[Description]) -> np.ndarray:
        return binary_matrix([description.paper for description in X], self.names_)

    def likeness(self, X: Sequence[Description]) -> np.ndarray:
        """How alike each line is to each training line, from 0 to 1."""
        return cosine_similarity(_with_constant(self.features(X)), self.rows_)

    def evidence(self, description: Description, label: int, rival: int) -> dict[str, float]:
        """What each of the line's features adds to the duel between two classes."""
        pairs = list(combinations(range(len(self.classes_)), 2))
        weights = self.weights_[pairs.index((min(label, rival), max(label, rival)))]
        signed = weights[:-1] * (1 if label < rival else -1)
        return {
            n: float(w) for n, w in zip(self.names_, signed, strict=True) if n in description.paper
        }

    def state(self) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
        facts = {
            "classes": self.classes_.tolist(),
            "features": self.names_,
            "temperature": self.temperature_,
        }
        return facts | {"parameters": self.parameters_}, {
            "weights": self.weights_,
            "rows": self.rows_,
        }

    def restore(self, facts: dict[str, Any], arrays: dict[str, np.ndarray]) -> PaperClassifier:
        self.classes_, self.names_ = np.array(facts["classes"]), facts["features"]
        self.temperature_, self.parameters_ = float(facts["temperature"]), facts["parameters"]
        duels = len(self.classes_) * (len(self.classes_) - 1) // 2
        self.weights_ = arrays["weights"].reshape(duels, len(self.names_) + 1)
        self.rows_ = arrays["rows"]
        return self


def _with_constant(matrix: np.ndarray) -> np.ndarray:
    """A last column of ones holds the bias, and leaves a column even when none was selected."""
    return np.column_stack([matrix, np.ones(len(matrix), dtype=matrix.dtype)])


def _grid(learner: str, lines: int, seed: int) -> list[tuple[dict[str, Any], Any]]:
    def tree(**settings: Any) -> Any:
        return DecisionTreeClassifier(criterion="entropy", random_state=seed, **settings)

    if learner == "knn":
        return [
            ({"k": k}, KNeighborsClassifier(k, weights="distance"))
            for k in (1, 3, 5, 9)
            if k <= lines
        ]
    if learner == "tree":
        return [({"leaf": leaf}, tree(min_samples_leaf=leaf)) for leaf in (1, 2, 4)]
    if learner == "nb":
        return [({"alpha": alpha}, BernoulliNB(alpha=alpha)) for alpha in (0.01, 0.1, 1.0)]
    return [
        (
            {"depth": depth},
            AdaBoostClassifier(tree(max_depth=depth), n_estimators=30, random_state=seed),
        )
        for depth in (4, 10)
    ]
