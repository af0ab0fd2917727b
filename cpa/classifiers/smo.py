"""A compiled one-against-one SVM that scores many one-feature changes at once.

Feature selection asks the same question thousands of times: which test lines would an SVM get
right if this one binary feature were added, or removed? `evaluate_changes` answers it for a whole
list of features, and for no change at all.

**The problem.** Each pair of classes has a binary SVM, whose dual is solved as LIBSVM solves it: by
sequential minimal optimisation (SMO), with second-order selection of the working pair. Row `t` has
a label `y[t]` of 1 or -1. The solver keeps its signed dual `y[t] * alpha[t]`, so that the decision
value is simply `sum(dual[t] * K(t, x)) + bias`. The constraints are then that each dual lies
between 0 and `y[t] * C`, and that the duals add up to 0. A row's gradient is its label minus its
decision value without the bias. Each step raises the dual of a row with a high gradient, and lowers
that of a row with a low gradient by as much. The solution is reached when no row whose dual can
rise has a higher gradient than one whose dual can fall. The bias lies between those two gradients.

**Why a change is cheap.**

1. Training lines with the same class and features are merged into a group, which is one row whose
   `C` is multiplied by the number of its lines. If a new feature tells the lines of a group apart,
   the row is split in two for that change.
2. With a linear kernel, adding a feature adds `value[s] * value[t]` to the kernel, and removing one
   subtracts it. So one kernel matrix serves every change.
3. Each change starts from the solution without it, and needs only a few steps.
4. If that solution would give the feature no weight, it is still the solution, and the pair of
   classes is not solved again.

With no changes to score, the kernel need not be linear.

**Why the code looks as it does.** The inner loops allocate nothing, work in 32-bit floats and avoid
branches, so that the compiler turns them into vector instructions. It will do that for the maximum
of integers but not of floats. Positive floats have the same order as their bits read as integers,
and negative ones read as negative, so the loops compare the bits.
"""

from __future__ import annotations

import numpy as np

from cpa.support.compiling import compiled

Array = np.ndarray

_TOLERANCE = 1e-3  # LIBSVM's, for the solution that the changes start from
_CHANGE_TOLERANCE = 3e-2  # only the signs of a change's decisions matter, and these settle early
_NEGLIGIBLE_WEIGHT = _CHANGE_TOLERANCE / 4  # of a feature, so that solving again would do nothing
_MOST_STEPS = 100_000
_LEAST_CURVATURE = 1e-4  # two equal rows have none, and the step is divided by it
_NEAR_BOUND = 1e-5  # a dual that comes this near to its bound is put on it
_GRADIENT_SHIFT = 256  # makes every gradient positive, so that its bits can be compared
_ROW_BITS = 0x7FFF  # room for a row's number: twice the limit on training lines, as rows may split
_HUGE = np.float32(1e9)
_ZERO = np.float32(0)

# A binary problem is held in one array, in which `problem[FIELD, t]` is a field of row `t`.
_VALUE = 0  # of the feature that is changed: 0 or 1
_LOW = 1  # the bounds of the dual
_HIGH = 2
_DUAL = 3  # signed
_GRADIENT = 4
_NO_RISE = 5  # 0 if the dual can rise, or else -_HUGE, so that a maximum passes over the row
_NO_FALL = 6  # 0 if the dual can fall, or else _HUGE, so that a minimum passes over the row
_DIAGONAL = 7  # the kernel between the row and itself
_KERNEL_ROW = 8  # the kernel between the row and the first row of the working pair
_START_DUAL = 9  # the dual before the change was solved
_FIELDS = 10

_compiled = compiled(fastmath=True, error_model="numpy")
# `_nrt=False` is a private option of Numba's. It turns off the counting of references to arrays,
# which is slow beside such short loops. A function that is compiled with it cannot allocate.
_compiled_inner = compiled(fastmath=True, error_model="numpy", _nrt=False)


