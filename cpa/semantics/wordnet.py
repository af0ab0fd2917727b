"""The generated WordNet tables: the senses of nouns, and the hypernyms of each sense.

A synset is known by the number of its row in the table of synsets. Row 0 is `entity`, the root.
"""

from __future__ import annotations

import math
import re
from functools import cache, lru_cache

from cpa.semantics.words.nouns import noun_bases, noun_table
from cpa.support.errors import CpaError
from cpa.support.resources import wordnet_lines, wordnet_table

Senses = tuple[tuple[int, float], ...]  # synsets, each with its share of the word's uses

_ROOT = 0
_FIRST_BASE_SHARE = 0.75  # "arms" is more often the plural of "arm" than a noun in its own right


@cache
def _synset_rows() -> list[str]:
    """Each synset's name, count of uses and parents. A row is split only when it is needed."""
    return wordnet_lines("synsets")


@cache
def _synsets_by_name() -> dict[str, int]:
    return {row[: row.index("\t")]: synset for synset, row in enumerate(_synset_rows())}


@cache
def _proper_noun_table() -> dict[str, str]:
    return wordnet_table("names")


def synset_named(anchor: str) -> int:
    """The synset for `ball`, `ball.3` or `ball.n.03`.

    Raises:
        CpaError: If WordNet has no such synset.
    """
    word, _, number = anchor.replace(".n.", ".").partition(".")
    sense = int(number) if number.isdigit() else 1
    name = f"{word.lower()}.n.{sense:02}"
    if name not in _synsets_by_name():
        fix = "Use a synset's own name, such as ball.n.01."
        raise CpaError(f"'{anchor}' is not a WordNet 3.0 noun synset", fix)
    return _synsets_by_name()[name]


def name_of(synset: int) -> str:
    """A synset's name, such as `ball.n.01`."""
    return _synset_rows()[synset].partition("\t")[0]


@cache
def parents(synset: int) -> tuple[int, ...]:
    """A synset's direct hypernyms."""
    return tuple(map(int, _synset_rows()[synset].split("\t")[2:]))


@cache
def lineage(synset: int) -> frozenset[int]:
    """The synset and all above it."""
    return frozenset({synset}).union(*map(lineage, parents(synset)))


def _uses_under(synset: int) -> int:
    return int(_synset_rows()[synset].split("\t")[1])


@cache
def share(synset: int) -> float:
    """The share of all noun uses that fall under this synset."""
    return _uses_under(synset) / _uses_under(_ROOT)


@cache
def information(synset: int) -> float:
    """A synset's information content in nats: 0 for the root, and more the narrower it is."""
    return -math.log(share(synset))


@lru_cache(maxsize=100_000)
def noun_senses(word: str) -> Senses:
    """The senses of a common noun. A plural with senses of its own (`arms`) has both."""
    # WordNet's frequencies were counted on American text.
    bases = noun_bases(_american_spelling(word)) or noun_bases(word)
    senses = []
    for base, base_share in zip(bases, _base_shares(len(bases)), strict=True):
        for synset, sense_share in _read_senses(noun_table()[base]):
            senses.append((synset, base_share * sense_share))
    return tuple(senses)


def name_senses(name: str) -> Senses:
    """The senses of a proper noun, which must be in lower case."""
    return _read_senses(_proper_noun_table().get(name, ""))


def _american_spelling(noun: str) -> str:
    """`centers` for `centres`, and `colors` for `colours`."""
    noun = re.sub(r"tre(?=s?$)", "ter", noun)
    return re.sub(r"(?<=\w{3})our(?=s?$)", "or", noun)


def _base_shares(count: int) -> list[float]:
    """How a word's uses are divided among the `count` nouns that it may be."""
    if count <= 1:
        return [1.0] * count
    others = count - 1
    return [_FIRST_BASE_SHARE] + [(1 - _FIRST_BASE_SHARE) / others] * others


def _read_senses(row: str) -> Senses:
    """The senses in a row of `synset:percent` items."""
    pairs = (item.split(":") for item in row.split())
    return tuple((int(synset), int(percent) / 100) for synset, percent in pairs)
