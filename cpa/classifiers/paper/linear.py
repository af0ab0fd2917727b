"""A compiled one-against-the-rest linear SVM on binary features, whose time is linear in the lines.

It solves LIBLINEAR's problem (squared hinge loss) by the same dual coordinate descent, but for all
classes in one pass over the lines, and each cost starts from the solution for the last.
"""

from __future__ import annotations

import numpy as np
from numba import njit

Array = np.ndarray
_TOLERANCE = 0.05  # of the steepest slope that is left
_MOST_PASSES = 1000


class LinearSvm:
    """`labels` are numbers below `classes`. The bias is the weight of a column of ones."""

    def __init__(self, matrix: Array, labels: Array, classes: int) -> None:
        self._features = np.ascontiguousarray(np.nonzero(matrix)[1])
        self._starts = np.r_[0, np.cumsum(np.count_nonzero(matrix, axis=1))]
        self._signs = np.where(labels[:, None] == np.arange(classes), 1, -1).astype(np.float32)
        self._duals = np.zeros_like(self._signs)
        self._weights = np.zeros((matrix.shape[1], classes), dtype=np.float32)

    def weights(self, cost: float) -> Array:
        """A row for each feature, and a column for each class."""
        ridge = np.float32(1 / (2 * cost))
        _descend(self._features, self._starts, self._signs, ridge, self._duals, self._weights)
        return self._weights.copy()


@njit(cache=True, nogil=True, fastmath=True, error_model="numpy")
def _descend(
    features: Array, starts: Array, signs: Array, ridge: float, duals: Array, weights: Array
) -> None:
    lines, classes = signs.shape
    order, values = np.arange(lines), np.empty(classes, np.float32)
    np.random.seed(0)  # Numba's own generator, one for each thread
    for _ in range(_MOST_PASSES):
        steepest = np.float32(0)
        for at in range(lines):
            other = at + int(np.random.random() * (lines - at))
            line, order[other] = order[other], order[at]
            order[at] = line
            first, last = starts[line], starts[line + 1]
            for c in range(classes):
                values[c] = 0
            for place in range(first, last):
                for c in range(classes):
                    values[c] += weights[features[place], c]
            curvature, moved = np.float32(last - first) + ridge, np.float32(0)
            for c in range(classes):
                slope = signs[line, c] * values[c] - np.float32(1) + ridge * duals[line, c]
                step = max(-slope / curvature, -duals[line, c])
                duals[line, c] += step
                values[c], moved = step * signs[line, c], max(moved, abs(step))
            if moved > 0:
                for place in range(first, last):
                    feature = features[place]
                    for c in range(classes):
                        weights[feature, c] += values[c]
            steepest = max(steepest, moved * curvature)
        if steepest < _TOLERANCE:
            return
