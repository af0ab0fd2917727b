import numpy as np
import pytest
from sklearn.model_selection import cross_val_predict
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from cpa import GreedySelector
from cpa.learning.folds import assign_folds, splits
from cpa.learning.scorers import SvmScorer, TreeScorer


def data(seed, classes=5, lines=240, features=24):
    random = np.random.default_rng(seed)
    labels = random.integers(classes, size=lines)
    matrix = random.random((lines, features)) < random.beta(0.6, 1.5, (classes, features))[labels]
    return matrix.astype(np.uint8), labels, list(splits(assign_folds(labels, count=4, seed=seed)))


def reference(learner, matrix, labels, folds):
    predicted = cross_val_predict(learner, matrix, labels, cv=folds)
    return (predicted == labels)[np.concatenate([test for _, test in folds])]


@pytest.mark.parametrize(
    ("seed", "classes", "cost"), [(0, 5, 1.0), (1, 2, 0.3), (2, 12, 1.0), (3, 4, 10.0)]
)
@pytest.mark.parametrize("add", [True, False])
def test_the_solver_agrees_with_scikit_learn(seed, classes, cost, add):
    matrix, labels, folds = data(seed, classes)
    scorer, chosen = SvmScorer(matrix, labels, folds), list(range(18))
    scorer.cost = cost
    scorer.judge(chosen[:9])  # leaves a warm start from another feature set
    changes = [18, 19, 20] if add else [0, 1, 2]
    sets = [*(sorted(set(chosen) ^ {change}) for change in changes), chosen]
    for ours, columns in zip(scorer.judge(chosen, changes, add), sets, strict=True):
        theirs = reference(SVC(kernel="linear", C=cost), matrix[:, columns], labels, folds)
        assert (ours == theirs).mean() >= 0.97


def test_the_tree_agrees_with_scikit_learn():
    matrix, labels, folds = data(0)
    ours = TreeScorer(matrix, labels, folds).judge(range(5))[-1]
    theirs = reference(
        DecisionTreeClassifier(criterion="entropy", random_state=0), matrix[:, :5], labels, folds
    )
    assert (ours == theirs).mean() >= 0.93


@pytest.mark.parametrize("learner", ["svm", "tree"])
@pytest.mark.parametrize("screen", [None, 3])
def test_selection_finds_the_telling_features_and_stops(learner, screen):
    matrix = np.random.default_rng(0).integers(2, size=(300, 30))
    selector = GreedySelector(learner=learner, screen=screen).fit(
        matrix, 2 * matrix[:, 4] + matrix[:, 17]
    )
    assert selector.get_support(indices=True).tolist() == [4, 17]
    assert [step.kept for step in selector.trace_] == [True] * 2 + [False] * 5
    assert selector.score_ == 1


def test_backward_elimination_keeps_what_is_needed():
    matrix = np.random.default_rng(0).integers(2, size=(100, 12))
    selector = GreedySelector("backward").fit(matrix, matrix[:, 3])
    assert selector.support_[3]
    assert 3 not in [step.feature for step in selector.trace_]


def test_features_must_be_binary():
    with pytest.raises(ValueError, match="binary"):
        GreedySelector().fit([[0.5], [1]], [0, 1])


def test_folds_keep_a_sentence_together_and_spread_the_labels():
    labels, sentences = np.repeat(list("abc"), [36, 18, 2]), np.arange(56) // 2
    folds = assign_folds(labels, sentences)
    assert (folds[::2] == folds[1::2]).all()
    assert np.bincount(folds[labels == "a"]).tolist() == [4] * 9
