"""Workbooks (.xlsx, .xls and .ods), read and written as text."""

from __future__ import annotations

import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

from cpa.io.files import DAMAGED_ARCHIVE, head
from cpa.support import limits
from cpa.support.cache import fingerprint
from cpa.support.errors import CpaError
from cpa.support.signatures import OLD_OFFICE, ZIP, refuse_other_kinds, seems

_CELL_CHARACTERS = 32_767
_SHEET_ROWS = 1_048_576
_FIXED_DECIMALS = re.compile(rb'<(?:\w+:)?xf [^>]*numFmtId="2"|formatCode="0\.00+"')


def is_workbook(path: Path) -> bool:
    """Raises for a file that is neither a workbook nor text."""
    start = head(path)
    if start.startswith((ZIP, OLD_OFFICE)):
        return True
    try:
        refuse_other_kinds(start)
    except CpaError as error:
        raise error.at(path) from None
    return False


@contextmanager
def _workbook(path: Path) -> Iterator[Any]:
    from python_calamine import CalamineError, CalamineWorkbook, PasswordError

    try:
        if head(path).startswith(ZIP):
            _check_archive(path)
        # From an open file, the kind of workbook is told by its content and not by its name.
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            yield book
    except PasswordError:
        raise CpaError("the workbook is locked", "Save it without a password.", path) from None
    except BaseException as error:
        # Rust's panics, which some damage causes, are no `Exception` and cannot be imported.
        is_panic = type(error).__name__ == "PanicException"
        if not (
            is_panic
            or isinstance(
                error, (CalamineError, zipfile.BadZipFile, UnicodeError, NotImplementedError)
            )
        ):
            raise
        cause = str(error).partition("\n")[0]
        problem = f"not a readable .xlsx, .xls or .ods workbook ({cause})"
        raise CpaError(problem, "Save it again as .xlsx or CSV.", path) from None


def _check_archive(path: Path) -> None:
    with zipfile.ZipFile(path) as archive:
        size, names = sum(part.file_size for part in archive.infolist()), archive.namelist()
    if size > limits.UNPACKED_SHEET_BYTES:
        problem = f"it unpacks to more than {limits.UNPACKED_SHEET_BYTES / 1e6:.0f} MB"
        raise CpaError(problem, "Save it as CSV, which has no such limit.", path)
    fix = "To draw lines from its text, use `cpa concordance`."
    if "word/document.xml" in names:
        raise seems("a Word file", f"Save its table as CSV, or its lines as text. {fix}").at(path)
    if not any(name.startswith("xl/") or name == "content.xml" for name in names):
        raise seems("a zip archive", f"Unpack it. {fix}").at(path)


def sheet_names(path: Path) -> list[str]:
    from python_calamine import SheetTypeEnum

    with _workbook(path) as book:
        return [
            sheet.name for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet
        ]


def sheet_rows(path: Path, name: str) -> Iterator[tuple[int, list[str]]]:
    return enumerate(map(list, _sheet(path, fingerprint(path), name)), 1)


@lru_cache(maxsize=1)  # a table's rows are asked for several times
def _sheet(path: Path, version: str, name: str) -> list[list[str]]:
    with _workbook(path) as book:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        if sheet.end and (sheet.end[0] + 1) * (sheet.end[1] + 1) > limits.SHEET_CELLS:
            problem = f"the sheet spans over {limits.SHEET_CELLS:,} cells"
            raise CpaError(
                problem, "Delete stray cells far from the table, or save it as CSV.", path
            )
        values = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    rows = [[value if isinstance(value, str) else _shown(value) for value in row] for row in values]
    if any(isinstance(value, float) and not value.is_integer() for row in values for value in row):
        for row, column, text in _with_fixed_decimals(path, name):
            rows[row][column] = text
    return rows


def _shown(value: Any) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(getattr(value, "value", value))  # an error cell, such as #N/A, has its own text


def _with_fixed_decimals(path: Path, name: str) -> Iterator[tuple[int, int, str]]:
    """1.1 shown with two decimals is the label `1.10`. Only openpyxl, far slower, reads formats."""
    if not head(path).startswith(ZIP):
        return
    try:
        with zipfile.ZipFile(path) as archive:
            styles = archive.read("xl/styles.xml") if "xl/styles.xml" in archive.namelist() else b""
        if not _FIXED_DECIMALS.search(styles):
            return
        from openpyxl import load_workbook

        with path.open("rb") as file:
            with warnings.catch_warnings(action="ignore"):  # about styles that it cannot keep
                book = load_workbook(file, read_only=True, data_only=True)
            with closing(book):
                book[name].reset_dimensions()  # exporters often record a wrong size
                for cell in (cell for row in book[name].iter_rows() for cell in row):
                    if isinstance(cell.value, float) and re.fullmatch(r"0\.0+", cell.number_format):
                        padded = f"{cell.value:.{len(cell.number_format) - 2}f}"
                        if float(padded) == cell.value and not cell.value.is_integer():
                            yield cell.row - 1, cell.column - 1, padded
    except (zipfile.BadZipFile, KeyError, ValueError, SyntaxError, *DAMAGED_ARCHIVE):
        fix = "Save it again as .xlsx or CSV."
        raise CpaError("the workbook's number formats cannot be read", fix, path) from None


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
