"""Excel workbooks, read and written as text."""

from __future__ import annotations

import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from cpa.support import limits
from cpa.support.errors import CpaError
from cpa.support.files import head

_CELL_CHARACTERS = 32_767
_SHEET_ROWS = 1_048_576


def is_workbook(path: Path) -> bool:
    start = head(path, 4)
    if start == b"\xd0\xcf\x11\xe0":
        raise CpaError("this is an old .xls or a locked workbook", "Save it as .xlsx.", path)
    return start == b"PK\x03\x04"


@contextmanager
def _workbook(path: Path) -> Iterator[Any]:
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(path) as archive:
            if sum(part.file_size for part in archive.infolist()) > limits.UNPACKED_SHEET_BYTES:
                problem = f"it unpacks to more than {limits.UNPACKED_SHEET_BYTES / 1e6:.0f} MB"
                raise CpaError(problem, "Save it as CSV, which has no such limit.", path)
        with path.open("rb") as file:
            with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
                book = load_workbook(file, read_only=True, data_only=True)
            with closing(book):
                yield book
    except (zipfile.BadZipFile, KeyError, ValueError, SyntaxError, OSError) as error:
        cause = str(error).partition("\n")[0]
        raise CpaError(
            f"not a readable .xlsx workbook ({cause})", "Save it again as .xlsx or CSV.", path
        ) from None


def sheet_names(path: Path) -> list[str]:
    with _workbook(path) as book:
        return [sheet.title for sheet in book.worksheets]


def sheet_rows(path: Path, name: str) -> Iterator[tuple[int, list[str]]]:
    with _workbook(path) as book:
        sheet = book[name]
        sheet.reset_dimensions()  # exporters often record a wrong size, which would hide rows
        for number, row in enumerate(sheet.iter_rows(), 1):
            yield number, [_shown(cell) for cell in row]


def _shown(cell: Any) -> str:
    """A cell as the user saw it: 7.0 is `7`, and 1.1 shown with two decimals is `1.10`."""
    value = cell.value
    if isinstance(value, float):
        if value.is_integer():
            return str(int(value))
        if re.fullmatch(r"0\.0+", cell.number_format or ""):
            padded = f"{value:.{len(cell.number_format) - 2}f}"
            return padded if float(padded) == value else str(value)
    return "" if value is None else str(value)


def write_workbook(path: Path, rows: Iterable[Sequence[object]]) -> None:
    from openpyxl import Workbook

    book = Workbook(write_only=True)
    sheet = book.create_sheet("cpa")
    sheet.freeze_panes = "A2"

    try:
        for number, row in enumerate(rows, 1):
            if number > _SHEET_ROWS or any(len(str(value)) > _CELL_CHARACTERS for value in row):
                raise CpaError(f"row {number} does not fit in a workbook", "Write .csv instead.")
            sheet.append([_cell(sheet, value) for value in row])
    finally:
        book.save(path)  # also after an error, since that is what closes openpyxl's spool


def cell_text(text: str) -> str:
    """Text without the control characters that XML cannot hold."""
    return re.sub("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]", " ", text)


def _cell(sheet: Any, value: object) -> Any:
    from openpyxl.cell import WriteOnlyCell

    if not isinstance(value, str):
        return value
    text = WriteOnlyCell(sheet, cell_text(value))
    text.data_type, text.number_format = "s", "@"  # never a formula, even after an edit
    return text
