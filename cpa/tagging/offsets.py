"""From places in tidied sentences back to the text as it was given."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from cpa.corpus.text import normalise
from cpa.syntax.clause import Span

# A word keeps its soft hyphens, zero-width marks and combining accents, which tidying takes out.
_TOKEN = re.compile(r"\w[\w\u00ad\u200b-\u200d\u2060\u0300-\u036f]*|\S")


def _folded(token: str) -> str:
    return token if token.isascii() else normalise(token)


class Alignment:
    def __init__(self, original: str, sentences: Sequence[str]) -> None:
        from rapidfuzz.distance import Levenshtein

        self._offsets = [0, *accumulate(len(sentence) + 1 for sentence in sentences)]
        self._ours, self._theirs = (
            list(_TOKEN.finditer(text)) for text in (" ".join(sentences), original)
        )
        self._starts = [token.start() for token in self._ours]
        ours, theirs = ([_folded(token[0]) for token in own] for own in (self._ours, self._theirs))
        self._partners = [
            min(run.dest_start + step * (run.tag != "delete"), len(theirs) - 1)
            for run in Levenshtein.opcodes(ours, theirs, score_hint=1)
            for step in range(run.src_end - run.src_start)
        ]

    def span(self, sentence: int, start: int, end: int) -> Span:
        offset = self._offsets[sentence]
        return self._place(offset + start, False), self._place(offset + end, True)

    def _place(self, offset: int, is_end: bool) -> int:
        at = bisect_right(self._starts, offset - is_end) - 1
        ours, theirs = self._ours[at], self._theirs[self._partners[at]]
        if offset >= ours.end():
            return theirs.end()
        return min(theirs.start() + offset - ours.start(), theirs.end())
