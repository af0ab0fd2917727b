"""A compiled decision tree on binary features, for scoring sets of features.

The tree splits by information gain and is not pruned. It is never stored: the test lines are sent
down it as it grows.
"""

from __future__ import annotations

import numpy as np

from cpa.support.compiling import compiled

Array = np.ndarray

_ROUNDING = 1e-9  # a split must be better by more than this, so that in a tie the first one wins


@compiled()
def tree_is_right(
    by_feature: Array, features: Array, labels: Array, train: Array, test: Array
) -> Array:
    """Whether a tree that is grown on the training lines gets each test line right.

    Args:
        by_feature: A row for each feature, and a column for each line.
        features: The rows on which the tree may split.
        labels: Each line's class, as a number.
        train: The training lines.
        test: The test lines.
    """
    # The entropy of a node, times its size n, is `n log n` less that of each class's count.
    counts = np.arange(len(train) + 1.0)
    n_log_n = counts * np.log(np.maximum(counts, 1.0))
    class_counts = np.zeros(labels.max() + 1, np.int64)
    counts_with_feature = np.zeros_like(class_counts)
    right = np.zeros(len(labels), dtype=np.bool_)

    nodes = [(train, test, 0)]
    while nodes:
        train_lines, test_lines, parents_class = nodes.pop()
        class_counts[:] = 0
        for line in train_lines:
            class_counts[labels[line]] += 1
        classes = np.flatnonzero(class_counts)
        majority = int(np.argmax(class_counts))
        if class_counts[parents_class] == class_counts[majority]:
            majority = parents_class  # the parent breaks a tie

        best_feature = -1
        if len(classes) > 1:
            size = len(train_lines)
            entropy_to_beat = n_log_n[size] - n_log_n[class_counts[classes]].sum() - _ROUNDING
            for feature in features:
                values = by_feature[feature]
                size_with_feature = 0
                for line in train_lines:
                    counts_with_feature[labels[line]] += values[line]
                    size_with_feature += values[line]
                entropy = n_log_n[size_with_feature] + n_log_n[size - size_with_feature]
                for label in classes:
                    count = counts_with_feature[label]
                    entropy -= n_log_n[count] + n_log_n[class_counts[label] - count]
                    counts_with_feature[label] = 0  # ready for the next feature
                if entropy < entropy_to_beat:
                    best_feature = feature
                    entropy_to_beat = entropy - _ROUNDING

        if best_feature < 0:  # a leaf
            right[test_lines] = labels[test_lines] == majority
            continue
        values = by_feature[best_feature]
        for value in (0, 1):
            reaching = test_lines[values[test_lines] == value]
            if len(reaching) > 0:  # a branch that no test line reaches need not be grown
                nodes.append((train_lines[values[train_lines] == value], reaching, majority))
    return right[test]
