"""From places in tidied sentences back to the text as it was given."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from cpa.corpus.normalising import normalise
from cpa.syntax.clause import Span

# A word keeps its soft hyphens, zero-width marks and combining accents, which tidying takes out.
_TOKEN = re.compile(r"\w[\w\u00ad\u200b-\u200d\u2060\u0300-\u036f]*|\S")


class Alignment:
    """Pairs the tokens of tidied sentences with those of the text that they were cut from."""

    def __init__(self, original: str, sentences: Sequence[str]) -> None:
        tidied = " ".join(sentences)
        self._sentence_starts = [0, *accumulate(len(sentence) + 1 for sentence in sentences)]
        self._tidied_tokens = list(_TOKEN.finditer(tidied))
        self._token_starts = [token.start() for token in self._tidied_tokens]
        self._original_tokens = list(_TOKEN.finditer(original))
        self._partners = _partners(
            [_comparable(token[0]) for token in self._tidied_tokens],
            [_comparable(token[0]) for token in self._original_tokens],
        )

    def span(self, sentence: int, start: int, end: int) -> Span:
        """The start and end in the original text of a span of the sentence at this position."""
        start += self._sentence_starts[sentence]
        end += self._sentence_starts[sentence]
        first_token = self._token_at(start)
        last_token = self._token_at(end - 1)
        return self._in_original(start, first_token), self._in_original(end, last_token)

    def _token_at(self, offset: int) -> int:
        """The position of the last tidied token that starts at or before an offset."""
        return bisect_right(self._token_starts, offset) - 1

    def _in_original(self, offset: int, token: int) -> int:
        """The offset that lies as far into a token's partner as this one does into the token."""
        tidied = self._tidied_tokens[token]
        original = self._original_tokens[self._partners[token]]
        if offset >= tidied.end():
            return original.end()
        return min(original.start() + offset - tidied.start(), original.end())


def _comparable(token: str) -> str:
    """The token as tidying would leave it. Tidying is slow, and most tokens need none."""
    return token if token.isascii() else normalise(token)


def _partners(tidied: Sequence[str], original: Sequence[str]) -> list[int]:
    """For each tidied token, the position of the original one that it stands for.

    A token that tidying added is paired with the next original one.
    """
    from rapidfuzz.distance import Levenshtein

    last = len(original) - 1
    partners = []
    # The hint says that the two differ little, which makes long texts quick.
    for run in Levenshtein.opcodes(tidied, original, score_hint=1):
        for step in range(run.src_end - run.src_start):
            partner = run.dest_start if run.tag == "delete" else run.dest_start + step
            partners.append(min(partner, last))
    return partners
