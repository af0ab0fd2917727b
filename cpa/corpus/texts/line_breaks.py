"""Undoing what breaking lines at a margin does to a text."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from cpa.corpus.texts import is_common_word
from cpa.semantics.words.nouns import noun_bases
from cpa.semantics.words.verbs import verb_bases

QUOTATION_MARKS = re.compile(r"(?:> ?)+(?![>=])")
_BROKEN_WORD = re.compile(r"\b([^\W\d_]+)([-\xad¬])\n[ \t]*([a-z]+)")
_DOUBLE_SPACED = re.compile(r"[a-z,] *\n\n *[a-z]")
_SINGLE_SPACED = re.compile(r"\S *\n *\S")
_GLIMPSE = 20_000


def with_whole_words(text: str) -> str:
    """`stir-/red` is one word, and `well-/known` keeps its hyphen."""
    is_broken = "-\n" in text or "\xad\n" in text or "¬\n" in text
    return _BROKEN_WORD.sub(_whole, text) if is_broken else text


def _whole(broken: re.Match[str]) -> str:
    first, mark, second = broken.groups()
    if second in ("and", "or") and not _is_word(first + second):  # "pre- and post-war"
        return broken[0]
    is_compound = mark == "-" and _is_word(second) and not _is_word(first + second)
    return first + "-" * is_compound + second


def _is_word(word: str) -> bool:
    return bool(verb_bases(word) or noun_bases(word.lower()) or is_common_word(word))


def is_double_spaced(start: str) -> bool:
    """Whether an empty line follows every line, as when line ends have been converted twice."""
    glimpse = start[:_GLIMPSE]
    return len(_DOUBLE_SPACED.findall(glimpse)) > max(1, len(_SINGLE_SPACED.findall(glimpse)))


def single_spaced(pieces: Iterable[str]) -> Iterator[str]:
    """The first empty line after each filled one becomes "", so that lines can still be counted."""
    follows_text = False
    for piece in pieces:
        yield "" if follows_text and piece.isspace() else piece
        follows_text = not piece.isspace()


def unquoted(pieces: Iterable[str]) -> Iterator[str]:
    """Without the `>` before the lines that a reply quotes."""
    for piece in pieces:
        marks = QUOTATION_MARKS.match(piece)
        yield (piece[marks.end() :] or "\n") if marks else piece
