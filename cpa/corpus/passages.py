"""What the readers of corpora give: passages, and the sentences that are cut from those."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from cpa.support import limits
from cpa.support.errors import CpaError

TOO_LONG = f"a sentence of over {limits.SENTENCE_CHARACTERS:,} characters"  # a reason to skip


class PassageKind(StrEnum):
    """What the text of a passage is."""

    TEXT = "text"  # running text, still to be cut into sentences
    SENTENCE = "sentence"  # exactly one sentence
    CONLLU = "conllu"  # one sentence's block of a CoNLL-U file
    BRACKETS = "brackets"  # Penn Treebank trees
    VERBATIM = "verbatim"  # a part of a CoNLL-U file that gives no sentence, but is written back
    SKIPPED = "skipped"  # only the reason why a piece could not be read


class Passage(NamedTuple):
    """A piece of a corpus, such as a paragraph, with the file and the line where it starts."""

    kind: PassageKind
    text: str
    source: str


def skipped_passage(reason: str, source: str) -> Passage:
    """The passage that stands for a piece that could not be read."""
    return Passage(PassageKind.SKIPPED, reason, source)


class BrokenFile(CpaError):
    """A file of a corpus that cannot be read to its end.

    Files that are skipped for the same `reason` are counted together, whatever their `details`.
    """

    def __init__(self, reason: str, details: object, fix: str) -> None:
        super().__init__(f"{reason} ({details})", fix)
        self.reason = reason
        self.details = str(details)


@dataclass(frozen=True, slots=True)
class TreebankWord:
    """A word with its place in a dependency tree, in the terms of CoNLL-U."""

    form: str
    lemma: str
    upos: str
    xpos: str
    features: dict[str, str]
    head: int  # counted from 0; -1 for the root
    relation: str
    start: int  # the offset of the word in its sentence's text


@dataclass(frozen=True, slots=True)
class Sentence:
    """A sentence of a corpus, with the file and the line or id that it came from."""

    text: str
    source: str
    words: tuple[TreebankWord, ...] = ()  # the corpus's own tree, if it has one
