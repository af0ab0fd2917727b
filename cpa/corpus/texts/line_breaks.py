"""Recognising and undoing what breaking lines at a margin does to a text."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from cpa.corpus.measures import is_function_word, share
from cpa.semantics.words.nouns import noun_bases
from cpa.semantics.words.verbs import verb_bases

NARROWEST_MARGIN = 30
_WIDEST_MARGIN = 120
_WITHIN_MARGIN = 0.98  # the share of the lines of a wrapped text that are, at the least
_OPEN_ENDED = 0.4  # the share of its full lines that end in the middle of a sentence, at the least
_LEAST_CLOSED = 0.2  # the share of the lines that end a sentence, in a text with full stops
_HALF = 0.5
_LIST_LETTER = re.compile(r"\s*[a-z][.)]\s")
_REPLY_MARKS = re.compile(r"(?:> ?)+(?![>=])")
_BROKEN_WORD = re.compile(r"\b([^\W\d_]+)([-\xad¬])\n[ \t]*([a-z]+)")
_DOUBLE_SPACED = re.compile(r"[a-z,] *\n\n *[a-z]")
_SINGLE_SPACED = re.compile(r"\S *\n *\S")
_GLIMPSE_CHARACTERS = 20_000


def is_wrapped(lines: list[str]) -> bool:
    """Whether lines were broken at a margin, so that sentences run on across them."""
    lengths = sorted(map(len, lines))
    if not lengths or lengths[int(_WITHIN_MARGIN * len(lengths))] > _WIDEST_MARGIN:
        return False
    full = [line for line in lines if len(line) >= NARROWEST_MARGIN or line.endswith("-")]
    open_ended = share(map(_is_open_ended, full))
    return open_ended > _OPEN_ENDED and any(re.search(r"[.!?]( |$)", line) for line in lines)


def has_broken_sentences(lines: list[str]) -> bool:
    """Whether most lines with no full stop go on in the next, though there may be no margin.

    That shows only in a text whose sentences have capitals and full stops.
    """
    if share(not _is_open_ended(line) for line in lines) < _LEAST_CLOSED:
        return False
    pairs = list(pairwise(lines))
    openings = [lines[0], *(following for line, following in pairs if not _is_open_ended(line))]
    if share(line.lstrip()[:1].islower() for line in openings) >= _HALF:
        return False
    return share(breaks_sentence(*pair) for pair in pairs if _is_open_ended(pair[0])) >= _HALF


def breaks_sentence(line: str, following: str) -> bool:
    """Whether a sentence goes on in the following line. A heading does not end in `the` or `threw`."""
    if not _is_open_ended(line) or line.isspace():
        return False
    if following.lstrip()[:1].islower() and not _LIST_LETTER.match(following):
        return True
    word = line.rsplit(maxsplit=1)[-1]
    is_only_verb = bool(verb_bases(word)) and not noun_bases(word)
    return word.islower() and (word.endswith(",") or is_function_word(word) or is_only_verb)


def _is_open_ended(line: str) -> bool:
    return not line.rstrip("\"'”’)] \t\r\n").endswith((".", "!", "?", ">"))


def with_whole_words(text: str) -> str:
    """Text in which words hyphenated at a line end are joined. `well-known` keeps its hyphen."""
    if "-\n" in text or "\xad\n" in text or "¬\n" in text:
        return _BROKEN_WORD.sub(_whole_word, text)
    return text


def _whole_word(broken: re.Match[str]) -> str:
    first, hyphen, second = broken.groups()
    if _is_word(first + second):
        return first + second
    if second in ("and", "or"):  # "pre- and post-war"
        return broken[0]
    is_compound = hyphen == "-" and _is_word(second)
    return f"{first}-{second}" if is_compound else first + second


def _is_word(word: str) -> bool:
    return bool(verb_bases(word) or noun_bases(word.lower()) or is_function_word(word))


def is_double_spaced(start: str) -> bool:
    """Whether an empty line follows every line, as when line ends have been converted twice."""
    glimpse = start[:_GLIMPSE_CHARACTERS]
    return len(_DOUBLE_SPACED.findall(glimpse)) > max(1, len(_SINGLE_SPACED.findall(glimpse)))


def single_spaced(pieces: Iterable[str]) -> Iterator[str]:
    """Lines in which the first empty one after each filled one is "", and can still be counted."""
    follows_text = False
    for piece in pieces:
        yield "" if follows_text and piece.isspace() else piece
        follows_text = not piece.isspace()


def without_reply_marks(pieces: Iterable[str]) -> Iterator[str]:
    """Lines without the `>` that a reply puts before what it quotes."""
    for piece in pieces:
        if marks := _REPLY_MARKS.match(piece):
            piece = piece[marks.end() :] or "\n"
        yield piece
