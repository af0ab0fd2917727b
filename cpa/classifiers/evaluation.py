"""Nested cross-validation: whatever is learnt, selected or tuned is done again in each fold."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from cpa.classifiers import calibration
from cpa.classifiers.classifier import Classifier
from cpa.classifiers.folds import Split, assign_folds, fold_splits
from cpa.features.description import Description
from cpa.support.progress import reporting, silent, track

_CURVE_SIZES = (5, 10, 25, 50, 100, 200, 400, 800, 1600, 3200, 6400)
_CURVE_REACH = 0.8  # of a training fold; a size nearer to the whole adds nothing to the last point
_UNSEEN_SCORE = -1e9  # for a class that a training fold lacks
_PSEUDO_COUNT = 2  # as in Laplace's rule of succession
_TEMPERATURE_PENALTY = 0.1  # holds the temperature near 1 when there are few lines


@dataclass(frozen=True, slots=True)
class Examples:
    """Labelled lines, ready for a classifier.

    Attributes:
        descriptions: Each line's description.
        labels: Each line's class.
        sentences: A key for each line's sentence. Lines with the same key share a fold.
        unscored: More lines to learn from, on which nothing is ever scored: those that a language
            model has labelled, and those that a search found.
    """

    descriptions: Sequence[Description]
    labels: Sequence[str]
    sentences: Sequence[str]
    unscored: Examples | None = None

    def __len__(self) -> int:
        return len(self.labels)

    def take(self, rows: Sequence[int] | np.ndarray) -> Examples:
        """The examples at these positions. The others' sentences leave the unscored lines too."""
        unscored = self.unscored
        if unscored:
            left_out = set(self.sentences) - {self.sentences[row] for row in rows}
            unscored = unscored.take(
                [row for row, key in enumerate(unscored.sentences) if key not in left_out]
            )
        return Examples(
            descriptions=[self.descriptions[row] for row in rows],
            labels=[self.labels[row] for row in rows],
            sentences=[self.sentences[row] for row in rows],
            unscored=unscored,
        )

    @property
    def whole(self) -> Examples:
        """All that a classifier learns from: these examples, and the unscored ones."""
        return self.joined(self.unscored) if self.unscored else self

    def joined(self, other: Examples) -> Examples:
        """These examples followed by the others, without the unscored lines of either."""
        return Examples(
            descriptions=[*self.descriptions, *other.descriptions],
            labels=[*self.labels, *other.labels],
            sentences=[*self.sentences, *other.sentences],
        )

    def fit(self, classifier: Classifier) -> Classifier:
        """Fit a classifier to these examples and the unscored ones, and return it."""
        whole = self.whole
        return classifier.fit(whole.descriptions, whole.labels, whole.sentences)

    def folds(self, seed: int) -> np.ndarray:
        """The number of each example's fold."""
        return assign_folds(self.labels, self.sentences, seed=seed)

    @property
    def commonest(self) -> str:
        """The most frequent label, which is what the baseline predicts."""
        return Counter(self.labels).most_common(1)[0][0]


@dataclass(frozen=True, slots=True)
class HeldOutScores:
    """For each line, the scores from a classifier that was trained without it.

    Attributes:
        classes: Every class that the classifier of some fold could predict, sorted.
        scores: A row for each line, and a column for each class.
        truth: Each line's true class.
        folds: The number of each line's fold.
    """

    classes: np.ndarray
    scores: np.ndarray
    truth: np.ndarray
    folds: np.ndarray

    @property
    def predicted(self) -> list[str]:
        """The class with the best score for each line."""
        return self.classes[self.scores.argmax(axis=1)].tolist()

    @property
    def right(self) -> np.ndarray:
        """Whether each line's prediction is its true class."""
        return np.array(self.predicted) == self.truth

    @property
    def doubt(self) -> float:
        """The probability to spread evenly, so that a few right answers do not give certainty."""
        return _PSEUDO_COUNT / (len(self.truth) + _PSEUDO_COUNT)

    def temperature(self, rows: np.ndarray | slice = slice(None)) -> float:
        """The temperature at which the scores of these lines are best calibrated."""
        scores = self.scores[rows]
        is_true = self.truth[rows, None] == self.classes
        was_seen = scores > _UNSEEN_SCORE
        # For a line whose class its training fold lacked, the best answer was to have no idea.
        uniform = was_seen / was_seen.sum(axis=1, keepdims=True)
        could_be_right = (is_true & was_seen).any(axis=1, keepdims=True)
        target = np.where(could_be_right, is_true, uniform)
        return calibration.temperature(scores, target, _TEMPERATURE_PENALTY)

    def probabilities(self, calibrate: bool = False) -> np.ndarray:
        """The scores as probabilities. With `calibrate`, each fold is calibrated on the others."""
        if not calibrate:
            return calibration.probabilities(self.scores, doubt=0.0)
        temperatures = np.ones(len(self.truth))
        for train, test in fold_splits(self.folds):
            temperatures[test] = self.temperature(train)
        return calibration.probabilities(self.scores / temperatures[:, None], self.doubt)


