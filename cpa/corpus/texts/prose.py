"""Prose: running or wrapped paragraphs, or a sentence on each line, perhaps numbered."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from cpa.corpus import grep_output
from cpa.corpus.markup import paragraphs
from cpa.corpus.measures import count_function_words, share
from cpa.corpus.passages import Passage
from cpa.corpus.texts import line_breaks
from cpa.corpus.texts.paragraphs import LineUse, join_lines, use_of_lines
from cpa.io.streams import TextStream

_LEAST_FUNCTION_WORDS = 0.2  # their share in English prose
_GLIMPSE_CHARACTERS = 600
_FEWEST_WORDS_A_LINE = 4
_DELIMITER = re.compile(r"""[\t|]|[,;](?![\"'”’]?\s|\d{3}\b|$)""")  # not used as punctuation

_WORD = re.compile(r"[^\W\d_]{2}")
_CODE = re.compile(r"\w[_=|\\<>{}(\[;]+[\w\"']|\w,[A-Za-z]|^[={}]$|[{};]$(?<!\w;)(?<!^;)|\w{40}")
_LEAST_WORDS = 0.05  # as a share of the tokens
_MOST_CODE = 0.2  # as a share of the words

_NUMBER = re.compile(r"\s*(?:[\[(]\d+[\])]|[A-Za-z_#]{0,12}\d+(?:[-_.:]\d+)*[.):]?)(?:\s+\|)?\s+")
_LINE_CODE = re.compile(r"[A-R]\d\d +\d{1,4}(?: +\d+(?= {2}))? +")  # of Brown, LOB and their kin
_LEAST_NUMBERED = 0.6  # the share of the lines
_COCA_TEXT_ID = re.compile(r"(?:@@|##)\d+ ")
_COCA_PARAGRAPH = re.compile(r"(?<!\S)#(?!\S)")
_LIGATURES = "ﬀﬁﬂﬃﬄﬅﬆ"
_SPELT_OUT = {ord(ligature): ligature.casefold() for ligature in _LIGATURES}


def is_evident(text: TextStream) -> bool:
    """Whether a file is plainly prose. For many small files, this spares asking other readers."""
    first_line = text.sample[0]
    if first_line.lstrip()[0] in "{[(" or _DELIMITER.search(first_line) or " " not in first_line:
        return False
    opening = text.start[:_GLIMPSE_CHARACTERS]
    if "<" in opening or "\\" in text.sample_text:
        return False
    for glimpse in (opening, text.sample_text[-_GLIMPSE_CHARACTERS:]):
        if _DELIMITER.search(glimpse) or not has_enough_function_words(glimpse):
            return False
    return len(opening.split()) > _FEWEST_WORDS_A_LINE * opening.count("\n")


def has_enough_function_words(text: str) -> bool:
    """Whether a text has as many prepositions, articles and the like as English prose has."""
    return count_function_words(text) >= _LEAST_FUNCTION_WORDS * len(text.split())


def recognises(text: TextStream) -> bool:
    """Whether a file has words, and not much that looks like code."""
    sample = text.sample_text
    if grep_output.recognises(text.sample):  # a path on Windows looks like code
        sample = "".join(_without_prefixes(sample.splitlines(keepends=True), grep_output.PREFIX))
    tokens = " ".join(paragraphs(sample)).split()
    word_count = sum(1 for token in tokens if _WORD.search(token))
    code_count = sum(1 for token in tokens if _CODE.search(token))
    return word_count > _LEAST_WORDS * len(tokens) and code_count <= _MOST_CODE * word_count


def passages(text: TextStream, lines: LineUse | None = None) -> Iterator[Passage]:
    """The paragraphs or sentences of a file. With no `lines`, the use of its lines is recognised."""
    pieces = text.pieces()
    if any(map(_COCA_TEXT_ID.match, text.sample)):
        pieces = (_COCA_PARAGRAPH.sub("<p>", piece) for piece in pieces)
    elif share(map(_LINE_CODE.match, text.sample)) >= _LEAST_NUMBERED:
        pieces = _without_prefixes(pieces, _LINE_CODE)
    elif _is_numbered(text.sample):
        pieces = _without_prefixes(pieces, _NUMBER)
        lines = lines or LineUse.PARAGRAPH
    elif grep_output.recognises(text.sample):
        pieces = _without_prefixes(pieces, grep_output.PREFIX)
        lines = lines or LineUse.PARAGRAPH
    if lines is None:
        lines = use_of_lines(text.sample)
    if "\n>" in text.start or text.start.startswith(">"):
        pieces = line_breaks.without_reply_marks(pieces)
    if lines is LineUse.WRAPPED and line_breaks.is_double_spaced(text.start):
        pieces = line_breaks.single_spaced(pieces)
    if any(ligature in text.start for ligature in _LIGATURES):  # as text from a PDF has them
        pieces = (piece.translate(_SPELT_OUT) for piece in pieces)
    return join_lines(pieces, text.name, lines)


def passages_of_document(text: str, source: str) -> Iterator[Passage]:
    """The paragraphs of a text that is held in memory, such as one cell or field of a file."""
    lines = list(line_breaks.without_reply_marks(text.splitlines(keepends=True)))
    filled = [line.rstrip() for line in lines if line.strip()]
    use = use_of_lines(filled) if len(filled) > 1 else LineUse.PARAGRAPH
    for passage in join_lines(lines, source, use):
        yield Passage(passage.kind, passage.text, source)


def _is_numbered(sample: list[str]) -> bool:
    numbers = [number[0] for number in map(_NUMBER.match, sample) if number]
    if len(sample) == 1:  # a bare number may start the sentence, as in "1984 was cold"
        return bool(numbers) and not numbers[0].strip(" ").isalnum()
    return len(numbers) >= _LEAST_NUMBERED * len(sample) and len(set(numbers)) > 1


def _without_prefixes(pieces: Iterable[str], prefix: re.Pattern[str]) -> Iterator[str]:
    starts_line = True
    for piece in pieces:
        match = prefix.match(piece) if starts_line else None
        starts_line = piece.endswith("\n")
        if match:
            piece = piece[match.end() :] or "\n"
        yield piece
