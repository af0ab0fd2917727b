"""The generated WordNet tables: senses of nouns, and what lies above each sense."""

from __future__ import annotations

import math
import re
from functools import cache, lru_cache

from cpa.semantics.words.nouns import noun_bases, noun_table
from cpa.support.errors import CpaError
from cpa.support.resources import wordnet_lines, wordnet_table

Senses = tuple[tuple[int, float], ...]  # synsets, each with its share of the word's uses


@cache
def _synsets() -> list[str]:
    return wordnet_lines("synsets")


@cache
def _by_name() -> dict[str, int]:
    return {row[: row.index("\t")]: number for number, row in enumerate(_synsets())}


@cache
def _names() -> dict[str, str]:
    return wordnet_table("names")


def synset_named(anchor: str) -> int:
    """The synset for `ball`, `ball.3` or `ball.n.03`."""
    word, _, number = anchor.replace(".n.", ".").partition(".")
    name = f"{word.lower()}.n.{int(number) if number.isdigit() else 1:02}"
    if name not in _by_name():
        fix = "Use a synset's own name, such as ball.n.01."
        raise CpaError(f"'{anchor}' is not a WordNet 3.0 noun synset", fix)
    return _by_name()[name]


def name_of(synset: int) -> str:
    return _synsets()[synset].partition("\t")[0]


@cache
def parents(synset: int) -> tuple[int, ...]:
    return tuple(map(int, _synsets()[synset].split("\t")[2:]))


@cache
def lineage(synset: int) -> frozenset[int]:
    """The synset and all above it."""
    return frozenset({synset}).union(*map(lineage, parents(synset)))


@cache
def share(synset: int) -> float:
    """The share of all noun uses that fall under this synset."""
    return int(_synsets()[synset].split("\t")[1]) / int(_synsets()[0].split("\t")[1])


@cache
def information(synset: int) -> float:
    return -math.log(share(synset))


def _senses(row: str) -> Senses:
    pairs = (sense.split(":") for sense in row.split())
    return tuple((int(synset), int(percent) / 100) for synset, percent in pairs)


@lru_cache(maxsize=100_000)
def noun_senses(word: str) -> Senses:
    """The senses of a common noun. A plural with senses of its own (`arms`) has both."""
    # WordNet's frequencies were counted on American text.
    american = re.sub(r"(?<=\w{3})our(?=s?$)", "or", re.sub(r"tre(?=s?$)", "ter", word))
    bases = noun_bases(american) or noun_bases(word)
    others = len(bases) - 1
    weights = (0.75, *[0.25 / others] * others) if others > 0 else (1.0,) * len(bases)
    return tuple(
        (synset, weight * part)
        for base, weight in zip(bases, weights, strict=True)
        for synset, part in _senses(noun_table()[base])
    )


def name_senses(name: str) -> Senses:
    return _senses(_names().get(name, ""))
