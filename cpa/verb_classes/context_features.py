"""The features that come from the encoder: a verb's mean contextual vector."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

import numpy as np

from cpa.frames.lexicon import VerbFrames
from cpa.frames.use_groups import UseGroup, mean_vector
from cpa.senses.space import unit
from cpa.support.resources import resource


def context_features(
    uses: Sequence[Sequence[UseGroup]], reference: Sequence[VerbFrames]
) -> tuple[list[str], np.ndarray]:
    """The names of the features, and a row of length 1 for each set of uses.

    A row is measured from the mean of the `reference` verbs. With no uses, it is all zeros.
    """
    whitening = _whitening()
    verb_means = [mean_vector(entry.use_groups) for entry in reference if entry.use_groups]
    centre = np.sum(verb_means, axis=0) / max(1, len(verb_means))
    rows = np.zeros((len(uses), len(whitening)), np.float32)
    for row, groups in zip(rows, uses, strict=True):
        if groups:
            row[:] = mean_vector(groups) - centre
    names = [f"vector {number}" for number in range(1, len(whitening) + 1)]
    return names, unit(rows @ whitening)


@cache
def _whitening() -> np.ndarray:
    """The matrix that shrinks the directions in which one verb's uses differ, such as tense."""
    with np.load(resource("lexicons", "verbs/whitening.npz")) as arrays:
        return arrays["whitening"].astype(np.float32)
