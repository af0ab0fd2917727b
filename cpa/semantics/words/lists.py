"""The word lists of `lexicons/words.toml` and `verbs/lists.tsv`, and the semantic types' names."""

from __future__ import annotations

import re
import tomllib
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from cpa.support.resources import resource, resource_rows, wordnet_table


class WordClassCounts(NamedTuple):
    """How often a word is used in each of three word classes, according to WordNet."""

    adjective: int
    adverb: int
    noun: int


@cache
def _lists() -> dict[str, str]:
    """Every list by name. A user's copy of the file may be older, and lack some of the lists."""
    shipped = files("cpa.lexicons").joinpath("words.toml").read_text(encoding="utf-8-sig")
    in_use = resource("lexicons", "words.toml").read_text(encoding="utf-8-sig")
    derived = {row["list"]: row["verbs"] for row in resource_rows("lexicons", "verbs/lists.tsv")}
    return derived | tomllib.loads(shipped) | tomllib.loads(in_use)


@cache
def word_list(*names: str) -> frozenset[str]:
    """The union of the named lists."""
    items = [item for name in names for item in _lists()[name].split()]
    return frozenset(item.replace("_", " ") for item in items)


@cache
def word_pairs(name: str) -> tuple[tuple[str, str], ...]:
    """The items of a list that is written as `first/second`, in alphabetical order."""
    pairs = []
    for item in sorted(word_list(name)):
        first, _, second = item.partition("/")
        pairs.append((first, second))
    return tuple(pairs)


def is_preposition(word: str) -> bool:
    """Whether this is a preposition, of one word or several. It must be in lower case."""
    return word in word_list("prepositions", "compound_prepositions")


def type_key(name: str) -> str:
    """A type name without the case and spacing in which entries differ."""
    return re.sub(r"[\s_-]+", "", name.lower())


@cache
def type_keys() -> frozenset[str]:
    """The `type_key` of every shipped type's name, and of its variant names."""
    names: list[str] = []
    for row in resource_rows("lexicons", "ontology.tsv"):
        names += [row["type"], *row["variants"].split(",")]
    return frozenset(type_key(name) for name in names if name)


@cache
def _modifier_table() -> dict[str, str]:
    return wordnet_table("modifiers")


@lru_cache(maxsize=50_000)
def class_counts(word: str) -> WordClassCounts:
    """A word's counts as an adjective, an adverb and a noun.

    All three are 0 for a word that is never an adjective or an adverb.
    """
    counts = _modifier_table().get(word, "0 0 0").split()
    return WordClassCounts(*map(int, counts))
