"""Leave-one-out and resampling, as in section 4.2 of Sun (2007)."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from threadpoolctl import threadpool_limits

from cpa.classifiers.folds import assign_folds, splits
from cpa.support.parallel import Workers
from cpa.support.progress import track
from cpa.verb_classes.learners import Array
from cpa.verb_classes.methods import Method

RESAMPLINGS = 30
_TUNING_BLOCKS = 10
_TESTED_SHARE = 0.25
Outcome = list[tuple[int, int]]  # a verb's row, and the class predicted for it


def leave_one_out(method: Method, jobs: int | None = None) -> Outcome:
    """Each verb is classified by all the others.

    Parameters are tuned once for each tenth of the verbs, on the other nine tenths: as blind to
    the left-out verb as tuning for each one would be, at a twentieth of the cost.
    """

    def block(split: tuple[Array, Array]) -> Outcome:
        members, everyone = method.tune(split[0]), np.arange(len(method.labels))
        guesses = (
            method.probabilities(members, np.delete(everyone, verb), everyone[[verb]])
            for verb in split[1]
        )
        return [(int(v), int(guess.argmax())) for v, guess in zip(split[1], guesses, strict=True)]

    return sorted(_run(block, tuning_blocks(method), f"Leaving one out ({method.name})", jobs))


def tuning_blocks(method: Method) -> list[tuple[Array, Array]]:
    """The verbs to tune on, with the tenth that is then left out one at a time."""
    return list(splits(assign_folds(method.labels, count=_TUNING_BLOCKS, seed=method.seed + 1)))


def resample(
    method: Method, jobs: int | None = None, held_out: int | None = None, known: int | None = None
) -> Outcome:
    """Each round tests on `held_out` verbs of every class, or on all but `known`, or on a quarter."""

    def one_round(split: tuple[Array, Array]) -> Outcome:
        train, test = split
        guesses = method.probabilities(method.tune(train), train, test)
        return list(zip(test.tolist(), guesses.argmax(axis=1).tolist(), strict=True))

    def tested(size: int) -> int:
        if known:
            return max(0, size - known)
        return min(size - 1, held_out or max(1, int(size * _TESTED_SHARE)))

    random, labels, samples = np.random.default_rng(method.seed), method.labels, []
    for _ in range(RESAMPLINGS):
        classes = (
            random.permutation(np.flatnonzero(labels == label)) for label in np.unique(labels)
        )
        test = np.concatenate([rows[: tested(len(rows))] for rows in classes])
        samples.append((np.setdiff1d(np.arange(len(labels)), test), test))
    return _run(one_round, samples, f"Resampling ({method.name})", jobs)


def _run(
    work: Callable[[tuple[Array, Array]], Outcome],
    parts: Sequence[tuple[Array, Array]],
    description: str,
    jobs: int | None,
) -> Outcome:
    # Maximum entropy stops early on purpose, and its own filter is not safe across threads.
    quiet = warnings.catch_warnings(action="ignore", category=ConvergenceWarning)
    with quiet, threadpool_limits(1), ThreadPoolExecutor(Workers(jobs).count) as pool:
        return [
            pair
            for found in track(pool.map(work, parts), description, len(parts))
            for pair in found
        ]
