"""The order in which unlabelled lines teach a classifier most."""

from __future__ import annotations

from collections import Counter

import numpy as np


def informative_order(probabilities: np.ndarray) -> np.ndarray:
    """Narrow leads first. Lines torn between the same two patterns take turns with the others."""
    ranked = np.argsort(-probabilities, axis=1, kind="stable")[:, :2]
    top = np.take_along_axis(probabilities, ranked, axis=1)
    lead = top[:, 0] - top[:, -1]
    seen: Counter[frozenset[int]] = Counter()
    for line in np.argsort(lead, kind="stable"):
        pair = frozenset(ranked[line].tolist())
        lead[line] += 0.05 * min(seen[pair], 4)
        seen[pair] += 1
    return np.argsort(lead, kind="stable")
