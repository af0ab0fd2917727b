"""The linear SVM on held-out folds: its cost, and the backward elimination of T3."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from cpa.classifiers.paper.linear import LinearSvm
from cpa.classifiers.paper.steps import Step
from cpa.features.paper import with_constant
from cpa.support.progress import stage

Array = np.ndarray
Splits = Sequence[tuple[Array, Array]]
COSTS = (0.03, 0.1, 0.3, 1.0, 3.0)
_REMOVED_SHARE = 0.1  # of the features, at each step
_FEWEST_FEATURES = 20  # as the paper's smallest sets; below it a step is too small to be judged


class Merit(NamedTuple):
    accuracy: float
    loss: float  # the squared hinge loss, which is steadier


def _merit(scores: Iterable[Array], labels: Array, splits: Splits) -> Merit:
    values, truth = np.vstack(list(scores)), labels[np.concatenate([test for _, test in splits])]
    margins = np.where(truth[:, None] == np.arange(values.shape[1]), values, -values)
    right = values.argmax(axis=1) == truth
    return Merit(float(right.mean()), float((np.maximum(0, 1 - margins) ** 2).sum()))


def best_cost(matrix: Array, labels: Array, splits: Splits) -> tuple[float, float]:
    """The cost at which the held-out loss stops falling, and the accuracy there."""
    if not splits:
        return COSTS[len(COSTS) // 2], 0.0
    matrix, classes = with_constant(matrix), labels.max() + 1
    folds = [(LinearSvm(matrix[fit], labels[fit], classes), matrix[test]) for fit, test in splits]
    chosen, best = COSTS[0], Merit(0.0, np.inf)
    for cost in COSTS:
        merit = _merit((asked @ svm.weights(cost) for svm, asked in folds), labels, splits)
        if merit.loss >= best.loss:
            break
        chosen, best = cost, merit
    return chosen, best.accuracy


def eliminate(matrix: Array, labels: Array, splits: Splits, singly: bool = False) -> list[Step]:
    """Remove the features with the least weight until held-out accuracy and loss both suffer.

    Each fold removes features by its own weights, so its test lines judge the step fairly.
    """
    cost, classes = best_cost(matrix, labels, splits)[0], labels.max() + 1

    def weights(rows: Array, columns: Array) -> Array:
        return LinearSvm(with_constant(matrix[rows][:, columns]), labels[rows], classes).weights(
            cost
        )

    parts = [*(train for train, _ in splits), np.arange(len(labels))]  # the last is the whole
    kept = [np.arange(matrix.shape[1])] * len(parts)
    steps: list[Step] = []
    removed, start = np.arange(0), None
    with stage("Selecting features (backward)") as advance:
        while True:
            fitted = list(map(weights, parts, kept))
            scores = (
                with_constant(matrix[test][:, columns]) @ own
                for (_, test), columns, own in zip(splits, kept, fitted, strict=False)
            )
            merit = _merit(scores, labels, splits)
            start = start or merit
            is_harmless = merit.accuracy >= start.accuracy or merit.loss <= start.loss
            steps += (Step(int(feature), merit.accuracy, is_harmless) for feature in removed)
            if not is_harmless or len(kept[-1]) <= _FEWEST_FEATURES:
                return steps
            count = 1 if singly else int(_REMOVED_SHARE * len(kept[-1]))
            weakest_first = [
                columns[np.argsort((own[:-1] ** 2).sum(axis=1), kind="stable")]
                for columns, own in zip(kept, fitted, strict=True)
            ]
            removed, kept = weakest_first[-1][:count], [own[count:] for own in weakest_first]
            advance(1)
