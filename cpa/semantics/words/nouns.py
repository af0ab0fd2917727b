"""Noun plurals, for words that no parser has seen, such as those in a lexical set."""

from __future__ import annotations

from functools import cache, lru_cache

from cpa.semantics.words.spelling import spellings
from cpa.support.resources import wordnet_table

_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("men", "man"))


@cache
def noun_table() -> dict[str, str]:
    return wordnet_table("nouns")


@cache
def _plurals() -> dict[str, str]:
    return wordnet_table("plurals")


@lru_cache(maxsize=100_000)
def noun_bases(word: str) -> tuple[str, ...]:
    """The known nouns that `word` may be, singular first: `eyes` gives `eye`, then `eyes`."""
    word = word.lower()
    guesses = []
    if not word.endswith("ss") and (len(word) > 3 or word not in noun_table()):
        guesses += [word.removesuffix(end) + new for end, new in _ENDINGS if word.endswith(end)]
    irregular = [base for base in _plurals().get(word, "").split() if base in noun_table()]
    singulars = irregular or [guess for guess in guesses if guess in noun_table()][:1]
    own = next((variant for variant in spellings(word) if variant in noun_table()), "")
    return tuple(dict.fromkeys(filter(None, (*singulars, own))))


@lru_cache(maxsize=100_000)
def word_keys(word: str) -> frozenset[str]:
    """Two words count as the same noun when their keys meet."""
    word = word.lower()
    return frozenset(v for base in (word, *noun_bases(word)) for v in spellings(base))
