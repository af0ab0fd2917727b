"""Scores for a set of held-out predictions."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from cpa.corpus.labels import label_order
from cpa.support.statistics import wilson_interval

TARGET_PRECISION = 0.95
_AIMS = TARGET_PRECISION, 0.96, 0.97, 0.98
_LEAST_ACCEPTED = 20  # fewer lines cannot show 95%
_CALIBRATION_BINS = 10


@dataclass(frozen=True, slots=True)
class ClassScore:
    label: str
    lines: int
    precision: float
    recall: float
    f1: float


@dataclass(frozen=True, slots=True)
class Confusion:
    label: str
    predicted: str
    lines: int


@dataclass(frozen=True, slots=True)
class Scores:
    accuracy: float
    interval: tuple[float, float]
    macro_f1: float
    classes: list[ClassScore]
    confusions: list[Confusion]  # the commonest first


@dataclass(frozen=True, slots=True)
class Acceptance:
    """What happens if only predictions of at least `threshold` confidence are accepted."""

    threshold: float | None
    lines: int
    share: float
    precision: float | None


def score(truth: Sequence[str], predicted: Sequence[str]) -> Scores:
    lines, guesses = Counter(truth), Counter(predicted)
    pairs = Counter(zip(truth, predicted, strict=True))
    right = {label: pairs.pop((label, label), 0) for label in sorted(lines, key=label_order)}
    classes = [
        ClassScore(
            label,
            lines[label],
            precision=hits / max(1, guesses[label]),
            recall=hits / lines[label],
            f1=2 * hits / (lines[label] + guesses[label]),
        )
        for label, hits in right.items()
    ]
    return Scores(
        sum(right.values()) / len(truth),
        wilson_interval(sum(right.values()), len(truth)),
        float(np.mean([own.f1 for own in classes])),
        classes,
        [Confusion(label, guess, count) for (label, guess), count in pairs.most_common()],
    )


def calibration_error(confidence: np.ndarray, right: np.ndarray) -> float:
    """Expected calibration error over ten bins of equal width."""
    bins = np.minimum((confidence * _CALIBRATION_BINS).astype(int), _CALIBRATION_BINS - 1)
    return float(np.abs(np.bincount(bins, weights=confidence - right)).sum() / len(right))


def _threshold(confidence: np.ndarray, right: np.ndarray, aim: float) -> float:
    order = np.argsort(-confidence, kind="stable")
    precision = np.cumsum(right[order]) / np.arange(1, len(order) + 1)
    enough = np.flatnonzero(precision >= aim)
    return float(confidence[order[enough[-1]]]) if len(enough) else 1.01


def acceptance(confidence: np.ndarray, right: np.ndarray, folds: np.ndarray) -> Acceptance:
    """A threshold is named only if its way of being set reached the target on held-out lines."""
    tried = (_accepting(confidence, right, folds, aim) for aim in _AIMS)
    return next(filter(None, tried), Acceptance(None, 0, 0.0, None))


def _accepting(
    confidence: np.ndarray, right: np.ndarray, folds: np.ndarray, aim: float
) -> Acceptance | None:
    """Each fold is accepted by the threshold that the other folds set, so the precision is fair."""
    accepted = np.zeros(len(right), dtype=bool)
    for fold in np.unique(folds):
        own = folds == fold
        accepted[own] = confidence[own] >= _threshold(confidence[~own], right[~own], aim)
    if accepted.sum() < _LEAST_ACCEPTED or right[accepted].mean() < TARGET_PRECISION:
        return None
    threshold = math.ceil(100 * _threshold(confidence, right, aim)) / 100  # as it is printed
    found = Acceptance(
        threshold, int(accepted.sum()), float(accepted.mean()), float(right[accepted].mean())
    )
    return found if threshold < 1 else None


def perplexity(labels: Sequence[str]) -> float:
    shares = np.array(list(Counter(labels).values())) / len(labels)
    return float(np.exp(-(shares * np.log(shares)).sum()))
