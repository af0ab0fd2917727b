"""Nested evaluation: everything that is learnt, selected or tuned is redone in each fold."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from cpa.classifiers import calibration
from cpa.classifiers.classifier import Classifier
from cpa.classifiers.folds import assign_folds, splits
from cpa.features.description import Description
from cpa.support.progress import reporting, silent, track

_CURVE_SIZES = (5, 10, 25, 50, 100, 200, 400, 800, 1600, 3200, 6400)
_CURVE_REACH = 0.8  # of a training fold; a size nearer to the whole adds nothing to the last point
_UNSEEN = -1e9  # the score of a class that a training fold lacks
_IMAGINED_LINES = 2
_FIRMNESS = 0.1  # with which the temperature stays near 1


@dataclass(frozen=True, slots=True)
class Examples:
    descriptions: Sequence[Description]
    labels: Sequence[str]
    sentences: Sequence[str]

    def __len__(self) -> int:
        return len(self.labels)

    def take(self, rows: Sequence[int] | np.ndarray) -> Examples:
        columns = self.descriptions, self.labels, self.sentences
        return Examples(*([column[row] for row in rows] for column in columns))  # type: ignore[arg-type]

    def fit(self, classifier: Classifier) -> Classifier:
        return classifier.fit(self.descriptions, self.labels, self.sentences)

    def folds(self, seed: int) -> np.ndarray:
        return assign_folds(self.labels, self.sentences, seed=seed)

    @property
    def commonest(self) -> str:
        return Counter(self.labels).most_common(1)[0][0]


@dataclass(frozen=True, slots=True)
class HeldOut:
    """For each line, the scores that a classifier which never saw it gave to each class."""

    classes: np.ndarray
    scores: np.ndarray
    truth: np.ndarray
    folds: np.ndarray
    baseline: float

    @property
    def predicted(self) -> list[str]:
        return self.classes[self.scores.argmax(axis=1)].tolist()

    @property
    def right(self) -> np.ndarray:
        return np.array(self.predicted) == self.truth

    def temperature(self, rows: np.ndarray | slice = slice(None)) -> float:
        """The temperature under which the scores of these lines are best calibrated."""
        scores, is_true = self.scores[rows], self.truth[rows, None] == self.classes
        is_known = scores > _UNSEEN
        no_idea = is_known / is_known.sum(axis=1, keepdims=True)
        # For a line whose class its training fold lacked, the best answer was to have no idea.
        target = np.where((is_true & is_known).any(axis=1, keepdims=True), is_true, no_idea)
        return calibration.temperature(scores, target, _FIRMNESS)

    @property
    def doubt(self) -> float:
        """Laplace's rule, so that a few right answers do not make for certainty."""
        return _IMAGINED_LINES / (len(self.truth) + _IMAGINED_LINES)

    def probabilities(self, calibrate: bool = False) -> np.ndarray:
        """With `calibrate`, each fold is tempered as the other folds suggest."""
        temperatures = np.ones(len(self.truth))
        for train, test in splits(self.folds) if calibrate else ():
            temperatures[test] = self.temperature(train)
        return calibration.probabilities(
            self.scores / temperatures[:, None], self.doubt * calibrate
        )


def cross_validate(examples: Examples, make: Callable[[], Classifier], seed: int = 0) -> HeldOut:
    folds, parts, baseline = examples.folds(seed), [], 0
    for train, test in track(list(splits(folds)), "Cross-validating"):
        known, asked = examples.take(train), examples.take(test)
        with reporting(silent):
            classifier = known.fit(make())
        parts.append((test, classifier.classes_, classifier.decision_function(asked.descriptions)))
        del classifier  # or two would be in memory at once
        baseline += list(asked.labels).count(known.commonest)
    classes = np.unique(np.concatenate([own for _, own, _ in parts]))
    scores = np.full((len(examples), len(classes)), _UNSEEN)
    for test, own, values in parts:
        scores[np.ix_(test, np.searchsorted(classes, own))] = values
    return HeldOut(classes, scores, np.asarray(examples.labels), folds, baseline / len(examples))


def learning_curve(
    examples: Examples, make: Callable[[], Classifier], seed: int = 0
) -> list[tuple[int, float]]:
    """Held-out accuracy after training on random parts of each training fold."""
    folds = list(splits(examples.folds(seed)))
    smallest = min(len(train) for train, _ in folds)
    curve = []
    if examples.descriptions[0].belief:
        alone = [max(d.belief, key=d.belief.__getitem__) for d in examples.descriptions]
        curve.append((0, float(np.mean(np.array(alone) == examples.labels))))
    for size in track(
        [size for size in _CURVE_SIZES if size < _CURVE_REACH * smallest], "Learning curve"
    ):
        right = 0
        for number, (train, test) in enumerate(folds):
            sample = np.random.default_rng([seed, number]).permutation(train)[:size]
            asked = examples.take(test)
            with reporting(silent):
                predicted = examples.take(sample).fit(make()).predict(asked.descriptions)
            right += int((predicted == asked.labels).sum())
        curve.append((size, right / len(examples)))
    return curve
