"""Telling, once for a file with a token on each line, what its columns hold."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from cpa.corpus import column_names
from cpa.corpus.measures import is_function_word, share
from cpa.io.streams import TextStream
from cpa.io.tables.columns import (
    column_key,
    find_column,
    stripped_columns,
    usual_width,
    without_repeated_names,
)
from cpa.io.tables.delimited import csv_reader
from cpa.semantics.words.verbs import verb_bases

STRUCTURE_TAG = re.compile(
    r"\s*<(?P<closing>[/?!]?)(?P<name>[A-Za-z][\w.:-]*)(?P<attributes>[^\t<]*)>\s*"
)
COMMENT = re.compile(r"#(?:[A-Za-z_.]+=|[ #]*[A-Za-z][^\t]*$|$)|-DOCSTART-")
_ORDINARY_WORD = re.compile(r"\W*[A-Za-z]?[a-z'’-]+\W*|[.!?]|I|A|")

# Shares of the lines, or of the cells in a column.
_NEARLY_ALL = 0.9
_FEW = 1 - _NEARLY_ALL
_MOST = 0.75
_LEAST_KNOWN_WORDS = 1 / 5
_NEARLY_BEST = 0.6  # a column's score as a share of the best column's

_WORDS_IN_A_PHRASE = 3  # a token seldom has so many, though "in spite of" does
_MOST_WORD_COLUMNS = 3
_ENOUGH_TO_REPEAT = 200  # tokens; in more than this, running text repeats its words
_MOST_DIGITS = 9


@dataclass(frozen=True, slots=True)
class VerticalColumns:
    """How the lines of one file are read.

    Attributes:
        delimiter: What stands between cells; None for any run of spaces.
        is_quoted: Whether quotation marks wrap cells, and are not text.
        header: The header row; empty if there is none.
        word: The column of the tokens.
        token_number: The column that numbers the tokens of each sentence, if there is one.
        sentence_id: The column that names each token's sentence, if there is one.
    """

    delimiter: str | None
    is_quoted: bool = False
    header: tuple[str, ...] = ()
    word: int = 0
    token_number: int | None = None
    sentence_id: int | None = None

    def cells(self, line: str) -> list[str]:
        """The cells of a line."""
        if self.is_quoted and '"' in line:
            return next(csv_reader([line.rstrip("\n")], self.delimiter or " ", strict=False))
        return line.rstrip("\n").split(self.delimiter)


def find_vertical_columns(text: TextStream) -> VerticalColumns | None:
    """The columns of a file with a token on each line; None for any other file."""
    lines = list(filter(_is_token_line, text.sample))
    is_xml = share("</" in line or "/>" in line for line in lines) > _FEW
    if len(lines) < 2 or is_xml:
        return None
    delimiter = _usual_delimiter(lines)
    columns = _columns_with(delimiter, lines)
    if not columns and delimiter in (",", ";"):  # those may be tokens, between spaces
        names = without_repeated_names(lines[0].split(delimiter))
        if len(names) < 2 or find_column(names, column_names.TEXT) is None:
            return _columns_with(None, lines)
    return columns


def _is_token_line(line: str) -> bool:
    return not (STRUCTURE_TAG.fullmatch(line) or COMMENT.match(line))


def _usual_delimiter(lines: list[str]) -> str | None:
    for delimiter in "\t,;":
        if share(delimiter in line for line in lines) > 1 / 2:
            return delimiter
    return None


def _columns_with(delimiter: str | None, lines: list[str]) -> VerticalColumns | None:
    """The columns of a sample, if this delimiter cuts it into tokens and their annotations."""
    layout = VerticalColumns(delimiter, is_quoted=_is_quoted(lines, delimiter))
    rows = [layout.cells(line) for line in lines]
    if delimiter != "\t":
        width = usual_width(rows)
        while len(rows[0]) != width and len(rows) > 2:
            del rows[0]  # a title

    names = without_repeated_names(rows[0])
    word = _named_word_column(names)
    if word is not None:
        sentence_id = find_column(names, column_names.SENTENCE_ID)
        layout = replace(layout, header=tuple(rows.pop(0)), sentence_id=sentence_id)
    columns = stripped_columns(rows)
    if word is None:
        if not _is_cut_evenly(lines, rows, delimiter) or _holds_prose(rows, columns, delimiter):
            return None
        word = _likeliest_word_column(columns)
    if word is None or word >= len(columns) or not _could_be_running_text(columns[word]):
        return None
    if any(_holds_phrases(column) and _differs_by_row(column) for column in columns):
        return None  # each row has a sentence of its own, and names one word of it
    return replace(layout, word=word, token_number=_token_number_column(columns[:word]))


def _is_quoted(lines: list[str], delimiter: str | None) -> bool:
    has_wrapped_quotation_mark = any('\t""""' in f"\t{line}" for line in lines)
    if delimiter in (",", ";") or has_wrapped_quotation_mark:
        return True
    return delimiter is not None and share(line.count('"') > 1 for line in lines) > _NEARLY_ALL


