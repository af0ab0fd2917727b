"""The paper's binary features of a clause."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Sequence
from functools import cached_property

import numpy as np

from cpa.features.morphosyntactic import FIXED, morphosyntactic_features
from cpa.features.semantic import POSITIONS, semantic_features, semantic_names
from cpa.features.tailored import TailoredFeature, present, tailored_features
from cpa.patterns.model import Entry
from cpa.semantics.lexicon import SemanticLexicon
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


def with_constant(matrix: np.ndarray) -> np.ndarray:
    """A last column of ones holds the bias, and leaves a column even when none was selected."""
    return np.column_stack([matrix, np.ones(len(matrix), dtype=matrix.dtype)])


class PaperFeatures:
    """A lexicalised feature must occur `min_count` times to enter the vocabulary."""

    def __init__(
        self,
        entry: Entry | None = None,
        lexicon: SemanticLexicon | None = None,
        min_count: int = LEAST_OCCURRENCES,
    ) -> None:
        self.entry, self.lexicon, self.min_count = entry, lexicon, min_count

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
