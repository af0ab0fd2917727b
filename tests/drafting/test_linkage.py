"""Average linkage, held against SciPy's."""

import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster, linkage

from cpa.senses.linkage import average_linkage


@pytest.mark.parametrize("seed", range(20))
def test_the_clusters_are_scipys(seed):
    random = np.random.default_rng(seed)
    points = random.normal(size=(random.integers(3, 80), 4))
    scores = points @ points.T - random.uniform(-1, 3)
    zero = np.abs(scores).max() + 1
    distances = zero - scores[np.triu_indices(len(scores), 1)]
    expected = fcluster(linkage(distances, "average"), zero, "distance")
    found = average_linkage(scores)
    assert np.array_equal(found[:, None] == found, expected[:, None] == expected)


@pytest.mark.parametrize(("score", "clusters"), [(1, 1), (0, 1), (-1, 5)])
def test_equal_scores_join_all_or_none(score, clusters):
    assert len(set(average_linkage(np.full((5, 5), score)))) == clusters
