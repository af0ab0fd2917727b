"""Pairwise clustering (section 4.7.2) and spectral clustering.

Each takes the distances between all the verbs, and returns a cluster's number for each verb.
"""

from __future__ import annotations

import warnings

import numpy as np
from sklearn.cluster import KMeans
from sklearn.manifold import spectral_embedding
from sklearn.preprocessing import normalize

_LEAST_CLUSTER_SIZE = 2  # the cost of a cluster is made of pairs
_LEAST_GAIN = 1e-12  # anything less may be rounding, which could move a verb to and fro for ever
_SCALING_NEIGHBOUR = 7  # a verb's scale is its distance to this nearest neighbour
_LEAST_SCALE = 1e-9  # for a verb whose neighbours are all identical to it
_AFFINITY_DECAY = 4  # how fast affinity falls with the scaled distance


def spectral_clusters(distances: np.ndarray, count: int, seed: int) -> np.ndarray:
    """Cluster by k-means on the eigenvectors of a graph of affinities between the verbs."""
    # Each verb's neighbourhood sets its scale, since classes differ in how tight they are.
    neighbour = min(_SCALING_NEIGHBOUR, len(distances) - 1)
    scale = np.sqrt(np.sort(distances, axis=1)[:, neighbour]) + _LEAST_SCALE
    affinity = np.exp(-_AFFINITY_DECAY * distances / np.outer(scale, scale))
    symmetric = (affinity + affinity.T) / 2
    with warnings.catch_warnings(action="ignore"):  # about a graph that is not fully connected
        points = spectral_embedding(
            symmetric, n_components=count, random_state=seed, drop_first=False
        )
        # On the unit sphere, an outlying verb no longer takes a cluster for itself.
        return KMeans(count, n_init=10, random_state=seed).fit_predict(normalize(points))


def pairwise_clusters(distances: np.ndarray, count: int, seed: int) -> np.ndarray:
    """Cluster from a random start, by moving one verb at a time while that lowers the cost.

    The cost of a cluster is its size times the mean distance between its verbs.
    """
    random = np.random.default_rng(seed)
    return improved(distances, random.permutation(len(distances)) % count, random)


def improved(distances: np.ndarray, start: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """Some clusters after every move of one verb that lowers their cost, tried in random order."""
    numbers, cluster_of = np.unique(start, return_inverse=True)  # a cluster may be empty
    partition = _Partition(distances, cluster_of, len(numbers))
    has_moved = True
    while has_moved:
        has_moved = False
        for verb in random.permutation(len(distances)):
            target = partition.better_cluster(verb)
            if target is not None:
                partition.move(verb, target)
                has_moved = True
    return partition.cluster_of


class _Partition:
    """Verbs in clusters, with running sums of distances from which the cost of a move is found quickly."""

    def __init__(self, distances: np.ndarray, cluster_of: np.ndarray, count: int) -> None:
        self.cluster_of = cluster_of
        # Rounding may have left a verb at a tiny distance from itself.
        self._distances = distances * (1 - np.eye(len(distances)))
        self._sizes = np.bincount(cluster_of, minlength=count).astype(float)
        # The sum of the distances from each verb to the members of each cluster.
        self._to_cluster = self._distances @ np.eye(count)[cluster_of]
        # The sum of the distances within each cluster, with each pair counted both ways.
        to_fellows = self._to_cluster[np.arange(len(cluster_of)), cluster_of]
        self._within = np.bincount(cluster_of, weights=to_fellows, minlength=count)

    def better_cluster(self, verb: int) -> int | None:
        """The cluster to which a move would lower the cost most, or None if no move would lower it."""
        current = self.cluster_of[verb]
        if self._sizes[current] <= _LEAST_CLUSTER_SIZE:
            return None
        # The cost of the current cluster without the verb, and of each other cluster with it.
        size_change = np.ones(len(self._sizes))
        size_change[current] = -1
        new_within = self._within + 2 * size_change * self._to_cluster[verb]
        new_costs = new_within / (self._sizes + size_change - 1)
        cost_changes = new_costs - self._within / np.maximum(self._sizes - 1, 1)

        move_costs = cost_changes + cost_changes[current]
        move_costs[current] = 0
        best = int(move_costs.argmin())
        return best if move_costs[best] < -_LEAST_GAIN else None

    def move(self, verb: int, target: int) -> None:
        """Move a verb to another cluster."""
        for cluster, size_change in ((self.cluster_of[verb], -1), (target, 1)):
            self._within[cluster] += 2 * size_change * self._to_cluster[verb, cluster]
            self._sizes[cluster] += size_change
            self._to_cluster[:, cluster] += size_change * self._distances[verb]
        self.cluster_of[verb] = target


CLUSTER_ALGORITHMS = {"spectral": spectral_clusters, "pairwise": pairwise_clusters}
