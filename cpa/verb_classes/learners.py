"""The four learners of the thesis, with the parameter ranges of its section 4.3, and ridge regression."""

from __future__ import annotations

import warnings
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from itertools import product
from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics.pairwise import euclidean_distances
from sklearn.preprocessing import normalize
from sklearn.svm import SVC

from cpa.classifiers.one_vs_one import class_scores
from cpa.classifiers.smo import evaluate_changes
from cpa.verb_classes.distances import jensen_shannon, kullback_leibler

_LEAST_PROBABILITY = 1e-300  # keeps a logarithm finite
_SVM_GAMMAS = tuple(2.0**exponent for exponent in range(-17, 4, 2))
_SVM_COSTS = tuple(2.0**exponent for exponent in range(-5, 18, 2))
_SVM_SCALED_COST_RANGE = (0.05, 2000)  # beyond these, the solution no longer changes


class VerbLearner(ABC):
    """A way of learning the classes of verbs from their vectors.

    A learner keeps nothing that it has learnt: each call trains and then tests. `train` and `test`
    have a row for each verb. `labels` numbers the classes of the training verbs from 0, and every
    class has a training verb.

    Attributes:
        grid: The settings of the learner's parameters among which tuning chooses.
    """

    grid: Sequence[Any] = ()

    @abstractmethod
    def scores(
        self, train: np.ndarray, labels: np.ndarray, test: np.ndarray, settings: Sequence[Any]
    ) -> list[np.ndarray]:
        """For each setting, a matrix of scores with a row for each test verb and a column for each class."""

    def count_correct(
        self, train: np.ndarray, labels: np.ndarray, test: np.ndarray, test_labels: np.ndarray
    ) -> np.ndarray:
        """For each setting of the grid, how many test verbs get their true class."""
        all_scores = self.scores(train, labels, test, self.grid)
        return np.array([(scores.argmax(axis=1) == test_labels).sum() for scores in all_scores])


class NearestNeighbours(VerbLearner):
    """The k nearest training verbs vote. A setting is k."""

    grid = range(2, 21)

    def __init__(self, distance: Callable[[np.ndarray, np.ndarray], np.ndarray]) -> None:
        self.distance = distance

    def scores(
        self, train: np.ndarray, labels: np.ndarray, test: np.ndarray, settings: Sequence[Any]
    ) -> list[np.ndarray]:
        """The votes for each class."""
        nearest_first = np.argsort(self.distance(test, train), axis=1, kind="stable")
        neighbour_labels = labels[nearest_first[:, : max(self.grid)]]
        neighbour_count = neighbour_labels.shape[1]
        # A nearer neighbour's vote weighs slightly more, which breaks ties.
        vote_weights = 1 + 0.5 ** np.arange(2, neighbour_count + 2)
        votes = np.eye(labels.max() + 1)[neighbour_labels] * vote_weights[:, None]
        running_totals = np.cumsum(votes, axis=1)  # by test verb, number of neighbours and class
        return [running_totals[:, min(k, neighbour_count) - 1] for k in settings]


class MaximumEntropy(VerbLearner):
    """Logistic regression. A setting is the number of steps of L-BFGS.

    It is unpenalised, as in the thesis: stopping early is the only guard against overfitting.

    It has no intercept. With more features than verbs, one favours the smaller classes; and in
    leave-one-out the smaller class is the left-out verb's, so it would give the answer away.
    """

    grid = (5, 10, 20, 30, 50)

    def scores(
        self, train: np.ndarray, labels: np.ndarray, test: np.ndarray, settings: Sequence[Any]
    ) -> list[np.ndarray]:
        """The log probability of each class."""
        mean = train.mean(axis=0)
        train = train - mean
        test = test - mean
        if train.shape[1] > len(train):
            # The weights stay in the span of the training verbs, so fewer columns do as well.
            basis = np.linalg.qr(train.T).Q
            train = train @ basis
            test = test @ basis
        with warnings.catch_warnings(action="ignore"):  # about stopping early
            models = [
                LogisticRegression(C=np.inf, max_iter=steps, fit_intercept=False).fit(train, labels)
                for steps in settings
            ]
        return [np.log(model.predict_proba(test) + _LEAST_PROBABILITY) for model in models]


class DiagonalGaussian(VerbLearner):
    """A Gaussian for each class, with independent features. A setting is the least variance.

    The thesis's floors suit VALEX's thousands of uses of a verb. Smaller counts need the larger ones.
    """

    grid = (1e-8, 3e-8, 1e-7, 1e-6, 1e-5, 3e-5, 1e-4, 3e-4, 1e-3, 3e-3, 1e-2)

    def scores(
        self, train: np.ndarray, labels: np.ndarray, test: np.ndarray, settings: Sequence[Any]
    ) -> list[np.ndarray]:
        """The log density of each class, but for a constant."""
        class_rows = [train[labels == label] for label in range(labels.max() + 1)]
        means = np.array([rows.mean(axis=0) for rows in class_rows])
        variances = np.array([rows.var(axis=0) for rows in class_rows])
        all_scores = []
        for variance_floor in settings:
            precision = 1 / np.maximum(variances, variance_floor)
            # (test - mean)² is multiplied out, so that all verbs and classes are done at once.
            quadratic = test**2 @ precision.T
            linear = 2 * test @ (means * precision).T
            constant = (means**2 * precision - np.log(precision)).sum(axis=1)
            all_scores.append(-0.5 * (quadratic - linear + constant))
        return all_scores


