"""Clustering the verbs of a lexicon, and scoring the clusters against known classes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from sklearn.manifold import TSNE

from cpa.frames.lexicon import FrameLexicon
from cpa.support.errors import CpaError
from cpa.support.progress import track
from cpa.verb_classes.classes import VerbClasses
from cpa.verb_classes.cluster_algorithms import CLUSTER_ALGORITHMS, improved
from cpa.verb_classes.distances import nearest_verbs, rank_distances, verb_distances
from cpa.verb_classes.usable_verbs import listed_in_lexicon, split_off_rare
from cpa.verb_classes.vectors import choose_feature_set, verb_vectors

_USUAL_CLUSTER_SIZE = 12  # the size of the thesis's classes
_MAP_PERPLEXITY = 15  # roughly, how many neighbours of a verb the map keeps near it


@dataclass(frozen=True, slots=True)
class VerbCluster:
    """A group of verbs that are used alike.

    Attributes:
        verbs: Its verbs.
        dominant_class: The label of their commonest class, or None if no classes were given.
    """

    verbs: list[str]
    dominant_class: str | None


@dataclass(frozen=True, slots=True)
class VerbClustering:
    """The clusters that `cluster_verbs` finds, and their score if classes were given.

    Attributes:
        method: `spectral` or `pairwise`.
        features: The feature set.
        runs: How many times the verbs were clustered. With no classes, it is once.
        unique_purity: The share of verbs in their cluster's dominant class, each class counting in
            one cluster only. It is the mean of the runs, or None if no classes were given.
        deviation: The standard deviation of the unique purity over the runs, or None.
        clusters: The clusters of the first run, the largest first.
        too_rare: The verbs with too few uses to be clustered, with their uses.
        nearest: For each verb, the five that are most like it, the nearest first.
        verbs: The verbs that were clustered. `--json` leaves this out.
        distance: The distance between each two of `verbs`. `--json` leaves this out.
    """

    method: str
    features: str
    runs: int
    unique_purity: float | None
    deviation: float | None
    clusters: list[VerbCluster]
    too_rare: dict[str, int]
    nearest: dict[str, list[str]]
    verbs: list[str] = field(repr=False)
    distance: np.ndarray = field(repr=False)


def cluster_lexicon(
    lexicon: FrameLexicon,
    classes: VerbClasses | None,
    *,
    method: str,
    cluster_count: int | None,
    runs: int,
    features: str | None,
    min_uses: int | None,
    seed: int,
) -> VerbClustering:
    """Cluster a lexicon's verbs once. With `classes`, cluster their verbs `runs` times and score them."""
    class_of = listed_in_lexicon(lexicon, classes).class_of if classes else {}
    candidates = list(class_of) if classes else sorted(lexicon.verbs)
    verbs, too_rare = split_off_rare(lexicon, candidates, min_uses)
    count = _cluster_count(cluster_count, verbs, class_of)
    feature_set = choose_feature_set(lexicon, features)
    distances = verb_distances(verb_vectors(lexicon, verbs, feature_set))

    run_count = runs if classes else 1
    seeds = range(seed, seed + run_count)
    assignments = _assignments(distances, count, method, feature_set, seeds)
    clusters = _clusters(verbs, assignments[0], class_of)
    mean_purity = None
    deviation = None
    if classes:
        labels = [class_of[verb] for verb in verbs]
        purities = [unique_purity(assignment, labels) for assignment in assignments]
        mean_purity = float(np.mean(purities))
        deviation = float(np.std(purities))
    return VerbClustering(
        method=method,
        features=feature_set,
        runs=run_count,
        unique_purity=mean_purity,
        deviation=deviation,
        clusters=clusters,
        too_rare=too_rare,
        nearest=nearest_verbs(verbs, distances),
        verbs=verbs,
        distance=distances,
    )


def unique_purity(assignment: Sequence[int] | np.ndarray, labels: Sequence[str]) -> float:
    """The share of verbs in their cluster's dominant class, each class counting in one cluster only.

    `assignment` has each verb's cluster, and `labels` its class.

    >>> unique_purity([0, 0, 1, 2], ["put", "put", "put", "say"])
    0.75
    """
    overlaps = Counter(zip(assignment, labels, strict=True))
    clusters_seen = set()
    credit_by_class: dict[str, int] = {}
    # The largest overlaps come first, so a cluster is first seen with its dominant class.
    for (cluster, label), verb_count in overlaps.most_common():
        if cluster not in clusters_seen:
            clusters_seen.add(cluster)
            credit_by_class.setdefault(label, verb_count)
    return sum(credit_by_class.values()) / len(labels)


def map_coordinates(distances: np.ndarray, seed: int) -> np.ndarray:
    """Two coordinates for each verb, by t-SNE, so that verbs that are alike lie close on a map."""
    perplexity = min(_MAP_PERPLEXITY, (len(distances) - 1) / 3)  # t-SNE looks at thrice as many
    projection = TSNE(perplexity=perplexity, metric="precomputed", init="random", random_state=seed)
    return projection.fit_transform(distances)


def _assignments(
    distances: np.ndarray, count: int, method: str, feature_set: str, seeds: range
) -> list[np.ndarray]:
    """Each verb's cluster, in a run with each seed."""
    algorithm = CLUSTER_ALGORITHMS[method]
    if (method, feature_set) != ("spectral", "vectors"):
        return [algorithm(distances, count, seed) for seed in track(seeds, "Clustering")]
    # Ranks, and moving single verbs afterwards, each give purer clusters of these features. The
    # moves go by the distances themselves: by ranks, all loosely attached verbs gather in one cluster.
    ranked = rank_distances(distances)
    return [
        improved(distances, algorithm(ranked, count, seed), np.random.default_rng(seed))
        for seed in track(seeds, "Clustering")
    ]


def _cluster_count(wanted: int | None, verbs: Sequence[str], class_of: Mapping[str, str]) -> int:
    """The number of clusters wanted, or else one for each class, or else one for a dozen verbs."""
    if class_of:
        default = len({class_of[verb] for verb in verbs})
        if default < 2:
            raise CpaError(
                "fewer than two classes have a verb with enough uses",
                "Lower --min-uses, or use a larger corpus.",
            )
    else:
        default = max(2, round(len(verbs) / _USUAL_CLUSTER_SIZE))
    count = wanted or default
    if not 2 <= count <= len(verbs) / 2:
        fix = "Lower --clusters or --min-uses."
        raise CpaError(f"{len(verbs)} verbs cannot make {count} clusters", fix)
    return count


def _clusters(
    verbs: Sequence[str], assignment: np.ndarray, class_of: Mapping[str, str]
) -> list[VerbCluster]:
    """The clusters of one run, the largest first."""
    clusters = []
    for number in np.unique(assignment):
        members = [verbs[row] for row in np.flatnonzero(assignment == number).tolist()]
        dominant_class = None
        if class_of:
            dominant_class, _ = Counter(class_of[verb] for verb in members).most_common(1)[0]
        clusters.append(VerbCluster(members, dominant_class))
    return sorted(clusters, key=lambda cluster: len(cluster.verbs), reverse=True)