@_compiled
def evaluate_changes(
    kernel: Array,
    test_kernel: Array,
    class_starts: Array,
    group_sizes: Array,
    duals: Array,
    feature_shares: Array,
    test_values: Array,
    sign: float,
    cost: float,
    truth: Array,
) -> Array:
    """Which test lines the SVM gets right after each change, and with no change.

    Args:
        kernel: The kernel between the training groups, which are sorted by class.
        test_kernel: The kernel between each training group and each test line.
        class_starts: The first group of each class, and lastly the number of groups.
        group_sizes: How many training lines each group has.
        duals: `duals[group, other_class]` is the group's dual in the SVM against that class, as a
            share of its bound. The solver starts from these, and overwrites them with the solution
            for no change. Zeros are a cold start.
        feature_shares: For each change, the share of each group's lines that have its feature.
        test_values: For each change, its feature's value in each test line.
        sign: 1 if the features are to be added, and -1 if they are to be removed.
        cost: The SVM's `C`.
        truth: The class of each test line.

    Returns:
        Booleans, with a column for each test line, a row for each change, and a last row for no
        change.
    """
    class_count = len(class_starts) - 1
    change_count = len(feature_shares)
    test_count = len(truth)
    # `votes[c, -1]` has the votes for class `c` with no change, and `votes[c, change]` has how
    # many it gains or loses by a change.
    votes = np.zeros((class_count, change_count + 1, test_count), dtype=np.int16)
    shares_by_group = np.ascontiguousarray(feature_shares.T)

    # Work space, which is large enough for the two largest classes and is used for every pair.
    most_rows = int(np.sort(class_starts[1:] - class_starts[:-1])[-2:].sum())
    groups = np.empty(most_rows, np.uint32)  # the group of each row of the pair's problem
    origins = np.empty(2 * most_rows, np.uint32)  # each row itself, or the one it was split from
    pair_kernel = np.empty((most_rows, most_rows), np.float32)
    base = np.zeros((_FIELDS, most_rows), np.float32)  # the problem with no change
    changed = np.zeros((_FIELDS, 2 * most_rows), np.float32)
    decisions = np.empty(test_count, np.float32)
    shifts = np.empty(test_count, np.float32)  # what a change adds to the decisions
    feature_weights = np.empty(change_count, np.float32)

    for first in range(class_count):
        for second in range(first + 1, class_count):
            # Solve this pair of classes with no change.
            size = _set_up_pair(
                first, second, class_starts, group_sizes, duals, cost, base, groups, origins
            )
            _set_up_kernel(kernel, groups, size, base, pair_kernel)
            base_bias = _solve(pair_kernel, origins, size, size, base, 0.0, _TOLERANCE)
            _store_duals(base, size, groups, first, second, duals)

            decisions[:] = base_bias
            _add_by_duals(decisions, base, size, groups, test_kernel)
            for line in range(test_count):
                winner = first if decisions[line] > 0 else second
                votes[winner, change_count, line] += 1

            # Solve it again for each feature to which those duals give some weight.
            feature_weights[:] = 0
            _add_by_duals(feature_weights, base, size, groups, shares_by_group)
            for change in range(change_count):
                weight = feature_weights[change]
                if abs(weight) < _NEGLIGIBLE_WEIGHT:
                    continue
                shares = feature_shares[change]
                split_size = _set_up_change(
                    base, size, shares, groups, sign * weight, changed, origins
                )
                bias = _solve(
                    pair_kernel, origins, size, split_size, changed, sign, _CHANGE_TOLERANCE
                )
                shifts[:] = bias - base_bias
                weight = _add_moved_duals(shifts, changed, split_size, groups, origins, test_kernel)
                _add_scaled(shifts, sign * weight, test_values[change], test_count)
                _move_votes(decisions, shifts, votes[first, change], votes[second, change])
    return _winners_are_right(votes, truth)


@_compiled_inner
def _set_up_pair(
    first: int,
    second: int,
    class_starts: Array,
    group_sizes: Array,
    duals: Array,
    cost: float,
    problem: Array,
    groups: Array,
    origins: Array,
) -> int:
    """Fill `problem`, `groups` and `origins` with the rows of two classes, and return how many."""
    size = 0
    for this_class, other_class, label in ((first, second, 1.0), (second, first, -1.0)):
        for group in range(class_starts[this_class], class_starts[this_class + 1]):
            bound = label * cost * group_sizes[group]
            groups[size] = group
            origins[size] = size
            problem[_LOW, size] = min(0.0, bound)
            problem[_HIGH, size] = max(0.0, bound)
            problem[_DUAL, size] = duals[group, other_class] * bound
            problem[_GRADIENT, size] = label
            size += 1
    return size


@_compiled_inner
def _set_up_kernel(
    kernel: Array, groups: Array, size: int, problem: Array, pair_kernel: Array
) -> None:
    """Copy out the pair's part of the kernel, and take the starting duals into the gradients."""
    for s in range(size):
        for t in range(size):
            pair_kernel[s, t] = kernel[groups[s], groups[t]]
        _add_scaled(problem[_GRADIENT], -problem[_DUAL, s], pair_kernel[s], size)


