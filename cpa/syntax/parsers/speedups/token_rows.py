"""Arrays with one row for each token of a batch of documents."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

CACHED_TYPES = 200_000  # the word types that a cache may hold before it is emptied
_NOT_CACHED = -1
# Odd random numbers, by which the hashes of up to eight attributes are combined into one key.
_MULTIPLIERS = np.random.default_rng(0).integers(2**64, size=8, dtype=np.uint64) | np.uint64(1)


class RowsByType:
    """A cache of rows that depend only on a token's type, and so are computed once for each type.

    Args:
        attributes: The spaCy attributes that make a type, such as `ORTH` and `TAG`.
        compute: A function from the attributes of some new types to a row for each of them.
    """

    def __init__(self, attributes: list[str], compute: Callable[[np.ndarray], np.ndarray]) -> None:
        self._attributes = attributes
        self._compute = compute
        self._row_numbers: dict[int, int] = {}  # by each type's key
        self._rows = np.zeros((0, 0))  # with spare rows at the end

    def __call__(self, docs: list[Any]) -> np.ndarray:
        """A row for each token of the documents."""
        attributes = np.concatenate([doc.to_array(self._attributes) for doc in docs])
        # These keys are as unlikely to collide as spaCy's own hashes.
        token_keys = attributes @ _MULTIPLIERS[: len(self._attributes)]
        keys, first_tokens, type_of_token = np.unique(
            token_keys, return_index=True, return_inverse=True
        )
        if len(self._row_numbers) > CACHED_TYPES:
            self._row_numbers.clear()
        row_numbers = np.array([self._row_numbers.get(key, _NOT_CACHED) for key in keys.tolist()])
        is_new = row_numbers == _NOT_CACHED
        if is_new.any():
            new_rows = self._compute(attributes[first_tokens[is_new]])
            row_numbers[is_new] = self._store(keys[is_new].tolist(), new_rows)
        return self._rows[row_numbers[type_of_token]]

    def _store(self, keys: list[int], rows: np.ndarray) -> range:
        """Add rows to the cache, and return their numbers. A full array is doubled."""
        start = len(self._row_numbers)
        end = start + len(rows)
        if end > len(self._rows):
            spare = np.empty((2 * end - start, rows.shape[1]), rows.dtype)
            self._rows = np.vstack([self._rows[:start], spare]) if start else spare
        self._rows[start:end] = rows
        self._row_numbers.update(zip(keys, range(start, end), strict=True))
        return range(start, end)


def by_document(rows: np.ndarray, docs: list[Any]) -> list[tuple[Any, np.ndarray]]:
    """Each document with the rows of its tokens."""
    ends = np.cumsum([len(doc) for doc in docs]).tolist()
    return [(doc, rows[end - len(doc) : end]) for doc, end in zip(docs, ends, strict=True)]
