"""Adding rows to a workbook by editing one sheet's XML.

A library that loads and saves the whole workbook drops rich text, shapes and computed values.
"""

from __future__ import annotations

import io
import re
import zipfile
from collections.abc import Callable, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

from cpa.io.office import sheet_parts, workbook_part
from cpa.io.tables.workbook_writing import cell_text
from cpa.support.errors import CpaError

_WAY_ROUND = "Make a plain copy with `cpa convert`, and add to that."
_FORMULA = re.compile(rb"<(\w+:)?f[ >/]")
_SPACE = "{http://www.w3.org/XML/1998/namespace}space"


def with_rows_added(
    path: Path,
    sheet: str,
    rows: Sequence[Mapping[int, str]],
    changed: Mapping[int, Mapping[int, str]] | None = None,
) -> bytes:
    """The bytes of a workbook with `rows` put right under the last row that holds anything.

    Each row gives its texts by column, counted from 0. `changed` has new texts for some cells of
    the rows that are there already, by the rows' numbers.
    """
    from lxml import etree

    parser = etree.XMLParser(resolve_entities=False, no_network=True)
    output = io.BytesIO()
    with zipfile.ZipFile(path) as book, zipfile.ZipFile(output, "w") as copy:
        workbook = workbook_part(book)
        if not workbook:
            raise CpaError("rows can be added only to an .xlsx workbook", _WAY_ROUND, path)
        parts = sheet_parts(book, workbook)
        if any(_FORMULA.search(book.read(part)) for part in parts.values()):
            problem = "the workbook has formulas, whose stored values new rows could make wrong"
            raise CpaError(problem, _WAY_ROUND, path)
        root = etree.fromstring(book.read(parts[sheet]), parser)
        old_rows = _children_by_number(root.find("{*}sheetData"), int)
        for number, texts in (changed or {}).items():
            old_rows[number].attrib.pop("spans", None)
            _fill_row(old_rows[number], number, texts)
        _add_rows(root, rows, path)
        xml = etree.tostring(root, xml_declaration=True, encoding="UTF-8", standalone=True)
        for part in book.infolist():
            copy.writestr(part, xml if part.filename == parts[sheet] else book.read(part))
    return output.getvalue()


def _add_rows(sheet: Any, new_rows: Sequence[Mapping[int, str]], path: Path) -> None:
    from openpyxl.utils import range_boundaries

    data = sheet.find("{*}sheetData")
    rows = _children_by_number(data, int)
    filled = [number for number, row in rows.items() if "".join(row.itertext()).strip()]
    last_filled = max(filled, default=0)
    for merged in sheet.iter("{*}mergeCell"):
        *_, bottom = range_boundaries(merged.get("ref"))
        if bottom > last_filled:
            raise CpaError("there are merged cells under the last line", _WAY_ROUND, path)
    for number, texts in enumerate(new_rows, last_filled + 1):
        if number not in rows:
            rows[number] = data.makeelement(_tag(data, "row"))
        rows[number].attrib.pop("spans", None)
        _fill_row(rows[number], number, texts)
    for number, row in rows.items():
        row.set("r", str(number))
    data[:] = [rows[number] for number in sorted(rows)]
    width = max(chain.from_iterable(new_rows), default=0) + 1
    _extend_dimension(sheet, width, height=max(rows))


def _extend_dimension(sheet: Any, width: int, height: int) -> None:
    """Make the size that a sheet states at least so many columns by so many rows."""
    from openpyxl.utils import get_column_letter, range_boundaries

    for dimension in sheet.findall("{*}dimension"):
        *_, old_width, old_height = range_boundaries(dimension.get("ref"))
        last_column = get_column_letter(max(width, old_width))
        dimension.set("ref", f"A1:{last_column}{max(height, old_height)}")


def _fill_row(row: Any, number: int, texts: Mapping[int, str]) -> None:
    """Put texts in a row. Cells that are there already keep their formatting."""
    from lxml.etree import SubElement
    from openpyxl.utils import coordinate_to_tuple, get_column_letter

    cells = _children_by_number(row, lambda place: coordinate_to_tuple(place)[1])
    for column, text in texts.items():
        if text or column + 1 in cells:
            cell = cells.setdefault(column + 1, row.makeelement(_tag(row, "c")))
            cell[:] = []
            cell.set("t", "inlineStr")
            string = SubElement(cell, _tag(row, "is"))
            SubElement(string, _tag(row, "t"), {_SPACE: "preserve"}).text = cell_text(text)
    for column, cell in cells.items():
        cell.set("r", f"{get_column_letter(column)}{number}")
    row[:] = [cells[column] for column in sorted(cells)]


def _children_by_number(parent: Any, number_of: Callable[[str], int]) -> dict[int, Any]:
    """Rows or cells by their number. One that states no place follows the one before."""
    children = {}
    number = 0
    for child in parent:
        place = child.get("r")
        number = number_of(place) if place else number + 1
        children[number] = child
    return children


def _tag(element: Any, name: str) -> str:
    """The tag `name` in the namespace of `element`."""
    namespace = element.tag.rpartition("}")[0]
    return namespace + "}" + name
