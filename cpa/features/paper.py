"""All the binary features of Holub et al. (2012), whose article the code calls "the paper"."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Sequence
from functools import cached_property

import numpy as np

from cpa.features.morphosyntactic import FIXED_FEATURES, morphosyntactic_features
from cpa.features.semantic import POSITIONS, semantic_feature_names, semantic_features
from cpa.features.tailored import TailoredFeature, tailored_features, tailored_features_in
from cpa.patterns.model import Entry
from cpa.semantics.lexicon import SemanticLexicon
from cpa.syntax.clause import Clause

LEAST_OCCURRENCES = 5  # of a lexicalised feature, for it to enter the vocabulary
MORPHOSYNTACTIC = "morpho-syntactic"


class PaperFeatures:
    """Finds the paper's features in clauses. `cpa.FeatureExtractor` is its scikit-learn form."""

    def __init__(
        self,
        entry: Entry | None = None,
        lexicon: SemanticLexicon | None = None,
        min_count: int = LEAST_OCCURRENCES,
    ) -> None:
        self.entry = entry
        self.lexicon = lexicon
        self.min_count = min_count

    @cached_property
    def _lexicon(self) -> SemanticLexicon:
        return self.lexicon or SemanticLexicon()

    @cached_property
    def tailored(self) -> list[TailoredFeature]:
        """The features that the entry's patterns give rise to. Without an entry there are none."""
        return tailored_features(self.entry, self._lexicon) if self.entry else []

    def features(self, clause: Clause) -> set[str]:
        """The features that one clause has.

        Args:
            clause: A clause from `Parser.clauses`.

        Returns:
            The names of the features, such as `particle: up` and `object is food`.
        """
        return (
            morphosyntactic_features(clause)
            | semantic_features(clause, self._lexicon)
            | tailored_features_in(clause, self.tailored, self._lexicon)
        )

    def vocabulary(self, rows: Sequence[Collection[str]]) -> list[str]:
        """The columns of a feature matrix for some clauses.

        Args:
            rows: For each clause, the names that `features` returned.

        Returns:
            The names of the fixed features, the lexicalised ones that occur at least `min_count`
            times, the semantic ones and the tailored ones, in that order.
        """
        semantic = [name for position in POSITIONS for name in semantic_feature_names(position)]
        tailored = [feature.name for feature in self.tailored]
        counts = Counter(name for row in rows for name in row)
        lexicalised = counts.keys() - {*FIXED_FEATURES, *semantic, *tailored}
        frequent = sorted(name for name in lexicalised if counts[name] >= self.min_count)
        return [*FIXED_FEATURES, *frequent, *semantic, *tailored]


def feature_group(name: str) -> str:
    """The row of the paper's table 7 that a feature belongs to.

    >>> feature_group("entry preposition: at")
    'tailored: preposition'
    >>> feature_group("object is food")
    'semantic: object'
    >>> feature_group("verb: passive")
    'morpho-syntactic'
    """
    if name.startswith("entry "):
        kind = name.removeprefix("entry ").partition(":")[0]
        return f"tailored: {kind}"
    position = name.partition(" is ")[0]
    if position in POSITIONS:
        return f"semantic: {position}"
    return MORPHOSYNTACTIC


def binary_matrix(rows: Sequence[Collection[str]], names: Sequence[str]) -> np.ndarray:
    """A matrix with a column for each of `names`, which holds 1 where a row has that feature."""
    column_of = {name: column for column, name in enumerate(names)}
    matrix = np.zeros((len(rows), len(names)), dtype=np.uint8)
    for row, features in enumerate(rows):
        columns = [column_of[name] for name in features if name in column_of]
        matrix[row, columns] = 1
    return matrix


def with_bias_column(matrix: np.ndarray) -> np.ndarray:
    """The matrix with a last column of ones, whose weight is a linear model's bias.

    It also gives a learner one column to work on when no feature was selected.
    """
    return np.column_stack([matrix, np.ones(len(matrix), dtype=matrix.dtype)])
