"""Workbooks (.xlsx, .xls and .ods), read as text."""

from __future__ import annotations

import io
import posixpath
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import IO, Any

from cpa.io.files import head
from cpa.io.office import related_part, word_parts, workbook_part
from cpa.io.tables.workbook_formats import cells_with_fixed_decimals
from cpa.support import limits
from cpa.support.cache import fingerprint
from cpa.support.errors import CpaError
from cpa.support.signatures import OLD_OFFICE, ZIP, refuse_other_kinds, seems

_CALAMINE_CELL_LIMIT = "Cell limit exceeded"  # its own is higher than ours, but is checked first


def is_workbook(path: Path) -> bool:
    """Whether a file starts as a workbook does. Raises if it is neither that nor text."""
    start = head(path)
    if start.startswith((ZIP, OLD_OFFICE)):
        return True
    try:
        refuse_other_kinds(start)
    except CpaError as error:
        raise error.at(path) from None
    return False


@contextmanager
def _open_workbook(path: Path) -> Iterator[Any]:
    """A calamine workbook. Damage that is met inside the block is reported too."""
    from python_calamine import CalamineError, CalamineWorkbook, PasswordError

    try:
        if head(path).startswith(ZIP):
            _check_archive(path)
        # From an open file, the kind of workbook is told by its content and not by its name.
        with _with_usual_part_names(path) as file, CalamineWorkbook.from_filelike(file) as book:
            yield book
    except PasswordError:
        raise CpaError("the workbook is locked", "Save it without a password.", path) from None
    except BaseException as error:
        # Rust's panics, which some damage causes, are no `Exception` and cannot be imported.
        is_panic = type(error).__name__ == "PanicException"
        damage = (CalamineError, zipfile.BadZipFile, zlib.error, UnicodeError, NotImplementedError)
        if not (is_panic or isinstance(error, damage)):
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
    """Raise if a zip archive is too large, or is something other than a workbook."""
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


def _with_usual_part_names(path: Path) -> IO[bytes]:
    """The open file, or a copy in which calamine can find the strings and styles by name."""
    if not head(path).startswith(ZIP):
        return path.open("rb")
    with zipfile.ZipFile(path) as archive:
        renamed = _renamed_parts(archive)
        if not renamed:
            return path.open("rb")
        contents = {name: name for name in archive.namelist()} | renamed
        data = io.BytesIO()
        with zipfile.ZipFile(data, "w") as copy:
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
    """The names of a workbook's sheets of cells, without its charts."""
    from python_calamine import SheetTypeEnum

    with _open_workbook(path) as book:
        sheets = book.sheets_metadata
        return [sheet.name for sheet in sheets if sheet.typ == SheetTypeEnum.WorkSheet]


def sheet_rows(path: Path, name: str) -> Iterator[tuple[int, list[str]]]:
    """Each row of a sheet with its number, and with its cells as they are shown."""
    return enumerate(map(list, _read_sheet(path, fingerprint(path), name)), 1)


@lru_cache(maxsize=1)  # a table's rows are asked for several times
def _read_sheet(path: Path, version: str, name: str) -> list[list[str]]:
    with _open_workbook(path) as book:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        if sheet.end:
            last_row, last_column = sheet.end
            if (last_row + 1) * (last_column + 1) > limits.SHEET_CELLS:
                raise _too_many_cells(path)
        values = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    rows = [list(map(_as_shown, row)) for row in values]
    if any(map(_is_fraction, chain.from_iterable(values))):
        for row, column, decimals in cells_with_fixed_decimals(path, name):
            value = values[row][column]
            if _is_fraction(value):
                padded = f"{value:.{decimals}f}"
                if float(padded) == value:  # a format may add zeros, but never rounds a label
                    rows[row][column] = padded
    return rows


def _is_fraction(value: Any) -> bool:
    return isinstance(value, float) and not value.is_integer()


def _as_shown(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(getattr(value, "value", value))  # an error cell, such as #N/A, has its own text
