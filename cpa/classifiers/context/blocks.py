"""The context model's blocks of features.

A block holds one part of every training line's description, as a row of length 1. The likeness of
two lines within a block is then the dot product of their rows.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, repeat
from typing import Any

import numpy as np
from scipy import sparse

from cpa.features.description import Description
from cpa.senses.likeness import steady_spread
from cpa.senses.usages import VECTOR_BLOCKS

_LEAST_LENGTH = 1e-6  # to divide by, so that a row of zeros stays so
_UNSEEN = -1  # in place of a column, for a feature that no training line has


@dataclass(slots=True)
class NamedBlock:
    """A block of named features, such as the words round the verb.

    Attributes:
        name: The attribute of a `Description` that holds the features.
        columns: The names of the features that the training lines have.
        rows: The training lines, as a sparse matrix.
    """

    name: str
    columns: list[str]
    rows: Any = None

    @classmethod
    def fit(cls, name: str, descriptions: Sequence[Description]) -> NamedBlock:
        """The block of this name for some training lines."""
        features = [getattr(description, name) for description in descriptions]
        block = cls(name, sorted(set().union(*features)))
        block.rows = block._rows_of(features)
        return block

    def transform(self, descriptions: Sequence[Description]) -> Any:
        """The lines as sparse rows. Unseen features count towards a row's length, and are dropped."""
        return self._rows_of([getattr(description, self.name) for description in descriptions])

    def _rows_of(self, features: Sequence[dict[str, float]]) -> Any:
        column_of = {feature: column for column, feature in enumerate(self.columns)}
        names = chain.from_iterable(features)
        columns = np.fromiter(map(column_of.get, names, repeat(_UNSEEN)), dtype=np.int32)
        values = np.fromiter(chain.from_iterable(line.values() for line in features), dtype=float)
        rows = np.repeat(np.arange(len(features), dtype=np.int32), list(map(len, features)))
        values /= np.sqrt(np.bincount(rows, weights=values**2))[rows]
        is_seen = columns != _UNSEEN
        return sparse.csr_array(
            (values[is_seen], (rows[is_seen], columns[is_seen])),
            shape=(len(features), len(self.columns)),
            dtype=np.float32,
        )

    def likeness(self, rows: Any) -> np.ndarray:
        """The likeness of each row to each training line."""
        return (rows @ self.rows.T).toarray()

    def arrays(self) -> dict[str, np.ndarray]:
        """What a model file holds of this block."""
        return {
            "columns": np.array(self.columns, dtype=str),
            "values": self.rows.data,
            "places": self.rows.indices,
            "ends": self.rows.indptr,
        }

    @classmethod
    def restore(cls, name: str, arrays: dict[str, np.ndarray]) -> NamedBlock:
        """The block whose `arrays` these are."""
        shape = len(arrays["ends"]) - 1, len(arrays["columns"])
        rows = sparse.csr_array((arrays["values"], arrays["places"], arrays["ends"]), shape=shape)
        rows.check_format(full_check=True)  # SciPy would trust the indices of a damaged file
        return cls(name, arrays["columns"].tolist(), rows)


@dataclass(slots=True)
class VectorBlock:
    """A block that holds one of the encoder's vectors, such as the verb's.

    A line that lacks the word, as when the verb has no object, has a vector of zeros.

    Attributes:
        name: One of `VECTOR_BLOCKS`.
        centre: The mean of the training vectors that are not zero.
        spread: Their standard deviation in each dimension.
        rows: The training lines' vectors, standardised and then scaled to length 1.
    """

    name: str
    centre: np.ndarray
    spread: np.ndarray
    rows: Any = None

    @classmethod
    def fit(cls, name: str, descriptions: Sequence[Description]) -> VectorBlock:
        """The block of this name for some training lines."""
        vectors = _vectors(name, descriptions)
        is_present = vectors.any(axis=1)
        present = vectors[is_present] if is_present.any() else vectors
        block = cls(name=name, centre=present.mean(axis=0), spread=steady_spread(present))
        # Rounded as the model file stores them, so that a saved model predicts the same.
        vectors[is_present] = block._standardised(vectors[is_present]).astype(np.float16)
        block.rows = vectors
        return block

    @property
    def columns(self) -> list[str]:
        """A name for each dimension."""
        return [f"{self.name} vector {dimension}" for dimension in range(len(self.centre))]

    def transform(self, descriptions: Sequence[Description]) -> Any:
        """The lines as rows."""
        vectors = _vectors(self.name, descriptions)
        is_present = vectors.any(axis=1)
        vectors[is_present] = self._standardised(vectors[is_present])
        return vectors

    def _standardised(self, vectors: np.ndarray) -> np.ndarray:
        standardised = (vectors - self.centre) / self.spread
        lengths = np.linalg.norm(standardised, axis=1, keepdims=True)
        return standardised / np.maximum(lengths, _LEAST_LENGTH)

    def likeness(self, rows: Any) -> np.ndarray:
        """The likeness of each row to each training line."""
        return rows @ self.rows.T

    def arrays(self) -> dict[str, np.ndarray]:
        """What a model file holds of this block."""
        return {"centre": self.centre, "spread": self.spread, "rows": self.rows.astype(np.float16)}

    @classmethod
    def restore(cls, name: str, arrays: dict[str, np.ndarray]) -> VectorBlock:
        """The block whose `arrays` these are."""
        return cls(
            name=name,
            centre=arrays["centre"],
            spread=arrays["spread"],
            rows=arrays["rows"].astype(np.float32),
        )


Block = NamedBlock | VectorBlock


def block_type(name: str) -> type[Block]:
    """The class of the block with this name."""
    return VectorBlock if name in VECTOR_BLOCKS else NamedBlock


def _vectors(name: str, descriptions: Sequence[Description]) -> np.ndarray:
    """Each description's vector for the block of this name."""
    row = VECTOR_BLOCKS.index(name)
    vectors = [
        description.vectors[row] for description in descriptions if description.vectors is not None
    ]
    return np.array(vectors, dtype=np.float32)
