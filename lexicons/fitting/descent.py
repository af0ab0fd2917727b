"""Stochastic gradient descent, for the scripts that fit matrices: Adam, and drawing batches."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

_BETA_1 = 0.9  # how slowly the mean of the gradients changes
_BETA_2 = 0.99  # and the mean of their squares
_EPSILON = 1e-8
_WEIGHT_DECAY = 0.01


class Adam:
    """The Adam optimiser, with weight decay and a falling rate. It changes its arrays in place."""

    def __init__(self, arrays: Sequence[np.ndarray], rate: float) -> None:
        self.arrays = arrays
        self.rate = rate
        self.steps = 0
        self.means = [np.zeros_like(array) for array in arrays]
        self.mean_squares = [np.zeros_like(array) for array in arrays]

    def step(self, gradients: Sequence[np.ndarray], progress: float) -> None:
        """Move each array against its gradient, at a rate that falls to 0 as `progress` reaches 1."""
        self.steps += 1
        rate = self.rate * (1 - progress)
        for array, gradient, mean, mean_square in zip(
            self.arrays, gradients, self.means, self.mean_squares, strict=True
        ):
            mean += (1 - _BETA_1) * (gradient - mean)
            mean_square += (1 - _BETA_2) * (gradient * gradient - mean_square)
            # Both means start at 0, which these divisions correct for.
            direction = mean / (1 - _BETA_1**self.steps)
            scale = np.sqrt(mean_square / (1 - _BETA_2**self.steps)) + _EPSILON
            array -= rate * (direction / scale + _WEIGHT_DECAY * array)


def balanced_sample(keys: np.ndarray, most: int, random: np.random.Generator) -> np.ndarray:
    """The positions of up to `most` random items of each key, so that no key dominates."""
    shuffled = random.permutation(len(keys))
    by_key = shuffled[np.argsort(keys[shuffled], kind="stable")]
    first_with_same_key = np.searchsorted(keys[by_key], keys[by_key])
    rank_within_key = np.arange(len(by_key)) - first_with_same_key
    return by_key[rank_within_key < most]


def even_batches(rows: np.ndarray, size: int) -> list[np.ndarray]:
    """The rows in batches of at least `size` that are nearly equal, or in one if they are fewer."""
    return np.array_split(rows, max(1, len(rows) // size))
