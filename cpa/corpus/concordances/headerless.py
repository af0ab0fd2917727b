"""Tables with no header (AntConc, KonText, pasted results), whose hits show where they are."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import dropwhile, islice
from pathlib import Path

from cpa.corpus.concordances.hit_columns import (
    FILE_NAME,
    LETTERS,
    MOST_HIT_WORDS,
    HitColumns,
    TextForm,
    find_hit_columns,
    holds_file_names,
    verbs_in,
)
from cpa.corpus.concordances.options import ReadOptions
from cpa.corpus.hits import Hit, form_finder, is_marked
from cpa.io.tables.columns import is_filled, row_widths, stripped_columns, usual_width
from cpa.io.tables.delimited import QuotingError, Row
from cpa.io.tables.sources import RowSource, TableFile, only_sheet, row_sources
from cpa.support.errors import CpaError
from cpa.support.progress import log

_LABEL = re.compile(r"\d{1,2}([.,]\w{1,2})?|[uxUX]")
_SAMPLE_ROWS = 300
_MOST_TITLE_ROWS = 20
_MOST_TITLE_CELLS = 2
_MOST_WORDS_IN_A_NAME = 2
_COMMON = 0.25  # the share of the rows that makes a width worth trying


@dataclass(frozen=True, slots=True)
class _Layout:
    """How the rows of one file are read.

    Attributes:
        width: The number of cells in a row that has no stray delimiter.
        text: Where the hit and its contexts are.
        names: The names for the other columns that are kept, by position.
        joiner: What stands for a stray delimiter, when the text that it has cut is joined again.
    """

    width: int
    text: HitColumns
    names: dict[int, str]
    joiner: str


def read(file: TableFile, options: ReadOptions) -> Iterator[Hit] | None:
    """The hits of a table with no header; None if no column of it holds hits."""
    by_sheet = {}
    for source in sorted(row_sources(file, options.sheet), key=_evenness, reverse=True):
        if source.sheet in by_sheet:
            continue  # a better delimiter fits
        with suppress(QuotingError):
            if hits := _read_source(source, options.verb, file.path):
                by_sheet[source.sheet] = hits
    return only_sheet(by_sheet, file.path)


def _filled_rows(source: RowSource) -> Iterator[Row]:
    return ((number, cells) for number, cells in source.rows() if is_filled(cells))


def _evenness(source: RowSource) -> tuple[int, int]:
    """How many rows a delimiter cuts alike, and into how many cells. Commas in text are uneven."""
    try:
        sample = list(islice(_filled_rows(source), _SAMPLE_ROWS))
    except QuotingError:
        return 0, 0
    cut_rows = [cells for _, cells in sample if len(cells) > 1]
    width = usual_width(cut_rows)
    weight = 2 if source.kind == "\t" else 1  # a tab is never punctuation
    return weight * row_widths(cut_rows)[width], width


def _read_source(source: RowSource, verb: str | None, path: Path) -> Iterator[Hit] | None:
    sample = _below_titles(list(islice(_filled_rows(source), _SAMPLE_ROWS)))
    rows = [cells for _, cells in sample]
    # Stray delimiters only add cells, so the narrowest of the common widths is the file's own.
    for width, count in sorted(row_widths(rows).items()):
        if width < 2 or count < _COMMON * len(rows):
            continue
        columns = stripped_columns(cells for cells in rows if len(cells) == width)
        text = find_hit_columns(columns, verb, source.kind)
        if not text:
            continue
        if _is_header(rows[0], text, is_only_row=len(rows) == 1):
            return None  # its names are unknown, and reading on would lose any labels
        names = _other_column_names(columns, text)
        _warn_of_labels(columns, names, path)
        joiner = source.kind if source.kind in (",", ";") else " "
        layout = _Layout(width=width, text=text, names=names, joiner=joiner)
        return _hits(source, layout, first_row=sample[0][0])
    return None


def _below_titles(sample: list[Row]) -> list[Row]:
    """A sample without its title rows; nothing, if there are too many for titles."""
    width = usual_width(cells for _, cells in sample[-_SAMPLE_ROWS // 2 :])
    body = list(dropwhile(lambda row: _is_title(row[1], width), sample))
    return body if len(sample) - len(body) <= _MOST_TITLE_ROWS else []


def _is_title(cells: list[str], width: int) -> bool:
    filled = [cell for cell in cells if cell.strip()]
    is_full_row = width > 1 and len(filled) == len(cells) == width
    if is_full_row or any(map(is_marked, filled[1:])):
        return False
    return len(filled) <= _MOST_TITLE_CELLS or len(cells) < width - 1


def _is_header(cells: list[str], text: HitColumns, is_only_row: bool) -> bool:
    """Whether the first row is a header after all: it is terse, and has no hit."""
    if text.form is TextForm.SENTENCE:
        sentence = _cell(cells, text.first)
        has_hit = any(form_finder(verb).search(sentence) for verb in text.verbs)
        if has_hit and sentence.rstrip().endswith((".", "!", "?")):
            return False
        is_terse = all(len(cell.split()) < MOST_HIT_WORDS for cell in cells)
        return is_terse and not any(map(is_marked, cells))
    has_hit = bool(verbs_in(_cell(cells, text.first + 1)) & text.verbs)
    return all(map(_could_be_name, cells)) and (is_only_row or not has_hit)


def _could_be_name(cell: str) -> bool:
    return len(cell.split()) <= _MOST_WORDS_IN_A_NAME and not re.search(r"\.|^\d+$", cell)


def _other_column_names(columns: list[list[str]], text: HitColumns) -> dict[int, str]:
    """Names for the filled columns beside the text: `file`, `Reference` or `column 5`."""
    others = [
        position
        for position, column in enumerate(columns)
        if any(column) and not text.first <= position < text.end
    ]
    names = {position: f"column {position + 1}" for position in others}
    with_words = [position for position in others if not "".join(columns[position]).isdigit()]
    with_files = [position for position in others if holds_file_names(columns[position])]
    if with_files:
        names[with_files[0]] = "file"
    if text.form is TextForm.HIT_WITH_RIGHT:  # AntConc 3's running number and counts are dropped
        return {position: names[position] for position in with_words}
    if with_words and not with_files:
        first = with_words[0]
        if first < text.first and not _holds_labels(columns[first]):
            names[first] = "Reference"
    return names


def _warn_of_labels(columns: list[list[str]], names: dict[int, str], path: Path) -> None:
    for position in names:
        if _holds_labels(columns[position]):
            number = position + 1
            log.warning(
                f"{path}: no header row. If column {number} holds labels, head the columns."
            )


def _holds_labels(column: list[str]) -> bool:
    numbers_the_rows = all(cell.isdigit() for cell in column) and len(set(column)) == len(column)
    return not numbers_the_rows and all(_LABEL.fullmatch(cell) for cell in column if cell)


def _hits(source: RowSource, layout: _Layout, first_row: int) -> Iterator[Hit]:
    for row, cells in _filled_rows(source):
        if row >= first_row:
            yield _hit(cells, row, layout)


def _hit(cells: list[str], row: int, layout: _Layout) -> Hit:
    text = layout.text
    hit_column = text.first if text.form is TextForm.SENTENCE else text.first + 1
    if len(cells) <= hit_column:
        return Hit("", row=row, fault=CpaError("the row has too few cells", "Export it again."))
    cells = cells + [""] * (layout.width - len(cells))
    strays = _count_stray_delimiters(cells, layout)
    extra = {}
    for position, name in layout.names.items():
        if position > text.first:
            position += strays
        extra[name] = _cell(cells, position).strip()
    parts = cells[text.first : text.end + strays]
    if text.form is TextForm.SENTENCE:
        return Hit(layout.joiner.join(parts), extra=extra, row=row)

    place = 1
    if strays:  # any of them may be in the left context
        place = max(range(1, strays + 2), key=lambda place: _signs_of_hit(parts[place], text))
    left = layout.joiner.join(parts[:place])
    node = parts[place]
    right = layout.joiner.join(parts[place + 1 :])
    if text.form is TextForm.HIT_WITH_RIGHT:
        node, right = _split_after_first_word(f"{node} {right}".strip())
    return Hit(left, node, right, extra=extra, row=row)


def _count_stray_delimiters(cells: list[str], layout: _Layout) -> int:
    """How many more cells a row's text takes than that of a regular row."""
    strays = len(cells) - layout.width
    if layout.text.form is TextForm.HIT_WITH_RIGHT:
        # A spreadsheet may have padded all rows to one width, but the file's name follows the text.
        for position in range(layout.text.end + strays, len(cells)):
            if FILE_NAME.fullmatch(cells[position].strip()):
                return position - layout.text.end
    return strays


def _signs_of_hit(cell: str, text: HitColumns) -> tuple[bool, bool, bool]:
    """Whether a cell starts with one of the file's verbs, with any verb, and has a word at all."""
    is_short_enough = text.form is TextForm.HIT_WITH_RIGHT or len(cell.split()) <= MOST_HIT_WORDS
    verbs: set[str] = set()
    if is_short_enough and LETTERS.match(cell.strip()):
        verbs = verbs_in(cell, most_words=1)
    return bool(verbs & text.verbs), bool(verbs), bool(LETTERS.search(cell))


def _split_after_first_word(text: str) -> tuple[str, str]:
    word = LETTERS.search(text)
    end = word.end() if word else 0
    return text[:end], text[end:]


def _cell(cells: list[str], position: int) -> str:
    return cells[position] if position < len(cells) else ""
