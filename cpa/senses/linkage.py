"""Clustering by average linkage.

SciPy has this too, but importing it takes longer than all the grouping of a thousand lines.
"""

from __future__ import annotations

import numpy as np


def average_linkage(scores: np.ndarray) -> np.ndarray:
    """Each item's cluster, when clusters are joined as long as their mean score is not below 0.

    It follows a chain from each cluster to the nearest other, until two are nearest to each other,
    and joins those. That gives the same as always joining the best pair, in quadratic time.

    Example:
        >>> average_linkage(np.array([[0, 2, -3], [2, 0, 1], [-3, 1, 0]])).tolist()
        [1, 1, 2]
    """
    # By cluster and cluster. A cluster is known by its last item.
    means = np.triu(scores, 1).astype(np.float64)
    means = means + means.T
    np.fill_diagonal(means, -np.inf)
    clusters = np.arange(len(scores))
    sizes = [1] * len(scores)

    def join(first: int, last: int) -> None:
        size = sizes[first] + sizes[last]
        joined = (sizes[first] * means[first] + sizes[last] * means[last]) / size
        means[last] = means[:, last] = joined
        means[first] = means[:, first] = -np.inf
        sizes[last] = size
        clusters[clusters == first] = last

    for start in range(len(scores)):
        chain = [start]
        while chain:
            scores_of_end = means[chain[-1]]
            nearest = int(scores_of_end.argmax())
            if scores_of_end[nearest] < 0:
                chain.pop()
            elif len(chain) > 1 and scores_of_end[chain[-2]] == scores_of_end[nearest]:
                join(*sorted((chain.pop(), chain.pop())))
            else:
                chain.append(nearest)
    return clusters