class FoldScores(NamedTuple):
    """The classes that one fold's classifier can predict, and its scores by line and class."""

    classes: np.ndarray
    scores: np.ndarray


def cross_validate(
    examples: Examples, make_classifier: Callable[[], Classifier], seed: int = 0
) -> HeldOutScores:
    """Score each fold of the examples with a new classifier that is trained on the other folds."""
    folds = examples.folds(seed)
    scored_folds = []
    for train, test in track(list(fold_splits(folds)), "Cross-validating"):
        with reporting(silent):
            classifier = examples.take(train).fit(make_classifier())
        fold_scores = classifier.scores(examples.take(test).descriptions)
        scored_folds.append(FoldScores(classifier.classes_, fold_scores))
        del classifier  # or two would be in memory at once
    return held_out_scores(examples, folds, scored_folds)


def held_out_scores(
    examples: Examples, folds: np.ndarray, scored_folds: Sequence[FoldScores]
) -> HeldOutScores:
    """The scores of all the folds in one table. They come in the order of `fold_splits`."""
    # A fold may lack a rare class, so each fold's columns are put in their places among all.
    classes = np.unique(np.concatenate([fold.classes for fold in scored_folds]))
    scores = np.full((len(examples), len(classes)), _UNSEEN_SCORE)
    for (_, test), fold in zip(fold_splits(folds), scored_folds, strict=True):
        scores[np.ix_(test, np.searchsorted(classes, fold.classes))] = fold.scores
    return HeldOutScores(
        classes=classes, scores=scores, truth=np.asarray(examples.labels), folds=folds
    )


def learning_curve(
    examples: Examples, make_classifier: Callable[[], Classifier], seed: int = 0
) -> list[tuple[int, float]]:
    """Pairs of a number of training lines and the held-out accuracy that they give.

    Where there is an entry, the curve starts at no lines, with the matcher's accuracy. Every other
    point also learns from the unscored lines.
    """
    curve = []
    if examples.descriptions[0].matcher_label:
        curve.append((0, _matcher_accuracy(examples)))
    splits = list(fold_splits(examples.folds(seed)))
    smallest_fold = min(len(train) for train, _ in splits)
    sizes = [size for size in _CURVE_SIZES if size < _CURVE_REACH * smallest_fold]
    for size in track(sizes, "Learning curve"):
        curve.append((size, _accuracy_from_samples(examples, make_classifier, splits, size, seed)))
    return curve


def _matcher_accuracy(examples: Examples) -> float:
    predicted = [description.matcher_label for description in examples.descriptions]
    return float(np.mean(np.array(predicted) == examples.labels))


def _accuracy_from_samples(
    examples: Examples,
    make_classifier: Callable[[], Classifier],
    splits: Sequence[Split],
    size: int,
    seed: int,
) -> float:
    """The held-out accuracy after training on `size` random lines of each training fold."""
    right = 0
    for fold, (train, test) in enumerate(splits):
        # The seed leaves out the size, so that each sample contains the smaller ones.
        sample = np.random.default_rng([seed, fold]).permutation(train)[:size]
        held_out = examples.take(test)
        with reporting(silent):
            predicted = examples.take(sample).fit(make_classifier()).predict(held_out.descriptions)
        right += int((predicted == held_out.labels).sum())
    return right / len(examples)
