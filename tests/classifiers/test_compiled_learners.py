"""The compiled learners, checked against scikit-learn's."""

import numpy as np
import pytest
from sklearn.model_selection import cross_val_predict
from sklearn.svm import SVC, LinearSVC
from sklearn.tree import DecisionTreeClassifier

from cpa.classifiers.folds import assign_folds, fold_splits
from cpa.classifiers.paper.linear import LinearSvm
from cpa.classifiers.paper.scorers import SvmScorer, TreeScorer
from cpa.features.paper import with_bias_column

pytestmark = pytest.mark.slow  # Numba takes seconds to compile them


def random_problem(seed, classes=5, lines=240, features=24):
    """A binary matrix in which each class has each feature at its own rate, its labels and folds."""
    random = np.random.default_rng(seed)
    labels = random.integers(classes, size=lines)
    draws = random.random((lines, features))
    rates = random.beta(0.6, 1.5, (classes, features))
    matrix = (draws < rates[labels]).astype(np.uint8)
    return matrix, labels, list(fold_splits(assign_folds(labels, count=4, seed=seed)))


def right_by_scikit_learn(estimator, matrix, labels, splits):
    """Whether each line is right, in the order in which a scorer lists the lines."""
    right = cross_val_predict(estimator, matrix, labels, cv=splits) == labels
    return np.concatenate([right[test] for _, test in splits])


@pytest.mark.parametrize(
    ("seed", "classes", "cost"), [(0, 5, 1.0), (1, 2, 0.3), (2, 12, 1.0), (3, 4, 10.0)]
)
@pytest.mark.parametrize("add", [True, False])
def test_the_smo_solver_agrees_with_scikit_learn(seed, classes, cost, add):
    matrix, labels, splits = random_problem(seed, classes)
    scorer = SvmScorer(matrix, labels, splits, cost=cost)
    chosen = list(range(18))
    scorer.evaluate(chosen[:9])  # leaves a warm start from another feature set
    changes = [18, 19, 20] if add else [0, 1, 2]
    changed_sets = [sorted(set(chosen) ^ {change}) for change in changes]
    right = scorer.evaluate(chosen, changes, add)
    for ours, columns in zip(right, [*changed_sets, chosen], strict=True):
        svm = SVC(kernel="linear", C=cost)
        theirs = right_by_scikit_learn(svm, matrix[:, columns], labels, splits)
        assert (ours == theirs).mean() >= 0.97


def test_the_tree_agrees_with_scikit_learn():
    matrix, labels, splits = random_problem(0)
    ours = TreeScorer(matrix, labels, splits).evaluate(range(5))[-1]
    tree = DecisionTreeClassifier(criterion="entropy", random_state=0)
    theirs = right_by_scikit_learn(tree, matrix[:, :5], labels, splits)
    assert (ours == theirs).mean() >= 0.93


@pytest.mark.parametrize(("seed", "classes"), [(0, 5), (2, 12)])
def test_the_linear_svm_agrees_with_scikit_learn(seed, classes):
    matrix, labels, _ = random_problem(seed, classes)
    ours = LinearSvm(with_bias_column(matrix), labels, classes)
    for cost in (0.03, 0.3, 3.0):
        theirs = LinearSVC(C=cost, tol=1e-6).fit(matrix, labels)
        expected = np.column_stack([theirs.coef_, theirs.intercept_])
        assert pytest.approx(expected, abs=0.03) == ours.weights(cost).T