@_compiled_inner
def _store_duals(
    problem: Array, size: int, groups: Array, first: int, second: int, duals: Array
) -> None:
    """Write a pair's solution into `duals`, for the next call to start from."""
    for t in range(size):
        bound = problem[_LOW, t] + problem[_HIGH, t]  # one of the two is 0
        other_class = second if bound > 0 else first
        duals[groups[t], other_class] = problem[_DUAL, t] / bound


@_compiled_inner
def _set_up_change(
    base: Array,
    size: int,
    shares: Array,
    groups: Array,
    added_weight: float,
    changed: Array,
    origins: Array,
) -> int:
    """Fill `changed` with the solved `base` problem after a change, and return how many rows it has.

    `added_weight` is what the change adds to the decision value of a row that has the feature. If
    only some of a group's lines have it, they keep the row, and the rest get a new row at the end.
    The two rows share the dual and its bounds in proportion to their lines.
    """
    split_size = size
    shift = np.float32(added_weight)
    for t in range(size):
        share = shares[groups[t]]
        kept = share if share > 0 else np.float32(1)
        changed[_VALUE, t] = share > 0
        changed[_GRADIENT, t] = base[_GRADIENT, t] - shift * changed[_VALUE, t]
        for field in (_LOW, _HIGH, _DUAL):
            changed[field, t] = base[field, t] * kept
        changed[_START_DUAL, t] = changed[_DUAL, t]
        if kept < 1:
            origins[split_size] = t
            changed[_VALUE, split_size] = 0
            changed[_GRADIENT, split_size] = base[_GRADIENT, t]
            for field in (_LOW, _HIGH, _DUAL):
                changed[field, split_size] = base[field, t] * (1 - kept)
            changed[_START_DUAL, split_size] = changed[_DUAL, split_size]
            split_size += 1
    return split_size


@_compiled_inner
def _solve(
    kernel: Array,
    origins: Array,
    unsplit: int,
    size: int,
    problem: Array,
    sign: float,
    tolerance: float,
) -> float:
    """Run SMO on the `size` rows of a problem, improving its duals in place, and return the bias.

    The kernel between `s` and `t` is `kernel[origins[s], origins[t]] + sign * value[s] * value[t]`.
    The first `unsplit` rows are their own origins. They have loops of their own, which read the
    kernel straight through and so are faster.
    """
    value = problem[_VALUE]
    dual = problem[_DUAL]
    gradient = problem[_GRADIENT]
    no_fall = problem[_NO_FALL]
    diagonal = problem[_DIAGONAL]
    kernel_i = problem[_KERNEL_ROW]
    direction = np.float32(sign)
    for t in range(size):
        _mark_bounds(problem, t)
        diagonal[t] = kernel[origins[t], origins[t]] + direction * value[t]

    highest = _ZERO
    for _ in range(_MOST_STEPS):
        # Row i has the highest gradient of those whose dual can rise.
        i = _steepest_row(problem, size)
        highest = gradient[i]
        stored_i = kernel[origins[i]]
        value_i = direction * value[i]
        for t in range(unsplit):
            kernel_i[t] = stored_i[t] + value_i * value[t]
        for t in range(unsplit, size):
            kernel_i[t] = stored_i[origins[t]] + value_i * value[t]

        # Row j is the one whose dual can fall with the greatest gain: gap squared over curvature.
        # The lowest bits of each gain are replaced by the row's number, so one maximum finds both.
        best_bits = np.int32(0)
        widest_gap_bits = np.int32(0)
        diagonal_i = diagonal[i] + np.float32(_LEAST_CURVATURE)
        for t in range(size):
            gap = highest - gradient[t] - no_fall[t]
            gain = gap * abs(gap) / (diagonal_i + diagonal[t] - kernel_i[t] - kernel_i[t])
            gain_bits = np.float32(gain).view(np.int32)
            widest_gap_bits = max(widest_gap_bits, np.float32(gap).view(np.int32))
            best_bits = max(best_bits, np.int32((gain_bits & ~_ROW_BITS) | t))
        widest_gap = np.int32(widest_gap_bits).view(np.float32)
        if widest_gap < tolerance:
            break
        j = best_bits & _ROW_BITS

        # Take Newton's step, or as much of it as the bounds allow.
        room_i = problem[_HIGH, i] - dual[i]
        room_j = dual[j] - problem[_LOW, j]
        curvature = diagonal_i + diagonal[j] - kernel_i[j] - kernel_i[j]
        step = min((highest - gradient[j]) / curvature, room_i, room_j)
        dual[i] = problem[_HIGH, i] if step > room_i - _NEAR_BOUND else dual[i] + step
        dual[j] = problem[_LOW, j] if step > room_j - _NEAR_BOUND else dual[j] - step
        _mark_bounds(problem, i)
        _mark_bounds(problem, j)

        # Every gradient falls by the step times K(i, t) - K(j, t).
        stored_j = kernel[origins[j]]
        value_j = direction * value[j]
        for t in range(unsplit):
            gradient[t] -= step * (kernel_i[t] - stored_j[t] - value_j * value[t])
        for t in range(unsplit, size):
            gradient[t] -= step * (kernel_i[t] - stored_j[origins[t]] - value_j * value[t])

    lowest = _HUGE
    for t in range(size):
        lowest = min(lowest, gradient[t] + no_fall[t])
    return float(highest + lowest) / 2


