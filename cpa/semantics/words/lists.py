"""The closed word lists of `lexicons/words.toml`, and the names of the semantic types."""

from __future__ import annotations

import re
import tomllib
from functools import cache

from cpa.support.resources import resource, resource_rows, wordnet_table


@cache
def _lists() -> dict[str, str]:
    return tomllib.loads(resource("lexicons", "words.toml").read_text(encoding="utf-8-sig"))


@cache
def word_list(*names: str) -> frozenset[str]:
    """The union of the named lists."""
    return frozenset(word.replace("_", " ") for name in names for word in _lists()[name].split())


def is_preposition(word: str) -> bool:
    return word in word_list("prepositions", "compound_prepositions")


def type_key(name: str) -> str:
    """A type name without the case and spacing in which entries differ."""
    return re.sub(r"[\s_-]+", "", name.lower())


@cache
def type_keys() -> frozenset[str]:
    rows = resource_rows("lexicons", "ontology.tsv")
    names = (name for row in rows for name in (row["type"], *row["variants"].split(",")))
    return frozenset(type_key(name) for name in names if name)


@cache
def _modifiers() -> dict[str, str]:
    return wordnet_table("modifiers")


def class_counts(word: str) -> tuple[int, int, int]:
    """How common a word that can modify is as an adjective, an adverb and a noun."""
    adjective, adverb, noun = map(int, _modifiers().get(word, "0 0 0").split())
    return adjective, adverb, noun
