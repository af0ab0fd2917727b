"""The classifiers of Holub et al. (2012): selected binary features, and a learner tuned on them."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations
from typing import Any, Self

import numpy as np

from cpa.classifiers.classifier import Classifier
from cpa.classifiers.one_vs_one import class_scores
from cpa.classifiers.paper.sets import FeatureSets, SearchSettings
from cpa.features.description import Description
from cpa.features.paper import binary_matrix, with_bias_column

LEARNERS = ("svm", "knn", "tree", "adaboost", "nb")
_LEAST_PROBABILITY = 1e-6  # added before the logarithm, since trees and neighbours give exact zeros


class SelectingClassifier(Classifier):
    """A classifier on selected binary features: universal (U1, U2) or tailored (T1 to T3).

    `cpa.PaperClassifier` extends this class, and documents its options.

    Attributes:
        rows_: The training lines' selected features, with a bias column.
        weights_: For the SVM, a row for each pair of classes and a column for each of `rows_`.
            A positive weight favours the first class of the pair.
        other_learner_: For any other learner, the fitted scikit-learn estimator.
        trace_: The steps of the searches that selected the features.
        selection_accuracy_: The accuracy on the folds that chose the features and the settings.
    """

    def __init__(
        self, model: str = "T1", learner: str = "svm", search: SearchSettings | None = None
    ) -> None:
        self.model = model
        self.learner = learner
        self.search = search

    def fit(
        self,
        X: Sequence[Description],
        y: Sequence[str],
        groups: Sequence[str] | None = None,
        sets: FeatureSets | None = None,
    ) -> Self:
        """Select the features and train the learner. Several models may share these lines' `sets`."""
        if sets is None:
            sets = FeatureSets(X, y, groups, self.search or SearchSettings())
        self._names = sets.chosen(self.model)
        self.trace_ = sets.trace(self.model)
        self.classes_ = sets.classes
        self.temperature_ = 1.0  # an earlier calibration does not hold for a new fit
        self.doubt_ = 0.0
        matrix = sets.columns(self._names)
        self.rows_ = with_bias_column(matrix)
        if self.learner == "svm":
            self._fit_svm(matrix, sets)
        else:
            self._fit_other_learner(sets)
        return self

    def _fit_svm(self, matrix: np.ndarray, sets: FeatureSets) -> None:
        # Numba is slow to load, and a saved model does not need it.
        from cpa.classifiers.paper.linear import LinearSvm
        from cpa.classifiers.paper.tuning import best_cost

        cost, self.selection_accuracy_ = best_cost(matrix, sets.labels, sets.splits)
        self._parameters = {"C": cost}
        by_class = LinearSvm(self.rows_, sets.labels, len(self.classes_)).weights(cost).T
        # The SVM is one against the rest, but a model file holds a row for each pair of classes.
        first, second = np.triu_indices(len(self.classes_), 1)
        self.weights_ = by_class[first] - by_class[second]

    def _fit_other_learner(self, sets: FeatureSets) -> None:
        from cpa.classifiers.paper.other_learners import tune_learner  # loads scikit-learn

        tuned = tune_learner(self.learner, self.rows_, sets.labels, sets.splits, sets.search.seed)
        self.other_learner_ = tuned.estimator
        self._parameters = tuned.parameters
        self.selection_accuracy_ = tuned.accuracy

    def scores(self, X: Sequence[Description]) -> np.ndarray:
        """The learner's score for each line and class."""
        matrix = with_bias_column(self.features(X))
        if self.learner == "svm":
            return class_scores(matrix @ self.weights_.T, len(self.classes_))
        return np.log(self.other_learner_.predict_proba(matrix) + _LEAST_PROBABILITY)

    @property
    def names_(self) -> list[str]:
        """The selected features."""
        return self._names

    @property
    def parameters_(self) -> dict[str, float]:
        """The learner's tuned settings, by name."""
        return self._parameters

    def features(self, X: Sequence[Description]) -> np.ndarray:
        """Which of the selected features each line has.

        Args:
            X: The lines' descriptions.

        Returns:
            An array of zeros and ones, with a row for each line and a column for each of `names_`.
        """
        return binary_matrix([description.paper for description in X], self.names_)

    def likeness(self, X: Sequence[Description]) -> np.ndarray:
        """The cosine between each line's selected features and each training line's.

        Args:
            X: The lines' descriptions.

        Returns:
            An array with a row for each line and a column for each training line.
        """
        rows = with_bias_column(self.features(X)).astype(float)
        lengths = np.sqrt(np.outer(rows.sum(axis=1), self.rows_.sum(axis=1)))
        return rows @ self.rows_.T / lengths

    def evidence(self, description: Description, label: int, rival: int) -> dict[str, float]:
        """The SVM's weight for each selected feature of a line, for one class against another.

        Args:
            description: The line's description.
            label: The position of one class in `classes_`.
            rival: The position of the other.

        Returns:
            A number for each feature's name, which is positive if the feature favours `label`.
        """
        pairs = list(combinations(range(len(self.classes_)), 2))
        if label < rival:
            weights = self.weights_[pairs.index((label, rival))]
        else:
            weights = -self.weights_[pairs.index((rival, label))]
        without_bias = weights[:-1]
        return {
            name: float(weight)
            for name, weight in zip(self.names_, without_bias, strict=True)
            if name in description.paper
        }

    def state(self) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
        """What a model file holds of this classifier, whose learner must be the SVM.

        Returns:
            The JSON data and the arrays that `restore` takes.
        """
        data = {
            "classes": self.classes_.tolist(),
            "features": self.names_,
            "temperature": self.temperature_,
            "doubt": self.doubt_,
            "parameters": self.parameters_,
        }
        return data, {"weights": self.weights_, "rows": self.rows_}

    def restore(self, data: dict[str, Any], arrays: dict[str, np.ndarray]) -> Self:
        """Take on a stored state, in place of being fitted.

        Args:
            data: The JSON data from `state`.
            arrays: The arrays from `state`.

        Returns:
            This classifier.
        """
        self.classes_ = np.array(data["classes"])
        self._names = data["features"]
        self._parameters = data["parameters"]
        self.temperature_ = float(data["temperature"])
        self.doubt_ = float(data.get("doubt", 0))  # older files have none
        self.rows_ = arrays["rows"]
        # The reshape makes a damaged file fail now, and not in the middle of predicting.
        pair_count = len(self.classes_) * (len(self.classes_) - 1) // 2
        self.weights_ = arrays["weights"].reshape(pair_count, len(self.names_) + 1)
        return self
