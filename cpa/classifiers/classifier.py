"""What every pattern classifier offers, whatever its family."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Self

import numpy as np

from cpa.classifiers.calibration import probabilities
from cpa.features.description import Description


class Classifier(ABC):
    classes_: np.ndarray
    temperature_, doubt_ = 1.0, 0.0  # for a family that does not calibrate its scores itself

    @abstractmethod
    def fit(
        self, X: Sequence[Description], y: Sequence[str], groups: Sequence[str] | None = None
    ) -> Self:
        """Lines of one group, such as copies of a sentence, are held out together in tuning."""

    @abstractmethod
    def decision_function(self, X: Sequence[Description]) -> np.ndarray:
        """A score for each line and class."""

    def predict_proba(self, X: Sequence[Description]) -> np.ndarray:
        return probabilities(self.decision_function(X) / self.temperature_, self.doubt_)

    def predict(self, X: Sequence[Description]) -> np.ndarray:
        best = self.decision_function(X).argmax(axis=1)  # first, as it checks for a fit
        return self.classes_[best]

    @property
    @abstractmethod
    def names_(self) -> list[str]:
        """The columns of `features`."""

    @property
    @abstractmethod
    def parameters_(self) -> dict[str, float]:
        """What was tuned."""

    @abstractmethod
    def features(self, X: Sequence[Description]) -> np.ndarray:
        """The lines as the learner sees them."""

    @abstractmethod
    def likeness(self, X: Sequence[Description]) -> np.ndarray:
        """How alike each line is to each training line, from about 0 to 1."""

    @abstractmethod
    def evidence(self, description: Description, label: int, rival: int) -> dict[str, float]:
        """What each of a line's features adds to one class's lead over another."""

    @abstractmethod
    def state(self) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
        """The JSON data and the arrays that `restore` takes."""

    @abstractmethod
    def restore(self, facts: dict[str, Any], arrays: dict[str, np.ndarray]) -> Self: ...
