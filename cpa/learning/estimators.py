"""The features and classifiers as scikit-learn estimators.

The commands use the plain classes beneath, since importing scikit-learn takes over a second.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin

from cpa.features.description import Describing
from cpa.features.paper import PaperFeatures, binary_matrix
from cpa.learning.context.classifier import LeastSquaresClassifier
from cpa.learning.paper.classifier import SelectingClassifier
from cpa.support.arguments import checked
from cpa.syntax.clause import Clause


class FeatureExtractor(PaperFeatures, TransformerMixin, BaseEstimator):
    """Clauses to a binary matrix. A lexicalised feature must occur `min_count` times in `fit`."""

    def set_params(self, **params: Any) -> FeatureExtractor:
        for derived in ("_lexicon", "tailored"):
            self.__dict__.pop(derived, None)
        return super().set_params(**params)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "tailored"}

    @checked
    def fit(self, clauses: Sequence[Clause], y: object = None) -> FeatureExtractor:
        self.names_ = self.vocabulary([self.features(clause) for clause in clauses])
        return self

    @checked
    def transform(self, clauses: Sequence[Clause]) -> np.ndarray:
        return binary_matrix([self.features(clause) for clause in clauses], self.names_)

    def get_feature_names_out(self, input_features: object = None) -> np.ndarray:
        return np.array(self.names_, dtype=object)


class Describer(Describing, TransformerMixin, BaseEstimator):
    """Clauses to descriptions. Give it an `Encoder()` for the context model."""


class ContextClassifier(LeastSquaresClassifier, ClassifierMixin, BaseEstimator):
    """The default model, over the descriptions that a `Describer` with an encoder makes."""


class PaperClassifier(SelectingClassifier, ClassifierMixin, BaseEstimator):
    """U1, U2, T1, T2 or T3, over the descriptions that a `Describer` makes."""
