"""The meaning of a noun phrase: its senses, and the semantic types that they belong to."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from functools import cache, cached_property

from cpa.semantics import wordnet
from cpa.semantics.hierarchy import Hierarchy
from cpa.semantics.wordnet import Senses
from cpa.support.resources import resource_rows

_MAIN_TYPE_SHARE = 0.24  # about a quarter of a word's uses


class HeadKind(StrEnum):
    """The kind of word that heads a noun phrase."""

    NOUN = "noun"  # a common noun or a number
    NAME = "name"
    PERSONAL = "personal pronoun"
    REFLEXIVE = "reflexive"
    NEUTRAL = "pronoun"  # "it", "they" and "this" could be almost anything
    UNKNOWN = "unknown word"


@dataclass(frozen=True, eq=False)
class Meaning:
    """What a noun phrase may name.

    Attributes:
        kind: The kind of word that heads it.
        senses: Its WordNet synsets, each with its share of the word's uses.
        types: For each semantic type, the share of the word's uses that belong to it. A use
            counts for a type's ancestors too, so the shares add up to more than 1.
        is_user_defined: Whether it comes from the user's table, which no context overrules.
    """

    kind: HeadKind
    senses: Senses
    types: dict[str, float]
    is_user_defined: bool = False

    @cached_property
    def hypernyms(self) -> dict[int, float]:
        """For each synset at or above a sense, the share of the word's uses that fall under it."""
        shares: dict[int, float] = {}
        for synset, share in self.senses:
            for hypernym in wordnet.lineage(synset):
                shares[hypernym] = shares.get(hypernym, 0.0) + share
        return shares

    @cached_property
    def main_types(self) -> frozenset[str]:
        """The types that about a quarter or more of the word's uses belong to."""
        return frozenset(name for name, share in self.types.items() if share >= _MAIN_TYPE_SHARE)

    @cached_property
    def umbrellas(self) -> dict[str, float]:
        """For each umbrella, the share of the word's uses that belong to it."""
        return umbrellas().weigh(self.senses)


@cache
def umbrellas() -> Hierarchy:
    """The 22 broad noun classes that Holub et al. (2012) call umbrellas, and 40 finer ones."""
    return Hierarchy(resource_rows("lexicons", "umbrellas.tsv"))
