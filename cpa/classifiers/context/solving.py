"""The linear algebra of the least-squares SVM.

With 10,000 training lines the kernel matrix takes 400 MB. So there is only one square array, which
each step overwrites, and only its lower triangle is worked out. BLAS and LAPACK are given its
transpose, which is in Fortran's order and so needs no copy.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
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
_LINES_FOR_THREADS = 2500
_LINES_AT_ONCE = 500  # in a step that needs a copy of their rows of the square array


def blas_threads_for(line_count: int) -> AbstractContextManager[object]:
    """A context in which BLAS has a single thread, unless there are many lines.

    On small arrays more threads gain little, and on a busy machine they wait for each other.
    """
    if line_count < _LINES_FOR_THREADS:
        return one_blas_thread()
    return nullcontext()


def training_likeness(blocks: Sequence[Any], weights: Array) -> Array:
    """The weighted likeness of some lines to each other, in the lower triangle only.

    `blocks` has each block's rows for those lines, as an array or a sparse matrix.
    """
    line_count = blocks[0].shape[0]
    total = np.zeros((line_count, line_count), dtype=np.float32)
    rare_parts = []
    for rows, weight in zip(blocks, weights, strict=True):
        if sparse.issparse(rows):
            lines_with_feature = np.bincount(rows.indices, minlength=rows.shape[1])
            is_common = lines_with_feature > _DENSE_SHARE * line_count
            rare_parts.append(rows[:, ~is_common] * np.sqrt(weight))
            rows = rows[:, is_common].toarray()
        if rows.shape[1] > 0:
            # This is `total += weight * rows @ rows.T`, for one triangle.
            blas.ssyrk(weight, rows.T, beta=1, c=total.T, trans=True, overwrite_c=True)

    if rare_parts:
        rare = sparse.hstack(rare_parts, format="csr")
        for start in range(0, line_count, _LINES_AT_ONCE):
            end = start + _LINES_AT_ONCE
            total[start:end, :end] += (rare[start:end] @ rare[:end].T).toarray()
    return total


def solve(kernel: Array, targets: Array, sentences: Array) -> tuple[Array, Array]:
    """Solve `(kernel + ridge) @ duals = targets`, and find the leave-one-out errors as well.

    A line's error when it is left out is its dual divided by its entry on the diagonal of the
    inverse matrix, so nothing has to be trained again. Lines that share a sentence are left out
    together, by the same formula with their block of the inverse.

    Args:
        kernel: The kernel between the training lines. Its lower triangle is read and overwritten.
        targets: A row for each line, and a column for each class.
        sentences: The number of each line's sentence. If there are fewer of these than lines, they
            are for the last lines, whose errors need only that corner of the inverse.

    Returns:
        The duals of all the lines, and the errors of the lines in `sentences`.
    """
    cholesky, duals = _factorise(kernel, targets)
    last = slice(-len(sentences), None)
    inverse_cholesky, _ = lapack.strtri(cholesky[last, last], overwrite_c=True)
    root = inverse_cholesky.T  # lower triangular; the corner of the inverse is `root.T @ root`

    def inverse_block(lines: Array) -> Array:
        columns = root[lines[0] :, lines]  # the rows above hold only zeros
        return columns.T @ columns

    diagonal = np.einsum("ij,ij->j", root, root)
    return duals, _left_out_errors(duals[last], sentences, diagonal, inverse_block)


class InvertedKernel:
    """A solved SVM with the whole inverse, from which the SVM without any fold follows.

    The arguments are those of `solve`, with a sentence for every line.

    Attributes:
        duals: As from `solve`.
        errors: As from `solve`.
    """

    def __init__(self, kernel: Array, targets: Array, sentences: Array) -> None:
        cholesky, self.duals = _factorise(kernel, targets)
        triangle, _ = lapack.spotri(cholesky, overwrite_c=True)
        inverse = self._inverse = _mirrored(triangle.T)
        self._sentences = sentences
        self.errors = _left_out_errors(
            self.duals, sentences, inverse.diagonal(), lambda lines: inverse[np.ix_(lines, lines)]
        )

    def errors_without(self, fold: Array) -> Array:
        """Each line's errors under the SVM that is trained without the lines at these positions.

        Any other line is left out as well, with its sentence, for its own errors. So the fold's
        targets have no part in any prediction. A fold must hold whole sentences.
        """
        fold_rows = self._inverse[fold]
        cholesky = linalg.cholesky(fold_rows[:, fold], check_finite=False)
        fold_errors, _ = lapack.spotrs(cholesky, self.duals[fold])

        is_other = np.ones(len(self.duals), dtype=bool)
        is_other[fold] = False
        others = np.flatnonzero(is_other)
        duals = (self.duals - fold_rows.T @ fold_errors)[others]
        # The inverse for the other lines alone is `inverse - correction @ correction.T`.
        correction = blas.strsm(1, cholesky, fold_rows.T, side=1, overwrite_b=True)
        diagonal = self._inverse.diagonal() - np.einsum("ij,ij->i", correction, correction)

        def inverse_block(among_others: Array) -> Array:
            lines = others[among_others]
            rows = correction[lines]
            return self._inverse[np.ix_(lines, lines)] - rows @ rows.T

        errors = np.empty_like(self.duals)
        errors[fold] = fold_errors
        errors[others] = _left_out_errors(
            duals, self._sentences[others], diagonal[others], inverse_block
        )
        return errors


def _factorise(kernel: Array, targets: Array) -> tuple[Array, Array]:
    """The upper Cholesky factor of `kernel + ridge`, which overwrites the kernel, and the duals."""
    kernel[np.diag_indices_from(kernel)] = np.maximum(kernel.diagonal(), _LEAST_DIAGONAL) + _RIDGE
    cholesky, _ = lapack.spotrf(kernel.T, clean=True, overwrite_a=True)
    duals, _ = lapack.spotrs(cholesky, targets.astype(np.float32))
    return cholesky, np.ascontiguousarray(duals)


def _left_out_errors(
    duals: Array, sentences: Array, inverse_diagonal: Array, inverse_block: Callable[[Array], Array]
) -> Array:
    """Each line's errors when its sentence is left out. `inverse_block` takes lines' positions."""
    errors = duals / inverse_diagonal[:, None]
    for sentence in np.flatnonzero(np.bincount(sentences) > 1):
        lines = np.flatnonzero(sentences == sentence)
        errors[lines] = np.linalg.solve(inverse_block(lines), duals[lines])
    return errors


def _mirrored(lower: Array) -> Array:
    """The symmetric matrix with this lower triangle, made in place. The rest must hold zeros."""
    for start in range(0, len(lower), _LINES_AT_ONCE):
        end = start + _LINES_AT_ONCE
        lower[:start, start:end] = lower[start:end, :start].T
        lower[start:end, start:end] += np.tril(lower[start:end, start:end], -1).T
    return lower
