"""Joining the lines of running text into passages of a bounded length."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Iterator
from enum import Enum, auto

from cpa.corpus.passages import TOO_LONG, Passage, PassageKind, skipped_passage
from cpa.corpus.texts.line_breaks import (
    NARROWEST_MARGIN,
    breaks_sentence,
    has_broken_sentences,
    is_wrapped,
    with_whole_words,
)
from cpa.support import limits

LONGEST_PARAGRAPH = 20_000  # characters; a longer one is passed on in parts
_CLOSERS = r"[\"'”’)\]]*"
# Each matches a text up to its last sentence end, from the surest kind of end to the least sure.
_UP_TO_LAST_END = (
    re.compile(rf"(?s).*[a-z]{{3}}[.!?]{_CLOSERS}\s(?=[A-Z])"),
    re.compile(r"(?s).*\s[.!?]\s(?=\w)"),
    re.compile(rf"(?s).*\w{{4}}[.!?]{_CLOSERS}\s"),
    re.compile(rf"(?s).*[.!?]{_CLOSERS}\s"),
)
_SENTENCE_END = re.compile(rf"[.!?]{_CLOSERS}\s")


class LineUse(Enum):
    """What a line of a text file holds."""

    PARAGRAPH = auto()
    SENTENCE = auto()
    BROKEN = auto()  # a paragraph, unless the words at its end show that the sentence goes on
    WRAPPED = auto()  # as much as fits within a margin, so that a short line ends its paragraph
    FLOWING = auto()  # any few words, so that only an empty line ends a paragraph


# The length, with the line end, from which a line always runs on into the next.
_LENGTHS_THAT_RUN_ON = {
    LineUse.BROKEN: math.inf,
    LineUse.WRAPPED: NARROWEST_MARGIN,
    LineUse.FLOWING: 2,
}


def use_of_lines(lines: list[str]) -> LineUse:
    """What some filled lines of a text seem to hold."""
    if is_wrapped(lines):
        return LineUse.WRAPPED
    return LineUse.BROKEN if has_broken_sentences(lines) else LineUse.PARAGRAPH


def join_lines(pieces: Iterable[str], name: str, lines: LineUse) -> Iterator[Passage]:
    """The passages of the file `name`, from its lines or parts of lines (`TextStream.pieces`).

    An empty string stands for an empty line that is to be counted, but that ends no paragraph.
    """
    kind = PassageKind.SENTENCE if lines is LineUse.SENTENCE else PassageKind.TEXT
    margin = _LENGTHS_THAT_RUN_ON.get(lines)
    held = ""  # the paragraph so far
    held_from = 1  # the line where it starts
    number = 1
    previous = ""
    is_skipping = False  # inside a sentence that has been reported as too long

    for piece in pieces:
        ends_line = piece[-1:] == "\n"
        if ends_line and not (margin or held or is_skipping):  # the usual case, kept quick
            if not piece.isspace():
                yield Passage(kind, piece, f"{name}:{number}")
            number += 1
            continue
        if not piece:
            number += 1
            continue

        if previous.endswith("\n") and not _runs_on(previous, piece, margin):
            is_skipping = False
            if held:
                yield Passage(kind, with_whole_words(held), f"{name}:{held_from}")
                held = ""
        if not held:
            held_from = number
        if ends_line:
            number += 1
        previous = piece
        if is_skipping:
            end = _SENTENCE_END.search(piece)
            is_skipping = end is None
            piece = piece[end.end() :] if end else ""
        if held or not piece.isspace():
            held += piece

        if len(held) > LONGEST_PARAGRAPH and (margin or not ends_line):
            cut = last_sentence_end(held)
            if cut:
                yield Passage(kind, with_whole_words(held[:cut]), f"{name}:{held_from}")
            held = held[cut:]
            held_from = number
            is_skipping = len(held) > 2 * limits.SENTENCE_CHARACTERS
            if is_skipping:
                yield skipped_passage(TOO_LONG, f"{name}:{held_from}")
                held = ""
    if held:
        yield Passage(kind, with_whole_words(held), f"{name}:{held_from}")


def last_sentence_end(text: str) -> int:
    """Where a long text can best be cut; 0 if it has no sentence end."""
    near_the_end = max(0, len(text) - limits.SENTENCE_CHARACTERS)
    for pattern in _UP_TO_LAST_END:
        if match := pattern.match(text, near_the_end):
            return match.end()
    match = _UP_TO_LAST_END[-1].match(text)
    return match.end() if match else 0


def _runs_on(line: str, following: str, margin: float | None) -> bool:
    """Whether a line's paragraph goes on in the following line."""
    if margin is None or following.isspace():
        return False
    if len(line) >= margin or line.endswith("-\n"):
        return True
    return breaks_sentence(line, following)
