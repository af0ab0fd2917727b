"""The training lines of the context model, block by block, and a line's likeness to them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from cpa.features.description import Description
from cpa.senses.likeness import steady_spread
from cpa.senses.usages import VECTOR_BLOCKS


@dataclass(slots=True)
class NamedBlock:
    name: str
    columns: list[str]
    rows: Any = None

    @classmethod
    def fit(cls, name: str, descriptions: Sequence[Description]) -> NamedBlock:
        block = cls(name, sorted({key for d in descriptions for key in getattr(d, name)}))
        block.rows = block.transform(descriptions)
        return block

    def transform(self, descriptions: Sequence[Description]) -> Any:
        """Rows of unit length. Unseen features count towards the length, and are then dropped."""
        column = {key: at for at, key in enumerate(self.columns)}
        values: list[float] = []
        places: list[int] = []
        ends = [0]
        for description in descriptions:
            features = getattr(description, self.name)
            length = sum(value * value for value in features.values()) ** 0.5
            known = [key for key in features if key in column]
            places += map(column.__getitem__, known)
            values += (features[key] / length for key in known)
            ends.append(len(places))
        shape = len(descriptions), len(self.columns)
        return sparse.csr_array((values, places, ends), shape=shape, dtype=np.float32)

    def likeness(self, rows: Any, among: Any = slice(None)) -> np.ndarray:
        return (rows @ self.rows[among].T).toarray()

    def arrays(self) -> dict[str, np.ndarray]:
        columns = np.array(self.columns, dtype=str)
        return {
            "columns": columns,
            "values": self.rows.data,
            "places": self.rows.indices,
            "ends": self.rows.indptr,
        }

    @classmethod
    def restore(cls, name: str, arrays: dict[str, np.ndarray]) -> NamedBlock:
        shape = len(arrays["ends"]) - 1, len(arrays["columns"])
        rows = sparse.csr_array((arrays["values"], arrays["places"], arrays["ends"]), shape=shape)
        rows.check_format(full_check=True)
        return cls(name, arrays["columns"].tolist(), rows)


@dataclass(slots=True)
class VectorBlock:
    name: str
    centre: np.ndarray
    spread: np.ndarray
    rows: Any = None

    @classmethod
    def fit(cls, name: str, descriptions: Sequence[Description]) -> VectorBlock:
        vectors = _vectors(name, descriptions)
        present = vectors[vectors.any(axis=1)] if vectors.any() else vectors
        block = cls(name, present.mean(axis=0), steady_spread(present))
        # Rounded as the model file stores them, so that a saved model predicts the same.
        block.rows = block.transform(descriptions).astype(np.float16).astype(np.float32)
        return block

    @property
    def columns(self) -> list[str]:
        return [f"{self.name} vector {at}" for at in range(len(self.centre))]

    def transform(self, descriptions: Sequence[Description]) -> Any:
        vectors = _vectors(self.name, descriptions)
        scaled = (vectors - self.centre) / self.spread * vectors.any(axis=1, keepdims=True)
        return (scaled / np.maximum(np.linalg.norm(scaled, axis=1, keepdims=True), 1e-6)).astype(
            np.float32
        )

    def likeness(self, rows: Any, among: Any = slice(None)) -> np.ndarray:
        return rows @ self.rows[among].T

    def arrays(self) -> dict[str, np.ndarray]:
        return {"centre": self.centre, "spread": self.spread, "rows": self.rows.astype(np.float16)}

    @classmethod
    def restore(cls, name: str, arrays: dict[str, np.ndarray]) -> VectorBlock:
        return cls(name, arrays["centre"], arrays["spread"], arrays["rows"].astype(np.float32))


Block = NamedBlock | VectorBlock


def block_kind(name: str) -> type[Block]:
    return VectorBlock if name in VECTOR_BLOCKS else NamedBlock


def _vectors(name: str, descriptions: Sequence[Description]) -> np.ndarray:
    at = VECTOR_BLOCKS.index(name)
    return np.array(
        [d.vectors[at] for d in descriptions if d.vectors is not None], dtype=np.float32
    )
