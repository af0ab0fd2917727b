"""The four learners of Sun (2007), with the parameter ranges of its section 4.3, and a fifth."""

from __future__ import annotations

import warnings
from collections.abc import Sequence
from itertools import product
from typing import Any

import numpy as np
from scipy.spatial.distance import cdist
from scipy.special import rel_entr
from sklearn.linear_model import LogisticRegression
from sklearn.metrics.pairwise import euclidean_distances
from sklearn.preprocessing import normalize
from sklearn.svm import SVC

from cpa.classifiers.duels import class_scores
from cpa.classifiers.smo import judge_changes

Array = np.ndarray
_SMOOTHING = 1e-4


class Learner:
    """Classes are numbered from 0, and every class has a training verb."""

    grid: Sequence[Any] = ()

    def scores(
        self, train: Array, labels: Array, test: Array, settings: Sequence[Any]
    ) -> list[Array]:
        """For each setting, a score for each test verb and class."""
        raise NotImplementedError

    def right(self, train: Array, labels: Array, test: Array, truth: Array) -> Array:
        """For each setting of the grid, how many test verbs come out right."""
        found = self.scores(train, labels, test, self.grid)
        return np.array([(scores.argmax(axis=1) == truth).sum() for scores in found])


def divergences(first: Array, second: Array, metric: str) -> Array:
    if metric == "euclidean":
        return euclidean_distances(first, second)
    p, q = (rows / np.maximum(rows.sum(axis=1, keepdims=True), 1e-12) for rows in (first, second))
    if metric == "js":
        return np.nan_to_num(cdist(p, q, "jensenshannon") ** 2, nan=np.log(2))
    q = (q + _SMOOTHING) / (
        1 + _SMOOTHING * q.shape[1]
    )  # or one unseen frame would be infinitely far
    return rel_entr(p, 1).sum(axis=1, keepdims=True) - p @ np.log(q).T


class Neighbours(Learner):
    grid = range(2, 21)

    def __init__(self, metric: str) -> None:
        self.metric = metric

    def scores(
        self, train: Array, labels: Array, test: Array, settings: Sequence[Any]
    ) -> list[Array]:
        nearest = labels[np.argsort(divergences(test, train, self.metric), axis=1, kind="stable")]
        nearest = nearest[:, : max(self.grid)]
        worth = 1 + 0.5 ** np.arange(2, nearest.shape[1] + 2)  # the nearer neighbour breaks a tie
        votes = np.cumsum(np.eye(labels.max() + 1)[nearest] * worth[:, None], axis=1)
        return [votes[:, min(k, nearest.shape[1]) - 1] for k in settings]


class MaximumEntropy(Learner):
    """Unpenalised, as in the thesis: stopping L-BFGS early is the only guard against overfitting.

    It has no intercept. With more features than verbs, one favours the smaller classes; and in
    leave-one-out the smaller class is the left-out verb's, so it would give the answer away.
    """

    grid = (5, 10, 20, 30, 50)

    def scores(
        self, train: Array, labels: Array, test: Array, settings: Sequence[Any]
    ) -> list[Array]:
        train, test = train - train.mean(axis=0), test - train.mean(axis=0)
        if train.shape[1] > len(train):  # the weights stay in the training verbs' span
            basis = np.linalg.qr(train.T)[0]
            train, test = train @ basis, test @ basis
        with warnings.catch_warnings(action="ignore"):
            models = [
                LogisticRegression(C=np.inf, max_iter=steps, fit_intercept=False).fit(train, labels)
                for steps in settings
            ]
        return [np.log(model.predict_proba(test) + 1e-300) for model in models]


class Gaussian(Learner):
    """The thesis's floors suit VALEX's thousands of uses; smaller counts need the larger ones."""

    grid = (1e-8, 3e-8, 1e-7, 1e-6, 1e-5, 3e-5, 1e-4, 3e-4, 1e-3, 3e-3, 1e-2)

    def scores(
        self, train: Array, labels: Array, test: Array, settings: Sequence[Any]
    ) -> list[Array]:
        members = [train[labels == label] for label in range(labels.max() + 1)]
        means = np.array([rows.mean(axis=0) for rows in members])
        variances = np.array([rows.var(axis=0) for rows in members])
        found = []
        for floor in settings:
            precision = 1 / np.maximum(variances, floor)
            constant = (means**2 * precision - np.log(precision)).sum(axis=1)
            found.append(
                -0.5 * (test**2 @ precision.T - 2 * test @ (means * precision).T + constant)
            )
        return found


