"""Running text with a tag on each word: `dog/nn`, `dog_NN1`, `dog|dog|NOUN`."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator

from cpa.corpus.texts import Passage, Text, plain, share

_SEPARATORS = "/_|"
_TAGGED = 0.7  # the share of tokens that must have a tag
_MARKUP = re.compile(r"</?[A-Za-z][^<>]*>")
_ESCAPED = re.compile(r"\\([/*])")


def _tokens(text: Text) -> list[str]:
    tokens = _MARKUP.sub(" ", " ".join(text.sample)).split()
    return [token for token in tokens if any(map(str.isalpha, token))]


def _separator(tokens: list[str]) -> tuple[float, str]:
    return max((share(mark in token[1:-1] for token in tokens), mark) for mark in _SEPARATORS)


def recognises(text: Text) -> bool:
    tokens = _tokens(text)
    tagged, mark = _separator(tokens)
    tags = [token.rpartition(mark)[2] for token in tokens]
    is_list = len(tokens) <= len(text.sample) and len(set(tags)) > len(tags) / 2
    return tagged >= _TAGGED and not is_list


def passages(text: Text) -> Iterator[Passage]:
    tokens = _tokens(text)
    _, mark = _separator(tokens)
    counts = Counter(token.count(mark) for token in tokens if mark in token)
    fields = max(counts, key=counts.__getitem__, default=1)
    # Tags are counted off from the right, since the word may hold the separator: 1/2/cd.
    tagged = re.compile(rf"(\S+?)(?:[{mark}][^\s{mark}]*){{{fields}}}(?!\S)|\S+")

    def untagged(piece: str) -> str:
        """Chunk brackets, rules and references have no tag, and go too."""
        parts = (tagged.findall(_MARKUP.sub(" ", part)) for part in piece.split("</s>"))
        words = " </s> ".join(" ".join(filter(None, part)) for part in parts)
        return _ESCAPED.sub(r"\1", words) + ("\n" if piece.endswith("\n") else " ")

    sample = [line for piece in text.sample if (line := untagged(piece).strip())]
    runs_on = share(not re.search(r"[.!?:;]\W*$", line) for line in sample) > 1 / 2
    is_punctuated = any(re.search(r" [.!?]|^[.!?]", line) for line in sample)
    pieces = map(untagged, text.pieces())
    return plain.cut(pieces, text.name, "flowing" if runs_on and is_punctuated else "text")
