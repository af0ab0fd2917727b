"""Tuning the linear SVM on held-out folds: its cost, and the features that T3 removes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cpa.classifiers.folds import Split
from cpa.classifiers.paper.linear import LinearSvm
from cpa.classifiers.paper.steps import SelectionStep
from cpa.features.paper import with_bias_column
from cpa.support.progress import stage

Array = np.ndarray

_COSTS = (0.03, 0.1, 0.3, 1.0, 3.0)
_UNTUNED_COST = 0.3  # for lines too few to make folds of
_REMOVED_SHARE = 0.1  # of the features, at each step
_FEWEST_FEATURES = 20  # as the paper's smallest sets; below it a step is too small to be judged


class _HeldOutFit(NamedTuple):
    """How well an SVM fits held-out lines. The squared hinge loss is steadier than the accuracy."""

    accuracy: float
    loss: float


class _SubsetSvm:
    """An SVM that is trained on some of the lines and some of the features.

    Attributes:
        columns: The features that it uses.
        weights: A row for each of them and for the bias, and a column for each class.
    """

    def __init__(
        self, matrix: Array, labels: Array, rows: Array, columns: Array, cost: float
    ) -> None:
        self.columns = columns
        features = with_bias_column(matrix[rows][:, columns])
        self.weights = LinearSvm(features, labels[rows], labels.max() + 1).weights(cost)

    def scores(self, matrix: Array) -> Array:
        """The score of each class for each row of a matrix that has all the features."""
        return with_bias_column(matrix[:, self.columns]) @ self.weights

    def weakest_first(self) -> Array:
        """Its features, in the order of their squared weights over all classes."""
        strengths = (self.weights[:-1] ** 2).sum(axis=1)
        return self.columns[np.argsort(strengths, kind="stable")]


def best_cost(matrix: Array, labels: Array, splits: Sequence[Split]) -> tuple[float, float]:
    """The cost at which the held-out loss stops falling, and the accuracy there."""
    if not splits:
        return _UNTUNED_COST, 0.0
    matrix = with_bias_column(matrix)
    class_count = labels.max() + 1
    folds = [
        (LinearSvm(matrix[train], labels[train], class_count), matrix[test])
        for train, test in splits
    ]
    chosen_cost = _COSTS[0]
    best = _HeldOutFit(accuracy=0.0, loss=np.inf)
    for cost in _COSTS:
        scores = [test_rows @ svm.weights(cost) for svm, test_rows in folds]
        fit = _held_out_fit(scores, labels, splits)
        if fit.loss >= best.loss:
            break
        chosen_cost = cost
        best = fit
    return chosen_cost, best.accuracy


def eliminate(
    matrix: Array, labels: Array, splits: Sequence[Split], singly: bool = False
) -> list[SelectionStep]:
    """The steps of removing the weakest features, until held-out accuracy and loss both suffer.

    Each round removes a tenth of the features, or with `singly` just one. The steps name those that
    an SVM on all the lines removes. Each fold removes as many by its own SVM's weights, so that its
    test lines judge the round fairly.
    """
    cost, _ = best_cost(matrix, labels, splits)

    def train(rows: Array, columns: Array) -> _SubsetSvm:
        return _SubsetSvm(matrix, labels, rows, columns, cost)

    def fit_of(svms: list[_SubsetSvm]) -> _HeldOutFit:
        scores = [svm.scores(matrix[test]) for svm, (_, test) in zip(svms, splits, strict=True)]
        return _held_out_fit(scores, labels, splits)

    all_rows = np.arange(len(labels))
    all_columns = np.arange(matrix.shape[1])
    steps: list[SelectionStep] = []
    with stage("Selecting features (backward)") as advance:
        whole_svm = train(all_rows, all_columns)
        fold_svms = [train(rows, all_columns) for rows, _ in splits]
        starting_fit = fit_of(fold_svms)

        is_harmless = True
        while is_harmless and len(whole_svm.columns) > _FEWEST_FEATURES:
            count = 1 if singly else int(_REMOVED_SHARE * len(whole_svm.columns))
            weakest_first = whole_svm.weakest_first()
            whole_svm = train(all_rows, weakest_first[count:])
            fold_svms = [
                train(rows, svm.weakest_first()[count:])
                for svm, (rows, _) in zip(fold_svms, splits, strict=True)
            ]
            fit = fit_of(fold_svms)
            is_harmless = fit.accuracy >= starting_fit.accuracy or fit.loss <= starting_fit.loss
            for feature in weakest_first[:count].tolist():
                steps.append(SelectionStep(feature, fit.accuracy, kept=is_harmless))
            advance(1)
    return steps


def _held_out_fit(
    scores_by_fold: list[Array], labels: Array, splits: Sequence[Split]
) -> _HeldOutFit:
    scores = np.vstack(scores_by_fold)
    truth = np.concatenate([labels[test] for _, test in splits])
    is_true_class = truth[:, None] == np.arange(scores.shape[1])
    margins = np.where(is_true_class, scores, -scores)
    return _HeldOutFit(
        accuracy=float((scores.argmax(axis=1) == truth).mean()),
        loss=float((np.maximum(0, 1 - margins) ** 2).sum()),
    )
