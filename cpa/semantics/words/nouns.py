"""Noun plurals, for words that no parser has seen, such as those in a lexical set."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cache, lru_cache

from cpa.semantics.words.lists import word_list
from cpa.semantics.words.spelling import spellings
from cpa.support.resources import wordnet_table

# Each plural ending, and what the singular has in its place. Of two known nouns, the first is the
# likelier: "crosses" is from "cross" and not "crosse", but "corpses" is not from "corps".
_ENDINGS = (
    (re.compile(r"(?<=ss|ch|sh)es$"), ""),
    (re.compile(r"s$"), ""),
    (re.compile(r"(?<=[sxzo])es$"), ""),
    (re.compile(r"ies$"), "y"),
    (re.compile(r"ies$"), "i"),
    (re.compile(r"ves$"), "f"),
    (re.compile(r"men$"), "man"),
)
_SHORT_NOUN = 3  # letters; a known noun this short, such as "gas", is not taken for a plural


@cache
def noun_table() -> dict[str, str]:
    """WordNet's common nouns, each with its senses written as `synset:percent`."""
    return wordnet_table("nouns")


@cache
def _irregular_plurals() -> dict[str, str]:
    plurals = wordnet_table("plurals")
    return {word: row for word, row in plurals.items() if word not in word_list("regular_plurals")}


@lru_cache(maxsize=100_000)
def noun_bases(word: str) -> tuple[str, ...]:
    """The known nouns that `word` may be, singular first: `eyes` gives `eye`, then `eyes`."""
    word = word.lower()
    singulars = _known_nouns(_irregular_plurals().get(word, "").split())
    if not singulars:
        singulars = _known_nouns(_regular_singulars(word))[:1]
    as_written = _known_nouns(spellings(word))[:1]
    return tuple(dict.fromkeys(singulars + as_written))


def _known_nouns(words: Iterable[str]) -> list[str]:
    return [word for word in words if word in noun_table()]


def _regular_singulars(word: str) -> list[str]:
    """What the singular would be, for each plural ending that the word has."""
    if word.endswith("ss") or (len(word) <= _SHORT_NOUN and word in noun_table()):
        return []
    return [plural.sub(singular, word) for plural, singular in _ENDINGS if plural.search(word)]


@lru_cache(maxsize=100_000)
def word_keys(word: str) -> frozenset[str]:
    """Every spelling of a word and of its singular.

    Two words count as the same noun when they have a key in common.
    """
    word = word.lower()
    forms = (word, *noun_bases(word))
    return frozenset(spelling for form in forms for spelling in spellings(form))
