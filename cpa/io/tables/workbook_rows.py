"""Adding rows to a workbook by editing one sheet's XML.

A library that loads and saves the whole workbook drops rich text, shapes and computed values.
"""

from __future__ import annotations

import io
import re
import zipfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from cpa.io.office import sheet_parts, workbook_part
from cpa.io.tables.workbook_writing import cell_text
from cpa.support.errors import CpaError

_WAY_ROUND = "Make a plain copy with `cpa convert`, and add to that."
_SPACE = "{http://www.w3.org/XML/1998/namespace}space"


def with_rows_added(path: Path, sheet: str, rows: Sequence[Mapping[int, str]]) -> bytes:
    """The workbook with `rows`, cells by column, right under the last row that holds anything."""
    from lxml import etree

    parser, output = etree.XMLParser(resolve_entities=False, no_network=True), io.BytesIO()
    with zipfile.ZipFile(path) as book, zipfile.ZipFile(output, "w") as copy:
        if not (workbook := workbook_part(book)):
            raise CpaError("rows can be added only to an .xlsx workbook", _WAY_ROUND, path)
        parts = sheet_parts(book, workbook)
        if any(re.search(rb"<(\w+:)?f[ >/]", book.read(part)) for part in parts.values()):
            problem = "the workbook has formulas, whose stored values new rows could make wrong"
            raise CpaError(problem, _WAY_ROUND, path)
        root = etree.fromstring(book.read(parts[sheet]), parser)
        _add_rows(root, rows, path)
        changed = etree.tostring(root, xml_declaration=True, encoding="UTF-8", standalone=True)
        for part in book.infolist():
            copy.writestr(part, changed if part.filename == parts[sheet] else book.read(part))
    return output.getvalue()


def _add_rows(root: Any, rows: Sequence[Mapping[int, str]], path: Path) -> None:
    from openpyxl.utils import get_column_letter, range_boundaries

    data = root.find("{*}sheetData")
    present = _numbered(data, int)
    last = max((n for n, row in present.items() if "".join(row.itertext()).strip()), default=0)
    if any(range_boundaries(m.get("ref"))[3] > last for m in root.iter("{*}mergeCell")):
        raise CpaError("there are merged cells under the last line", _WAY_ROUND, path)
    for number, cells in enumerate(rows, last + 1):
        if number not in present:
            present[number] = data.makeelement(_tag(data, "row"))
        present[number].attrib.pop("spans", None)
        _fill(present[number], number, cells)
    for number, row in present.items():
        row.set("r", str(number))
    data[:] = [present[number] for number in sorted(present)]
    for size in root.findall("{*}dimension"):
        *_, width, height = range_boundaries(size.get("ref"))
        width = max([width, *(column + 1 for cells in rows for column in cells)])
        size.set("ref", f"A1:{get_column_letter(width)}{max(height, *present)}")


def _fill(row: Any, number: int, cells: Mapping[int, str]) -> None:
    """Cells that are there already are empty, and keep their formatting."""
    from lxml.etree import SubElement
    from openpyxl.utils import coordinate_to_tuple, get_column_letter

    present = _numbered(row, lambda name: coordinate_to_tuple(name)[1])
    for column, text in cells.items():
        if text:
            cell = present.setdefault(column + 1, row.makeelement(_tag(row, "c")))
            cell[:] = []
            cell.set("t", "inlineStr")
            string = SubElement(cell, _tag(row, "is"))
            SubElement(string, _tag(row, "t"), {_SPACE: "preserve"}).text = cell_text(text)
    for column, cell in present.items():
        cell.set("r", f"{get_column_letter(column)}{number}")
    row[:] = [present[column] for column in sorted(present)]


def _numbered(parent: Any, number_of: Any) -> dict[int, Any]:
    """Rows or cells by number. One that states none follows the one before."""
    found, number = {}, 0
    for child in parent:
        number = number_of(child.get("r")) if child.get("r") else number + 1
        found[number] = child
    return found


def _tag(beside: Any, name: str) -> str:
    return f"{beside.tag.rpartition('}')[0]}}}{name}"
