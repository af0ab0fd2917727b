"""One module per family of corpus layouts.

Each has `recognises(text)`, which judges by a sample, and `passages(text)`, which streams the file.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from typing import IO, NamedTuple

from cpa.semantics.words.lists import word_list

_PIECE_CHARACTERS, _LONGEST_WORD = 50_000, 200
_SAMPLE_BLOCKS, _BLOCK_CHARACTERS = 4, 6_000
_CLOSED_CLASSES = (
    "prepositions", "determiners", "articles", "subject_pronouns", "object_pronouns", "modals",
    "auxiliaries", "relative_pronouns",
)  # fmt: skip


class Passage(NamedTuple):
    """A piece of a corpus. A `skipped` passage holds only the reason why it could not be read.

    A `verbatim` passage is a part of a CoNLL-U file that gives no sentence, but is written back.
    """

    # text (still to be cut into sentences), sentence, conllu, brackets, verbatim or skipped
    kind: str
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


@dataclass(frozen=True)
class Text:
    """An open file of a corpus."""

    name: str
    stream: IO[str]
    start: str  # its first few megabytes, which are still to be read from `stream`

    @cached_property
    def sample(self) -> list[str]:
        """Filled lines from several places, so that a long preface does not decide the layout."""
        blocks = [self.start]
        if len(self.start) > _SAMPLE_BLOCKS * _BLOCK_CHARACTERS:
            step = len(self.start) // _SAMPLE_BLOCKS
            blocks = [self._block(at * step) for at in range(_SAMPLE_BLOCKS)]
        return [line for block in blocks for line in block.split("\n") if line.strip()]

    def _block(self, at: int) -> str:
        start = self.start.find("\n", at, at + _PIECE_CHARACTERS) + 1 if at else 0
        if at and not start:
            return ""
        end = self.start.find("\n", start + _BLOCK_CHARACTERS, start + _PIECE_CHARACTERS)
        return self.start[start : end if end > 0 else start + _BLOCK_CHARACTERS]

    def pieces(self) -> Iterator[str]:
        """Lines, of which a very long one comes in parts, cut between words, with no line end."""
        for piece in iter(partial(self.stream.readline, _PIECE_CHARACTERS), ""):
            if len(piece) == _PIECE_CHARACTERS:
                for _ in range(_LONGEST_WORD):
                    if piece[-1].isspace():
                        break
                    piece += self.stream.read(1)
            yield piece

    def lines(self, longest: int) -> Iterator[str | None]:
        """Whole lines; None stands for one that is too long."""
        while line := self.stream.readline(longest):
            is_whole = len(line) < longest
            yield line if is_whole else None
            while not is_whole and line and not line.endswith("\n"):
                line = self.stream.readline(longest)


def share(tests: Iterable[object]) -> float:
    results = list(map(bool, tests))
    return sum(results) / max(1, len(results))


def is_common_word(word: str) -> bool:
    return word.lower() in word_list(*_CLOSED_CLASSES)


def common_words(text: str) -> int:
    """How much English prose a text holds."""
    return sum(map(word_list(*_CLOSED_CLASSES).__contains__, text.lower().split()))
