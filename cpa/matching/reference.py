"""A reference sample, reduced to numbers: all that judging another line needs, and no text."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from cpa.matching.beliefs import Company, Crowd
from cpa.senses.likeness import Likeness

_CROWD_ARRAYS = ("beliefs", "cores", "members", "marks")


@dataclass(frozen=True, slots=True)
class Reference:
    likeness: Likeness
    points: np.ndarray
    sentences: np.ndarray  # their hashes
    crowd: Crowd

    def state(self) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
        likeness, crowd = self.likeness, self.crowd
        arrays = {
            "points": self.points,
            "sentences": self.sentences,
            "facts": np.array(list(crowd.facts.values())),
            **{name: getattr(crowd, name) for name in _CROWD_ARRAYS},
            **{
                f"scale {n}": np.array([likeness.centres[n], likeness.spreads[n]])
                for n in likeness.weights
            },
        }
        return {"blocks": likeness.weights, "facts": list(crowd.facts)}, arrays

    @classmethod
    def restore(cls, facts: Mapping[str, Any], arrays: Mapping[str, np.ndarray]) -> Reference:
        centres, spreads = (
            {n: arrays[f"scale {n}"][at] for n in facts["blocks"]} for at in range(2)
        )
        named = dict(zip(map(tuple, facts["facts"]), arrays["facts"], strict=True))
        crowd = Crowd(**{name: arrays[name] for name in _CROWD_ARRAYS}, facts=named)
        return cls(
            Likeness(facts["blocks"], centres, spreads),
            arrays["points"],
            arrays["sentences"],
            crowd,
        )


def company(
    points: np.ndarray, sentences: np.ndarray, others: np.ndarray, their_sentences: np.ndarray
) -> Company:
    likeness = points.astype(np.float32) @ others.astype(np.float32).T
    return Company.of(likeness, sentences[:, None] == their_sentences)
