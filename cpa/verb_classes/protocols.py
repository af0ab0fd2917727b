"""The two ways of holding verbs out for a test: leave-one-out and resampling (section 4.2)."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from threadpoolctl import threadpool_limits

from cpa.classifiers.folds import assign_folds, fold_splits
from cpa.support.parallel import Workers
from cpa.support.progress import track
from cpa.verb_classes.methods import RowSplit, VerbClassifier

PROTOCOLS = ("loo", "resample")
_RESAMPLINGS = 30
_TUNING_BLOCKS = 10
_TESTED_SHARE = 0.25  # of each class, in a resampling

Guesses = list[tuple[int, int]]  # a verb's row, and the number of the class predicted for it


def leave_one_out(classifier: VerbClassifier, jobs: int | None = None) -> Guesses:
    """A guess for each listed verb, learnt from all the others.

    Parameters are tuned once for each tenth of the verbs, on the other nine tenths. That is as blind
    to the left-out verb as tuning for each one would be, at a twentieth of the cost.
    """
    work = partial(_guess_one_by_one, classifier)
    description = f"Leaving one out ({classifier.method.name})"
    return sorted(_run_splits(work, tuning_blocks(classifier), description, jobs))


def tuning_blocks(classifier: VerbClassifier) -> list[RowSplit]:
    """Ten splits: the verbs to tune on, and the tenth that is then left out one at a time."""
    seed = classifier.seed + 1  # tuning draws its folds with the seed itself
    return list(fold_splits(assign_folds(classifier.labels, count=_TUNING_BLOCKS, seed=seed)))


def resample(
    classifier: VerbClassifier,
    jobs: int | None = None,
    *,
    held_out: int | None = None,
    known: int | None = None,
) -> Guesses:
    """The guesses of 30 rounds, each with test verbs drawn at random from every class.

    A round tests on all but `known` verbs of each class, or else on `held_out`, or else on a quarter.
    """
    random = np.random.default_rng(classifier.seed)
    labels = classifier.labels
    rounds = []
    for _ in range(_RESAMPLINGS):
        drawn = []
        for label in np.unique(labels):
            members = random.permutation(np.flatnonzero(labels == label))
            drawn.append(members[: _test_size(len(members), held_out, known)])
        test = np.concatenate(drawn)
        train = np.setdiff1d(np.arange(len(labels)), test)
        rounds.append((train, test))
    work = partial(_guess_together, classifier)
    return _run_splits(work, rounds, f"Resampling ({classifier.method.name})", jobs)


def _test_size(class_size: int, held_out: int | None, known: int | None) -> int:
    """How many verbs of a class to test on. One at least is left to learn from."""
    if known:
        return max(0, class_size - known)
    wanted = held_out or max(1, int(class_size * _TESTED_SHARE))
    return min(class_size - 1, wanted)


def _guess_one_by_one(classifier: VerbClassifier, split: RowSplit) -> Guesses:
    """Tune on the split's training verbs, then classify each test verb by all other listed verbs."""
    tuning_rows, test = split
    learners = classifier.tune(tuning_rows)
    all_rows = np.arange(len(classifier.labels))
    guesses = []
    for row in test:
        probabilities = classifier.probabilities(
            learners, np.delete(all_rows, row), np.array([row])
        )
        guesses.append((int(row), int(probabilities.argmax())))
    return guesses


def _guess_together(classifier: VerbClassifier, split: RowSplit) -> Guesses:
    """Tune and train on the split's training verbs, and classify its test verbs."""
    train, test = split
    probabilities = classifier.probabilities(classifier.tune(train), train, test)
    return list(zip(test.tolist(), probabilities.argmax(axis=1).tolist(), strict=True))


def _run_splits(
    work: Callable[[RowSplit], Guesses],
    row_splits: Sequence[RowSplit],
    description: str,
    jobs: int | None,
) -> Guesses:
    """The guesses of all the splits, in order. They are made in `jobs` threads."""
    guesses = []
    with (
        # Maximum entropy stops early on purpose, and its warning filter is not safe across threads.
        warnings.catch_warnings(action="ignore", category=ConvergenceWarning),
        threadpool_limits(1),
        ThreadPoolExecutor(Workers(jobs).count) as pool,
    ):
        for split_guesses in track(pool.map(work, row_splits), description, len(row_splits)):
            guesses += split_guesses
    return guesses
