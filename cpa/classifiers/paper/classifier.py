"""The paper's classifiers: a selected feature set, and a learner tuned by grid search."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations
from typing import Any, Self

import numpy as np

from cpa.classifiers.classifier import Classifier
from cpa.classifiers.duels import class_scores
from cpa.classifiers.paper.sets import FeatureSets, Search
from cpa.features.description import Description
from cpa.features.paper import binary_matrix, with_constant

LEARNERS = ("svm", "knn", "tree", "adaboost", "nb")
_LEAST_PROBABILITY = 1e-6


class SelectingClassifier(Classifier):
    """U1, U2, T1, T2 or T3.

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
    ) -> Self:
        # Numba and scikit-learn are slow to load, and a saved model needs neither.
        from cpa.classifiers.paper.linear import LinearSvm
        from cpa.classifiers.paper.tuning import best_cost

        sets = sets or FeatureSets(X, y, groups, self.search or Search())
        self._names, self.trace_ = sets.chosen(self.model), sets.trace(self.model)
        self.classes_, self.temperature_, self.doubt_ = sets.classes, 1.0, 0.0
        matrix = sets.columns(self._names)
        self.rows_ = with_constant(matrix)
        if self.learner != "svm":
            from cpa.classifiers.paper.rivals import tuned_rival

            self.other_, self._parameters, self.selection_accuracy_ = tuned_rival(
                self.learner, self.rows_, sets
            )
            return self
        cost, self.selection_accuracy_ = best_cost(matrix, sets.labels, sets.splits)
        weights = LinearSvm(self.rows_, sets.labels, len(self.classes_)).weights(cost).T
        first, second = np.triu_indices(len(self.classes_), 1)
        # A row for each pair of classes is what the model file holds.
        self.weights_, self._parameters = weights[first] - weights[second], {"C": cost}
        return self

    def decision_function(self, X: Sequence[Description]) -> np.ndarray:
        matrix = with_constant(self.features(X))
        if self.learner != "svm":
            return np.log(self.other_.predict_proba(matrix) + _LEAST_PROBABILITY)
        return class_scores(matrix @ self.weights_.T, len(self.classes_))

    @property
    def names_(self) -> list[str]:
        return self._names

    @property
    def parameters_(self) -> dict[str, float]:
        return self._parameters

    def features(self, X: Sequence[Description]) -> np.ndarray:
        return binary_matrix([description.paper for description in X], self.names_)

    def likeness(self, X: Sequence[Description]) -> np.ndarray:
        asked, known = with_constant(self.features(X)).astype(float), self.rows_
        return asked @ known.T / np.sqrt(np.outer(asked.sum(axis=1), known.sum(axis=1)))

    def evidence(self, description: Description, label: int, rival: int) -> dict[str, float]:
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
            "doubt": self.doubt_,
        }
        return facts | {"parameters": self.parameters_}, {
            "weights": self.weights_,
            "rows": self.rows_,
        }

    def restore(self, facts: dict[str, Any], arrays: dict[str, np.ndarray]) -> Self:
        self.classes_, self._names = np.array(facts["classes"]), facts["features"]
        self.temperature_, self._parameters = float(facts["temperature"]), facts["parameters"]
        self.doubt_ = float(facts.get("doubt", 0))
        duels = len(self.classes_) * (len(self.classes_) - 1) // 2
        self.weights_ = arrays["weights"].reshape(duels, len(self.names_) + 1)
        self.rows_ = arrays["rows"]
        return self
