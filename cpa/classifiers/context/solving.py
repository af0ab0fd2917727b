"""The linear algebra of the least-squares SVM.

With 10,000 training lines the kernel matrix takes 400 MB. So there is only one square array, which
each step overwrites, and only its lower triangle is worked out. BLAS and LAPACK are given its
transpose, which is in Fortran's order and so needs no copy.
"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext

import numpy as np
from scipy import sparse
from scipy.linalg import blas, lapack
from threadpoolctl import threadpool_limits

from cpa.classifiers.context.blocks import Block

Array = np.ndarray

_RIDGE = 0.05
_LEAST_DIAGONAL = 0.05  # a line with empty blocks may be scarcely like itself
_DENSE_SHARE = 0.04  # a feature of more lines than this multiplies faster as a dense column
_LINES_FOR_THREADS = 2500
_LINES_AT_ONCE = 1000  # whose sparse products are held in memory together


def blas_threads_for(line_count: int) -> AbstractContextManager[object]:
    """A context in which BLAS has a single thread, unless there are many lines.

    On small arrays more threads gain little, and on a busy machine they wait for each other.
    """
    if line_count < _LINES_FOR_THREADS:
        return threadpool_limits(1, "blas")
    return nullcontext()


def training_likeness(blocks: Sequence[Block], weights: Array) -> Array:
    """The weighted likeness of the training lines to each other, in the lower triangle only."""
    line_count = blocks[0].rows.shape[0]
    total = np.zeros((line_count, line_count), dtype=np.float32)
    rare_parts = []
    for block, weight in zip(blocks, weights, strict=True):
        rows = block.rows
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
    kernel[np.diag_indices_from(kernel)] = np.maximum(kernel.diagonal(), _LEAST_DIAGONAL) + _RIDGE
    cholesky, _ = lapack.spotrf(kernel.T, clean=True, overwrite_a=True)
    duals, _ = lapack.spotrs(cholesky, targets.astype(np.float32))

    last = slice(-len(sentences), None)
    last_duals = duals[last]
    inverse_cholesky, _ = lapack.strtri(cholesky[last, last], overwrite_c=True)
    root = inverse_cholesky.T  # lower triangular; the corner of the inverse is `root.T @ root`
    inverse_diagonal = np.einsum("ij,ij->j", root, root)
    errors = last_duals / inverse_diagonal[:, None]

    for sentence in np.flatnonzero(np.bincount(sentences) > 1):
        lines = np.flatnonzero(sentences == sentence)
        columns = root[lines[0] :, lines]  # the rows above hold only zeros
        errors[lines] = np.linalg.solve(columns.T @ columns, last_duals[lines])
    return np.ascontiguousarray(duals), errors
