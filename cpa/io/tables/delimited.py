"""Delimited text, as programs and spreadsheets write it."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from cpa.io.files import text_lines
from cpa.io.tables.tabs import TabDialect, Wrapping
from cpa.support import limits
from cpa.support.errors import CpaError

DELIMITERS = ("\t", ",", ";", "|")
# A spreadsheet runs such a cell as a formula; a leading apostrophe keeps it text.
_FORMULA = re.compile(r"'*[=+\-@]")
_FORMULA_IN_UNQUOTED = re.compile(r"'*(?:[=@]|[+\-]\S*[(|!])")  # all that release 0.1.0 guarded
_BREAK = re.compile(r"\r\n?")


class QuotingError(CpaError):
    pass


def delimited_rows(path: Path, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Each row with the number of the line where it starts."""
    formula = _FORMULA
    if delimiter == "\t":
        dialect = TabDialect.of(path)
        rows = dialect.rows(text_lines(path))
        formula = _FORMULA_IN_UNQUOTED if dialect.wrapping is Wrapping.NEVER else _FORMULA
    else:
        rows = _csv_rows(path, delimiter)
    for number, cells in rows:
        yield number, [c[1:] if c[:1] == "'" and formula.match(c) else c for c in cells]


def _csv_rows(path: Path, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    csv.field_size_limit(max(csv.field_size_limit(), limits.ROW_CHARACTERS))
    reader, start = csv.reader(text_lines(path), delimiter=delimiter, strict=True), 1
    try:
        for row in reader:
            yield start, row
            start = reader.line_num + 1
    except csv.Error as error:
        fix = 'Enclose the whole cell in quotation marks and double those inside it ("").'
        raise QuotingError(f"unbalanced quotation mark ({error})", fix, path, start) from None


def row_text(row: Sequence[object], delimiter: str = "\t", line_end: str = "\n") -> str:
    """A row as spreadsheets, pandas and `csv` read it, in which no text can run as a formula."""
    cells = [_guarded(cell, _FORMULA) if isinstance(cell, str) else str(cell) for cell in row]
    if delimiter == "\t" and any("\n" in cell for cell in cells):
        # Tabs and line breaks together could pass for whole rows of an unquoted file.
        cells = [cell.replace("\t", " ") for cell in cells]
    wrapped = (
        '"' + cell.replace('"', '""') + '"'
        if '"' in cell or delimiter in cell or "\n" in cell
        else cell
        for cell in cells
    )
    return delimiter.join(wrapped) + line_end


def unquoted_row_text(row: Sequence[str], line_end: str) -> str:
    """A row for a tab-separated file that wraps no cell."""
    cells = (_guarded(re.sub(r"[\t\r\n]+", " ", cell), _FORMULA_IN_UNQUOTED) for cell in row)
    return "\t".join(cells) + line_end


def _guarded(cell: str, formula: re.Pattern[str]) -> str:
    if not cell.isprintable():
        cell = _BREAK.sub("\n", cell).replace("\0", " ")
    return f"'{cell}" if formula.match(cell) else cell