class SupportVectors(Learner):
    grid = tuple(
        product((2.0**e for e in range(-17, 4, 2)), (2.0**e for e in range(-5, 18, 2)))
    )  # gamma, C

    def scores(
        self, train: Array, labels: Array, test: Array, settings: Sequence[Any]
    ) -> list[Array]:
        within, across = (euclidean_distances(rows, train, squared=True) for rows in (train, test))
        found = []
        for gamma, cost in settings:
            with warnings.catch_warnings(action="ignore"):  # about classes with few members
                model = SVC(C=cost, kernel="precomputed", decision_function_shape="ovo").fit(
                    np.exp(-gamma * within), labels
                )
            duels = model.decision_function(np.exp(-gamma * across))
            duels = -duels[:, None] if duels.ndim == 1 else duels  # scikit-learn flips two classes
            found.append(class_scores(duels, labels.max() + 1))
        return found

    def right(self, train: Array, labels: Array, test: Array, truth: Array) -> Array:
        """The whole grid on the compiled solver, which is several times faster than refitting."""
        order = np.argsort(labels, kind="stable")
        within, across = (
            euclidean_distances(train[order], rows, squared=True) for rows in (train[order], test)
        )
        starts = np.searchsorted(labels[order], np.arange(labels.max() + 2))
        nothing = np.zeros((0, len(train)), np.float32), np.zeros((0, len(test)), np.float32)
        found, last_gamma = [], None
        for gamma, cost in self.grid:
            if gamma != last_gamma:
                # Shifting and scaling the kernel leaves the SVM the same, and suits 32-bit floats.
                scale = -np.expm1(-gamma * within).mean() or 1.0
                kernel, test_kernel = (
                    (np.expm1(-gamma * d) / scale).astype(np.float32) for d in (within, across)
                )
                duals, last_gamma, last_cost = np.zeros((len(train), len(starts) - 1)), gamma, 0.0
            bounded = float(np.clip(cost * scale, 0.05, 2000))  # beyond these, nothing changes
            if bounded != last_cost:
                duals *= last_cost / bounded
                right = judge_changes(
                    kernel,
                    test_kernel,
                    starts,
                    np.ones(len(train)),
                    duals,
                    *nothing,
                    1.0,
                    bounded,
                    truth,
                )
            found.append(right.sum())
            last_cost = bounded
        return np.array(found)


class Ridge(Learner):
    """Least squares, each class against the rest. Large and small classes weigh the same."""

    grid = (0.3, 1.0, 3.0)

    def scores(
        self, train: Array, labels: Array, test: Array, settings: Sequence[Any]
    ) -> list[Array]:
        train, test = centred_units(train, train), centred_units(test, train)
        within, across = train @ train.T, test @ train.T
        return [across @ ridge_duals(within, labels, own / balanced(labels)) for own in settings]


def centred_units(rows: Array, about: Array | None = None) -> Array:
    """Rows of unit length, measured from the mean of `about`."""
    return normalize(rows if about is None else rows - about.mean(axis=0))


def balanced(labels: Array) -> Array:
    """A weight for each verb, 1 on average, with the same total for every class."""
    sizes = np.bincount(labels)
    return (sizes.mean() / sizes)[labels]


def ridge_duals(likeness: Array, labels: Array, ridges: Array) -> Array:
    classes = labels.max() + 1
    return np.linalg.solve(likeness + np.diag(ridges), np.eye(classes)[labels] - 1 / classes)


LEARNERS: dict[str, Learner] = {
    "knn": Neighbours("js"),
    "knn-kl": Neighbours("kl"),
    "knn-euclidean": Neighbours("euclidean"),
    "maxent": MaximumEntropy(),
    "svm": SupportVectors(),
    "gaussian": Gaussian(),
    "ridge": Ridge(),
}
