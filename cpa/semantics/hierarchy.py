"""A hierarchy of named classes, each anchored in WordNet synsets."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from graphlib import CycleError, TopologicalSorter

from cpa.semantics import wordnet
from cpa.semantics.words.lists import type_key
from cpa.support.errors import CpaError, nearest


def listed(cell: str) -> list[str]:
    return [item.strip() for item in cell.replace("|", ",").split(",") if item.strip()]


class Hierarchy:
    """Rows have a `type`, its `parents`, `anchors` and `variants`; a repeated type is added to."""

    def __init__(self, rows: Iterable[Mapping[str, str]]) -> None:
        rows = list(rows)
        self._names: dict[str, str] = {}
        for row in rows:
            name = self._names.setdefault(type_key(row["type"]), row["type"])
            self._names.update((type_key(variant), name) for variant in listed(row["variants"]))
        self.parents: dict[str, list[str]] = {name: [] for name in self._names.values()}
        self.anchors: dict[str, list[int]] = {name: [] for name in self.parents}
        self._anchored: dict[int, list[str]] = defaultdict(list)
        for row in rows:
            name = self.require(row["type"])
            self.parents[name] += map(self.require, listed(row["parents"]))
            for synset in map(wordnet.synset_named, row["anchors"].replace(",", " ").split()):
                self.anchors[name].append(synset)
                self._anchored[synset].append(name)
        self.lineage: dict[str, frozenset[str]] = {}
        try:
            for name in TopologicalSorter(self.parents).static_order():
                above = (self.lineage[parent] for parent in self.parents[name])
                self.lineage[name] = frozenset({name}).union(*above)
        except CycleError as error:
            problem = f"types are their own ancestors: {' > '.join(error.args[1])}"
            raise CpaError(problem, "Change one of their parents.") from None
        self._of_synset: dict[int, frozenset[str]] = {}
        self._shares: dict[str, float] = {}

    def resolve(self, name: str) -> str | None:
        """The class's own name for any spelling of it, plural included."""
        key = type_key(name)
        return self._names.get(key) or self._names.get(key.removesuffix("s"))

    def require(self, name: str) -> str:
        if resolved := self.resolve(name):
            return resolved
        close = nearest(name, self.parents)
        raise CpaError(f"unknown type '{name}'", f"Did you mean '{close}'?" if close else "Add it.")

    def classes(self, synset: int) -> frozenset[str]:
        """The classes of the nearest anchors above a synset, and their ancestors."""
        if synset not in self._of_synset:
            own = [self.lineage[name] for name in self._anchored.get(synset, ())]
            found = own or map(self.classes, wordnet.parents(synset))
            self._of_synset[synset] = frozenset().union(*found)
        return self._of_synset[synset]

    def weigh(self, senses: wordnet.Senses) -> dict[str, float]:
        weights: dict[str, float] = {}
        for synset, weight in senses:
            for name in self.classes(synset):
                weights[name] = weights.get(name, 0.0) + weight
        return weights

    def share(self, name: str) -> float:
        """Roughly what share of all noun uses belongs to a class."""
        if not self._shares:
            self._shares = dict.fromkeys(self.parents, 0.0)
            for synset in self._anchored:
                own = self.classes(synset)
                above = frozenset().union(*map(self.classes, wordnet.parents(synset)))
                for changed in sorted(own ^ above):
                    self._shares[changed] += wordnet.share(synset) * (1 if changed in own else -1)
        return min(1.0, max(0.002, self._shares[name]))
