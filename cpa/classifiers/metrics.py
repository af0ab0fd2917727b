"""Measures of how good a set of held-out predictions is.

`confidence` holds the probability that each prediction was given, and `right` whether it was right.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np

from cpa.corpus.labels import label_order
from cpa.support.statistics import wilson_interval

TARGET_PRECISION = 0.95
# A threshold that just reaches the target on some lines may miss it on others, so higher aims
# are tried in turn.
_AIMS = (TARGET_PRECISION, 0.96, 0.97, 0.98)
FEWEST_ACCEPTED = 20  # different sentences; fewer cannot show 95%
_UNREACHABLE_THRESHOLD = 1.01
_CALIBRATION_BINS = 10


@dataclass(frozen=True, slots=True)
class ClassScore:
    """How well one class was predicted.

    Attributes:
        label: The class.
        lines: How many lines truly have it.
        precision: The share of the predictions of this class that were right.
        recall: The share of its lines that were predicted rightly.
        f1: The harmonic mean of precision and recall.
    """

    label: str
    lines: int
    precision: float
    recall: float
    f1: float


@dataclass(frozen=True, slots=True)
class Confusion:
    """How often one class was mistaken for another.

    Attributes:
        label: The true class.
        predicted: The class that was predicted instead.
        lines: How many lines that happened to.
    """

    label: str
    predicted: str
    lines: int


@dataclass(frozen=True, slots=True)
class ClassificationScores:
    """How well a set of lines was classified.

    Attributes:
        accuracy: The share of the lines that were predicted rightly.
        interval: The 95% Wilson interval of the accuracy.
        macro_f1: The mean F1 of the true classes.
        classes: The scores of each true class, in the order of the labels.
        confusions: The mistakes, with the commonest first.
    """

    accuracy: float
    interval: tuple[float, float]
    macro_f1: float
    classes: list[ClassScore]
    confusions: list[Confusion]


@dataclass(frozen=True, slots=True)
class Acceptance:
    """How many predictions can be accepted unchecked, if 95% of those must be right.

    Attributes:
        threshold: The least confidence to accept: 0 if every line can be, and None if no threshold
            is safe.
        lines: How many held-out lines were accepted.
        share: Their share of all lines.
        precision: The share of the accepted lines that were right, or None if there were none.
    """

    threshold: float | None
    lines: int
    share: float
    precision: float | None


def score(
    truth: Sequence[str], predicted: Sequence[str], items: Sequence[str]
) -> ClassificationScores:
    """The accuracy of some predictions, the scores of each class, and the confusions.

    `items` has the sentence or the verb that each prediction is about.
    """
    true_counts = Counter(truth)
    predicted_counts = Counter(predicted)
    pair_counts = Counter(zip(truth, predicted, strict=True))

    classes = []
    total_right = 0
    for label in sorted(true_counts, key=label_order):
        right = pair_counts[label, label]
        total_right += right
        classes.append(
            ClassScore(
                label=label,
                lines=true_counts[label],
                precision=right / max(1, predicted_counts[label]),
                recall=right / true_counts[label],
                f1=2 * right / (true_counts[label] + predicted_counts[label]),
            )
        )
    confusions = [
        Confusion(label=label, predicted=prediction, lines=count)
        for (label, prediction), count in pair_counts.most_common()
        if label != prediction
    ]
    accuracy = total_right / len(truth)
    sample_size = _effective_sample_size(items)
    return ClassificationScores(
        accuracy=accuracy,
        interval=wilson_interval(accuracy * sample_size, sample_size),
        macro_f1=float(np.mean([class_score.f1 for class_score in classes])),
        classes=classes,
        confusions=confusions,
    )


def _effective_sample_size(items: Sequence[str]) -> float:
    """How many different items these are worth, by Kish's formula. Copies are right or wrong together."""
    copies = Counter(items).values()
    return len(items) ** 2 / sum(count**2 for count in copies)


def calibration_error(confidence: np.ndarray, right: np.ndarray) -> float:
    """The expected calibration error, over ten bins of confidence that are equally wide."""
    bins = np.minimum((confidence * _CALIBRATION_BINS).astype(int), _CALIBRATION_BINS - 1)
    overconfidence = np.bincount(bins, weights=confidence - right)
    return float(np.abs(overconfidence).sum() / len(right))


def acceptance(
    confidence: np.ndarray, right: np.ndarray, folds: np.ndarray, sentences: Sequence[str]
) -> Acceptance:
    """The confidence above which predictions reach the target precision, and what it accepts.

    A threshold is named only if setting it in the same way reached the target on held-out lines.
    """
    if len(set(sentences)) >= FEWEST_ACCEPTED and right.mean() >= TARGET_PRECISION:
        return Acceptance(threshold=0.0, lines=len(right), share=1.0, precision=float(right.mean()))
    for aim in _AIMS:
        accepted = _accepted_by_other_folds(confidence, right, folds, aim)
        accepted_sentences = set(compress(sentences, accepted))
        if len(accepted_sentences) < FEWEST_ACCEPTED or right[accepted].mean() < TARGET_PRECISION:
            continue
        # Rounded up to the two decimals with which it is printed.
        threshold = math.ceil(100 * _lowest_threshold(confidence, right, aim)) / 100
        if threshold < 1:
            return Acceptance(
                threshold=threshold,
                lines=int(accepted.sum()),
                share=float(accepted.mean()),
                precision=float(right[accepted].mean()),
            )
    return Acceptance(threshold=None, lines=0, share=0.0, precision=None)


def _accepted_by_other_folds(
    confidence: np.ndarray, right: np.ndarray, folds: np.ndarray, aim: float
) -> np.ndarray:
    """Whether each line reaches the threshold that the other folds set, which is a fair test."""
    accepted = np.zeros(len(right), dtype=bool)
    for fold in np.unique(folds):
        in_fold = folds == fold
        threshold = _lowest_threshold(confidence[~in_fold], right[~in_fold], aim)
        accepted[in_fold] = confidence[in_fold] >= threshold
    return accepted


def _lowest_threshold(confidence: np.ndarray, right: np.ndarray, aim: float) -> float:
    """The lowest confidence from which upwards these predictions have the precision `aim`."""
    surest_first = np.argsort(-confidence, kind="stable")
    running_precision = np.cumsum(right[surest_first]) / np.arange(1, len(surest_first) + 1)
    precise_enough = surest_first[running_precision >= aim]
    if len(precise_enough) == 0:
        return _UNREACHABLE_THRESHOLD
    return float(confidence[precise_enough[-1]])


def perplexity(labels: Sequence[str]) -> float:
    """The perplexity of the labels: how many equally common ones would be as hard to guess."""
    shares = np.array(list(Counter(labels).values())) / len(labels)
    return float(np.exp(-(shares * np.log(shares)).sum()))
