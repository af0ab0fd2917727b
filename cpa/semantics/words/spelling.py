"""British and American spellings."""

from __future__ import annotations

import re
from functools import cache, lru_cache

from cpa.semantics.words.lists import word_pairs

# Each rule is a regular expression, and what replaces it.
_TO_AMERICAN = (
    (r"(?<=\w{3})ise$", "ize"),
    (r"yse$", "yze"),
    (r"(?<=\w{3})our$", "or"),
    (r"(?<=\w[bt])re$", "er"),
    (r"isation$", "ization"),
    (r"(?<=\w{2}[aeiou])l$", "ll"),
)
_TO_BRITISH = (
    (r"ize$", "ise"),
    (r"yze$", "yse"),
    (r"(?<=\w{3})or$", "our"),
    (r"(?<=\w{2}[aio])ll$", "l"),
    (r"(?<=cent)er$", "re"),
)
_RULES = [(re.compile(old), new) for old, new in (*_TO_AMERICAN, *_TO_BRITISH)]


@cache
def _listed_spellings() -> dict[str, str]:
    """The other spelling of each word that no rule covers, in both directions."""
    pairs = word_pairs("spellings")
    return dict(pairs) | {american: british for british, american in pairs}


@lru_cache(maxsize=50_000)
def spellings(word: str) -> tuple[str, ...]:
    """`word`, then each British or American spelling that it might have. Some will be no words."""
    listed = _listed_spellings().get(word, word)
    guesses = [old.sub(new, word) for old, new in _RULES]
    return tuple(dict.fromkeys([word, listed, *guesses]))
