"""A hierarchy of semantic types, each anchored in WordNet synsets."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property
from graphlib import CycleError, TopologicalSorter

from cpa.semantics import wordnet
from cpa.semantics.words.lists import type_key
from cpa.support.errors import CpaError, nearest

_LEAST_SHARE = 0.002  # even a type without anchors is taken to have some uses


def cell_items(cell: str) -> list[str]:
    """The items of a table cell, which commas or bars separate."""
    return [item.strip() for item in cell.replace("|", ",").split(",") if item.strip()]


class Hierarchy:
    """A hierarchy of semantic types: the ontology, or the umbrellas.

    A type's anchors are WordNet synsets. Every sense at or below an anchor belongs to the type,
    unless it has a nearer anchor.

    Args:
        rows: Table rows with a `type`, its `parents`, its `anchors` and its `variants`, which are
            other names for it. A second row for the same type adds to the first.

    Attributes:
        parents: Each type's parents.
        anchors: Each type's anchors.
        lineage: For each type, the type itself and all its ancestors.

    Raises:
        CpaError: If a parent or an anchor is unknown, or a type is its own ancestor.
    """

    def __init__(self, rows: Iterable[Mapping[str, str]]) -> None:
        rows = list(rows)
        self._names = _names_by_key(rows)
        self.parents: dict[str, list[str]] = {name: [] for name in self._names.values()}
        self.anchors: dict[str, list[int]] = {name: [] for name in self.parents}
        self._types_by_anchor: dict[int, list[str]] = defaultdict(list)
        for row in rows:
            self._add(row)
        self.lineage = _lineages(self.parents)
        self._types_by_synset: dict[int, frozenset[str]] = {}  # filled as synsets are asked for

    def _add(self, row: Mapping[str, str]) -> None:
        name = self.require(row["type"])
        self.parents[name] += [self.require(parent) for parent in cell_items(row["parents"])]
        for anchor in row["anchors"].replace(",", " ").split():
            synset = wordnet.synset_named(anchor)
            self.anchors[name].append(synset)
            self._types_by_anchor[synset].append(name)

    def resolve(self, name: str) -> str | None:
        """A type's standard name for any spelling of it, plural included; None if it is unknown."""
        key = type_key(name)
        return self._names.get(key) or self._names.get(key.removesuffix("s"))

    def require(self, name: str) -> str:
        """A type's standard name for any spelling of it.

        Raises:
            CpaError: If the type is unknown.
        """
        if resolved := self.resolve(name):
            return resolved
        similar = nearest(name, self.parents)
        fix = f"Did you mean '{similar}'?" if similar else "Add it."
        raise CpaError(f"unknown type '{name}'", fix)

    def classes(self, synset: int) -> frozenset[str]:
        """The types that a synset belongs to: those of its nearest anchors, and their ancestors."""
        if synset not in self._types_by_synset:
            if synset in self._types_by_anchor:
                lineages = [self.lineage[name] for name in self._types_by_anchor[synset]]
                self._types_by_synset[synset] = frozenset().union(*lineages)
            else:
                self._types_by_synset[synset] = self._types_of_hypernyms(synset)
        return self._types_by_synset[synset]

    def _types_of_hypernyms(self, synset: int) -> frozenset[str]:
        return frozenset().union(*map(self.classes, wordnet.parents(synset)))

    def weigh(self, senses: wordnet.Senses) -> dict[str, float]:
        """For each type of a word with these senses, the share of its uses that belong to it."""
        shares: dict[str, float] = {}
        for synset, share in senses:
            for name in self.classes(synset):
                shares[name] = shares.get(name, 0.0) + share
        return shares

    def share(self, name: str) -> float:
        """Roughly what share of all noun uses belongs to a type. It is never 0."""
        return min(1.0, max(_LEAST_SHARE, self._shares[name]))

    @cached_property
    def _shares(self) -> dict[str, float]:
        """Each type's share. Types change only at anchors, so no other synset need be visited."""
        shares = dict.fromkeys(self.parents, 0.0)
        for anchor in self._types_by_anchor:
            types = self.classes(anchor)
            types_above = self._types_of_hypernyms(anchor)
            for name in types - types_above:
                shares[name] += wordnet.share(anchor)
            for name in types_above - types:
                shares[name] -= wordnet.share(anchor)
        return shares


def _names_by_key(rows: Iterable[Mapping[str, str]]) -> dict[str, str]:
    """Each type's standard name, under the `type_key` of that name and of each variant."""
    names: dict[str, str] = {}
    for row in rows:
        name = names.setdefault(type_key(row["type"]), row["type"])
        for variant in cell_items(row["variants"]):
            names[type_key(variant)] = name
    return names


def _lineages(parents: dict[str, list[str]]) -> dict[str, frozenset[str]]:
    """For each type, the type itself and all its ancestors."""
    try:
        parents_first = list(TopologicalSorter(parents).static_order())
    except CycleError as error:
        cycle = " > ".join(error.args[1])
        problem = f"types are their own ancestors: {cycle}"
        raise CpaError(problem, "Change one of their parents.") from None
    lineages: dict[str, frozenset[str]] = {}
    for name in parents_first:
        inherited = [lineages[parent] for parent in parents[name]]
        lineages[name] = frozenset({name}).union(*inherited)
    return lineages
