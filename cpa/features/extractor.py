"""The paper's binary features as a scikit-learn transformer over clauses."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin

from cpa.features.morphosyntactic import FIXED, morphosyntactic_features
from cpa.features.semantic import POSITIONS, semantic_features, semantic_names
from cpa.features.tailored import TailoredFeature, present, tailored_features
from cpa.patterns.model import Entry
from cpa.semantics.lexicon import SemanticLexicon
from cpa.support.arguments import checked
from cpa.syntax.clause import Clause

LEAST_OCCURRENCES = 5
MORPHOSYNTACTIC = "morpho-syntactic"


def group_of(name: str) -> str:
    """The row of the paper's table 7 that a feature belongs to."""
    if name.startswith("entry "):
        return f"tailored: {name.removeprefix('entry ').partition(':')[0]}"
    position = name.partition(" is ")[0]
    return f"semantic: {position}" if position in POSITIONS else MORPHOSYNTACTIC


def binary_matrix(rows: Sequence[Collection[str]], names: Sequence[str]) -> np.ndarray:
    column = {name: at for at, name in enumerate(names)}
    matrix = np.zeros((len(rows), len(names)), dtype=np.uint8)
    for at, row in enumerate(rows):
        matrix[at, [column[name] for name in row if name in column]] = 1
    return matrix


class FeatureExtractor(TransformerMixin, BaseEstimator):
    """Clauses to a binary matrix. A lexicalised feature must occur `min_count` times in `fit`."""

    def __init__(
        self,
        entry: Entry | None = None,
        lexicon: SemanticLexicon | None = None,
        min_count: int = LEAST_OCCURRENCES,
    ) -> None:
        self.entry, self.lexicon, self.min_count = entry, lexicon, min_count

    def set_params(self, **params: Any) -> FeatureExtractor:
        for derived in ("_lexicon", "tailored"):
            self.__dict__.pop(derived, None)
        return super().set_params(**params)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "tailored"}

    @cached_property
    def _lexicon(self) -> SemanticLexicon:
        return self.lexicon or SemanticLexicon()

    @cached_property
    def tailored(self) -> list[TailoredFeature]:
        return tailored_features(self.entry, self._lexicon) if self.entry else []

    def features(self, clause: Clause) -> set[str]:
        """The names of all the features that hold of a clause."""
        return (
            morphosyntactic_features(clause)
            | semantic_features(clause, self._lexicon)
            | present(self.tailored, clause, self._lexicon)
        )

    def vocabulary(self, rows: Sequence[Collection[str]]) -> list[str]:
        semantic = [name for position in POSITIONS for name in semantic_names(position)]
        closed = [*semantic, *(feature.name for feature in self.tailored)]
        counts = Counter(name for row in rows for name in row)
        lexicalised = counts.keys() - {*FIXED, *closed}
        return [*FIXED, *sorted(n for n in lexicalised if counts[n] >= self.min_count), *closed]

    @checked
    def fit(self, clauses: Sequence[Clause], y: object = None) -> FeatureExtractor:
        self.names_ = self.vocabulary([self.features(clause) for clause in clauses])
        return self

    @checked
    def transform(self, clauses: Sequence[Clause]) -> np.ndarray:
        return binary_matrix([self.features(clause) for clause in clauses], self.names_)

    def get_feature_names_out(self, input_features: object = None) -> np.ndarray:
        return np.array(self.names_, dtype=object)
