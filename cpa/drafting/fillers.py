"""The lemma and the semantic types of a filler, which is the phrase that fills a slot."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from cpa.matching.readings import Filler

# The ontology puts the first under the second, but lexicographers never mean a person by it.
HUMAN = "Human"
PHYSICAL_OBJECT = "Physical Object"


def lemma_of(filler: Filler) -> str:
    """The lemma of the filler's head, in lower case: `stone` for `a pile of stones`."""
    return filler.phrase.lemma.lower()


def type_share(filler: Filler, type_name: str) -> float:
    """The share of the filler's meaning that has a type. A person is no Physical Object."""
    shares = filler.meaning.types
    share = shares.get(type_name, 0.0)
    if type_name == PHYSICAL_OBJECT:
        share -= shares.get(HUMAN, 0.0)
    return min(1.0, max(0.0, share))


def type_shares(fillers: Sequence[Filler], type_names: Sequence[str]) -> np.ndarray:
    """By type and filler: the `type_share`, which is 0 for most."""
    row_of = {name: row for row, name in enumerate(type_names)}
    shares = np.zeros((len(type_names), len(fillers)))
    for column, filler in enumerate(fillers):
        for name in filler.meaning.types:
            if name in row_of:
                shares[row_of[name], column] = type_share(filler, name)
    return shares
