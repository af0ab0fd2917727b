"""A compiled one-against-one linear SVM that scores many one-feature changes at once.

It solves LIBSVM's problem by the same second-order SMO. Three things make a change cheap: rows
that look alike are merged into one weighted row; each solve starts from the solution without the
change; and a pair of classes whose solution gives the feature no weight is not solved again.
"""

from __future__ import annotations

import numpy as np
from numba import njit

Array = np.ndarray
TOLERANCE = 1e-3  # LIBSVM's, for the solution that later ones start from
CHANGE_TOLERANCE = 3e-2  # only the signs of a change's decisions matter, and these settle early
# The rows of a problem's table. SLOPE is a row's label minus its decision value without bias;
# UP and DOWN are 0 where its signed dual WEIGHT may move that way, and push it out of reach if not.
VALUE, LOW, HIGH, WEIGHT, SLOPE, UP, DOWN, DIAGONAL, LINE, BEGAN = range(10)
_FAR, _ZERO = np.float32(1e9), np.float32(0)
_INDEX_BITS = 0x7FFF  # room for twice the limit on training lines

_compiled = njit(cache=True, nogil=True, fastmath=True, error_model="numpy")
_inner = njit(cache=True, nogil=True, fastmath=True, error_model="numpy", _nrt=False)


@_inner
def _mark(table: Array, t: int) -> None:
    table[UP, t] = _ZERO if table[WEIGHT, t] < table[HIGH, t] else -_FAR
    table[DOWN, t] = _ZERO if table[WEIGHT, t] > table[LOW, t] else _FAR


@_inner
def _steepest(table: Array, size: int) -> int:
    # Integer maxima vectorise, so floats are compared by their bits, which keeps their order.
    slope, up, shift = table[SLOPE], table[UP], np.float32(256)  # makes every slope positive
    most, index = np.int32(0), np.int32(0)
    for t in range(size):
        most = max(most, np.float32(slope[t] + up[t] + shift).view(np.int32))
    for t in range(size):
        is_most = np.float32(slope[t] + up[t] + shift).view(np.int32) == most
        index = max(index, np.int32(t) if is_most else np.int32(0))
    return int(index)


@_inner
def _solve(
    kernel: Array, row: Array, own: int, size: int, table: Array, sign: float, tolerance: float
) -> float:
    """Improve the weights in place and return the bias.

    The kernel between i and j is `kernel[row[i], row[j]] + sign * value[i] * value[j]`. The first
    `own` rows are the kernel's own; the rest are the split-off halves of merged rows.
    """
    value, weight, slope, down = table[VALUE], table[WEIGHT], table[SLOPE], table[DOWN]
    diagonal, line, direction = table[DIAGONAL], table[LINE], np.float32(sign)
    for t in range(size):
        _mark(table, t)
        diagonal[t] = kernel[row[t], row[t]] + direction * value[t]
    top = _ZERO
    for _ in range(100_000):
        i = _steepest(table, size)
        top, source, change = slope[i], kernel[row[i]], direction * value[i]
        for t in range(own):
            line[t] = source[t] + change * value[t]
        for t in range(own, size):
            line[t] = source[row[t]] + change * value[t]
        best, widest, corner = np.int32(0), np.int32(0), diagonal[i] + np.float32(1e-4)
        for t in range(size):
            fall = top - slope[t] - down[t]
            gain = fall * abs(fall) / (corner + diagonal[t] - line[t] - line[t])
            widest = max(widest, np.float32(fall).view(np.int32))
            best = max(best, np.int32(np.float32(gain).view(np.int32) & ~_INDEX_BITS | t))
        gap, j = np.int32(widest).view(np.float32), best & _INDEX_BITS
        if gap < tolerance:
            break
        room_i, room_j = table[HIGH, i] - weight[i], weight[j] - table[LOW, j]
        step = min((top - slope[j]) / (corner + diagonal[j] - line[j] - line[j]), room_i, room_j)
        weight[i] = table[HIGH, i] if step > room_i - 1e-5 else weight[i] + step
        weight[j] = table[LOW, j] if step > room_j - 1e-5 else weight[j] - step
        _mark(table, i)
        _mark(table, j)
        source, change = kernel[row[j]], direction * value[j]
        for t in range(own):
            slope[t] -= step * (line[t] - source[t] - change * value[t])
        for t in range(own, size):
            slope[t] -= step * (line[t] - source[row[t]] - change * value[t])
    bottom = _FAR
    for t in range(size):
        bottom = min(bottom, slope[t] + down[t])
    return float(top + bottom) / 2


@_inner
def _add(total: Array, factor: float, line: Array, size: int) -> None:
    scale = np.float32(factor)
    for t in range(size):
        total[t] += scale * line[t]


