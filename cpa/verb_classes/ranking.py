"""Ranking the classes that a verb may belong to, with the frames that speak for each."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from cpa.frames.lexicon import FrameLexicon
from cpa.frames.lookup import find_verb
from cpa.support.errors import CpaError
from cpa.verb_classes.blocks import dense_matrix
from cpa.verb_classes.classes import VerbClasses
from cpa.verb_classes.frame_features import readable_frame, split_frame_shares
from cpa.verb_classes.methods import MethodChoice, VerbClassifier
from cpa.verb_classes.protocols import tuning_blocks
from cpa.verb_classes.semi_supervised import unlisted_verbs
from cpa.verb_classes.vectors import verb_vectors

_CLASSES_RANKED = 3
_FRAMES_SHOWN = 3
_SECOND_SENSE_PROBABILITY = 0.2  # a class this probable is proposed beside the first


@dataclass(frozen=True, slots=True)
class RankedClass:
    """A class that a verb may belong to.

    Attributes:
        label: The class's label, such as `"9.1"`.
        name: Its name, if it has one.
        probability: How probable it is for the verb.
        proposed: Whether it comes first, or has a probability of 0.2 or more and so may be a
            second sense.
        frames: Up to three frames that both the verb and the class have more than most verbs do,
            such as `"49 NP-PP into"`.
    """

    label: str
    name: str
    probability: float
    proposed: bool
    frames: list[str]


@dataclass(frozen=True, slots=True)
class ClassRanking:
    """The likeliest classes of one verb.

    Attributes:
        verb: The verb, as the lexicon spells it.
        uses: How many of its uses the lexicon has counted.
        classes: Up to three classes, the likeliest first.
    """

    verb: str
    uses: int
    classes: list[RankedClass]


@dataclass(frozen=True, slots=True)
class VerbClassification:
    """The classes that `classify_verbs` finds for some verbs.

    Attributes:
        verbs: A ranking for each verb that has enough uses.
        too_rare: The other verbs, with their uses. These are not classified.
    """

    verbs: list[ClassRanking]
    too_rare: dict[str, int]


def verbs_to_classify(
    lexicon: FrameLexicon, classes: VerbClasses, asked: Sequence[str]
) -> list[str]:
    """The verbs asked about, as the lexicon spells them, or else all that the classes do not list."""
    if asked:
        return [find_verb(lexicon, verb.lower()) or verb for verb in asked]
    listed = {find_verb(lexicon, verb) for verb in classes.of_verb}
    unlisted = sorted(lexicon.verbs.keys() - listed)
    if not unlisted:
        raise CpaError("every verb of the lexicon is listed already", "Name the verbs to classify.")
    return unlisted


def rank_classes(
    lexicon: FrameLexicon,
    verbs: Sequence[str],
    *,
    class_of: Mapping[str, str],
    class_names: Mapping[str, str],
    features: str,
    method: MethodChoice,
    seed: int,
) -> list[ClassRanking]:
    """The likeliest classes of each of `verbs`, learnt from the verbs of `class_of`."""
    # The pool is the same whichever verbs are asked about, so that no answer depends on the others.
    pool = list(class_of)
    if method.is_semi_supervised:
        pool += unlisted_verbs(lexicon, class_of)
    all_verbs = list(dict.fromkeys([*pool, *verbs]))
    row_of = {verb: row for row, verb in enumerate(all_verbs)}
    vectors = verb_vectors(lexicon, all_verbs, features, reference_count=len(class_of))
    classes, labels = np.unique(list(class_of.values()), return_inverse=True)
    classifier = VerbClassifier(method, vectors, labels, pool_size=len(pool), seed=seed)
    all_probabilities = _probabilities(classifier, np.array([row_of[verb] for verb in verbs]))
    evidence = _FrameEvidence(lexicon, class_of, verbs)

    rankings = []
    for verb, probabilities in zip(verbs, all_probabilities, strict=True):
        ranked = []
        for rank, class_number in enumerate(np.argsort(-probabilities)[:_CLASSES_RANKED]):
            label = str(classes[class_number])
            probability = float(probabilities[class_number])
            ranked.append(
                RankedClass(
                    label=label,
                    name=class_names.get(label, ""),
                    probability=probability,
                    proposed=rank == 0 or probability >= _SECOND_SENSE_PROBABILITY,
                    frames=evidence.frames_for(verb, label),
                )
            )
        rankings.append(ClassRanking(verb, lexicon.verbs[verb].uses, ranked))
    return rankings


def _probabilities(classifier: VerbClassifier, asked: np.ndarray) -> np.ndarray:
    """The probability of each class, for each of the rows asked about.

    A new verb is classified by all the listed verbs, and a listed verb by all the others.
    """
    listed = np.arange(len(classifier.labels))
    probabilities = np.zeros((len(asked), classifier.labels.max() + 1))
    is_new = asked >= len(listed)
    if is_new.any():
        learners = classifier.tune(listed, calibrate=True)
        probabilities[is_new] = classifier.probabilities(learners, listed, asked[is_new])
    for tuning_rows, block in tuning_blocks(classifier):
        positions = np.flatnonzero(np.isin(asked, block))
        if len(positions) == 0:
            continue
        learners = classifier.tune(tuning_rows, calibrate=True)
        for position in positions:
            others = listed[listed != asked[position]]
            probabilities[position] = classifier.probabilities(learners, others, asked[[position]])
    return probabilities


class _FrameEvidence:
    """How far each verb's frames depart from those of the mean listed verb."""

    def __init__(
        self, lexicon: FrameLexicon, class_of: Mapping[str, str], asked: Sequence[str]
    ) -> None:
        verbs = list(dict.fromkeys([*class_of, *asked]))
        self._row_of = {verb: row for row, verb in enumerate(verbs)}
        self._members: dict[str, list[str]] = {}
        for verb, label in class_of.items():
            self._members.setdefault(label, []).append(verb)
        self._frames, shares = dense_matrix(
            [split_frame_shares(lexicon.verbs[verb]) for verb in verbs]
        )
        roots = np.sqrt(shares)
        self._excess = roots - roots[: len(class_of)].mean(axis=0)

    def frames_for(self, verb: str, label: str) -> list[str]:
        """The frames that are unusually common both for a verb and for a class's other members."""
        member_rows = [self._row_of[member] for member in self._members[label] if member != verb]
        class_excess = self._excess[member_rows].mean(axis=0)
        verb_excess = self._excess[self._row_of[verb]]
        support = np.maximum(verb_excess, 0) * np.maximum(class_excess, 0)
        strongest = np.argsort(-support)[:_FRAMES_SHOWN]
        return [readable_frame(self._frames[column]) for column in strongest if support[column] > 0]
