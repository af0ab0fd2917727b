"""Tables with a column of prose, such as numbered sentences or a CSV file of reviews."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from cpa.corpus import column_names
from cpa.corpus.markup import HIT_MARKS, without_tags
from cpa.corpus.measures import share
from cpa.corpus.passages import Passage, skipped_passage
from cpa.corpus.sentence_ends import reads_on
from cpa.corpus.texts.prose import passages_of_document
from cpa.corpus.texts.text_fields import find_text_fields
from cpa.io.streams import TextStream
from cpa.io.tables.columns import as_columns, column_key, is_filled, usual_width
from cpa.io.tables.delimited import DELIMITERS, csv_reader
from cpa.support import limits
from cpa.support.errors import CpaError

_SAMPLE_LINES = 1_000
_SAMPLE_CHARACTERS = 100_000
_MOST_ROWS_TO_HEADER = 10
_FEWEST_ROWS_WITHOUT_HEADER = 3
_MOST = 0.8  # the share of rows or cells that makes something the rule for a file
_MOST_WORDS_IN_A_NAME = 3
_MOST_WORDS_IN_A_HIT = 2
_HEADER_KEYS = {column_key(name) for name in (*column_names.TEXT, *column_names.BESIDE_TEXT)}
_AFTER_PUNCTUATION = re.compile(r"[\"'”’]? |\d{3}\W")  # what follows a comma inside a sentence
_SENTENCE_END = re.compile(r"[a-z]{3}[.!?] *$")
_WRAPPED_CELL = re.compile(r'"(?:[^"]|"")*"')


@dataclass(frozen=True, slots=True)
class _TableLayout:
    """How the rows of one file are read.

    Attributes:
        delimiter: What stands between cells.
        is_quoted: Whether quotation marks wrap cells, and are not text.
        width: The number of cells in a regular row.
        title_rows: How many rows stand above the table.
        header: The header row; empty if there is none.
        text_columns: The columns that are read.
        is_concordance: Whether those are a hit and its contexts, and so make one text.
    """

    delimiter: str
    is_quoted: bool
    width: int
    title_rows: int
    header: list[str]
    text_columns: list[int]
    is_concordance: bool


def recognises(text: TextStream) -> bool:
    """Whether some delimiter cuts the file into columns, of which one holds prose."""
    return _find_layout(text) is not None


def passages(text: TextStream) -> Iterator[Passage]:
    """The paragraphs in the columns of prose."""
    layout = _find_layout(text)
    if not layout:
        raise CpaError("no column of sentences was found", "Head that column `text`.")
    # A line that is too long becomes a row of one cell, which is then reported as lacking cells.
    lines = (line or "(too long)\n" for line in text.lines(limits.ROW_CHARACTERS))
    reader = csv_reader(lines, layout.delimiter, is_quoted=layout.is_quoted)
    is_below_header = not layout.header
    while True:
        source = f"{text.name}:{reader.line_num + 1}"
        try:
            row = next(reader)
        except StopIteration:
            return
        except csv.Error:
            yield skipped_passage("a row with an unbalanced quotation mark", source)
            continue
        if row == layout.header:
            is_below_header = True
        elif not is_below_header:
            continue
        elif len(row) > layout.text_columns[-1]:
            for cell in _texts_in(row, layout):
                yield from passages_of_document(cell, source)
        elif is_filled(row) and reader.line_num > layout.title_rows:
            yield skipped_passage("a row that is too long or lacks cells", source)


def _texts_in(row: list[str], layout: _TableLayout) -> list[str]:
    last = layout.width - 1
    if layout.text_columns[-1] == last:  # then a stray delimiter is part of the text
        row = [*row[:last], layout.delimiter.join(row[last:])]
    cells = [row[column] for column in layout.text_columns]
    if not layout.is_concordance:
        return cells
    text, _ = without_tags(HIT_MARKS.sub("", " ".join(cells)), "")
    return [text]


def _find_layout(text: TextStream) -> _TableLayout | None:
    lines = text.start[:_SAMPLE_CHARACTERS].splitlines(keepends=True)
    if len(text.start) > _SAMPLE_CHARACTERS and len(lines) > 2:
        lines.pop()  # it has been cut short
    for delimiter in DELIMITERS:
        if layout := _layout_with(delimiter, lines[:_SAMPLE_LINES]):
            return layout
    return None


def _layout_with(delimiter: str, lines: list[str]) -> _TableLayout | None:
    """The layout of a file whose first lines are given, if this delimiter makes a table of it."""
    if not any(delimiter in line or line[0] == '"' for line in lines[:_MOST_ROWS_TO_HEADER]):
        return None
    # Tab-separated corpora seldom wrap their cells, and their sentences may open a quotation.
    is_quoted = delimiter in ",;" or _wraps_cells(lines, delimiter)
    rows = _sample_rows(lines, delimiter, is_quoted)
    title_rows, header = _titles_and_header(rows[:_MOST_ROWS_TO_HEADER])
    rows = rows[title_rows:]

    width = usual_width(rows)
    # A CSV file of one column shows itself by its header, and by cells wrapped for their commas.
    may_have_one_column = header and delimiter == "," and any(line[0] == '"' for line in lines)
    if width < 2 and not may_have_one_column:
        return None
    if share(len(row) == width for row in rows) < (1 / 2 if header else _MOST):
        return None
    columns = as_columns(rows[1:] if header else rows)[:width]
    if not header:
        is_too_short = delimiter != "\t" and len(rows) < _FEWEST_ROWS_WITHOUT_HEADER
        if is_too_short or _is_only_punctuation(delimiter, columns):
            return None

    text_columns = _columns_of_prose(header, columns)
    if not text_columns:
        return None
    concordance_columns = _concordance_columns(columns, text_columns)
    return _TableLayout(
        delimiter=delimiter,
        is_quoted=is_quoted,
        width=width,
        title_rows=title_rows,
        header=header,
        text_columns=concordance_columns or text_columns,
        is_concordance=bool(concordance_columns),
    )


def _wraps_cells(lines: list[str], delimiter: str) -> bool:
    with_quotes = []
    for line in lines:
        with_quotes += [cell for cell in line.rstrip("\n").split(delimiter) if '"' in cell]
    if share(map(_WRAPPED_CELL.fullmatch, with_quotes)) <= _MOST:
        return False
    return len(with_quotes) >= len(lines) or any('""' in cell for cell in with_quotes)


def _sample_rows(lines: list[str], delimiter: str, is_quoted: bool) -> list[list[str]]:
    """The filled rows, as far as the first unbalanced quotation mark."""
    rows = []
    with suppress(csv.Error):
        for row in csv_reader(lines, delimiter, is_quoted=is_quoted):
            if is_filled(row):
                rows.append(row)
    return rows


def _titles_and_header(top: list[list[str]]) -> tuple[int, list[str]]:
    """How many of the top rows are titles, and the header below them if there is one."""
    for position, row in enumerate(top):
        if _is_header(row):
            return position, row
    count = 0
    for row in top[:-1]:
        if is_filled(row[1:]):
            break
        count += 1
    return count, []


def _is_header(row: list[str]) -> bool:
    has_known_name = any(
        column_key(cell) in _HEADER_KEYS and cell.strip()[-1] not in ".!?" for cell in row
    )
    return has_known_name and all(map(_could_be_name, row))


def _could_be_name(cell: str) -> bool:
    word_count = len(cell.split())
    return word_count == 1 or (word_count <= _MOST_WORDS_IN_A_NAME and not cell.startswith(" "))


def _is_only_punctuation(delimiter: str, columns: list[list[str]]) -> bool:
    """Whether a delimiter only punctuates or indents the lines of a text."""
    filled = [column for column in columns if share(map(str.strip, column)) > 1 / 2]
    if len(filled) < 2:
        return True
    if delimiter in "\t|":
        return False
    if share(map(_SENTENCE_END.search, columns[0])) > 1 / 2:
        return False  # no comma follows a full stop so often
    return any(share(map(_AFTER_PUNCTUATION.match, column)) > 1 / 2 for column in columns[1:])


def _columns_of_prose(header: list[str], columns: list[list[str]]) -> list[int]:
    names = []
    sample = []
    for position, column in enumerate(columns):
        is_named = position < len(header) and header[position]
        name = header[position] if is_named else str(position)
        names.append(name)
        sample += [(name, f"{cell} ") for cell in column if " " in cell.strip()]
    return [names.index(name) for name in find_text_fields(sample)]


def _concordance_columns(columns: list[list[str]], text_columns: list[int]) -> list[int]:
    """A column of hits with the contexts on both sides of it; nothing if there is none."""
    for hit in range(1, len(columns) - 1):
        left, right = hit - 1, hit + 1
        is_beside_prose = left in text_columns or right in text_columns
        has_contexts = _holds_phrases(columns[left]) and _holds_phrases(columns[right])
        if is_beside_prose and has_contexts and _holds_hits(columns[hit]):
            if reads_on(columns[left], columns[hit], columns[right]):
                return [left, hit, right]
    return []


def _holds_hits(column: list[str]) -> bool:
    if share(cell.strip().isdigit() for cell in column) > 1 / 2:
        return False
    word_counts = [len(HIT_MARKS.sub("", cell).split()) for cell in column]
    return share(0 < count <= _MOST_WORDS_IN_A_HIT for count in word_counts) >= _MOST


def _holds_phrases(column: list[str]) -> bool:
    return share(" " in cell.strip() for cell in column) >= 1 / 2
