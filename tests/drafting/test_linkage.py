"""The clustering behind groups of lines."""

import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from cpa.senses.groups import _average_linkage


@pytest.mark.parametrize("seed", range(20))
def test_the_clusters_are_those_of_scipy(seed):
    random = np.random.default_rng(seed)
    points = random.normal(size=(random.integers(3, 80), 4))
    points = points[random.integers(len(points), size=len(points))]  # some are copies
    scores = points @ points.T + random.normal()
    np.fill_diagonal(scores, 0)

    zero_distance = scores.max() + 1
    distances = squareform(zero_distance - scores, checks=False)
    expected = fcluster(linkage(distances, "average"), zero_distance, "distance")
    clusters = _average_linkage(scores)
    assert np.array_equal(clusters[:, None] == clusters, expected[:, None] == expected)
