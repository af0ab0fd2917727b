"""Clustering verbs: pairwise (section 4.7.2 of Sun 2007) and spectral."""

from __future__ import annotations

import warnings
from collections import Counter
from collections.abc import Sequence

import numpy as np
from sklearn.cluster import KMeans
from sklearn.manifold import TSNE, spectral_embedding
from sklearn.preprocessing import normalize

from cpa.verb_classes.learners import Array, divergences
from cpa.verb_classes.vectors import VerbVectors

CLUSTERINGS = ("spectral", "pairwise")
_NEIGHBOURS = 7


def distances(vectors: VerbVectors) -> Array:
    if vectors.are_shares:
        return divergences(vectors.values, vectors.values, "js")
    centred = vectors.values - vectors.values.mean(axis=0)
    unit = centred / np.maximum(np.linalg.norm(centred, axis=1, keepdims=True), 1e-12)
    return np.maximum(1 - unit @ unit.T, 0)


def pairwise(distance: Array, count: int, seed: int) -> Array:
    """From a random start, move verbs while that lowers the sum of size times mean distance."""
    random = np.random.default_rng(seed)
    distance = distance * (1 - np.eye(len(distance)))
    cluster = random.permutation(len(distance)) % count
    to_cluster = distance @ np.eye(count)[cluster]
    sizes = np.bincount(cluster, minlength=count).astype(float)
    within = np.bincount(cluster, to_cluster[np.arange(len(cluster)), cluster], count)
    moved = True
    while moved:
        moved = False
        for verb in random.permutation(len(cluster)):
            own = cluster[verb]
            if sizes[own] <= 2:
                continue
            step = np.where(np.arange(count) == own, -1, 1)
            change = (within + 2 * step * to_cluster[verb]) / (
                sizes + step - 1
            ) - within / np.maximum(sizes - 1, 1)
            total = np.where(step > 0, change + change[own], 0)
            if total[target := total.argmin()] < -1e-12:
                for changed in (own, target):
                    within[changed] += 2 * step[changed] * to_cluster[verb, changed]
                    sizes[changed] += step[changed]
                    to_cluster[:, changed] += step[changed] * distance[verb]
                cluster[verb], moved = target, True
    return cluster


def spectral(distance: Array, count: int, seed: int) -> Array:
    # Each verb's own neighbourhood sets its scale, since classes differ in how tight they are.
    scale = np.sqrt(np.sort(distance, axis=1)[:, min(_NEIGHBOURS, len(distance) - 1)]) + 1e-9
    affinity = np.exp(-4 * distance / np.outer(scale, scale))
    with warnings.catch_warnings(action="ignore"):  # about a graph that is not fully connected
        points = spectral_embedding(
            (affinity + affinity.T) / 2, n_components=count, random_state=seed, drop_first=False
        )
        # On the unit sphere, an outlying verb no longer takes a cluster for itself.
        return KMeans(count, n_init=10, random_state=seed).fit_predict(normalize(points))


def unique_purity(clusters: Sequence[int] | Array, labels: Sequence[str]) -> float:
    """The share of verbs in their cluster's dominant class, each class counting in one cluster."""
    dominant: dict[int, tuple[str, int]] = {}
    for (cluster, label), members in Counter(zip(clusters, labels, strict=True)).most_common():
        dominant.setdefault(cluster, (label, members))
    best: dict[str, int] = {}
    for label, members in dominant.values():
        best[label] = max(members, best.get(label, 0))
    return sum(best.values()) / len(labels)


def plane(distance: Array, seed: int) -> Array:
    """Two coordinates for each verb, for a map."""
    perplexity = min(15, (len(distance) - 1) / 3)
    return TSNE(
        perplexity=perplexity, metric="precomputed", init="random", random_state=seed
    ).fit_transform(distance)
