"""Classes for verbs that have none yet."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from cpa.frames.lexicon import FrameLexicon
from cpa.frames.rules import frame_names
from cpa.verb_classes.learners import Array
from cpa.verb_classes.methods import SEMI, Method, members_of
from cpa.verb_classes.protocols import tuning_blocks
from cpa.verb_classes.unlisted import unlisted_verbs
from cpa.verb_classes.vectors import frame_shares, share_matrix, verb_vectors

_RANKED = _SPEAKING = 3
_SECOND_SENSE = 0.2  # a class this probable is proposed beside the first


@dataclass(frozen=True, slots=True)
class ProposedClass:
    label: str
    name: str
    probability: float
    proposed: bool
    frames: list[str]  # those that the verb shares with the class more than with others


@dataclass(frozen=True, slots=True)
class Ranking:
    verb: str
    uses: int
    classes: list[ProposedClass]


def rank_classes(
    lexicon: FrameLexicon,
    listed: Mapping[str, str],
    verbs: Sequence[str],
    features: str,
    names: Mapping[str, str],
    learner: str,
    reduction: str | None,
    seed: int,
) -> list[Ranking]:
    classes, labels = np.unique(list(listed.values()), return_inverse=True)
    # The same verbs are learnt from whichever are asked about.
    pool = [*listed, *unlisted_verbs(lexicon, listed) * (SEMI in members_of(learner, reduction))]
    row_of = {verb: at for at, verb in enumerate(dict.fromkeys([*pool, *verbs]))}
    vectors = verb_vectors(lexicon, list(row_of), features, basis=len(listed))
    method = Method(learner, reduction, vectors, labels, seed, len(pool))
    known, asked = np.arange(len(listed)), np.array([row_of[verb] for verb in verbs])
    probabilities = _probabilities(method, asked)
    everyone = [*listed, *verbs]
    frames, shares = share_matrix([frame_shares(lexicon.verbs[verb], None) for verb in everyone])
    shares = np.sqrt(shares) - np.sqrt(shares[: len(listed)]).mean(axis=0)

    def candidate(row: int, label: int, rank: int) -> ProposedClass:
        profile = shares[known[(labels == label) & (known != asked[row])]].mean(axis=0)
        support = np.maximum(shares[len(listed) + row], 0) * np.maximum(profile, 0)
        speaking = [
            _readable(frames[at]) for at in np.argsort(-support)[:_SPEAKING] if support[at] > 0
        ]
        probability = float(probabilities[row, label])
        name = str(classes[label])
        return ProposedClass(
            name,
            names.get(name, ""),
            probability,
            not rank or probability >= _SECOND_SENSE,
            speaking,
        )

    return [
        Ranking(
            verb,
            lexicon.verbs[verb].uses,
            [
                candidate(row, label, rank)
                for rank, label in enumerate(np.argsort(-probabilities[row])[:_RANKED])
            ],
        )
        for row, verb in enumerate(verbs)
    ]


def _probabilities(method: Method, asked: Array) -> Array:
    """A listed verb is classified by all the others, and a new verb by all."""
    known = np.arange(len(method.labels))
    found = np.zeros((len(asked), method.labels.max() + 1))
    if (is_new := asked >= len(known)).any():
        members = method.tune(known, calibrate=True)
        found[is_new] = method.probabilities(members, known, asked[is_new])
    for others, block in tuning_blocks(method):
        if rows := np.flatnonzero(np.isin(asked, block)).tolist():
            members = method.tune(others, calibrate=True)
            for row in rows:
                found[row] = method.probabilities(members, known[known != asked[row]], asked[[row]])
    return found


def _readable(feature: str) -> str:
    number, *rest = feature.removeprefix("frame ").split()
    return " ".join(filter(None, [number, frame_names().get(number), *rest]))
