"""The contextual vectors of a verb, summed up as the means of two groups of its uses.

The mean of all its uses follows from those two, and they show whether the uses divide between
senses. Unlike the vectors of single uses, they take little room.
"""

from __future__ import annotations

import base64
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from cpa.senses.space import sense_space

_STORED_TYPE = "<f2"  # 16-bit floats, as the encoder gives them, in one byte order on any machine


class UseGroup(NamedTuple):
    """Some uses of a verb that are alike.

    Attributes:
        uses: How many of the verb's uses in the corpus the group stands for.
        vector: The mean of their contextual vectors.
    """

    uses: float
    vector: np.ndarray


def two_groups(groups: Sequence[UseGroup]) -> list[UseGroup]:
    """Single uses, or the groups of several lexicons, joined into at most two, the larger first.

    They are parted across the direction in which they differ most, in a space that draws senses
    apart. The result does not depend on their order.
    """
    groups = sorted(groups, key=lambda group: (group.uses, group.vector.tobytes()))
    uses = np.array([group.uses for group in groups])
    points = sense_space().contrasted(np.array([group.vector for group in groups], float))
    points -= np.average(points, axis=0, weights=uses)
    direction = np.linalg.svd(points * np.sqrt(uses)[:, None], full_matrices=False).Vh[0]
    is_beyond = points @ direction > 0
    joined = []
    for side in np.unique(is_beyond):
        members = [groups[row] for row in np.flatnonzero(is_beyond == side)]
        joined.append(UseGroup(sum(member.uses for member in members), mean_vector(members)))
    return sorted(joined, key=lambda group: (-group.uses, group.vector.tobytes()))


def mean_vector(groups: Sequence[UseGroup]) -> np.ndarray:
    """The mean vector of all the uses in some groups."""
    vectors = np.array([group.vector for group in groups], float)
    return np.average(vectors, axis=0, weights=[group.uses for group in groups])


def plain_groups(groups: Sequence[UseGroup]) -> list[dict[str, Any]]:
    """The groups as JSON data, with each vector in Base64."""
    return [
        {
            "uses": round(group.uses, 3),
            "vector": base64.b64encode(group.vector.astype(_STORED_TYPE).tobytes()).decode(),
        }
        for group in groups
    ]


def read_groups(plain: Sequence[dict[str, Any]]) -> list[UseGroup]:
    """The groups that `plain_groups` wrote. Raises ValueError if they are damaged."""
    groups = []
    for group in plain:
        vector = np.frombuffer(base64.b64decode(group["vector"]), _STORED_TYPE)
        is_whole = vector.shape == sense_space().verb_centre.shape and np.isfinite(vector).all()
        if not is_whole or not 0 < group["uses"] < np.inf:
            raise ValueError("a damaged vector")
        groups.append(UseGroup(group["uses"], vector))
    return groups
