"""Writing a table as an .xlsx workbook with one sheet.

The rows go straight into the file. openpyxl would first put them in the system's temporary folder,
where a killed run leaves them, and it cannot stop cleanly when the disk is full.
"""

from __future__ import annotations

import math
import re
import zipfile
from collections.abc import Iterable, Sequence
from html import escape
from numbers import Real
from pathlib import Path

from cpa.support.errors import CpaError

# Excel's limits.
_CELL_CHARACTERS = 32_767
_SHEET_ROWS = 1_048_576
_SHEET_COLUMNS = 16_384
_SHEET_BYTES = 2_000_000_000  # a little under what an ordinary zip archive allows a part
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_LIKE_AN_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")  # in a workbook, `_x0041_` stands for `A`

_DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f"{_SCHEMAS}/spreadsheetml/2006/main"
_LINKS = f"{_SCHEMAS}/officeDocument/2006/relationships"
_TYPES = "application/vnd.openxmlformats-officedocument.spreadsheetml"
_SHEET = "xl/worksheets/sheet1.xml"
_FIXED_PARTS = {
    "[Content_Types].xml": f"""<Types xmlns="{_SCHEMAS}/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="xml" ContentType="application/xml"/>
<Override PartName="/xl/workbook.xml" ContentType="{_TYPES}.sheet.main+xml"/>
<Override PartName="/xl/styles.xml" ContentType="{_TYPES}.styles+xml"/>
<Override PartName="/{_SHEET}" ContentType="{_TYPES}.worksheet+xml"/>
</Types>""",
    "_rels/.rels": f"""<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">
<Relationship Id="rId1" Type="{_LINKS}/officeDocument" Target="xl/workbook.xml"/>
</Relationships>""",
    "xl/_rels/workbook.xml.rels": f"""<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">
<Relationship Id="rId1" Type="{_LINKS}/worksheet" Target="worksheets/sheet1.xml"/>
<Relationship Id="rId2" Type="{_LINKS}/styles" Target="styles.xml"/>
</Relationships>""",
    "xl/workbook.xml": f"""<workbook xmlns="{_MAIN}" xmlns:r="{_LINKS}">
<bookViews><workbookView/></bookViews>
<sheets><sheet name="cpa" sheetId="1" r:id="rId1"/></sheets>
</workbook>""",
    # Style 1 is Excel's format "Text": such a cell never becomes a formula, even after an edit.
    "xl/styles.xml": f"""<styleSheet xmlns="{_MAIN}">
<fonts count="1"><font><sz val="11"/><name val="Calibri"/><family val="2"/></font></fonts>
<fills count="2">
<fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill>
</fills>
<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
<cellXfs count="2">
<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>
<xf numFmtId="49" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>
</cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
</styleSheet>""",
}
# The header row stays in view.
_SHEET_START = f"""{_DECLARATION}<worksheet xmlns="{_MAIN}">
<sheetViews><sheetView workbookViewId="0">
<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>
</sheetView></sheetViews>
<sheetData>"""
_SHEET_END = "</sheetData></worksheet>"


def write_workbook(path: Path, rows: Iterable[Sequence[object]]) -> None:
    """Write the rows, of which the first is the header, to a new workbook."""
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as book:
        for name, xml in _FIXED_PARTS.items():
            book.writestr(name, _DECLARATION + xml)
        with book.open(_SHEET, "w") as sheet:
            size = sheet.write(_SHEET_START.encode())
            for number, row in enumerate(rows, 1):
                if size > _SHEET_BYTES or not _fits(number, row):
                    problem = f"row {number} does not fit in a workbook"
                    raise CpaError(problem, "Write .csv instead.")
                size += sheet.write(_row_xml(number, row).encode())
            sheet.write(_SHEET_END.encode())


def cell_text(text: str) -> str:
    """Text as a workbook stores it. The control characters that XML cannot hold become spaces."""
    return _LIKE_AN_ESCAPE.sub("_x005F_", _NOT_XML.sub(" ", text))


def _fits(number: int, row: Sequence[object]) -> bool:
    if number > _SHEET_ROWS or len(row) > _SHEET_COLUMNS:
        return False
    return all(len(str(value)) <= _CELL_CHARACTERS for value in row)


def _row_xml(number: int, row: Sequence[object]) -> str:
    from openpyxl.utils import get_column_letter

    cells = (
        _cell_xml(f"{get_column_letter(column)}{number}", value)
        for column, value in enumerate(row, 1)
    )
    return f'<row r="{number}">{"".join(cells)}</row>'


def _cell_xml(place: str, value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return f'<c r="{place}" t="b"><v>{int(value)}</v></c>'
    if isinstance(value, Real):
        return f'<c r="{place}"><v>{value}</v></c>' if math.isfinite(value) else ""
    if value == "":
        return f'<c r="{place}" s="1"/>'
    text = escape(cell_text(str(value)), quote=False).replace("\r", "&#13;")
    return f'<c r="{place}" s="1" t="inlineStr"><is><t xml:space="preserve">{text}</t></is></c>'
