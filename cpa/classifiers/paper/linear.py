"""A compiled one-against-the-rest linear SVM on binary features, whose time is linear in the lines.

It solves LIBLINEAR's problem (squared hinge loss) by the same dual coordinate descent. But it does
all the classes in one pass over the lines, and each cost starts from the solution for the last.
"""

from __future__ import annotations

import numpy as np

from cpa.support.compiling import compiled

Array = np.ndarray

_TOLERANCE = 0.05  # of the largest projected gradient in a pass
_MOST_PASSES = 1000


class LinearSvm:
    """The SVM for one set of lines, which can be solved for one cost after another.

    Args:
        matrix: The lines' binary features. For a bias, it needs a column of ones.
        labels: Each line's class, as a number below `class_count`.
        class_count: The number of classes.
    """

    def __init__(self, matrix: Array, labels: Array, class_count: int) -> None:
        # A line's features are `_features[_starts[line] : _starts[line + 1]]`.
        _, features = np.nonzero(matrix)
        self._features = np.ascontiguousarray(features)
        self._starts = np.r_[0, np.cumsum(np.count_nonzero(matrix, axis=1))]
        self._signs = np.where(labels[:, None] == np.arange(class_count), 1, -1).astype(np.float32)
        self._duals = np.zeros_like(self._signs)
        self._weights = np.zeros((matrix.shape[1], class_count), dtype=np.float32)

    def weights(self, cost: float) -> Array:
        """The solution for this cost, with a row for each feature and a column for each class."""
        ridge = np.float32(1 / (2 * cost))  # what the squared loss adds to the dual's diagonal
        _descend(self._features, self._starts, self._signs, ridge, self._duals, self._weights)
        return self._weights.copy()


@compiled(fastmath=True, error_model="numpy")
def _descend(
    features: Array, starts: Array, signs: Array, ridge: float, duals: Array, weights: Array
) -> None:
    """Improve `duals` and `weights` in place, a line at a time, until a pass changes little."""
    line_count, class_count = signs.shape
    order = np.arange(line_count)
    decisions = np.empty(class_count, np.float32)
    weight_changes = np.empty(class_count, np.float32)
    np.random.seed(0)  # Numba's own generator, of which each thread has one
    for _ in range(_MOST_PASSES):
        largest_gradient = np.float32(0)
        for position in range(line_count):
            # The order is shuffled as the pass goes, by the method of Fisher and Yates.
            drawn = position + int(np.random.random() * (line_count - position))
            order[position], order[drawn] = order[drawn], order[position]
            line = order[position]
            start, end = starts[line], starts[line + 1]

            for c in range(class_count):
                decisions[c] = 0
            for cell in range(start, end):
                for c in range(class_count):
                    decisions[c] += weights[features[cell], c]

            # Each class's dual takes Newton's step, but stays at 0 or above.
            curvature = np.float32(end - start) + ridge
            largest_step = np.float32(0)
            for c in range(class_count):
                gradient = signs[line, c] * decisions[c] - np.float32(1) + ridge * duals[line, c]
                step = max(-gradient / curvature, -duals[line, c])
                duals[line, c] += step
                weight_changes[c] = step * signs[line, c]
                largest_step = max(largest_step, abs(step))

            if largest_step > 0:
                for cell in range(start, end):
                    feature = features[cell]
                    for c in range(class_count):
                        weights[feature, c] += weight_changes[c]
            largest_gradient = max(largest_gradient, largest_step * curvature)
        if largest_gradient < _TOLERANCE:
            return
