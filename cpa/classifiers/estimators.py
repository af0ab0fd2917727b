"""The features and classifiers as scikit-learn estimators.

The commands use the plain classes beneath, since importing scikit-learn takes over a second.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from cpa.classifiers.classifier import Classifier
from cpa.classifiers.context.classifier import LeastSquaresClassifier
from cpa.classifiers.paper.classifier import LEARNERS, SelectingClassifier
from cpa.classifiers.paper.sets import PAPER_MODELS
from cpa.features.description import Describing, Description
from cpa.features.paper import PaperFeatures, binary_matrix
from cpa.patterns.model import Entry
from cpa.semantics.lexicon import SemanticLexicon
from cpa.senses.encoder import Encoder
from cpa.support.arguments import checked
from cpa.support.errors import CpaError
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
    """Clauses to descriptions. Give it `encoder=Encoder()` for the context model."""

    @checked
    def __init__(
        self,
        entry: Entry | None = None,
        lexicon: SemanticLexicon | None = None,
        encoder: Encoder | None = None,
    ) -> None:
        super().__init__(entry, lexicon, encoder)

    @checked
    def transform(self, clauses: Sequence[Clause]) -> list[Description]:
        return super().transform(clauses)


class _Estimator(Classifier, ClassifierMixin, BaseEstimator):
    """Names the slips that the commands cannot make."""

    def _labels(self, X: Sequence[Description], y: Any, groups: Any) -> list[Any]:
        labels = np.asarray(y).tolist()
        if not len(X) or {len(labels), len(X if groups is None else groups)} != {len(X)}:
            problem = f"there are {len(X)} descriptions and {len(labels)} labels"
            raise CpaError(problem, "Give each description one label, and one group or none.")
        return labels

    def _scores(self, X: Sequence[Description], score: Callable[..., np.ndarray]) -> np.ndarray:
        check_is_fitted(self, "classes_")
        return score(X) if len(X) else np.zeros((0, len(self.classes_)))


class ContextClassifier(LeastSquaresClassifier, _Estimator):
    """The default model, over the descriptions that a `Describer` with an encoder makes."""

    @checked
    def fit(self, X: Sequence[Description], y: Any, groups: Any = None) -> Self:
        X, labels = list(X), self._labels(X, y, groups)
        if X[0].vectors is None:
            fix = "Make them with cpa.Describer(entry, encoder=cpa.Encoder())."
            raise CpaError("these descriptions have no vectors", fix)
        if X[0].belief and "matcher" in self.blocks and not isinstance(labels[0], str):
            fix = "Give strings. `cross_val_predict` renumbers labels for `predict_proba`, so there use no entry."
            raise CpaError("beside an entry, labels must be its pattern numbers, as text", fix)
        return super().fit(X, labels, groups)

    @checked
    def decision_function(self, X: Sequence[Description]) -> np.ndarray:
        return self._scores(X, super().decision_function)


class PaperClassifier(SelectingClassifier, _Estimator):
    """U1, U2, T1, T2 or T3, over the descriptions that a `Describer` makes."""

    @checked
    def fit(self, X: Sequence[Description], y: Any, groups: Any = None, sets: Any = None) -> Self:
        for name, given, known in (
            ("model", self.model, PAPER_MODELS),
            ("learner", self.learner, LEARNERS),
        ):
            if given not in known:
                raise CpaError(f"there is no {name} '{given}'", f"Choose from {', '.join(known)}.")
        return super().fit(list(X), self._labels(X, y, groups), groups, sets)

    @checked
    def decision_function(self, X: Sequence[Description]) -> np.ndarray:
        return self._scores(X, super().decision_function)
