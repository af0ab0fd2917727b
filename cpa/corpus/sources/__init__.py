"""One module per layout of corpus file. Each has `passages`, which streams a file in pieces."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Passage:
    """A piece of a corpus. A `skipped` passage holds only the reason why it could not be read."""

    kind: str  # text (still to be cut into sentences), sentence, conllu or skipped
    text: str
    source: str


@dataclass(frozen=True, slots=True)
class TreebankWord:
    form: str
    lemma: str
    upos: str
    xpos: str
    features: dict[str, str]
    head: int  # counted from 0; -1 for the root
    relation: str
    start: int


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    source: str
    words: tuple[TreebankWord, ...] = ()  # the corpus's own tree, if it has one
