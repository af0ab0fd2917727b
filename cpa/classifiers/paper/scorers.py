"""Cross-validated correctness of a feature set, and of each one-feature change to it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property

import numpy as np
from scipy import sparse

from cpa.classifiers.folds import numbered
from cpa.classifiers.paper.trees import tree_is_right
from cpa.classifiers.smo import judge_changes


class Scorer:
    """`judge` has a row for each change and a last row for no change, and a column for each line."""

    def __init__(
        self,
        matrix: np.ndarray,
        labels: np.ndarray,
        splits: Iterable[tuple[np.ndarray, np.ndarray]],
        threads: int = 1,
    ) -> None:
        self.matrix, self.labels = (
            matrix.astype(np.uint8),
            np.unique(labels, return_inverse=True)[1],
        )
        self.splits, self.threads = list(splits), threads

    def judge(
        self, chosen: Sequence[int], changes: Sequence[int] = (), add: bool = True
    ) -> np.ndarray:
        arguments = np.array(chosen, dtype=np.intp), np.array(changes, dtype=np.intp), add
        with ThreadPoolExecutor(self.threads) as pool:
            parts = list(
                pool.map(lambda fold: self._fold(fold, *arguments), range(len(self.splits)))
            )
        return np.hstack(parts) if parts else np.zeros((len(changes) + 1, 1), dtype=bool)

    def _fold(self, fold: int, chosen: np.ndarray, changes: np.ndarray, add: bool) -> np.ndarray:
        raise NotImplementedError


class TreeScorer(Scorer):
    @cached_property
    def _columns(self) -> np.ndarray:
        return np.ascontiguousarray(self.matrix.T)

    def _fold(self, fold: int, chosen: np.ndarray, changes: np.ndarray, add: bool) -> np.ndarray:
        sets = [np.append(chosen, c) if add else chosen[chosen != c] for c in changes]
        train, test = self.splits[fold]
        return np.array(
            [tree_is_right(self._columns, s, self.labels, train, test) for s in (*sets, chosen)]
        )


class SvmScorer(Scorer):
    """A linear SVM, as scikit-learn's `SVC(kernel="linear", C=cost)` would score it."""

    cost = 1.0

    def __init__(
        self,
        matrix: np.ndarray,
        labels: np.ndarray,
        splits: Iterable[tuple[np.ndarray, np.ndarray]],
        threads: int = 1,
    ) -> None:
        super().__init__(matrix, labels, splits, threads)
        self._duals: dict[int, np.ndarray] = {}

    def _fold(self, fold: int, chosen: np.ndarray, changes: np.ndarray, add: bool) -> np.ndarray:
        train, test = self.splits[fold]
        classes, labels, truth = numbered(self.labels[train], self.labels[test])
        rows = self.matrix[train]
        keys = np.column_stack([labels >> 8, labels, np.packbits(rows[:, chosen], axis=1)]).astype(
            np.uint8, order="C"
        )
        _, first, group, sizes = np.unique(
            keys.view(f"V{keys.shape[1]}").ravel(),
            return_index=True,
            return_inverse=True,
            return_counts=True,
        )
        lines = np.arange(len(train))
        means = sparse.csr_array((1 / sizes[group], (group, lines)))  # of each group's lines
        last = self._duals.get(fold)
        duals = np.zeros((len(first), len(classes))) if last is None else means @ last
        shares = (means @ rows[:, changes]).T
        merged = rows[first][:, chosen].astype(np.float32)
        tests = self.matrix[test].astype(np.float32)
        right = judge_changes(
            merged @ merged.T,
            merged @ tests[:, chosen].T,
            np.searchsorted(labels[first], np.arange(len(classes) + 1)),
            sizes.astype(np.float64),
            duals,
            np.ascontiguousarray(shares, dtype=np.float32),
            np.ascontiguousarray(tests[:, changes].T),
            1.0 if add else -1.0,
            float(self.cost),
            truth,
        )
        self._duals[fold] = duals[group]
        return right
