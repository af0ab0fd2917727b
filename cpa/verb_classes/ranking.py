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
from cpa.verb_classes.distances import nearest_verbs, verb_distances
from cpa.verb_classes.frame_features import readable_frame, split_frame_shares
from cpa.verb_classes.methods import MethodChoice
from cpa.verb_classes.proposals import Proposal, propose_classes
from cpa.verb_classes.semi_supervised import unlisted_verbs
from cpa.verb_classes.vectors import verb_vectors

_CLASSES_RANKED = 3
_FRAMES_SHOWN = 3


@dataclass(frozen=True, slots=True)
class RankedClass:
    """A class that a verb may belong to.

    Attributes:
        label: The class's label, such as `"9.1"`.
        name: Its name, if it has one.
        probability: How probable it is as the verb's main class. The probabilities of all the
            classes and of none add up to 1.
        proposed: Whether this is the verb's likeliest class, or one for a second sense. If the
            ranking's `has_class` is false, the verb is given neither.
        frames: Up to three frames that both the verb and the class have more than most verbs do,
            such as `"49 NP-PP into"`.
        share_of_uses: For a verb whose vectors divide between classes, roughly what share of its
            uses has this one. Otherwise None.
    """

    label: str
    name: str
    probability: float
    proposed: bool
    frames: list[str]
    share_of_uses: float | None


@dataclass(frozen=True, slots=True)
class ClassRanking:
    """The likeliest classes of one verb.

    Attributes:
        verb: The verb, as the lexicon spells it.
        uses: How many of its uses the lexicon has counted.
        classes: Up to three classes: those that are proposed, and then others, each in order of
            probability. The first is always proposed.
        has_class: Whether the verb is given the proposed classes. If not, the answer is "none of
            these classes".
        none_probability: How probable it is that the verb is in none of the classes.
        nearest: The five listed verbs that are most like it, the nearest first.
    """

    verb: str
    uses: int
    classes: list[RankedClass]
    has_class: bool
    none_probability: float
    nearest: list[str]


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
    unlisted = unlisted_verbs(lexicon, class_of)
    if features == "vectors":
        unlisted = [verb for verb in unlisted if lexicon.verbs[verb].use_groups]
    pool = [*class_of, *unlisted]
    all_verbs = list(dict.fromkeys([*pool, *verbs]))
    row_of = {verb: row for row, verb in enumerate(all_verbs)}
    vectors = verb_vectors(lexicon, all_verbs, features, reference_count=len(class_of))
    classes, labels = np.unique(list(class_of.values()), return_inverse=True)
    nearest = nearest_verbs(all_verbs, verb_distances(vectors, len(labels)))
    asked = np.array([row_of[verb] for verb in verbs])
    proposals = propose_classes(
        lexicon, vectors, labels, asked, method=method, pool_size=len(pool), seed=seed
    )
    evidence = _FrameEvidence(lexicon, class_of, verbs)

    rankings = []
    for verb, proposal in zip(verbs, proposals, strict=True):
        ranked = [
            RankedClass(
                label=str(classes[number]),
                name=class_names.get(classes[number], ""),
                probability=float(proposal.probabilities[number]),
                proposed=number in proposal.classes,
                frames=evidence.frames_for(verb, classes[number]),
                share_of_uses=proposal.use_shares.get(number),
            )
            for number in _classes_to_rank(proposal)
        ]
        rankings.append(
            ClassRanking(
                verb=verb,
                uses=lexicon.verbs[verb].uses,
                classes=ranked,
                has_class=proposal.has_class,
                none_probability=proposal.none_probability,
                nearest=nearest[verb],
            )
        )
    return rankings


def _classes_to_rank(proposal: Proposal) -> list[int]:
    """The numbers of the proposed classes and then of the next likeliest, three in all."""
    likeliest_first = np.argsort(-proposal.probabilities).tolist()
    proposed_first = sorted(likeliest_first, key=lambda number: number not in proposal.classes)
    return proposed_first[:_CLASSES_RANKED]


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