class RadialSvm(VerbLearner):
    """A one-against-one support vector machine with a radial kernel. A setting is gamma and C."""

    grid = tuple(product(_SVM_GAMMAS, _SVM_COSTS))

    def scores(
        self, train: np.ndarray, labels: np.ndarray, test: np.ndarray, settings: Sequence[Any]
    ) -> list[np.ndarray]:
        """A score for each class, from the decisions between each two classes."""
        train_distances = euclidean_distances(train, train, squared=True)
        test_distances = euclidean_distances(test, train, squared=True)
        all_scores = []
        for gamma, cost in settings:
            model = SVC(C=cost, kernel="precomputed", decision_function_shape="ovo")
            with warnings.catch_warnings(action="ignore"):  # about classes with few members
                model.fit(np.exp(-gamma * train_distances), labels)
            decisions = model.decision_function(np.exp(-gamma * test_distances))
            if decisions.ndim == 1:  # with just two classes, scikit-learn flips the sign
                decisions = -decisions[:, None]
            all_scores.append(class_scores(decisions, labels.max() + 1))
        return all_scores

    def count_correct(
        self, train: np.ndarray, labels: np.ndarray, test: np.ndarray, test_labels: np.ndarray
    ) -> np.ndarray:
        """For each setting of the grid, how many test verbs get their true class.

        This uses cpa's compiled solver, which is several times faster than refitting.
        """
        by_class = np.argsort(labels, kind="stable")
        class_starts = np.searchsorted(labels[by_class], np.arange(labels.max() + 2))
        train_distances = euclidean_distances(train[by_class], train[by_class], squared=True)
        test_distances = euclidean_distances(train[by_class], test, squared=True)
        counts = []
        for gamma in _SVM_GAMMAS:
            # Shifting and scaling the kernel leaves the SVM the same, and suits 32-bit floats.
            shifted_kernel = np.expm1(-gamma * train_distances)
            scale = -shifted_kernel.mean() or 1.0
            costs = [float(np.clip(cost * scale, *_SVM_SCALED_COST_RANGE)) for cost in _SVM_COSTS]
            counts += _count_correct_by_cost(
                kernel=(shifted_kernel / scale).astype(np.float32),
                test_kernel=(np.expm1(-gamma * test_distances) / scale).astype(np.float32),
                costs=costs,
                class_starts=class_starts,
                test_labels=test_labels,
            )
        return np.array(counts)


def _count_correct_by_cost(
    *,
    kernel: np.ndarray,
    test_kernel: np.ndarray,
    costs: Sequence[float],
    class_starts: np.ndarray,
    test_labels: np.ndarray,
) -> list[int]:
    """How many test verbs an SVM gets right at each cost. Each solution is the start of the next."""
    train_count, test_count = test_kernel.shape
    duals = np.zeros((train_count, len(class_starts) - 1))
    # The solver can also weigh its rows and try out extra features, neither of which is wanted here.
    row_weights = np.ones(train_count)
    no_train_features = np.zeros((0, train_count), np.float32)
    no_test_features = np.zeros((0, test_count), np.float32)
    counts: list[int] = []
    previous_cost = 0.0
    for cost in costs:
        if cost == previous_cost:
            counts.append(counts[-1])
            continue
        duals *= previous_cost / cost  # they are kept as shares of the cost
        is_correct = evaluate_changes(
            kernel,
            test_kernel,
            class_starts,
            row_weights,
            duals,
            no_train_features,
            no_test_features,
            1.0,
            cost,
            test_labels,
        )
        counts.append(is_correct.sum())
        previous_cost = cost
    return counts


class BalancedRidge(VerbLearner):
    """Least squares, each class against the rest. A setting is the penalty.

    Large and small classes weigh the same.
    """

    grid = (0.3, 1.0, 3.0)

    def scores(
        self, train: np.ndarray, labels: np.ndarray, test: np.ndarray, settings: Sequence[Any]
    ) -> list[np.ndarray]:
        """The fitted value for each class."""
        mean = train.mean(axis=0)
        train = normalize(train - mean)
        test = normalize(test - mean)
        kernel = train @ train.T
        test_kernel = test @ train.T
        weights = balanced_weights(labels)
        return [
            test_kernel @ ridge_duals(kernel, labels, penalty / weights) for penalty in settings
        ]


def balanced_weights(labels: np.ndarray) -> np.ndarray:
    """A weight for each verb, 1 on average, with the same total for every class."""
    class_sizes = np.bincount(labels)
    return (class_sizes.mean() / class_sizes)[labels]


def ridge_duals(kernel: np.ndarray, labels: np.ndarray, penalties: np.ndarray) -> np.ndarray:
    """The solution of kernel ridge regression: a coefficient for each training verb and class.

    Each verb has a penalty. The larger it is, the less that verb counts.
    """
    class_count = labels.max() + 1
    targets = np.eye(class_count)[labels] - 1 / class_count
    return np.linalg.solve(kernel + np.diag(penalties), targets)


LEARNERS: dict[str, VerbLearner] = {
    "knn": NearestNeighbours(jensen_shannon),
    "knn-kl": NearestNeighbours(kullback_leibler),
    "knn-euclidean": NearestNeighbours(euclidean_distances),
    "maxent": MaximumEntropy(),
    "svm": RadialSvm(),
    "gaussian": DiagonalGaussian(),
    "ridge": BalancedRidge(),
}
