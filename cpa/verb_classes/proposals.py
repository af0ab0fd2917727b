"""Which classes a verb is given: one, two if its uses divide, or none."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from cpa.classifiers.folds import assign_folds, fold_splits
from cpa.frames.lexicon import FrameLexicon
from cpa.frames.use_groups import UseGroup
from cpa.verb_classes.methods import MethodChoice, VerbClassifier
from cpa.verb_classes.no_class import OutsiderTest, fit_discounts
from cpa.verb_classes.protocols import tuning_blocks
from cpa.verb_classes.reduction import compress
from cpa.verb_classes.vectors import VerbVectors, with_use_groups

_BLOCKS = 10  # of the listed verbs
_LIKELIER_THAN_NOT = 0.5
# A second class needs this share of a verb's uses or, with no vectors, of the classes' probability.
_SECOND_SENSE_SHARE = 0.2


@dataclass(frozen=True, slots=True)
class Proposal:
    """The classes of one verb, which are given by their numbers."""

    probabilities: np.ndarray  # of each class
    none_probability: float
    has_class: bool
    classes: set[int]  # those that the verb is given, if it has a class
    use_shares: dict[int, float]  # of the verb's uses in each class, if its vectors divide


def propose_classes(
    lexicon: FrameLexicon,
    vectors: VerbVectors,
    labels: np.ndarray,
    asked: np.ndarray,
    *,
    method: MethodChoice,
    pool_size: int,
    seed: int,
) -> list[Proposal]:
    """A proposal for each row of `vectors` that is `asked`. The rest is as for `VerbClassifier`."""
    has_vectors = vectors.feature_set == "vectors"
    # Each large group of a verb's uses is classified as a row of its own.
    groups = _large_groups(lexicon, vectors, asked) if has_vectors else []
    rows = np.concatenate([asked, len(vectors.verbs) + np.arange(len(groups))])
    verb_rows = np.array([*asked, *(row for row, _ in groups)])
    if groups:
        vectors = with_use_groups(vectors, lexicon, groups, len(labels))
    no_class, is_refused = _outsiders(
        vectors, labels, rows, verb_rows, pool_size=pool_size, seed=seed
    )
    classifier = VerbClassifier(method, vectors, labels, pool_size=pool_size, seed=seed)
    given_a_class = _probabilities(classifier, rows, verb_rows)
    probabilities = given_a_class * (1 - no_class[:, None])

    shares_by_row: dict[int, dict[int, float]] = defaultdict(lambda: defaultdict(float))
    for position, (row, group) in enumerate(groups, len(asked)):
        of_group = given_a_class[position]
        if not is_refused[position] and of_group.max() > _LIKELIER_THAN_NOT:
            shares_by_row[row][int(of_group.argmax())] += _share(lexicon, vectors.verbs[row], group)

    proposals = []
    for position, row in enumerate(asked):
        use_shares = {} if is_refused[position] else dict(shares_by_row[row])
        classes = {int(given_a_class[position].argmax()), *use_shares}
        if not has_vectors:
            classes.update(np.flatnonzero(given_a_class[position] >= _SECOND_SENSE_SHARE).tolist())
        proposals.append(
            Proposal(
                probabilities=probabilities[position],
                none_probability=float(no_class[position]),
                has_class=not is_refused[position],
                classes=classes,
                use_shares=use_shares if len(classes) > 1 else {},
            )
        )
    return proposals


def _large_groups(
    lexicon: FrameLexicon, vectors: VerbVectors, rows: np.ndarray
) -> list[tuple[int, UseGroup]]:
    """The groups of uses that are large enough to be a sense, each with its verb's row."""
    return [
        (row, group)
        for row in rows.tolist()
        for group in lexicon.verbs[vectors.verbs[row]].use_groups
        if _share(lexicon, vectors.verbs[row], group) >= _SECOND_SENSE_SHARE
    ]


def _share(lexicon: FrameLexicon, verb: str, group: UseGroup) -> float:
    return group.uses / sum(each.uses for each in lexicon.verbs[verb].use_groups)


def _outsiders(
    vectors: VerbVectors,
    labels: np.ndarray,
    rows: np.ndarray,
    verb_rows: np.ndarray,
    *,
    pool_size: int,
    seed: int,
) -> tuple[np.ndarray, np.ndarray]:
    """For each of `rows`, the probability that it is in no class, and whether that is too high.

    `verb_rows` has the row of the verb whose uses each describes. A new verb is judged by all the
    listed verbs, and a listed verb by the nine tenths that it is not in.
    """
    values = np.sqrt(vectors.values) if vectors.are_shares else vectors.values
    discounts = fit_discounts(values, vectors.verbs, len(labels), pool_size)
    values = compress(values, len(labels))  # which is much faster
    all_listed_and_all_new = np.split(np.arange(len(values)), [len(labels)])
    probabilities = np.zeros(len(rows))
    is_refused = np.zeros(len(rows), bool)
    folds = assign_folds(labels, count=_BLOCKS, seed=seed)
    for train, judged in [all_listed_and_all_new, *fold_splits(folds)]:
        is_tested = np.isin(verb_rows, judged)
        if is_tested.any():
            test = OutsiderTest(values[train], labels[train], discounts[train])
            tested = rows[is_tested]
            probabilities[is_tested] = test.probabilities(values[tested], discounts[tested])
            is_refused[is_tested] = probabilities[is_tested] > test.threshold
    return probabilities, is_refused


def _probabilities(
    classifier: VerbClassifier, rows: np.ndarray, verb_rows: np.ndarray
) -> np.ndarray:
    """The probability of each class for each of `rows`, supposing that it is in one of them.

    `verb_rows` has the row of the verb whose uses each describes. A new verb is classified by all
    the listed verbs, and a listed verb by all the others.
    """
    listed = np.arange(len(classifier.labels))
    probabilities = np.zeros((len(rows), classifier.labels.max() + 1))
    is_new = verb_rows >= len(listed)
    if is_new.any():
        learners = classifier.tune(listed, calibrate=True)
        probabilities[is_new] = classifier.probabilities(learners, listed, rows[is_new])
    for tuning_rows, block in tuning_blocks(classifier):
        asked = np.intersect1d(verb_rows, block)
        if len(asked) == 0:
            continue
        learners = classifier.tune(tuning_rows, calibrate=True)
        for verb_row in asked:
            is_tested = verb_rows == verb_row
            others = listed[listed != verb_row]
            probabilities[is_tested] = classifier.probabilities(learners, others, rows[is_tested])
    return probabilities
