"""The bounded sample of a verb's lines among which any line finds its neighbours."""

from __future__ import annotations

import heapq
import re
from collections.abc import Callable, Iterable
from typing import TypeVar

import numpy as np

from cpa.support.cache import digest

T = TypeVar("T")
REFERENCE_LINES = 400
_MOST_NEIGHBOURS, _LINES_A_NEIGHBOUR, _SHARPNESS = 12, 8, 5


def sentence_hash(text: str) -> int:
    """Equal for copies of a sentence, which are no evidence for each other."""
    return int(digest(re.sub(r"\W+", "", text.lower()), size=7), 16)


def reference_sample(items: Iterable[T], place: Callable[[T], tuple[str, int]]) -> list[T]:
    """The same lines in the same order, however they came. `place` gives an item's text and offset."""
    kept: dict[tuple[int, int], T] = {}
    for item in items:
        text, offset = place(item)
        kept.setdefault((sentence_hash(text), offset), item)
        if len(kept) > 2 * REFERENCE_LINES:
            kept = {key: kept[key] for key in heapq.nsmallest(REFERENCE_LINES, kept)}
    return [kept[key] for key in heapq.nsmallest(REFERENCE_LINES, kept)]


def neighbour_weights(likeness: np.ndarray, is_copy: np.ndarray) -> np.ndarray:
    """For each row, weights that sum to 1 over its nearest columns; zeros if it has only copies."""
    count = min(_MOST_NEIGHBOURS, 1 + likeness.shape[1] // _LINES_A_NEIGHBOUR)
    usable = np.where(is_copy, -np.inf, likeness)
    least = np.partition(usable, -count, axis=1)[:, -count, None]
    weights = np.exp(_SHARPNESS * usable) * (usable >= least)
    return weights / np.maximum(weights.sum(axis=1, keepdims=True), 1e-12)
