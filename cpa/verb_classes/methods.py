"""A learner with its tuning, optional feature reduction, and the interpolation of several."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy.special import softmax
from sklearn.feature_selection import f_classif

from cpa.classifiers import calibration
from cpa.classifiers.folds import assign_folds, numbered, splits
from cpa.support.errors import CpaError, choose
from cpa.verb_classes.learners import LEARNERS, Array
from cpa.verb_classes.unlisted import SemiSupervised
from cpa.verb_classes.vectors import VerbVectors

AUTO, ENSEMBLE, SEMI = "auto", "ensemble", "semi"
METHODS = (AUTO, *LEARNERS, SEMI, ENSEMBLE)
REDUCTIONS = ("select", "pca")
_MEMBERS = {AUTO: (SEMI, "ridge", "maxent", "svm"), ENSEMBLE: ("knn", "maxent", "svm", "gaussian")}
_ROTATABLE = (SEMI, "ridge", "svm", "maxent", "knn-euclidean")
_ROOTED = ("ridge", "svm", "maxent")  # of shares, or the two commonest frames drown the rest
_DIVERGENCES = ("knn", "knn-kl")
_KEPT_SHARES = (0.1, 0.3, 0.6, 1.0)
_TUNING_FOLDS = 10
_SECOND_CLASS = 0.1  # the chance that a listed verb has its best other class too
_UNSEEN = -1e12  # the score of a class with no training verb
Folds = list[tuple[Array, Array]]


@dataclass(frozen=True, slots=True)
class Member:
    learner: str
    setting: Any
    kept: float  # the share of features, or of principal components
    temperature: float = 1.0
    weight: float = 1.0


def members_of(name: str, reduction: str | None) -> tuple[str, ...]:
    """The learners that a method is made of."""
    name = choose("learner", name, METHODS)
    names: tuple[str, ...] = _MEMBERS.get(name, (name,))
    if not reduction:
        return names
    if name == SEMI:
        raise CpaError("the semi learner weighs the features itself", "Leave out --reduce.")
    if choose("reduction", reduction, REDUCTIONS) == "pca":
        if name in _DIVERGENCES:
            fix = "Use `--learner knn-euclidean`."
            raise CpaError("principal components are no distribution", fix)
        names = tuple("knn-euclidean" if own == "knn" else own for own in names)
    return tuple(own for own in names if own != SEMI)


class Method:
    """Verbs are row numbers of `vectors`, whose first rows have the classes in `labels`.

    `tune` and `probabilities` look at the classes of their `train` rows alone. The first `pool`
    rows serve semi-supervised learning.
    """

    def __init__(
        self,
        name: str,
        reduction: str | None,
        vectors: VerbVectors,
        labels: Array,
        seed: int = 0,
        pool: int = 0,
    ) -> None:
        self.name, self._names = choose("learner", name, METHODS), members_of(name, reduction)
        self.reduction = reduction and choose("reduction", reduction, REDUCTIONS)
        self.labels, self.seed, self._are_shares = labels, seed, vectors.are_shares
        self._learners, self._values = dict(LEARNERS), vectors.values
        if SEMI in self._names:
            rooted = np.sqrt(self._values) if self._are_shares else self._values
            self._learners[SEMI] = SemiSupervised(rooted, pool or len(labels))
        only_distances = self.reduction != "select" and set(self._names) <= set(_ROTATABLE)
        if only_distances and not self._are_shares:
            # The listed verbs span all that a learner can use, in far fewer columns.
            basis = np.linalg.qr(self._values[: len(labels)].T.astype(float))[0]
            spanned = self._values @ basis.astype(self._values.dtype)
            rest = np.einsum("ij,ij->i", self._values, self._values) - (spanned**2).sum(axis=1)
            self._values = np.column_stack([spanned, np.sqrt(np.maximum(rest, 0))]).astype(float)

    def tune(self, train: Array, calibrate: bool = False) -> list[Member]:
        inner = splits(assign_folds(self.labels[train], count=_TUNING_FOLDS, seed=self.seed))
        folds = [(train[known], train[asked]) for known, asked in inner]
        members = [self._best(name, folds) for name in self._names]
        return self._interpolated(members, folds) if calibrate or len(members) > 1 else members

    def probabilities(self, members: list[Member], train: Array, test: Array) -> Array:
        each = [softmax(self._scores(m, train, test) / m.temperature, axis=1) for m in members]
        return np.tensordot([member.weight for member in members], each, 1)

    def _best(self, name: str, folds: Folds) -> Member:
        learner, shares = self._learners[name], _KEPT_SHARES if self.reduction else (1.0,)
        right = np.zeros((len(shares), len(learner.grid)))
        for train, test in folds:
            present, known, truth = numbered(self.labels[train], self.labels[test])
            for at, share in enumerate(shares if len(present) > 1 else ()):
                fitted, asked = self._prepared(name, share, train, test)
                right[at] += learner.right(fitted, known, asked, truth)
        # Among equals the middle one is taken, since the edge of a plateau is a poor place to stand.
        ties = np.argwhere(right == right.max())
        share_at, setting_at = ties[len(ties) // 2]
        return Member(name, learner.grid[setting_at], shares[share_at])

    def _scores(self, member: Member, train: Array, test: Array) -> Array:
        present, known = np.unique(self.labels[train], return_inverse=True)
        scores = np.full((len(test), self.labels.max() + 1), _UNSEEN)
        found = np.zeros((len(test), 1))
        if len(present) > 1:
            fitted, asked = self._prepared(member.learner, member.kept, train, test)
            found = self._learners[member.learner].scores(fitted, known, asked, [member.setting])[0]
        scores[:, present] = found - found.max(axis=1, keepdims=True)
        return scores

    def _prepared(self, learner: str, kept: float, *rows: Array) -> tuple[Array, Array]:
        """The training and test verbs as a learner takes them."""
        if learner == SEMI:
            return rows[0], rows[1]
        train, test = (self._values[own] for own in rows)
        if self._are_shares and learner in _ROOTED:
            train, test = np.sqrt(train), np.sqrt(test)
        if not self._are_shares and learner in _DIVERGENCES:  # they need distributions
            train, test = np.maximum(train, 0), np.maximum(test, 0)
        if self.reduction == "pca":
            centre = train.mean(axis=0)
            axes = np.linalg.svd(train - centre, full_matrices=False)[2]
            axes = axes[: max(1, round(kept * len(axes)))].T
            return (train - centre) @ axes, (test - centre) @ axes
        if self.reduction and kept < 1:
            varying = np.flatnonzero(train.std(axis=0) > 0)
            with np.errstate(all="ignore"):
                merit = np.nan_to_num(f_classif(train[:, varying], self.labels[rows[0]])[0])
            best_first = varying[np.argsort(-merit, kind="stable")]
            columns = best_first[: max(1, round(kept * len(varying)))]
            return train[:, columns], test[:, columns]
        return train, test

    def _interpolated(self, members: list[Member], folds: Folds) -> list[Member]:
        """Deleted interpolation (5.2.4): weights that make the held-out verbs likeliest."""
        truth = self.labels[np.concatenate([test for _, test in folds])]
        tempered, likelihoods = [], []
        for member in members:
            scores = np.vstack([self._scores(member, train, test) for train, test in folds])
            temperature = calibration.temperature(scores, _with_second_class(scores, truth))
            tempered.append(replace(member, temperature=temperature))
            likelihoods.append(softmax(scores / temperature, axis=1)[np.arange(len(truth)), truth])
        weights = calibration.interpolation(np.array(likelihoods)).tolist()
        return [replace(m, weight=weight) for m, weight in zip(tempered, weights, strict=True)]


def _with_second_class(scores: Array, labels: Array) -> Array:
    target = (1 - _SECOND_CLASS) * np.eye(scores.shape[1])[labels]
    runner_up = np.where(target > 0, -np.inf, scores).argmax(axis=1)
    target[np.arange(len(labels)), runner_up] = _SECOND_CLASS
    return target
