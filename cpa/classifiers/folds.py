"""Cross-validation folds that cope with rare labels and keep a sentence together."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

FOLDS = 9  # as in Holub et al. (2012)

Split = tuple[np.ndarray, np.ndarray]  # the positions of the training rows, and of the test rows


def assign_folds(
    labels: Sequence[Any] | np.ndarray,
    groups: Sequence[Any] | np.ndarray | None = None,
    count: int = FOLDS,
    seed: int = 0,
) -> np.ndarray:
    """The number of each line's fold, from 0 to `count` - 1.

    The groups are shuffled, sorted by the label of their first line, and dealt out in turn. So a
    group is never divided, and each label is spread evenly however few lines it has. Without
    `groups`, each line is a group.
    """
    if groups is None:
        groups = np.arange(len(labels))
    group_of_line = group_numbers(groups)
    _, first_lines = np.unique(group_of_line, return_index=True)
    group_labels = np.asarray(labels)[first_lines]
    shuffled = np.random.default_rng(seed).permutation(len(group_labels))
    dealing_order = shuffled[np.argsort(group_labels[shuffled], kind="stable")]
    fold_of_group = np.empty(len(group_labels), dtype=np.intp)
    fold_of_group[dealing_order] = np.arange(len(group_labels)) % count
    return fold_of_group[group_of_line]


def group_numbers(groups: Sequence[Any] | np.ndarray) -> np.ndarray:
    """For each line, the place of its group among all the groups in sorted order."""
    # As an array of strings, every sentence would take as much room as the longest.
    _, numbers = np.unique(np.asarray(groups, dtype=object), return_inverse=True)
    return numbers


def fold_splits(folds: np.ndarray) -> Iterator[Split]:
    """The training and test rows for each fold that leaves something to train on."""
    for fold in np.unique(folds):
        is_test = folds == fold
        if not is_test.all():
            yield np.flatnonzero(~is_test), np.flatnonzero(is_test)


def encode_labels(
    train_labels: np.ndarray, test_labels: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The training classes, and then the training and test labels as positions among them.

    A test label that training lacks becomes -1, which no classifier predicts.
    """
    classes, train_numbers = np.unique(train_labels, return_inverse=True)
    is_known = np.isin(test_labels, classes)
    test_numbers = np.where(is_known, np.searchsorted(classes, test_labels), -1)
    return classes, train_numbers, test_numbers