def _named_word_column(names: list[str]) -> int | None:
    """The token's column, if the row is a header. `Word NN word` is not, as it names no other."""
    has_id = any(column_key(name).endswith("id") for name in names)
    if has_id or find_column(names, column_names.BESIDE_TOKEN) is not None:
        return find_column(names, column_names.TOKEN)
    return None


def _is_cut_evenly(lines: list[str], rows: list[list[str]], delimiter: str | None) -> bool:
    """Whether the delimiter makes columns. Sentences have commas and spaces too, but unevenly."""
    if delimiter is None:
        return share(len(row) == len(following) for row, following in pairwise(rows)) > _MOST
    return delimiter == "\t" or share(" " in line.strip() for line in lines) < _FEW


def _holds_prose(rows: list[list[str]], columns: list[list[str]], delimiter: str | None) -> bool:
    """Whether the rows hold sentences, and not single tokens."""
    if delimiter:
        return any(map(_holds_phrases, columns))
    if share(len(row) == 1 for row in rows) > _NEARLY_ALL:
        return False
    # Spaces also separate the words of sentences, but those have no column of tags or numbers.
    # Of only two columns, the first must be the word.
    has_codes = any(map(_holds_codes, columns if len(columns) > 2 else columns[1:]))
    word_columns = [column for column in columns if _holds_words(column)]
    ends_sentences = share(len(row) > 2 and row[-1][-1] in ".!?" for row in rows) > 1 / 2
    return not has_codes or ends_sentences or len(word_columns) > _MOST_WORD_COLUMNS


def _holds_phrases(column: list[str]) -> bool:
    return share(len(cell.split()) >= _WORDS_IN_A_PHRASE for cell in column) > 1 / 2


def _differs_by_row(column: list[str]) -> bool:
    return share(cell != following for cell, following in pairwise(column)) > 1 / 2


def _holds_codes(column: list[str]) -> bool:
    return share(not _ORDINARY_WORD.fullmatch(cell) for cell in column) > _MOST


def _holds_words(column: list[str]) -> bool:
    return share(map(_is_known_word, column)) > _LEAST_KNOWN_WORDS


def _is_known_word(word: str) -> bool:
    return word.isalpha() and (is_function_word(word) or bool(verb_bases(word)))


def _likeliest_word_column(columns: list[list[str]]) -> int | None:
    """The first column with many different English words that is not one of lemmas."""
    known = [_known_words(column) for column in columns]
    most_known = max(map(len, known))
    if not most_known:
        return None
    inflected = {
        position: sum(map(_is_inflected, words))
        for position, words in enumerate(known)
        if len(words) >= _NEARLY_BEST * most_known
    }
    enough = _NEARLY_BEST * max(inflected.values())
    return min(position for position, count in inflected.items() if count >= enough)


def _known_words(column: list[str]) -> set[str]:
    return set(filter(_is_known_word, {cell.lower() for cell in column}))


def _is_inflected(word: str) -> bool:
    bases = verb_bases(word)
    return bool(bases) and word not in bases


def _could_be_running_text(words: list[str]) -> bool:
    """Whether a column has single tokens, and is not a word list."""
    if share(" " in word for word in words) > _FEW:
        return False
    if len(words) <= _ENOUGH_TO_REPEAT:
        return True
    pairs = list(pairwise(words))
    is_sorted = share(word.lower() <= following.lower() for word, following in pairs) > _NEARLY_ALL
    repeats_at_once = share(word == following for word, following in pairs) > 1 / 2
    seldom_repeats = len(set(words)) > _NEARLY_ALL * len(words)
    return not (is_sorted or repeats_at_once or seldom_repeats)


def _token_number_column(columns: list[list[str]]) -> int | None:
    for position, column in enumerate(columns):
        if _numbers_tokens(column):
            return position
    return None


def _numbers_tokens(column: list[str]) -> bool:
    """Whether a column counts up by one, and starts again from 0 or 1."""
    numbers = [int(cell) for cell in column if cell.isdecimal() and len(cell) <= _MOST_DIGITS]
    steps = share(
        following == number + 1 or following <= 1 < number
        for number, following in pairwise(numbers)
    )
    is_numeric = len(numbers) > _NEARLY_ALL * len(column) - 2  # a small file may have two others
    return is_numeric and steps > _MOST and min(numbers) <= 1
