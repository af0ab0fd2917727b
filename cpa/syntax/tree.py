"""A dependency tree in plain columns, labelled as spaCy's English models label it."""

from __future__ import annotations

import json
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field

SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass")  # the labels of every kind of subject
FINITE_TAGS = ("VBD", "VBZ", "VBP", "MD")
QUOTES = frozenset({'"', "'", "“", "”", "‘", "’", "``", "''"})


@dataclass(slots=True)
class Tree:
    """The dependency parse of a text. A token is known by its index in the columns.

    Attributes:
        words: Each token as it is written.
        starts: Its character offset in the text.
        lemmas: Its lemma.
        tags: Its Penn Treebank tag.
        heads: The index of its head. A root is its own head, and there may be several roots.
        labels: Its relation to its head, such as `nsubj`, `dobj` or `prep`.
        entities: Its named entity label, or an empty string.
        lower: The token in lower case.
    """

    words: Sequence[str]
    starts: Sequence[int]
    lemmas: Sequence[str]
    tags: Sequence[str]
    heads: Sequence[int]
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
        """A token's dependents from left to right: all of them, or those with one of the labels."""
        if not labels:
            return self._children[token]
        children = []  # a loop: this is the commonest call, and a comprehension doubles its cost
        for child in self._children[token]:
            if self.labels[child] in labels:
                children.append(child)
        return children

    def word(self, token: int) -> str:
        """The word in lower case, or an empty string beyond either end of the text."""
        return self.lower[token] if 0 <= token < len(self.lower) else ""

    def tag(self, token: int) -> str:
        """The tag, or an empty string beyond either end of the text."""
        return self.tags[token] if 0 <= token < len(self.lower) else ""

    def end(self, token: int) -> int:
        """The character offset at which a token ends."""
        return self.starts[token] + len(self.words[token])

    def span(self, token: int) -> tuple[int, int]:
        """The character offsets at which a token starts and ends."""
        return self.starts[token], self.starts[token] + len(self.words[token])

    def token_at(self, offset: int) -> int:
        """The last token that starts at or before a character offset."""
        return max(0, bisect_right(self.starts, offset) - 1)

    def first(self, token: int) -> int:
        """The first token of the phrase that `token` heads."""
        while self._children[token] and self._children[token][0] < token:
            token = self._children[token][0]
        return token

    def last(self, token: int) -> int:
        """The last token of the phrase that `token` heads."""
        while self._children[token] and self._children[token][-1] > token:
            token = self._children[token][-1]
        return token

    def conjuncts(self, token: int) -> list[int]:
        """A token and all that are conjoined to it, as in `apples, pears and plums`."""
        conjuncts = [token]
        for conjunct in conjuncts:  # the list grows as it is read, so a whole chain is followed
            conjuncts += self.children(conjunct, "conj")
        return conjuncts

    def dumps(self) -> bytes:
        """The tree as the cache stores it: a JSON list of its columns."""
        columns = self.words, self.starts, self.lemmas, self.tags, self.heads, self.labels
        return json.dumps([*columns, self.entities]).encode()

    @classmethod
    def loads(cls, data: bytes) -> Tree:
        """The tree that `dumps` stored."""
        return cls(*json.loads(data))


def without_cycles(heads: Sequence[int]) -> list[int]:
    """`heads` with a root made wherever a chain of heads would loop."""
    new_heads = list(heads)
    for start in range(len(new_heads)):
        visited = set()
        token = start
        while new_heads[token] != token:
            visited.add(token)
            if new_heads[token] in visited:
                new_heads[token] = token
            token = new_heads[token]
    return new_heads
