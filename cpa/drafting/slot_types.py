"""Choosing the semantic types that describe a slot's fillers best.

A set of types is scored by how much likelier it makes the fillers than they would be among nouns
at large. So a narrow type earns more for each filler that has it, and loses for each that does
not. Every type also has a cost, and types are added one by one while the score rises.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np

from cpa.drafting.fillers import HUMAN, PHYSICAL_OBJECT, lemma_of, type_share
from cpa.matching.readings import Filler
from cpa.semantics.hierarchy import Hierarchy
from cpa.semantics.meaning import HeadKind

# Types so wide that they say nothing about a slot.
CATCH_ALL_TYPES = frozenset({"Anything", "Entity", "Part", "Group", "Animate", "Inanimate"})
_NEVER_DRAFTED = CATCH_ALL_TYPES | {
    "Admin",
    "Elements",
    "Employer",
    "Happen",
    "Man",
    "Self",
    "Solid",
}

BROAD_TYPE_SHARE = 0.1  # a type is broad if more than this share of all noun uses has it
_LEAST_BASE_RATE = 0.01  # no type earns more for being rarer than this
_MISS_RATE = 0.15  # the share of its fillers that a slot's types may be expected to miss

_MOST_TYPES = 3
_TYPE_COST = 1.0  # in log likelihood, for each type that is listed
_TYPE_COST_PER_FILLER = 0.06  # added to that, so that a large sample does not list every type

# A filler may have a type in part, so these counts of fillers need not be whole.
_LEAST_FILLERS_OF_A_NARROW_TYPE = 1.5
_LEAST_FILLERS_OF_A_FURTHER_TYPE = 2
_LEAST_SHARE_OF_A_FURTHER_TYPE = 0.15
_TOLERANCE = 0.15  # of a filler, by which a further type may fall short


def best_types(
    fillers: Sequence[Filler],
    contrast: Sequence[Filler],
    ontology: Hierarchy,
    cost_factor: float = 1.0,
) -> list[str]:
    """The few types that describe the fillers best, the one with most fillers first.

    Args:
        fillers: What fills the slot in a group of lines.
        contrast: What fills it in the verb's other lines. A type that these have earns less.
        ontology: The hierarchy of types.
        cost_factor: Multiplies the cost of each type. Above 1, fewer types are listed.
    """
    scores = _TypeScores(fillers, contrast, ontology, cost_factor)
    chosen: list[str] = []
    while len(chosen) < _MOST_TYPES:
        candidates = scores.candidates_beside(chosen)
        if not candidates:
            break
        best = max(candidates, key=lambda name: scores.score([*chosen, name]))
        if chosen and scores.score([*chosen, best]) <= scores.score(chosen):
            break
        chosen.append(best)
    return sorted(widest_types(chosen, ontology), key=lambda name: -scores.filler_count(name))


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


class _TypeScores:
    """The candidate types for one slot, and the score of any set of them.

    Each array has a value for each filler whose type is known.
    """

    def __init__(
        self,
        fillers: Sequence[Filler],
        contrast: Sequence[Filler],
        ontology: Hierarchy,
        cost_factor: float,
    ) -> None:
        self._ontology = ontology
        self._fillers = [filler for filler in fillers if filler.meaning.types]
        self._weights = _filler_weights(self._fillers)
        self._cost = cost_factor * (_TYPE_COST + _TYPE_COST_PER_FILLER * self._weights.sum())

        met = {name for filler in self._fillers for name in filler.meaning.types}
        names = sorted(met - _NEVER_DRAFTED)
        self._shares = {
            name: np.array([type_share(filler, name) for filler in self._fillers]) for name in names
        }
        self._candidates = [name for name in names if self._is_attested(name)] or names

        typed_contrast = [filler for filler in contrast if filler.meaning.types]
        self._base_rates = {
            name: self._base_rate(name, typed_contrast) for name in self._candidates
        }

    def filler_count(self, name: str) -> float:
        """How many of the fillers have a type."""
        return self._shares[name].sum()

    def candidates_beside(self, chosen: Sequence[str]) -> list[str]:
        """The types that may be added to those that are chosen.

        A further type must stand for a fair part of the fillers, and for ones that are still left.
        """
        least = 0.0
        if chosen:
            fair_part = _LEAST_SHARE_OF_A_FURTHER_TYPE * len(self._fillers)
            least = max(_LEAST_FILLERS_OF_A_FURTHER_TYPE, fair_part) - _TOLERANCE
        left = 1 - self._covered(chosen)
        return [
            name
            for name in self._candidates
            if not self._is_related(name, chosen)
            and np.minimum(self._shares[name], left).sum() > least
        ]

    def score(self, names: Sequence[str]) -> float:
        """The log likelihood ratio of the fillers under these types, less the types' cost."""
        # The slot is a mixture of the types, each as large as its weight of fillers.
        sizes = {name: max(self._weights @ self._shares[name], 1e-9) for name in names}
        lift = sum(self._shares[name] * sizes[name] / self._base_rates[name] for name in names)
        lift = lift / sum(sizes[name] for name in names)
        covered = self._covered(names)
        log_ratios = covered * np.log(_MISS_RATE + lift) + (1 - covered) * math.log(_MISS_RATE)
        return float(self._weights @ log_ratios - self._cost * len(names))

    def _covered(self, names: Sequence[str]) -> np.ndarray:
        """The share of each filler that has one of these types."""
        total = np.zeros(len(self._fillers))
        for name in names:
            total += self._shares[name]
        return np.minimum(1, total)

    def _is_attested(self, name: str) -> bool:
        """Whether a type is broad, or has more than a stray filler to speak for it."""
        return (
            self.filler_count(name) > _LEAST_FILLERS_OF_A_NARROW_TYPE
            or self._ontology.share(name) > BROAD_TYPE_SHARE
        )

    def _is_related(self, name: str, chosen: Sequence[str]) -> bool:
        """Whether a type is among the chosen ones, or lies above or below one."""
        if name == PHYSICAL_OBJECT:  # it lies above Human, but may be listed beside it
            return False
        lineage = self._ontology.lineage
        return any(name in lineage[other] or other in lineage[name] for other in chosen)

    def _base_rate(self, name: str, contrast: Sequence[Filler]) -> float:
        """How often a noun would have a type by chance.

        That is two parts its share of all noun uses, and one part its share of the `contrast`.
        """
        # The fewer the fillers, the less a type can earn for being narrow.
        least = max(_LEAST_BASE_RATE, BROAD_TYPE_SHARE / max(1, self._weights.sum()) ** 0.5)
        at_large = max(least, self._ontology.share(name))
        if not contrast:
            return at_large
        in_contrast = float(np.mean([type_share(filler, name) for filler in contrast]))
        return (2 * at_large + in_contrast) / 3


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
