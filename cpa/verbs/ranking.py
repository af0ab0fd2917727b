"""Classes for verbs that have none yet."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from cpa.frames.lexicon import FrameLexicon
from cpa.frames.rules import frame_names
from cpa.verbs.methods import SEMI, Method, members_of
from cpa.verbs.unlisted import unlisted_verbs
from cpa.verbs.vectors import frame_shares, share_matrix, verb_vectors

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
    probabilities = method.probabilities(method.tune(known, calibrate=True), known, asked)
    everyone = [*listed, *verbs]
    frames, shares = share_matrix([frame_shares(lexicon.verbs[verb], None) for verb in everyone])
    shares = np.sqrt(shares) - np.sqrt(shares[: len(listed)]).mean(axis=0)
    profiles = [
        shares[: len(listed)][labels == label].mean(axis=0) for label in range(len(classes))
    ]

    def candidate(row: int, label: int, rank: int) -> ProposedClass:
        support = np.maximum(shares[len(listed) + row], 0) * np.maximum(profiles[label], 0)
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


def _readable(feature: str) -> str:
    number, *rest = feature.removeprefix("frame ").split()
    return " ".join(filter(None, [number, frame_names().get(number), *rest]))