@_compiled_inner
def _mark_bounds(problem: Array, t: int) -> None:
    """Record whether the dual of row `t` can rise, and whether it can fall."""
    problem[_NO_RISE, t] = _ZERO if problem[_DUAL, t] < problem[_HIGH, t] else -_HUGE
    problem[_NO_FALL, t] = _ZERO if problem[_DUAL, t] > problem[_LOW, t] else _HUGE


@_compiled_inner
def _steepest_row(problem: Array, size: int) -> int:
    """The row with the highest gradient, of those whose dual can rise."""
    gradient = problem[_GRADIENT]
    no_rise = problem[_NO_RISE]
    shift = np.float32(_GRADIENT_SHIFT)
    # Two loops that vectorise, for the maximum and then for its row, beat one that does not.
    highest_bits = np.int32(0)
    for t in range(size):
        bits = np.float32(gradient[t] + no_rise[t] + shift).view(np.int32)
        highest_bits = max(highest_bits, bits)
    row = np.int32(0)
    for t in range(size):
        bits = np.float32(gradient[t] + no_rise[t] + shift).view(np.int32)
        row = max(row, np.int32(t) if bits == highest_bits else np.int32(0))
    return int(row)


@_compiled_inner
def _add_scaled(total: Array, factor: float, values: Array, size: int) -> None:
    """`total[:size] += factor * values[:size]`, without a temporary array."""
    scale = np.float32(factor)
    for t in range(size):
        total[t] += scale * values[t]


@_compiled_inner
def _add_by_duals(total: Array, problem: Array, size: int, groups: Array, by_group: Array) -> None:
    """Add to `total` each support vector's row of `by_group`, multiplied by its dual."""
    for t in range(size):
        if problem[_DUAL, t] != 0:
            _add_scaled(total, problem[_DUAL, t], by_group[groups[t]], len(total))


@_compiled_inner
def _add_moved_duals(
    shifts: Array, changed: Array, size: int, groups: Array, origins: Array, test_kernel: Array
) -> np.float32:
    """Add to `shifts` the effect of each dual that a change moved. Return its feature's weight."""
    feature_weight = _ZERO
    for t in range(size):
        feature_weight += changed[_DUAL, t] * changed[_VALUE, t]
        if changed[_DUAL, t] != changed[_START_DUAL, t]:
            moved = changed[_DUAL, t] - changed[_START_DUAL, t]
            _add_scaled(shifts, moved, test_kernel[groups[origins[t]]], len(shifts))
    return feature_weight


@_compiled_inner
def _move_votes(decisions: Array, shifts: Array, first_votes: Array, second_votes: Array) -> None:
    """Move a vote from one class to the other wherever a shift reverses a decision."""
    for line in range(len(decisions)):
        first_wins_now = np.int16(decisions[line] + shifts[line] > 0)
        first_won_before = np.int16(decisions[line] > 0)
        swing = first_wins_now - first_won_before
        first_votes[line] += swing
        second_votes[line] -= swing


@_compiled
def _winners_are_right(votes: Array, truth: Array) -> Array:
    """Whether the class with the most votes is the true one, for each change and test line."""
    class_count, row_count, test_count = votes.shape
    no_change = row_count - 1
    right = np.empty((row_count, test_count), dtype=np.bool_)
    winners = np.empty(test_count, np.int16)
    most_votes = np.empty(test_count, np.int16)
    for change in range(row_count):
        most_votes[:] = -1
        is_change = change != no_change
        for candidate in range(class_count):
            for line in range(test_count):
                gained = votes[candidate, change, line] if is_change else np.int16(0)
                total = np.int16(votes[candidate, no_change, line] + gained)
                winners[line] = candidate if total > most_votes[line] else winners[line]
                most_votes[line] = max(most_votes[line], total)
        for line in range(test_count):
            right[change, line] = winners[line] == truth[line]
    return right
