"""A learner with its tuning, optional feature reduction, and the interpolated ensemble."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import softmax
from sklearn.feature_selection import f_classif

from cpa.learning.folds import assign_folds, numbered, splits
from cpa.support.errors import CpaError, choose
from cpa.verbs.learners import LEARNERS, Array

ENSEMBLE = "ensemble"
METHODS = (*LEARNERS, ENSEMBLE)
REDUCTIONS = ("select", "pca")
_MEMBERS = ("knn", "maxent", "svm", "gaussian")
_ROTATABLE = ("svm", "maxent", "knn-euclidean")
_KEPT_SHARES = (0.1, 0.3, 0.6, 1.0)
_TUNING_FOLDS = 10


@dataclass(frozen=True, slots=True)
class Member:
    learner: str
    setting: Any
    kept: float  # the share of features, or of principal components
    temperature: float = 1.0
    weight: float = 1.0


@dataclass(frozen=True, slots=True)
class Method:
    """All tuning happens in `tune`, which sees only the verbs that it is given."""

    name: str = "svm"
    reduction: str | None = None
    are_shares: bool = False
    seed: int = 0

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", choose("learner", self.name, METHODS))
        if (
            self.reduction
            and choose("reduction", self.reduction, REDUCTIONS) == "pca"
            and self.name in ("knn", "knn-kl")
        ):
            raise CpaError(
                "principal components are no distribution", "Use `--learner knn-euclidean`."
            )

    def compact(self, values: Array) -> Array:
        """The same distances in as few columns as there are verbs, where only distances matter."""
        if self.are_shares or self.reduction == "select" or self.name not in _ROTATABLE:
            return values
        return np.transpose(np.linalg.qr(values.T.astype(float), mode="r"))

    def tune(self, values: Array, labels: Array, calibrate: bool = False) -> list[Member]:
        folds = list(splits(assign_folds(labels, count=_TUNING_FOLDS, seed=self.seed)))
        names: tuple[str, ...] = _MEMBERS if self.name == ENSEMBLE else (self.name,)
        if self.reduction == "pca":
            names = tuple("knn-euclidean" if name == "knn" else name for name in names)
        members = [self._best(name, values, labels, folds) for name in names]
        return (
            self._interpolated(members, values, labels, folds)
            if calibrate or len(members) > 1
            else members
        )

    def probabilities(
        self, members: list[Member], train: Array, labels: Array, test: Array, classes: int
    ) -> Array:
        return sum(  # type: ignore[return-value]
            m.weight
            * softmax(self._scores(m, train, labels, test, classes) / m.temperature, axis=1)
            for m in members
        )

    def _best(
        self, name: str, values: Array, labels: Array, folds: list[tuple[Array, Array]]
    ) -> Member:
        learner, shares = LEARNERS[name], _KEPT_SHARES if self.reduction else (1.0,)
        right = np.zeros((len(shares), len(learner.grid)))
        for train, test in folds:
            present, known, truth = numbered(labels[train], labels[test])
            for at, share in enumerate(shares if len(present) > 1 else ()):
                fitted, asked = self._prepared(name, share, values[train], known, values[test])
                right[at] += learner.right(fitted, known, asked, truth)
        # Among equals the middle one is taken, since the edge of a plateau is a poor place to stand.
        ties = np.argwhere(right == right.max())
        share_at, setting_at = ties[len(ties) // 2]
        return Member(name, learner.grid[setting_at], shares[share_at])

    def _scores(
        self, member: Member, train: Array, labels: Array, test: Array, classes: int
    ) -> Array:
        present, known = np.unique(labels, return_inverse=True)
        scores = np.full((len(test), classes), -1e12)
        fitted, asked = self._prepared(member.learner, member.kept, train, known, test)
        only_class = [np.zeros((len(test), 1))]
        found = (
            LEARNERS[member.learner].scores(fitted, known, asked, [member.setting])
            if len(present) > 1
            else only_class
        )
        scores[:, present] = found[0] - found[0].max(axis=1, keepdims=True)
        return scores

    def _prepared(
        self, learner: str, kept: float, train: Array, labels: Array, test: Array
    ) -> tuple[Array, Array]:
        if self.are_shares and learner in ("svm", "maxent"):
            train, test = (
                np.sqrt(train),
                np.sqrt(test),
            )  # or the two commonest frames drown the rest
        if not self.are_shares and learner in ("knn", "knn-kl"):  # divergences need distributions
            train, test = np.maximum(train, 0), np.maximum(test, 0)
        if self.reduction == "pca":
            centre = train.mean(axis=0)
            axes = np.linalg.svd(train - centre, full_matrices=False)[2]
            axes = axes[: max(1, round(kept * len(axes)))].T
            return (train - centre) @ axes, (test - centre) @ axes
        if self.reduction and kept < 1:
            varying = np.flatnonzero(train.std(axis=0) > 0)
            with np.errstate(all="ignore"):
                merit = np.nan_to_num(f_classif(train[:, varying], labels)[0])
            columns = varying[
                np.argsort(-merit, kind="stable")[: max(1, round(kept * len(varying)))]
            ]
            return train[:, columns], test[:, columns]
        return train, test

    def _interpolated(
        self, members: list[Member], values: Array, labels: Array, folds: list[tuple[Array, Array]]
    ) -> list[Member]:
        """Deleted interpolation (5.2.4): weights that make the held-out verbs likeliest."""
        temperatures, likelihoods = [], []
        for member in members:
            scores = np.zeros((len(labels), labels.max() + 1))
            for train, test in folds:
                scores[test] = self._scores(
                    member, values[train], labels[train], values[test], scores.shape[1]
                )

            temperatures.append(_temperature(scores, labels))
            likelihoods.append(
                softmax(scores / temperatures[-1], axis=1)[np.arange(len(labels)), labels] + 1e-3
            )
        weights = np.full(len(members), 1 / len(members))
        for _ in range(100):  # expectation maximisation
            credit = weights[:, None] * np.array(likelihoods)
            weights = (credit / credit.sum(axis=0)).mean(axis=1)
        return [
            Member(m.learner, m.setting, m.kept, temperature, float(weight))
            for m, temperature, weight in zip(members, temperatures, weights, strict=True)
        ]


def _temperature(scores: Array, labels: Array) -> float:
    """Calibrates held-out scores, allowing that a listed verb may have a second class too."""
    target = 0.9 * np.eye(scores.shape[1])[labels]
    target[np.arange(len(labels)), np.where(target > 0, -np.inf, scores).argmax(axis=1)] = 0.1

    def loss(temperature: float) -> float:
        return -(target * np.log(softmax(scores / temperature, axis=1) + 1e-3)).sum()

    return float(min(np.exp(np.arange(-6, 16, 0.25)), key=loss))
