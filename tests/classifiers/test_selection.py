"""Greedy selection, the tuning of the cost, and backward elimination."""

import numpy as np
import pytest

from cpa import GreedySelector
from cpa.classifiers.folds import assign_folds, fold_splits
from cpa.classifiers.paper.tuning import best_cost, eliminate


@pytest.mark.slow
@pytest.mark.parametrize("learner", ["svm", "tree"])
@pytest.mark.parametrize("screen", [None, 3])
def test_selection_finds_the_telling_features_and_stops(learner, screen):
    matrix = np.random.default_rng(0).integers(2, size=(300, 30))
    labels = 2 * matrix[:, 4] + matrix[:, 17]
    selector = GreedySelector(learner=learner, screen=screen).fit(matrix, labels)
    assert selector.get_support(indices=True).tolist() == [4, 17]
    assert [step.kept for step in selector.trace_] == [True] * 2 + [False] * 5
    assert selector.score_ == 1


@pytest.mark.slow
def test_backward_selection_keeps_only_what_is_needed():
    matrix = np.random.default_rng(0).integers(2, size=(100, 12))
    labels = 2 * matrix[:, 3] + matrix[:, 8]
    selector = GreedySelector("backward").fit(matrix, labels)
    assert selector.get_support(indices=True).tolist() == [3, 8]


def test_features_must_be_binary():
    with pytest.raises(ValueError, match="binary"):
        GreedySelector().fit([[0.5], [1]], [0, 1])


@pytest.mark.slow
def test_noise_lowers_the_cost():
    matrix = np.random.default_rng(0).integers(2, size=(200, 40))
    labels, only_noise = matrix[:, 0], matrix[:, 1:]
    splits = list(fold_splits(assign_folds(labels)))
    assert best_cost(matrix, labels, splits) == (3.0, 1.0)
    cost, _ = best_cost(only_noise, labels, splits)
    assert cost == 0.03


@pytest.mark.slow
@pytest.mark.parametrize("singly", [False, True])
def test_elimination_drops_noise_and_stops_at_what_tells(singly):
    cue = np.arange(360) % 30  # each line has one of 30 features that give its class away
    noise = np.random.default_rng(0).random((360, 30)) < 0.1
    matrix = np.column_stack([np.eye(30)[cue], noise]).astype(np.uint8)
    steps = eliminate(matrix, cue % 6, list(fold_splits(assign_folds(cue))), singly)
    removed = [step.feature for step in steps if step.kept]
    assert min(removed[:25]) >= 30
    assert len(removed) >= 25
    assert all(step.accuracy == 1 for step in steps if step.kept)
    assert not steps[-1].kept
