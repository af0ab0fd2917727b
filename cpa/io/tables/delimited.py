"""Cutting delimited text into cells, and writing cells as spreadsheets read them."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from cpa.io.files import TextFile
from cpa.io.tables.tabs import TabDialect, Wrapping
from cpa.support import limits
from cpa.support.errors import CpaError

DELIMITERS = ("\t", ",", ";", "|")  # in the order in which they are tried
Row = tuple[int, list[str]]  # the number of the line where a row starts, and its cells

# A spreadsheet runs such a cell as a formula; a leading apostrophe keeps it text.
_FORMULA = re.compile(r"'*[=+\-@]")
_FORMULA_IN_UNQUOTED = re.compile(r"'*(?:[=@]|[+\-]\S*[(|!])")  # all that release 0.1.0 guarded
_LINE_END = re.compile(r"\r\n?")


class QuotingError(CpaError):
    """An unbalanced quotation mark, which may only mean that the wrong delimiter was tried."""


def csv_reader(
    lines: Iterable[str], delimiter: str, *, is_quoted: bool = True, strict: bool = True
) -> Any:
    """Python's CSV reader, for cells up to our own limit.

    Unless `is_quoted`, quotation marks are text. If `strict`, an unbalanced one raises `csv.Error`.
    """
    csv.field_size_limit(max(csv.field_size_limit(), limits.ROW_CHARACTERS))
    if is_quoted:
        return csv.reader(lines, delimiter=delimiter, strict=strict)
    return csv.reader(lines, delimiter=delimiter, strict=strict, quoting=csv.QUOTE_NONE)


def delimited_rows(file: TextFile, delimiter: str) -> Iterator[Row]:
    """Each row of a file, without the apostrophes that keep its cells from being formulas."""
    formula = _FORMULA
    if delimiter == "\t":
        dialect = TabDialect.of(file)
        rows = dialect.rows(file.lines())
        if dialect.wrapping is Wrapping.NEVER:
            formula = _FORMULA_IN_UNQUOTED
    else:
        rows = _csv_rows(file, delimiter)
    for number, cells in rows:
        for column, cell in enumerate(cells):
            if cell[:1] == "'":
                cells[column] = without_apostrophe(cell, formula)
        yield number, cells


def without_apostrophe(cell: str, formula: re.Pattern[str] = _FORMULA) -> str:
    """A cell without the apostrophe, if it has one, that keeps a spreadsheet from running it."""
    return cell[1:] if cell[:1] == "'" and formula.match(cell) else cell


def _csv_rows(file: TextFile, delimiter: str) -> Iterator[Row]:
    reader = csv_reader(file.lines(), delimiter)
    first_line = 1
    try:
        for cells in reader:
            yield first_line, cells
            first_line = reader.line_num + 1
    except csv.Error as error:
        problem = f"unbalanced quotation mark ({error})"
        fix = 'Enclose the whole cell in quotation marks and double those inside it ("").'
        raise QuotingError(problem, fix, file.path, first_line) from None


def row_text(
    row: Sequence[object], delimiter: str = "\t", line_end: str = "\n", as_typed: Iterable[int] = ()
) -> str:
    """A row as spreadsheets, pandas and `csv` read it, in which no text can run as a formula.

    The cells at the positions `as_typed` are a user's own numbers or formulas, and get no apostrophe.
    """
    cells = [_safe_cell(cell, _FORMULA) if isinstance(cell, str) else str(cell) for cell in row]
    for column in as_typed:
        cells[column] = str(row[column])
    if delimiter == "\t" and any("\n" in cell for cell in cells):
        # Tabs and line breaks together could pass for whole rows of an unquoted file.
        cells = [cell.replace("\t", " ") for cell in cells]
    for column, cell in enumerate(cells):
        if '"' in cell or delimiter in cell or "\n" in cell:
            cells[column] = '"' + cell.replace('"', '""') + '"'
    return delimiter.join(cells) + line_end


def unquoted_row_text(row: Sequence[str], line_end: str) -> str:
    """A row for a tab-separated file that wraps no cell in quotation marks."""
    cells = (_safe_cell(re.sub(r"[\t\r\n]+", " ", cell), _FORMULA_IN_UNQUOTED) for cell in row)
    return "\t".join(cells) + line_end


def _safe_cell(cell: str, formula: re.Pattern[str]) -> str:
    """A cell with plain line ends, no zero byte, and an apostrophe if it looks like a formula."""
    if not cell.isprintable():
        cell = _LINE_END.sub("\n", cell).replace("\0", " ")
    return f"'{cell}" if formula.match(cell) else cell
