"""Blocks of features: sparse matrices whose columns have names."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from sklearn.feature_extraction import DictVectorizer


class SparseBlock(NamedTuple):
    """Features of one kind, with a row for each verb or word."""

    names: list[str]  # of the columns
    rows: Any  # a SciPy matrix in CSR form


def block_of(rows: Iterable[Mapping[str, float]]) -> SparseBlock:
    """The block of some rows of named values. Its columns are in the order in which they first occur."""
    vectorizer = DictVectorizer(dtype=np.float32, sort=False)
    matrix = vectorizer.fit_transform(rows)
    return SparseBlock(vectorizer.feature_names_, matrix)


def dense_matrix(rows: Sequence[Mapping[str, float]]) -> tuple[list[str], np.ndarray]:
    """The sorted names of some rows of named values, and the rows as an array in that order."""
    block = block_of(rows)
    return sorted(block.names), block.rows[:, np.argsort(block.names)].toarray()
