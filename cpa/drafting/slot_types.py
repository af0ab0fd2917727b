"""Choosing the semantic types that describe a slot's fillers best.

The merit of a set of types is the share of the fillers that it describes, less a cost for each type
and a cost for its breadth. So a wide type must describe a good deal more than a narrow one.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import combinations, islice
from typing import NamedTuple

import numpy as np

from cpa.drafting.fillers import HUMAN, PHYSICAL_OBJECT, lemma_of, type_shares
from cpa.matching.readings import Filler
from cpa.semantics.hierarchy import Hierarchy
from cpa.semantics.meaning import HeadKind
from cpa.support.resources import resource_rows

ANYTHING = "Anything"
SELF = "Self"
# Types so wide that they say nothing about a slot.
CATCH_ALL_TYPES = frozenset({ANYTHING, "Entity", "Part", "Group", "Animate", "Inanimate"})
BROAD_TYPE_SHARE = 0.1  # a type is broad if more than this share of all noun uses has it

GROUPS_OF_PEOPLE = ("Institution", "Human Group")  # which are written straight after `Human`
_MOST_TYPES = 3
_MOST_CANDIDATES = 9  # types, of which every combination is tried
_SURE_SHARE = 0.6  # of a filler's meaning, from which a type describes it in full
_LEAST_FILLERS_OF_A_TYPE = 1.5  # beside another type. A filler may have a type in part

# Costs, as shares of the fillers
_TYPE_COST = 0.09
_BREADTH_COST = 0.07  # times the logarithm of how many times wider than the narrowest a set is
_NARROWEST = 0.015  # of all noun uses: no type earns more for being rarer than this
_CHOICES_OF_A_SIZE = 2


class TypeChoice(NamedTuple):
    """Some types for a slot, in the order in which they are written, and their merit."""

    types: tuple[str, ...]
    merit: float


def type_choices(fillers: Sequence[Filler], ontology: Hierarchy) -> list[TypeChoice]:
    """The best few sets of one type, of two and of three; the best first."""
    typed = [filler for filler in fillers if filler.meaning.types]
    if not typed:
        return []
    weights = _filler_weights(typed)
    met = sorted({name for filler in typed for name in filler.meaning.types} - _undrafted_types())
    table = type_shares(typed, met)
    shares = dict(zip(met, table, strict=True))
    # The fewer the fillers, the likelier it is that they share a narrow type by chance.
    narrowest = max(_NARROWEST, BROAD_TYPE_SHARE / weights.sum())

    row_of = {name: row for row, name in enumerate(met)}

    def described(sets: Sequence[Sequence[str]]) -> np.ndarray:
        """By set of types and filler: how far it describes that. The sets are of one size."""
        rows = [[row_of[name] for name in names] for names in sets]
        return np.minimum(1, table[rows].sum(axis=1) / _SURE_SHARE)

    def cost(names: Sequence[str]) -> float:
        # Though people are often spoken of, `Human` says as much as any type.
        breadth = sum([_NARROWEST if name == HUMAN else ontology.share(name) for name in names])
        return _TYPE_COST * len(names) + _BREADTH_COST * math.log(max(1, breadth / narrowest))

    def by_merit(sets: Sequence[tuple[str, ...]]) -> list[TypeChoice]:
        if not sets:
            return []
        merits = np.average(described(sets), axis=1, weights=weights) - list(map(cost, sets))
        return sorted(map(TypeChoice, sets, merits.tolist()), key=lambda choice: -choice.merit)

    def each_adds_fillers(names: Sequence[str]) -> bool:
        without_one = described(list(combinations(names, len(names) - 1))).sum(axis=1)
        return described([names]).sum() - without_one.max() >= _LEAST_FILLERS_OF_A_TYPE

    alone = by_merit([(name,) for name in shares])
    candidates = [choice.types[0] for choice in alone[:_MOST_CANDIDATES]]
    # The broad types have little merit alone, and yet may be needed beside others.
    candidates += [
        name
        for name in shares
        if ontology.share(name) > BROAD_TYPE_SHARE and name not in candidates
    ]
    candidates.sort(
        key=lambda name: (name != HUMAN, name not in GROUPS_OF_PEOPLE, -shares[name].sum())
    )
    related = {
        pair for pair in combinations(candidates, 2) if len(widest_types(pair, ontology)) < 2
    }
    choices: list[TypeChoice] = []
    for count in range(1, _MOST_TYPES + 1):
        unrelated = [
            names
            for names in combinations(candidates, count)
            if related.isdisjoint(combinations(names, 2))
        ]
        attested = (
            choice
            for choice in by_merit(unrelated)
            if count == 1 or each_adds_fillers(choice.types)
        )
        choices += islice(attested, _CHOICES_OF_A_SIZE)
    return sorted(choices, key=lambda choice: -choice.merit)


def best_types(fillers: Sequence[Filler], ontology: Hierarchy) -> tuple[str, ...]:
    """The few types that describe the fillers best; none if no filler has a known type."""
    choices = type_choices(fillers, ontology)
    return choices[0].types if choices else ()


def is_subtype(narrow: str, wide: str, ontology: Hierarchy) -> bool:
    """Whether a slot that lists `wide` need not list `narrow`. A person is no Physical Object."""
    lineage = ontology.lineage.get(ontology.resolve(narrow) or "", frozenset())
    wide_name = ontology.resolve(wide)
    if wide_name == PHYSICAL_OBJECT and HUMAN in lineage:
        return False
    return wide_name in lineage


def widest_types(names: Sequence[str], ontology: Hierarchy) -> list[str]:
    """The types that are no subtype of another among them."""
    return [
        name
        for name in names
        if not any(other != name and is_subtype(name, other, ontology) for other in names)
    ]


def drafted_types(ontology: Hierarchy) -> list[str]:
    """All the types that a draft may have."""
    return sorted({*ontology.parents} - _undrafted_types() | {ANYTHING, SELF})


@cache
def _undrafted_types() -> frozenset[str]:
    """The types that say too little, and those that lexicographers seldom write."""
    return CATCH_ALL_TYPES | {row["type"] for row in resource_rows("lexicons", "rare-types.tsv")}


def _filler_weights(fillers: Sequence[Filler]) -> np.ndarray:
    """How much each filler counts.

    One noun, however often it comes, is poor evidence for a type, so n uses of it count as the
    square root of n. Names and pronouns count in full.
    """
    counts = Counter(lemma_of(filler) for filler in fillers)
    return np.array(
        [
            counts[lemma_of(filler)] ** -0.5 if filler.meaning.kind is HeadKind.NOUN else 1.0
            for filler in fillers
        ]
    )
