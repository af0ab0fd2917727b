"""Cross-validating a set of features, and each change of one feature to it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, partial

import numpy as np
from scipy import sparse

from cpa.classifiers.folds import Split, encode_labels
from cpa.classifiers.paper.trees import tree_is_right
from cpa.classifiers.smo import evaluate_changes


class FeatureSetScorer(ABC):
    """Tells which held-out lines a learner gets right with a given set of features.

    Args:
        matrix: The lines' binary features.
        labels: Each line's label.
        splits: The training and test rows of each fold.
        threads: How many folds to work on at once. The compiled learners release Python's lock.
    """

    def __init__(
        self, matrix: np.ndarray, labels: np.ndarray, splits: Iterable[Split], threads: int = 1
    ) -> None:
        self.matrix = matrix.astype(np.uint8)
        _, self.labels = np.unique(labels, return_inverse=True)
        self.splits = list(splits)
        self.threads = threads

    def evaluate(
        self, chosen: Sequence[int], changes: Sequence[int] = (), add: bool = True
    ) -> np.ndarray:
        """Which held-out lines come out right after each change, and with no change.

        Args:
            chosen: The columns in the set.
            changes: The columns to try, one at a time.
            add: Whether a change adds its column to the set, or removes it.

        Returns:
            Booleans, with a row for each change and a last row for no change. The columns are the
            test lines of one fold after another.
        """
        if not self.splits:
            return np.zeros((len(changes) + 1, 1), dtype=bool)
        evaluate_fold = partial(
            self._evaluate_fold,
            chosen=np.array(chosen, dtype=np.intp),
            changes=np.array(changes, dtype=np.intp),
            add=add,
        )
        with ThreadPoolExecutor(self.threads) as pool:
            return np.hstack(list(pool.map(evaluate_fold, range(len(self.splits)))))

    @abstractmethod
    def _evaluate_fold(
        self, fold: int, chosen: np.ndarray, changes: np.ndarray, add: bool
    ) -> np.ndarray:
        """The columns of `evaluate` for one fold's test lines."""


class TreeScorer(FeatureSetScorer):
    """Scores sets of features with a decision tree, which is grown anew for each."""

    @cached_property
    def _by_feature(self) -> np.ndarray:
        return np.ascontiguousarray(self.matrix.T)

    def _evaluate_fold(
        self, fold: int, chosen: np.ndarray, changes: np.ndarray, add: bool
    ) -> np.ndarray:
        if add:
            changed_sets = [np.append(chosen, feature) for feature in changes]
        else:
            changed_sets = [chosen[chosen != feature] for feature in changes]
        train, test = self.splits[fold]
        return np.array(
            [
                tree_is_right(self._by_feature, features, self.labels, train, test)
                for features in [*changed_sets, chosen]
            ]
        )


class SvmScorer(FeatureSetScorer):
    """Scores sets of features as scikit-learn's `SVC(kernel="linear", C=cost)` would, but faster.

    Each fold starts from its solution in the last call, since a search changes the set little
    between calls. `cpa.classifiers.smo` explains the rest.
    """

    def __init__(
        self,
        matrix: np.ndarray,
        labels: np.ndarray,
        splits: Iterable[Split],
        threads: int = 1,
        cost: float = 1.0,
    ) -> None:
        super().__init__(matrix, labels, splits, threads)
        self.cost = cost
        self._last_duals: dict[int, np.ndarray] = {}  # by fold, with a row for each training line

    def _evaluate_fold(
        self, fold: int, chosen: np.ndarray, changes: np.ndarray, add: bool
    ) -> np.ndarray:
        train, test = self.splits[fold]
        classes, labels, truth = encode_labels(self.labels[train], self.labels[test])
        train_rows = self.matrix[train]
        test_rows = self.matrix[test].astype(np.float32)

        first_lines, group_of_line, group_sizes = _group_equal_lines(train_rows[:, chosen], labels)
        group_rows = train_rows[first_lines][:, chosen].astype(np.float32)
        # `group_means @ values` is the mean of the values over each group's lines.
        group_means = sparse.csr_array(
            (1 / group_sizes[group_of_line], (group_of_line, np.arange(len(train))))
        )
        feature_shares = (group_means @ train_rows[:, changes]).T
        if fold in self._last_duals:
            duals = group_means @ self._last_duals[fold]
        else:
            duals = np.zeros((len(group_rows), len(classes)))

        right = evaluate_changes(
            kernel=group_rows @ group_rows.T,
            test_kernel=group_rows @ test_rows[:, chosen].T,
            class_starts=np.searchsorted(labels[first_lines], np.arange(len(classes) + 1)),
            group_sizes=group_sizes.astype(np.float64),
            duals=duals,
            feature_shares=np.ascontiguousarray(feature_shares, dtype=np.float32),
            test_values=np.ascontiguousarray(test_rows[:, changes].T),
            sign=1.0 if add else -1.0,
            cost=float(self.cost),
            truth=truth,
        )
        self._last_duals[fold] = duals[group_of_line]
        return right


def _group_equal_lines(
    rows: np.ndarray, labels: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Group the lines that have the same label and features, with the groups sorted by label.

    Returns:
        The first line of each group, the group of each line, and the size of each group.
    """
    # Each line becomes one string of bytes, which sorts much faster than a row of numbers: two
    # bytes for the label, and then a bit for each feature.
    high_byte, low_byte = np.divmod(labels, 256)
    packed = np.column_stack([high_byte, low_byte, np.packbits(rows, axis=1)])
    keys = packed.astype(np.uint8, order="C").view(f"V{packed.shape[1]}").ravel()
    _, first_lines, group_of_line, group_sizes = np.unique(
        keys, return_index=True, return_inverse=True, return_counts=True
    )
    return first_lines, group_of_line, group_sizes
