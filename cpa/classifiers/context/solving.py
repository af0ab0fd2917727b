"""The least-squares SVM, in one square array that every step overwrites."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext

import numpy as np
from scipy import sparse
from scipy.linalg import blas, lapack
from threadpoolctl import threadpool_limits

from cpa.classifiers.context.blocks import Block

Array = np.ndarray
_RIDGE = _LEAST_DIAGONAL = 0.05
_DENSE_SHARE = 0.04  # a feature of more lines than this multiplies faster as a dense column
_LINES_FOR_THREADS = 2500
_STRIPE = 1000  # lines whose sparse products are held at once


def threads_for(lines: int) -> AbstractContextManager[object]:
    """On small arrays BLAS's threads gain little, and on a busy machine they wait for each other."""
    return threadpool_limits(1, "blas") if lines < _LINES_FOR_THREADS else nullcontext()


def lower_likeness(blocks: Sequence[Block], weights: Array) -> Array:
    """The training lines' likeness to each other. Only the lower triangle is filled in."""
    lines = blocks[0].rows.shape[0]
    total, rare = np.zeros((lines, lines), dtype=np.float32), []
    for block, weight in zip(blocks, weights, strict=True):
        rows = block.rows
        if sparse.issparse(rows):
            is_common = np.bincount(rows.indices, minlength=rows.shape[1]) > _DENSE_SHARE * lines
            rare.append(rows[:, ~is_common] * np.sqrt(weight))
            rows = rows[:, is_common].toarray()
        if rows.shape[1]:  # transposed, these arrays are in Fortran's order and need no copy
            blas.ssyrk(weight, rows.T, beta=1, c=total.T, trans=True, overwrite_c=True)
    if rare:
        rows = sparse.hstack(rare, format="csr")
        for start in range(0, lines, _STRIPE):
            end = start + _STRIPE
            total[start:end, :end] += (rows[start:end] @ rows[:end].T).toarray()
    return total


def solve(kernel: Array, targets: Array, sentences: Array) -> tuple[Array, Array]:
    """The duals, and a line's errors when its sentence is left out. Reads the lower triangle.

    The errors are those of the last lines, as many as there are `sentences`: they need only that
    corner of the inverse.
    """
    kernel[np.diag_indices_from(kernel)] = np.maximum(kernel.diagonal(), _LEAST_DIAGONAL) + _RIDGE
    factor, _ = lapack.spotrf(kernel.T, clean=True, overwrite_a=True)
    duals, last = lapack.spotrs(factor, targets.astype(np.float32))[0], slice(-len(sentences), None)
    root = lapack.strtri(factor[last, last], overwrite_c=True)[0].T  # the inverse is root.T @ root
    errors = duals[last] / np.einsum("ij,ij->j", root, root)[:, None]
    for sentence in np.flatnonzero(np.bincount(sentences) > 1):
        together = np.flatnonzero(sentences == sentence)
        columns = root[together[0] :, together]
        errors[together] = np.linalg.solve(columns.T @ columns, duals[last][together])
    return np.ascontiguousarray(duals), errors
