"""Cross-validation folds that cope with rare labels and keep a sentence together."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

FOLDS = 9


def assign_folds(
    labels: Sequence[Any] | np.ndarray,
    groups: Sequence[Any] | np.ndarray | None = None,
    count: int = FOLDS,
    seed: int = 0,
) -> np.ndarray:
    """A fold for each line: groups are shuffled, sorted by label and dealt out in turn."""
    members = np.arange(len(labels)) if groups is None else np.asarray(groups)
    _, first, group = np.unique(members, return_index=True, return_inverse=True)
    shuffled = np.random.default_rng(seed).permutation(len(first))
    order = shuffled[np.argsort(np.asarray(labels)[first][shuffled], kind="stable")]
    fold = np.empty(len(first), dtype=np.intp)
    fold[order] = np.arange(len(first)) % count
    return fold[group]


def splits(folds: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Training and test rows for each fold that leaves something to train on."""
    for fold in np.unique(folds):
        if (folds != fold).any():
            yield np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)


def numbered(known: np.ndarray, asked: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The classes of `known`, and both sets of labels as their numbers; -1 for an unseen class."""
    classes, numbers = np.unique(known, return_inverse=True)
    return classes, numbers, np.where(np.isin(asked, classes), np.searchsorted(classes, asked), -1)
