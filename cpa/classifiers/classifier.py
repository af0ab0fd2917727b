"""The interface that the context model and the paper's models share."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Self

import numpy as np

from cpa.classifiers.calibration import probabilities
from cpa.features.description import Description


class Classifier(ABC):
    """A classifier that predicts a line's label from its description.

    It follows scikit-learn's conventions: `X` holds the descriptions, `y` holds the labels, and
    whatever `fit` learns has a name that ends in an underscore.

    Attributes:
        classes_: The labels that it can predict, in the order of the columns of its scores.
        temperature_: The number by which scores are divided before they become probabilities.
        doubt_: The share of the probability that is spread evenly over all classes.
    """

    classes_: np.ndarray
    # These defaults leave the scores as they are, which suits a model that calibrates itself.
    temperature_ = 1.0
    doubt_ = 0.0

    @abstractmethod
    def fit(
        self, X: Sequence[Description], y: Sequence[str], groups: Sequence[str] | None = None
    ) -> Self:
        """Learn from labelled lines. The lines of one group are held out together in tuning."""

    @abstractmethod
    def scores(self, X: Sequence[Description]) -> np.ndarray:
        """The scores, with a row for each line and a column for each class."""

    def decision_function(self, X: Sequence[Description]) -> np.ndarray:
        """The scores in the shape that scikit-learn expects.

        Args:
            X: The lines' descriptions.

        Returns:
            An array with a row for each line and a column for each of `classes_`. With two
            classes it has one number for each line, which is positive if the second is likelier.
        """
        scores = self.scores(X)
        return scores[:, 1] - scores[:, 0] if len(self.classes_) == 2 else scores

    def predict_proba(self, X: Sequence[Description]) -> np.ndarray:
        """The probability of each class for each line.

        Args:
            X: The lines' descriptions.

        Returns:
            An array with a row for each line and a column for each of `classes_`.
        """
        return probabilities(self.scores(X) / self.temperature_, self.doubt_)

    def predict(self, X: Sequence[Description]) -> np.ndarray:
        """The likeliest label of each line.

        Args:
            X: The lines' descriptions.

        Returns:
            An array of labels.
        """
        scores = self.scores(X)  # first, as it reports a classifier that is not fitted
        return self.classes_[scores.argmax(axis=1)]

    @property
    @abstractmethod
    def names_(self) -> list[str]:
        """The names of the columns of `features`."""

    @property
    @abstractmethod
    def parameters_(self) -> dict[str, float]:
        """The settings that tuning chose, by name."""

    @abstractmethod
    def features(self, X: Sequence[Description]) -> np.ndarray:
        """The lines' features as the learner sees them.

        Args:
            X: The lines' descriptions.

        Returns:
            An array with a row for each line and a column for each of `names_`.
        """

    @abstractmethod
    def likeness(self, X: Sequence[Description]) -> np.ndarray:
        """How alike each line is to each training line.

        Args:
            X: The lines' descriptions.

        Returns:
            An array with a row for each line and a column for each training line. The values run
            from about 0 to 1.
        """

    @abstractmethod
    def evidence(self, description: Description, label: int, rival: int) -> dict[str, float]:
        """What each of a line's features adds to the lead of one class over another.

        Args:
            description: The line's description.
            label: The position of one class in `classes_`.
            rival: The position of the other.

        Returns:
            A number for each feature's name, which is positive if the feature favours `label`.
        """

    @abstractmethod
    def state(self) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
        """What a model file holds of this classifier.

        Returns:
            The JSON data and the arrays that `restore` takes.
        """

    @abstractmethod
    def restore(self, data: dict[str, Any], arrays: dict[str, np.ndarray]) -> Self:
        """Take on a stored state, in place of being fitted.

        Args:
            data: The JSON data from `state`.
            arrays: The arrays from `state`.

        Returns:
            This classifier.
        """
