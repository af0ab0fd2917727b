"""British and American spellings."""

from __future__ import annotations

import re
from functools import cache, lru_cache

from cpa.semantics.words.lists import word_list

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


@cache
def _pairs() -> dict[str, str]:
    pairs = [pair.partition("/")[::2] for pair in word_list("spellings")]
    return dict(pairs) | {b: a for a, b in pairs}


@lru_cache(maxsize=50_000)
def spellings(word: str) -> tuple[str, ...]:
    """`word`, then each way in which the other side of the Atlantic might spell it."""
    guesses = (re.sub(old, new, word) for old, new in (*_TO_AMERICAN, *_TO_BRITISH))
    return tuple(dict.fromkeys((word, _pairs().get(word, word), *guesses)))
