"""Ways of giving a learner fewer columns."""

from __future__ import annotations

import numpy as np
from sklearn.feature_selection import f_classif


def principal_components(
    train: np.ndarray, test: np.ndarray, kept_share: float
) -> tuple[np.ndarray, np.ndarray]:
    """The training and test verbs on the first principal components of the training verbs."""
    mean = train.mean(axis=0)
    axes = np.linalg.svd(train - mean, full_matrices=False).Vh
    kept_axes = axes[: _kept_count(kept_share, len(axes))].T
    return (train - mean) @ kept_axes, (test - mean) @ kept_axes


def best_features(train: np.ndarray, labels: np.ndarray, kept_share: float) -> np.ndarray:
    """The columns that best tell the training verbs' classes apart, by analysis of variance."""
    varying = np.flatnonzero(train.std(axis=0) > 0)
    with np.errstate(all="ignore"):  # a feature may be constant within every class
        f_values, _ = f_classif(train[:, varying], labels)
    best_first = varying[np.argsort(-np.nan_to_num(f_values), kind="stable")]
    return best_first[: _kept_count(kept_share, len(varying))]


def compress(values: np.ndarray, listed_count: int) -> np.ndarray:
    """The rows in far fewer columns, with the same distances and products to the listed verbs.

    The first `listed_count` rows are the listed verbs. The columns are coordinates in the space that
    those span, and a last one holds the length of what is left outside it.
    """
    basis = np.linalg.qr(values[:listed_count].T.astype(float)).Q
    inside = values @ basis.astype(values.dtype)
    squared_lengths = np.einsum("ij,ij->i", values, values)
    outside = np.sqrt(np.maximum(squared_lengths - (inside**2).sum(axis=1), 0))
    return np.column_stack([inside, outside]).astype(float)


def _kept_count(kept_share: float, total: int) -> int:
    return max(1, round(kept_share * total))
