"""A method of classifying verbs: one or more learners, tuned and then interpolated."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy.special import softmax

from cpa.classifiers import calibration
from cpa.classifiers.folds import assign_folds, encode_labels, fold_splits
from cpa.support.errors import CpaError, choose
from cpa.verb_classes.learners import LEARNERS
from cpa.verb_classes.reduction import best_features, compress, principal_components
from cpa.verb_classes.semi_supervised import SemiSupervisedRidge
from cpa.verb_classes.vectors import VerbVectors

AUTO = "auto"
_SEMI = "semi"
_ENSEMBLE = "ensemble"
_METHOD_NAMES = (AUTO, *LEARNERS, _SEMI, _ENSEMBLE)
_COMBINATIONS: dict[str, tuple[str, ...]] = {
    AUTO: (_SEMI, "ridge", "maxent", "svm"),
    _ENSEMBLE: ("knn", "maxent", "svm", "gaussian"),
}
_REDUCTIONS = ("select", "pca")

# What some learners need of their input.
_NEED_ONLY_DISTANCES = {_SEMI, "ridge", "svm", "maxent", "knn-euclidean"}  # so any axes will do
_NEED_ROOTS_OF_SHARES = {"ridge", "svm", "maxent"}  # or the two commonest frames drown the rest
_NEED_DISTRIBUTIONS = {"knn", "knn-kl"}

_KEPT_SHARES = (0.1, 0.3, 0.6, 1.0)  # of the features or components; tuning chooses one
_TUNING_FOLDS = 10
_SECOND_CLASS_CHANCE = 0.1  # that a listed verb also belongs to the best of the other classes
_UNSEEN_CLASS_SCORE = -1e12  # for a class with no training verb

RowSplit = tuple[np.ndarray, np.ndarray]  # the row numbers of training verbs, and of test verbs


@dataclass(frozen=True, slots=True)
class TunedLearner:
    """One learner of a method, with what tuning chose for it."""

    name: str
    setting: Any  # one of the learner's grid
    kept_share: float  # of the features, or of the principal components
    temperature: float = 1.0  # divides its scores, so that they give sound probabilities
    weight: float = 1.0  # its share in the interpolation


@dataclass(frozen=True, slots=True)
class MethodChoice:
    """What a user's choice of `--learner` and `--reduce` comes to."""

    name: str
    reduction: str | None
    learners: tuple[str, ...]

    @property
    def is_semi_supervised(self) -> bool:
        """Whether the method also learns from verbs with no class."""
        return _SEMI in self.learners


def choose_method(name: str, reduction: str | None = None, features: str = "") -> MethodChoice:
    """The method of this name. Raises CpaError if it is unknown, or does not go with the reduction."""
    name = choose("learner", name, _METHOD_NAMES)
    learners = _COMBINATIONS.get(name, (name,))
    if name == AUTO and features == "vectors":
        learners = ("ridge",)  # the others do no better there, and are slower
    if not reduction:
        return MethodChoice(name, None, learners)
    if name == _SEMI:
        raise CpaError("the semi learner weighs the features itself", "Leave out --reduce.")
    reduction = choose("reduction", reduction, _REDUCTIONS)
    learners = tuple(learner for learner in learners if learner != _SEMI)
    if reduction == "pca":
        if name in _NEED_DISTRIBUTIONS:
            fix = "Use `--learner knn-euclidean`."
            raise CpaError("principal components are no distribution", fix)
        learners = tuple("knn-euclidean" if learner == "knn" else learner for learner in learners)
    return MethodChoice(name, reduction, learners)


