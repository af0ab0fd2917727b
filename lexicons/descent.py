"""Adam, for the scripts that fit matrices."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

_MOMENTUM, _SMOOTHING, _DECAY = 0.9, 0.99, 0.01


class Adam:
    """Changes the arrays in place, at a rate that falls to nothing as `progress` reaches 1."""

    def __init__(self, arrays: Sequence[np.ndarray], rate: float) -> None:
        self.arrays, self.rate, self.steps = arrays, rate, 0
        self.means = [np.zeros_like(array) for array in arrays]
        self.squares = [np.zeros_like(array) for array in arrays]

    def step(self, slopes: Sequence[np.ndarray], progress: float) -> None:
        self.steps += 1
        rate = self.rate * (1 - progress)
        for array, slope, mean, square in zip(
            self.arrays, slopes, self.means, self.squares, strict=True
        ):
            mean += (1 - _MOMENTUM) * (slope - mean)
            square += (1 - _SMOOTHING) * (slope * slope - square)
            size = np.sqrt(square / (1 - _SMOOTHING**self.steps)) + 1e-8
            array -= rate * (mean / (1 - _MOMENTUM**self.steps) / size + _DECAY * array)


def capped(keys: np.ndarray, most: int, random: np.random.Generator) -> np.ndarray:
    """Positions of at most `most` items of each key, drawn at random, so that no key dominates."""
    order = random.permutation(len(keys))
    order = order[np.argsort(keys[order], kind="stable")]
    return order[np.arange(len(order)) - np.searchsorted(keys[order], keys[order]) < most]
