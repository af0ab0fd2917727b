"""Distances between the vectors of verbs."""

from __future__ import annotations

import numpy as np
from scipy.spatial.distance import cdist
from scipy.special import rel_entr

from cpa.verb_classes.vectors import VerbVectors

_SMOOTHING = 1e-4  # without it, one unseen frame would make a verb infinitely far away
_NEARLY_ZERO = 1e-12  # stands in for a divisor of zero


def jensen_shannon(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """The Jensen-Shannon divergence of each row of `first` from each row of `second`."""
    divergences = cdist(_distributions(first), _distributions(second), "jensenshannon") ** 2
    return np.nan_to_num(divergences, nan=np.log(2))  # an empty row is as far away as can be


def kullback_leibler(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """The Kullback-Leibler divergence of each row of `first` from each smoothed row of `second`."""
    p = _distributions(first)
    q = (_distributions(second) + _SMOOTHING) / (1 + _SMOOTHING * second.shape[1])
    negative_entropy = rel_entr(p, 1).sum(axis=1, keepdims=True)
    return negative_entropy - p @ np.log(q).T


def verb_distances(vectors: VerbVectors) -> np.ndarray:
    """The distance between each two verbs: Jensen-Shannon for shares, and cosine for `full`."""
    if vectors.are_shares:
        return jensen_shannon(vectors.values, vectors.values)
    centred = vectors.values - vectors.values.mean(axis=0)
    unit = centred / np.maximum(np.linalg.norm(centred, axis=1, keepdims=True), _NEARLY_ZERO)
    return np.maximum(1 - unit @ unit.T, 0)


def _distributions(rows: np.ndarray) -> np.ndarray:
    """The rows scaled to add up to 1."""
    return rows / np.maximum(rows.sum(axis=1, keepdims=True), _NEARLY_ZERO)
