"""The linear algebra of the least-squares SVM.

With 10,000 training lines the kernel matrix takes 400 MB. So there is only one square array, which
each step overwrites, and only its upper triangle is worked out. BLAS and LAPACK are given its
transpose, which is in Fortran's order and so needs no copy.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import numpy as np
from scipy import linalg, sparse
from scipy.linalg import blas, lapack

from cpa.support.blas import one_blas_thread

Array = np.ndarray

_RIDGE = 0.05
_LEAST_DIAGONAL = 0.05  # a line with empty blocks may be scarcely like itself
_DENSE_SHARE = 0.04  # a feature of more lines than this multiplies faster as a dense column
_MOSTLY_FILLED = 0.6  # if a smaller share of the rows is filled, it pays to pick those out
_LINES_FOR_THREADS = 2500
_LINES_AT_ONCE = 500  # in a step that needs a copy of their rows of the square array


def blas_threads_for(line_count: int) -> AbstractContextManager[object]:
    """A context in which BLAS has a single thread, unless there are many lines.

    On small arrays more threads gain little, and on a busy machine they wait for each other.
    """
    if line_count < _LINES_FOR_THREADS:
        return one_blas_thread()
    return nullcontext()


def training_likeness(blocks: Iterable[Any], weights: Array, line_count: int) -> Array:
    """The weighted likeness of some lines to each other, in the upper triangle only.

    `blocks` has each block's rows for those lines, as an array or a sparse matrix.
    """
    total = np.zeros((line_count, line_count), dtype=np.float32)
    rare_parts = []
    for rows, weight in zip(blocks, weights, strict=True):
        if sparse.issparse(rows):
            lines_with_feature = np.bincount(rows.indices, minlength=rows.shape[1])
            is_common = lines_with_feature > _DENSE_SHARE * line_count
            rare_parts.append(rows[:, ~is_common] * np.sqrt(weight))
            rows = rows[:, is_common].toarray()
        _add_products(total, rows, weight)

    if rare_parts:
        rare = sparse.hstack(rare_parts, format="csr")
        for start in range(0, line_count, _LINES_AT_ONCE):
            end = start + _LINES_AT_ONCE
            total[start:end, start:] += (rare[start:end] @ rare[start:].T).toarray()
    return total


def _add_products(total: Array, rows: Array, weight: float) -> None:
    """Do `total += weight * rows @ rows.T` for the upper triangle."""
    filled = np.flatnonzero(rows.any(axis=1))  # a line with no object, say, has only zeros
    if len(filled) > _MOSTLY_FILLED * len(rows):
        blas.ssyrk(weight, rows.T, beta=1, c=total.T, trans=True, lower=True, overwrite_c=True)
        return
    rows = rows[filled]
    for start in range(0, len(filled), _LINES_AT_ONCE):
        end = start + _LINES_AT_ONCE
        products = weight * rows[start:end] @ rows[start:].T
        total[np.ix_(filled[start:end], filled[start:])] += products


class SolvedKernel:
    """The solution of `(kernel + ridge) @ duals = targets`, with the errors of left-out lines.

    The errors of some lines, when they are left out together, are their duals divided by their
    block of the inverse matrix. So nothing has to be trained again. The inverse is kept as
    `root @ root.T`, since only a few of its blocks are ever needed.

    Args:
        kernel: The kernel between the training lines. Its upper triangle is read, and the whole
            is overwritten.
        targets: A row for each line, and a column for each class.
        sentences: The number of each line's sentence. If there are fewer of these than lines, they
            are for the last lines, whose errors need only that corner of the inverse.

    Attributes:
        duals: A row for each line, and a column for each class.
        errors: The errors of each line in `sentences`, when its sentence is left out.
    """

    def __init__(self, kernel: Array, targets: Array, sentences: Array) -> None:
        np.fill_diagonal(kernel, np.maximum(kernel.diagonal(), _LEAST_DIAGONAL) + _RIDGE)
        cholesky, _ = lapack.spotrf(kernel.T, lower=True, clean=True, overwrite_a=True)
        duals, _ = lapack.spotrs(cholesky, targets.astype(np.float32), lower=True)
        self.duals = np.ascontiguousarray(duals)

        last = slice(-len(sentences), None)
        inverse_cholesky, _ = lapack.strtri(cholesky[last, last], lower=True, overwrite_c=True)
        self._root = inverse_cholesky.T  # upper triangular
        self._diagonal = np.einsum("ij,ij->i", self._root, self._root)
        self._sentences = sentences
        self.errors = _left_out_errors(self.duals[last], sentences, self._diagonal, self._inverse)

    def errors_without(self, fold: Array, others: Array) -> tuple[Array, Array]:
        """The errors of a fold's lines, and of some others, when the SVM is trained without the fold.

        Each of the others is left out as well, with its sentence, for its own errors. So the
        fold's targets have no part in any prediction. The later the lines, the less this costs.

        Args:
            fold: The positions of the lines of some whole sentences.
            others: Those of some other whole sentences. The constructor must have been given the
                sentence of every line.
        """
        cholesky = linalg.cholesky(self._inverse(fold), check_finite=False)
        fold_errors, _ = lapack.spotrs(cholesky, self.duals[fold])

        start = max(fold.min(), others.min())  # before this column, one of the two has only zeros
        between = self._root[fold, start:] @ self._root[others, start:].T
        duals = self.duals[others] - between.T @ fold_errors
        # Without the fold, the others' block of the inverse is less by `correction @ correction.T`.
        correction = blas.strsm(1, cholesky, between.T, side=1, overwrite_b=True)
        diagonal = self._diagonal[others] - np.einsum("ij,ij->i", correction, correction)

        def inverse_block(among_others: Array) -> Array:
            rows = correction[among_others]
            return self._inverse(others[among_others]) - rows @ rows.T

        other_errors = _left_out_errors(duals, self._sentences[others], diagonal, inverse_block)
        return fold_errors, other_errors

    def _inverse(self, lines: Array) -> Array:
        """The block of the inverse for the lines at these positions."""
        rows = self._root[lines, lines.min() :]  # the earlier columns hold only zeros
        return rows @ rows.T


def _left_out_errors(
    duals: Array, sentences: Array, inverse_diagonal: Array, inverse_block: Callable[[Array], Array]
) -> Array:
    """Each line's errors when its sentence is left out. `inverse_block` takes lines' positions."""
    errors = duals / inverse_diagonal[:, None]
    for sentence in np.flatnonzero(np.bincount(sentences) > 1):
        lines = np.flatnonzero(sentences == sentence)
        errors[lines] = np.linalg.solve(inverse_block(lines), duals[lines])
    return errors
