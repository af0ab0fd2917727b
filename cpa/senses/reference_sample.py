"""The reference sample: a bounded choice of a verb's lines, among which any line finds neighbours."""

from __future__ import annotations

import heapq
import re
from collections.abc import Callable, Iterable
from typing import TypeVar

from cpa.support.cache import digest

T = TypeVar("T")
REFERENCE_LINES = 400
_HASH_BYTES = 7  # so that a hash fits into NumPy's signed 64-bit integers


def sentence_hash(text: str) -> int:
    """A number that is equal for copies of a sentence, whatever their case and punctuation."""
    return int(digest(re.sub(r"\W+", "", text.lower()), size=_HASH_BYTES), 16)


def reference_sample(items: Iterable[T], place: Callable[[T], tuple[str, int]]) -> list[T]:
    """Up to REFERENCE_LINES of the items, with no copies.

    Those with the lowest hashes are taken, so the sample and its order do not depend on the order
    in which the items come. `place` gives an item's sentence and the offset of its target.
    """
    kept: dict[tuple[int, int], T] = {}
    for item in items:
        text, offset = place(item)
        kept.setdefault((sentence_hash(text), offset), item)
        if len(kept) > 2 * REFERENCE_LINES:  # a whole corpus may pass through here
            kept = {key: kept[key] for key in heapq.nsmallest(REFERENCE_LINES, kept)}
    return [kept[key] for key in heapq.nsmallest(REFERENCE_LINES, kept)]