class VerbClassifier:
    """A method, ready to be tuned on and applied to the verbs of one matrix.

    Verbs are given as row numbers of `vectors`. Its first rows are the listed verbs, whose classes
    `labels` numbers from 0. `tune` and `probabilities` see the classes of their `train` rows alone.
    Semi-supervised learning also sees the first `pool_size` rows, without their classes.
    """

    def __init__(
        self,
        method: MethodChoice,
        vectors: VerbVectors,
        labels: np.ndarray,
        *,
        pool_size: int,
        seed: int = 0,
    ) -> None:
        self.method = method
        self.labels = labels
        self.seed = seed
        self._are_shares = vectors.are_shares
        self._learners = dict(LEARNERS)
        if method.is_semi_supervised:
            values = np.sqrt(vectors.values) if vectors.are_shares else vectors.values
            self._learners[_SEMI] = SemiSupervisedRidge(values, pool_size)
        needs_original_columns = (
            vectors.are_shares
            or method.reduction == "select"
            or not _NEED_ONLY_DISTANCES.issuperset(method.learners)
        )
        if needs_original_columns:
            self._values = vectors.values
        else:
            self._values = compress(vectors.values, len(labels))  # which is much faster

    def tune(self, train: np.ndarray, calibrate: bool = False) -> list[TunedLearner]:
        """The method's learners, tuned by cross-validation on the training verbs.

        `calibrate` makes the probabilities of a lone learner sound, which its first choice does not
        need. Several learners are always calibrated.
        """
        fold_numbers = assign_folds(self.labels[train], count=_TUNING_FOLDS, seed=self.seed)
        folds = [(train[kept], train[held_out]) for kept, held_out in fold_splits(fold_numbers)]
        learners = [self._tune_learner(name, folds) for name in self.method.learners]
        if calibrate or len(learners) > 1:
            return self._calibrate(learners, folds)
        return learners

    def probabilities(
        self, learners: list[TunedLearner], train: np.ndarray, test: np.ndarray
    ) -> np.ndarray:
        """The probability of each class for each test verb, from the learners that `tune` gave."""
        by_learner = [
            softmax(self._scores(learner, train, test) / learner.temperature, axis=1)
            for learner in learners
        ]
        return np.tensordot([learner.weight for learner in learners], by_learner, 1)

    def _tune_learner(self, name: str, folds: list[RowSplit]) -> TunedLearner:
        """The learner with the setting and the share of features that get most held-out verbs right."""
        learner = self._learners[name]
        kept_shares = _KEPT_SHARES if self.method.reduction else (1.0,)
        correct = np.zeros((len(kept_shares), len(learner.grid)))
        for train, test in folds:
            classes, train_labels, test_labels = encode_labels(
                self.labels[train], self.labels[test]
            )
            if len(classes) < 2:
                continue
            for row, kept_share in enumerate(kept_shares):
                train_input, test_input = self._inputs(name, kept_share, train, test)
                correct[row] += learner.count_correct(
                    train_input, train_labels, test_input, test_labels
                )
        # Of equally good settings the middle one is taken, since it is furthest from worse ones.
        best = np.argwhere(correct == correct.max())
        row, column = best[len(best) // 2]
        return TunedLearner(name=name, setting=learner.grid[column], kept_share=kept_shares[row])

    def _calibrate(self, learners: list[TunedLearner], folds: list[RowSplit]) -> list[TunedLearner]:
        """The learners with the temperatures and weights that make the held-out verbs likeliest.

        This is the deleted interpolation of section 5.2.4.
        """
        true_labels = self.labels[np.concatenate([test for _, test in folds])]
        temperatures = []
        likelihoods = []
        for learner in learners:
            scores = np.vstack([self._scores(learner, train, test) for train, test in folds])
            temperature = calibration.temperature(scores, _soft_targets(scores, true_labels))
            probabilities = softmax(scores / temperature, axis=1)
            temperatures.append(temperature)
            likelihoods.append(probabilities[np.arange(len(true_labels)), true_labels])
        weights = calibration.interpolation(np.array(likelihoods)).tolist()
        return [
            replace(learner, temperature=temperature, weight=weight)
            for learner, temperature, weight in zip(learners, temperatures, weights, strict=True)
        ]

    def _scores(self, learner: TunedLearner, train: np.ndarray, test: np.ndarray) -> np.ndarray:
        """One learner's score for each test verb and class. The best class scores 0."""
        classes, train_labels = np.unique(self.labels[train], return_inverse=True)
        scores = np.full((len(test), self.labels.max() + 1), _UNSEEN_CLASS_SCORE)
        if len(classes) < 2:
            scores[:, classes] = 0
            return scores
        train_input, test_input = self._inputs(learner.name, learner.kept_share, train, test)
        (raw_scores,) = self._learners[learner.name].scores(
            train_input, train_labels, test_input, [learner.setting]
        )
        scores[:, classes] = raw_scores - raw_scores.max(axis=1, keepdims=True)
        return scores

    def _inputs(
        self, learner_name: str, kept_share: float, train: np.ndarray, test: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """The training and test verbs in the form that a learner takes."""
        if learner_name == _SEMI:
            return train, test
        train_values = self._values_for(learner_name, train)
        test_values = self._values_for(learner_name, test)
        if self.method.reduction == "pca":
            return principal_components(train_values, test_values, kept_share)
        if self.method.reduction == "select" and kept_share < 1:
            columns = best_features(train_values, self.labels[train], kept_share)
            return train_values[:, columns], test_values[:, columns]
        return train_values, test_values

    def _values_for(self, learner_name: str, rows: np.ndarray) -> np.ndarray:
        values = self._values[rows]
        if self._are_shares and learner_name in _NEED_ROOTS_OF_SHARES:
            return np.sqrt(values)
        if not self._are_shares and learner_name in _NEED_DISTRIBUTIONS:
            return np.maximum(values, 0)
        return values


def _soft_targets(scores: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """The probabilities to aim at: most for a verb's listed class, and some for its best other class."""
    targets = (1 - _SECOND_CLASS_CHANCE) * np.eye(scores.shape[1])[labels]
    best_other = np.where(targets > 0, -np.inf, scores).argmax(axis=1)
    targets[np.arange(len(labels)), best_other] = _SECOND_CLASS_CHANCE
    return targets
