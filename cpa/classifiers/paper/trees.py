"""A compiled decision tree (information gain, binary features) for scoring feature sets."""

from __future__ import annotations

import numpy as np
from numba import njit

Array = np.ndarray


@njit(cache=True, nogil=True)
def tree_is_right(columns: Array, used: Array, labels: Array, train: Array, test: Array) -> Array:
    """Grow a full tree on the `used` rows of `columns` and say which test lines it gets right."""
    classes = labels.max() + 1
    lines = np.arange(len(train) + 1.0)
    weighted_log = lines * np.log(np.maximum(lines, 1.0))
    right = np.zeros(len(labels), dtype=np.bool_)
    total, ones = np.zeros(classes, np.int64), np.zeros(classes, np.int64)
    nodes = [(train, test, 0)]
    while nodes:
        rows, asked, inherited = nodes.pop()
        total[:] = 0
        for line in rows:
            total[labels[line]] += 1
        present = np.flatnonzero(total)
        majority = inherited if total[inherited] == total.max() else int(np.argmax(total))
        best, least = -1, weighted_log[len(rows)] - weighted_log[total[present]].sum() - 1e-9
        for feature in used if len(present) > 1 else used[:0]:
            column, with_feature = columns[feature], 0
            for line in rows:
                ones[labels[line]] += column[line]
                with_feature += column[line]
            entropy = weighted_log[with_feature] + weighted_log[len(rows) - with_feature]
            for label in present:
                entropy -= weighted_log[ones[label]] + weighted_log[total[label] - ones[label]]
                ones[label] = 0
            if entropy < least:
                best, least = feature, entropy - 1e-9
        if best < 0:
            right[asked] = labels[asked] == majority
            continue
        for side in (0, 1):
            reaching = asked[columns[best][asked] == side]
            if len(reaching):  # a branch that no test line reaches need not be grown
                nodes.append((rows[columns[best][rows] == side], reaching, majority))
    return right[test]
