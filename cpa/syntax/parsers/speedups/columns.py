"""The tokens of a batch of documents, as arrays."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

CACHED_TYPES = 100_000
_NEW = -1
_MIXERS = np.random.default_rng(0).integers(2**64, size=8, dtype=np.uint64) | np.uint64(1)


class TypeTable:
    """A row for each token, which `compute` makes once for each combination of the attributes."""

    def __init__(self, attributes: list[str], compute: Callable[[np.ndarray], np.ndarray]) -> None:
        self._attributes, self._compute = attributes, compute
        self._places: dict[int, int] = {}
        self._rows = np.zeros((0, 0))

    def __call__(self, docs: list[Any]) -> np.ndarray:
        values = np.concatenate([doc.to_array(self._attributes) for doc in docs])
        # One key for each token, as unlikely to collide as spaCy's own hashes.
        mixed = values @ _MIXERS[: len(self._attributes)]
        distinct, firsts, kinds = np.unique(mixed, return_index=True, return_inverse=True)
        if len(self._places) > 2 * CACHED_TYPES:
            self._places.clear()
        places = np.array([self._places.get(key, _NEW) for key in distinct.tolist()])
        if (is_new := places == _NEW).any():
            rows = self._compute(values[firsts[is_new]])
            start, end = len(self._places), len(self._places) + len(rows)
            if end > len(self._rows):
                spare = np.empty((2 * end - start, rows.shape[1]), rows.dtype)
                self._rows = np.vstack([self._rows[:start], spare]) if start else spare
            self._rows[start:end], places[is_new] = rows, range(start, end)
            self._places.update(zip(distinct[is_new].tolist(), range(start, end), strict=True))
        return self._rows[places[kinds]]


def by_document(rows: np.ndarray, docs: list[Any]) -> list[tuple[Any, np.ndarray]]:
    """Each document with the rows of its own tokens."""
    ends = np.cumsum([len(doc) for doc in docs]).tolist()
    return [(doc, rows[end - len(doc) : end]) for doc, end in zip(docs, ends, strict=True)]
