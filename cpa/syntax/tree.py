"""A dependency tree in plain columns, labelled as spaCy's English models label it."""

from __future__ import annotations

import json
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field

SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass")
QUOTES = frozenset({'"', "'", "“", "”", "‘", "’", "``", "''"})


@dataclass(slots=True)
class Tree:
    words: Sequence[str]
    starts: Sequence[int]
    lemmas: Sequence[str]
    tags: Sequence[str]  # Penn Treebank
    heads: Sequence[int]  # a root is its own head
    labels: Sequence[str]
    entities: Sequence[str]
    lower: list[str] = field(init=False, compare=False)
    _children: list[list[int]] = field(init=False, compare=False)

    def __post_init__(self) -> None:
        self.lower = [word.lower() for word in self.words]
        self._children = [[] for _ in self.words]
        for token, head in enumerate(self.heads):
            if head != token:
                self._children[head].append(token)

    def __len__(self) -> int:
        return len(self.words)

    def children(self, token: int, *labels: str) -> list[int]:
        if not labels:
            return self._children[token]
        found = []  # a loop: this is the hottest call, and a comprehension doubles its cost
        for child in self._children[token]:
            if self.labels[child] in labels:
                found.append(child)
        return found

    def word(self, token: int) -> str:
        """The word in lower case, or nothing beyond either end."""
        return self.lower[token] if 0 <= token < len(self.lower) else ""

    def tag(self, token: int) -> str:
        return self.tags[token] if 0 <= token < len(self.lower) else ""

    def end(self, token: int) -> int:
        return self.starts[token] + len(self.words[token])

    def span(self, token: int) -> tuple[int, int]:
        return self.starts[token], self.starts[token] + len(self.words[token])

    def token_at(self, offset: int) -> int:
        return max(0, bisect_right(self.starts, offset) - 1)

    def last(self, token: int) -> int:
        """The last token of the phrase that `token` heads."""
        while self._children[token] and self._children[token][-1] > token:
            token = self._children[token][-1]
        return token

    def first(self, token: int) -> int:
        while self._children[token] and self._children[token][0] < token:
            token = self._children[token][0]
        return token

    def conjuncts(self, token: int) -> list[int]:
        found = [token]
        for member in found:
            found += self.children(member, "conj")
        return found

    def dumps(self) -> bytes:
        columns = self.words, self.starts, self.lemmas, self.tags, self.heads, self.labels
        return json.dumps([*columns, self.entities]).encode()

    @classmethod
    def loads(cls, data: bytes) -> Tree:
        return cls(*json.loads(data))


def without_cycles(heads: Sequence[int]) -> list[int]:
    """`heads` with a root made wherever a chain of heads would loop."""
    mended = list(heads)
    for start in range(len(mended)):
        seen, token = set(), start
        while mended[token] != token:
            seen.add(token)
            if mended[token] in seen:
                mended[token] = token
            token = mended[token]
    return mended
