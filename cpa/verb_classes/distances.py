"""Distances between the vectors of verbs."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from scipy.spatial.distance import cdist
from scipy.special import rel_entr

from cpa.verb_classes.vectors import VerbVectors

_SMOOTHING = 1e-4  # without it, one unseen frame would make a verb infinitely far away
_NEAREST_SHOWN = 5
_NEIGHBOURHOOD = 10  # verbs; about the size of a class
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


def verb_distances(vectors: VerbVectors, count: int | None = None) -> np.ndarray:
    """The distance from each verb to each of the first `count`, or else to every verb.

    It is the Jensen-Shannon divergence for shares, and otherwise the cosine distance.
    """
    if vectors.are_shares:
        return jensen_shannon(vectors.values, vectors.values[:count])
    centred = vectors.values - vectors.values[:count].mean(axis=0)
    unit = centred / np.maximum(np.linalg.norm(centred, axis=1, keepdims=True), _NEARLY_ZERO)
    return np.maximum(1 - unit @ unit[:count].T, 0)


def rank_distances(distances: np.ndarray) -> np.ndarray:
    """Distances from 0 to 1 that go by how many verbs are nearer, as seen from each of the two.

    So a tight class and a loose one look alike, and all far verbs are about equally far.
    """
    ranks = distances.argsort(axis=1, kind="stable").argsort(axis=1)
    closeness = np.exp(-ranks / _NEIGHBOURHOOD)
    return 1 - (closeness + closeness.T) / 2


def nearest_verbs(verbs: Sequence[str], distances: np.ndarray) -> dict[str, list[str]]:
    """Each verb's five nearest, the nearest first. The columns of `distances` are the first verbs."""
    nearest = {}
    for verb, row in zip(verbs, distances, strict=True):
        columns = np.argsort(row, kind="stable")[: _NEAREST_SHOWN + 1]
        others = [verbs[column] for column in columns if verbs[column] != verb]
        nearest[verb] = others[:_NEAREST_SHOWN]
    return nearest


def _distributions(rows: np.ndarray) -> np.ndarray:
    """The rows scaled to add up to 1."""
    return rows / np.maximum(rows.sum(axis=1, keepdims=True), _NEARLY_ZERO)
