"""Workbooks (.xlsx, .xls and .ods), read as text."""

from __future__ import annotations

import io
import posixpath
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import IO, Any

from cpa.io.files import DAMAGED_ARCHIVE, head
from cpa.io.office import parsed_part, related_part, sheet_parts, word_parts, workbook_part
from cpa.io.xml import elements
from cpa.support import limits
from cpa.support.cache import fingerprint
from cpa.support.errors import CpaError
from cpa.support.signatures import OLD_OFFICE, ZIP, refuse_other_kinds, seems

_FIXED_DECIMALS = re.compile(r"0\.(0+)")
_BUILT_IN_FORMATS = {"2": "0.00"}
_CALAMINE_CELL_LIMIT = "Cell limit exceeded"  # its own is higher than ours, but is checked first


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
        with _opened(path) as file, CalamineWorkbook.from_filelike(file) as book:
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
        if _CALAMINE_CELL_LIMIT in cause:
            raise _too_many_cells(path) from None
        problem = f"not a readable .xlsx, .xls or .ods workbook ({cause})"
        raise CpaError(problem, "Save it again as .xlsx or CSV.", path) from None


def _too_many_cells(path: Path) -> CpaError:
    problem = f"the sheet spans over {limits.SHEET_CELLS:,} cells"
    return CpaError(problem, "Delete stray cells far from the table, or save it as CSV.", path)


def _check_archive(path: Path) -> None:
    with zipfile.ZipFile(path) as archive:
        if sum(part.file_size for part in archive.infolist()) > limits.UNPACKED_SHEET_BYTES:
            problem = f"it unpacks to more than {limits.UNPACKED_SHEET_BYTES / 1e6:.0f} MB"
            raise CpaError(problem, "Save it as CSV, which has no such limit.", path)
        fix = "To draw lines from its text, use `cpa concordance`."
        if word_parts(archive):
            fix = f"Save its table as CSV, or its lines as text. {fix}"
            raise seems("a Word file", fix).at(path)
        names = archive.namelist()
        is_other_workbook = any(name.startswith("xl/") or name == "content.xml" for name in names)
        if not (workbook_part(archive) or is_other_workbook):
            raise seems("a zip archive", f"Unpack it. {fix}").at(path)


def _opened(path: Path) -> IO[bytes]:
    """The workbook for calamine, which finds its strings and styles only by their usual names."""
    if not head(path).startswith(ZIP):
        return path.open("rb")
    with zipfile.ZipFile(path) as archive:
        renamed = _renamed_parts(archive)
        if not renamed:
            return path.open("rb")
        contents = {name: name for name in archive.namelist()} | renamed
        with zipfile.ZipFile(data := io.BytesIO(), "w") as copy:
            for name, source in contents.items():
                copy.writestr(name, archive.read(source))
    data.seek(0)
    return data


def _renamed_parts(archive: zipfile.ZipFile) -> dict[str, str]:
    """The real names of a workbook's strings and styles, by their usual ones, where they differ."""
    renamed = {}
    if workbook := workbook_part(archive):
        for kind in ("sharedStrings", "styles"):
            usual = posixpath.join(posixpath.dirname(workbook), f"{kind}.xml")
            real = related_part(archive, workbook, kind)
            if real and real != usual:
                renamed[usual] = real
    return renamed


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
            raise _too_many_cells(path)
        values = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    rows = [[value if isinstance(value, str) else _shown(value) for value in row] for row in values]
    if any(isinstance(value, float) and not value.is_integer() for row in values for value in row):
        for row, column, decimals in _cells_with_fixed_decimals(path, name):
            value = values[row][column]
            if isinstance(value, float) and not value.is_integer():
                padded = f"{value:.{decimals}f}"  # 1.1 shown with two decimals is the label `1.10`
                if float(padded) == value:
                    rows[row][column] = padded
    return rows


def _shown(value: Any) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(getattr(value, "value", value))  # an error cell, such as #N/A, has its own text


def _cells_with_fixed_decimals(path: Path, name: str) -> Iterator[tuple[int, int, int]]:
    """The row, column and decimals of each value in a format such as `0.00`, counted from 0.

    calamine does not give formats.
    """
    if not head(path).startswith(ZIP):
        return
    try:
        with zipfile.ZipFile(path) as archive:
            workbook = workbook_part(archive)
            styles_part = workbook and related_part(archive, workbook, "styles")
            if not (workbook and styles_part):
                return
            styles = parsed_part(archive, styles_part)
            if not (decimals := _decimals_by_style(styles)):
                return
            row_tag = styles.tag.replace("styleSheet", "row")  # in the same namespace
            with archive.open(sheet_parts(archive, workbook)[name]) as sheet:
                for row, column, style in _cell_styles(elements(path, sheet, row_tag)):
                    if style in decimals:
                        yield row - 1, column - 1, decimals[style]
    except (zipfile.BadZipFile, KeyError, ValueError, *DAMAGED_ARCHIVE):
        fix = "Save it again as .xlsx or CSV."
        raise CpaError("the workbook's number formats cannot be read", fix, path) from None


def _decimals_by_style(styles: Any) -> dict[int, int]:
    formats = dict(_BUILT_IN_FORMATS)
    for number_format in styles.iterfind("{*}numFmts/{*}numFmt"):
        formats[number_format.get("numFmtId")] = number_format.get("formatCode", "")
    decimals = {}
    for number, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf")):
        if fixed := _FIXED_DECIMALS.fullmatch(formats.get(style.get("numFmtId"), "")):
            decimals[number] = len(fixed[1])
    return decimals


def _cell_styles(rows: Iterator[Any]) -> Iterator[tuple[int, int, int]]:
    """The row, column and style of each number. A cell with no stated place follows the last."""
    from openpyxl.utils import coordinate_to_tuple

    number = 0
    for row in rows:
        number, column = int(row.get("r") or number + 1), 0
        for cell in row.iterfind("{*}c"):
            place = coordinate_to_tuple(cell.get("r")) if cell.get("r") else (number, column + 1)
            column = place[1]
            if cell.get("t", "n") == "n" and cell.findtext("{*}v"):
                yield place[0], column, int(cell.get("s") or 0)