@_inner
def _changed_problem(
    base: Array,
    size: int,
    shares: Array,
    member: Array,
    sign: float,
    pull: float,
    table: Array,
    row: Array,
) -> int:
    """Fill `table` with the base problem after a change, splitting rows that it tells apart."""
    parts, shift = size, np.float32(sign * pull)
    for s in range(size):
        share = shares[member[s]]
        kept = share if share > 0 else np.float32(1)
        table[VALUE, s] = share > 0
        table[SLOPE, s] = base[SLOPE, s] - shift * table[VALUE, s]
        for bound in (LOW, HIGH, WEIGHT):
            table[bound, s] = base[bound, s] * kept
        table[BEGAN, s] = table[WEIGHT, s]
        if kept < 1:
            row[parts], table[VALUE, parts], table[SLOPE, parts] = s, 0, base[SLOPE, s]
            for bound in (LOW, HIGH, WEIGHT):
                table[bound, parts] = base[bound, s] * (1 - kept)
            table[BEGAN, parts] = table[WEIGHT, parts]
            parts += 1
    return parts


@_compiled
def judge_changes(
    kernel: Array, test_kernel: Array, starts: Array, sizes: Array, duals: Array,
    shares: Array, test_values: Array, sign: float, cost: float, truth: Array,
) -> Array:  # fmt: skip
    """Which test rows come out right: after each change, and (last row) with no change.

    Training rows are merged groups, sorted by class (`starts`) and of the given `sizes`.
    `duals[group, other class]` is the warm start, from 0 to 1, updated in place. `shares[change]`
    is the share of each group that has the feature; `sign` is 1 to add it and -1 to remove it.
    """
    classes, changes, tests = len(starts) - 1, len(shares), len(truth)
    votes = np.zeros((classes, changes + 1, tests), dtype=np.int16)
    widest = int(np.sort(starts[1:] - starts[:-1])[-2:].sum())
    member, row = np.empty(widest, np.uint32), np.empty(2 * widest, np.uint32)
    base, table = np.zeros((10, widest), np.float32), np.zeros((10, 2 * widest), np.float32)
    local = np.empty((widest, widest), np.float32)
    decision, changed = np.empty(tests, np.float32), np.empty(tests, np.float32)
    by_group, pulls = np.ascontiguousarray(shares.T), np.empty(changes, np.float32)
    for a in range(classes):
        for b in range(a + 1, classes):
            size = 0
            for own, other, side in ((a, b, 1.0), (b, a, -1.0)):
                for group in range(starts[own], starts[own + 1]):
                    member[size], row[size], bound = group, size, side * cost * sizes[group]
                    base[LOW, size], base[HIGH, size] = min(0.0, bound), max(0.0, bound)
                    base[WEIGHT, size], base[SLOPE, size] = duals[group, other] * bound, side
                    size += 1
            for s in range(size):
                for t in range(size):
                    local[s, t] = kernel[member[s], member[t]]
                _add(base[SLOPE], -base[WEIGHT, s], local[s], size)
            base_bias = _solve(local, row, size, size, base, 0.0, TOLERANCE)
            decision[:], pulls[:] = base_bias, 0
            for s in range(size):
                bound = base[LOW, s] + base[HIGH, s]
                duals[member[s], b if bound > 0 else a] = base[WEIGHT, s] / bound
                if base[WEIGHT, s] != 0:
                    _add(decision, base[WEIGHT, s], test_kernel[member[s]], tests)
                    _add(pulls, base[WEIGHT, s], by_group[member[s]], changes)
            for t in range(tests):
                votes[a if decision[t] > 0 else b, changes, t] += 1
            for change in range(changes):
                pull = pulls[change]  # the weight that the present solution gives the feature
                if abs(pull) < CHANGE_TOLERANCE / 4:
                    continue
                parts = _changed_problem(base, size, shares[change], member, sign, pull, table, row)
                bias = _solve(local, row, size, parts, table, sign, CHANGE_TOLERANCE)
                changed[:], pull = bias - base_bias, _ZERO
                for s in range(parts):
                    pull += table[WEIGHT, s] * table[VALUE, s]
                    if table[WEIGHT, s] != table[BEGAN, s]:
                        _add(
                            changed,
                            table[WEIGHT, s] - table[BEGAN, s],
                            test_kernel[member[row[s]]],
                            tests,
                        )
                _add(changed, sign * pull, test_values[change], tests)
                _recount(decision, changed, votes[a, change], votes[b, change])
    return _winners_are_right(votes, truth)


@_inner
def _recount(decision: Array, change: Array, for_first: Array, for_second: Array) -> None:
    for t in range(len(decision)):
        swing = np.int16(decision[t] + change[t] > 0) - np.int16(decision[t] > 0)
        for_first[t] += swing
        for_second[t] -= swing


@_compiled
def _winners_are_right(votes: Array, truth: Array) -> Array:
    """`votes[:, -1]` holds the votes with no change, and the others their differences from it."""
    classes, last, tests = votes.shape[0], votes.shape[1] - 1, votes.shape[2]
    right = np.empty((last + 1, tests), dtype=np.bool_)
    winner, most = np.empty(tests, np.int16), np.empty(tests, np.int16)
    for change in range(last + 1):
        most[:], is_change = -1, np.int16(change < last)
        for c in range(classes):
            for t in range(tests):
                total = np.int16(votes[c, last, t] + is_change * votes[c, change, t])
                winner[t] = c if total > most[t] else winner[t]
                most[t] = max(most[t], total)
        for t in range(tests):
            right[change, t] = winner[t] == truth[t]
    return right
