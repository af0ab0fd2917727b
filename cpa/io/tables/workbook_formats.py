"""The number formats of an .xlsx workbook, which calamine does not give.

They matter because the number 1.1, shown with two decimals, is the label `1.10`.
"""

from __future__ import annotations

import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from cpa.io.files import head
from cpa.io.office import parsed_part, related_part, sheet_parts, workbook_part
from cpa.io.streams import DAMAGED_ARCHIVE
from cpa.io.xml import elements
from cpa.support.errors import CpaError
from cpa.support.signatures import ZIP

_FIXED_DECIMALS = re.compile(r"0\.(0+)")
_BUILT_IN_FORMATS = {"2": "0.00"}


def cells_with_fixed_decimals(path: Path, sheet_name: str) -> Iterator[tuple[int, int, int]]:
    """The row and column, from 0, and the decimals of each number in a format such as `0.00`."""
    if not head(path).startswith(ZIP):
        return
    try:
        with zipfile.ZipFile(path) as archive:
            workbook = workbook_part(archive)
            if not workbook:
                return
            styles_part = related_part(archive, workbook, "styles")
            if not styles_part:
                return
            styles = parsed_part(archive, styles_part)
            decimals = _decimals_by_style(styles)
            if not decimals:
                return
            row_tag = styles.tag.replace("styleSheet", "row")  # in the same namespace
            with archive.open(sheet_parts(archive, workbook)[sheet_name]) as sheet:
                for row, column, style in _styles_of_numbers(elements(path, sheet, row_tag)):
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


def _styles_of_numbers(rows: Iterator[Any]) -> Iterator[tuple[int, int, int]]:
    """The row, column and style of each number. A cell with no stated place follows the last."""
    from openpyxl.utils import coordinate_to_tuple

    row_number = 0
    for row in rows:
        row_number = int(row.get("r") or row_number + 1)
        column = 0
        for cell in row.iterfind("{*}c"):
            if cell.get("r"):
                cell_row, column = coordinate_to_tuple(cell.get("r"))
            else:
                cell_row, column = row_number, column + 1
            if cell.get("t", "n") == "n" and cell.findtext("{*}v"):
                yield cell_row, column, int(cell.get("s") or 0)
