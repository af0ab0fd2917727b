"""The lemma and the semantic types of a filler, which is the phrase that fills a slot."""

from __future__ import annotations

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
