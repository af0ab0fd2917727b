"""The ways in which a file could be read as rows: each sheet, each delimiter, or JSON."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TypeVar

from cpa.io.files import TextFile
from cpa.io.memory import InMemory
from cpa.io.tables.delimited import DELIMITERS, Row, delimited_rows
from cpa.io.tables.json_records import has_json_records, json_rows
from cpa.io.tables.workbooks import is_workbook, sheet_names, sheet_rows
from cpa.support.errors import CpaError, choose

T = TypeVar("T")
WORKBOOK = "xlsx"
JSON = "jsonl"
MEMORY = "memory"
TableFile = TextFile | InMemory


@dataclass(frozen=True, slots=True)
class RowSource:
    """One way of reading a file as rows.

    Attributes:
        kind: The delimiter, or `JSON`, `MEMORY`, or `WORKBOOK` for a workbook of any kind.
        rows: Reads the rows from the top, each time that it is called.
        sheet: The name of the sheet, in a workbook.
    """

    kind: str
    rows: Callable[[], Iterator[Row]]
    sheet: str = ""


def row_sources(file: TableFile, sheet: str | None = None) -> list[RowSource]:
    """The ways in which a file could be a table. Of a workbook, only `sheet` if that is named."""
    if isinstance(file, InMemory):
        rows = file.rows  # the header has the number 0, so that the first row is line 1
        return [RowSource(MEMORY, lambda: enumerate(map(list, rows)))]
    if is_workbook(file.path):
        names = sheet_names(file.path)
        if sheet:
            names = [choose("sheet", sheet, names)]
        return [RowSource(WORKBOOK, partial(sheet_rows, file.path, name), name) for name in names]
    if has_json_records(file):
        return [RowSource(JSON, partial(json_rows, file))]
    return [
        RowSource(delimiter, partial(delimited_rows, file, delimiter)) for delimiter in DELIMITERS
    ]


def only_sheet(by_sheet: Mapping[str, T], path: Path) -> T | None:
    """What was found on the only sheet where anything was. Raises if there are several."""
    if not by_sheet:
        return None
    if len(by_sheet) > 1:
        problem = f"several sheets could be meant: {', '.join(by_sheet)}"
        raise CpaError(problem, "Name one with --sheet.", path)
    (only,) = by_sheet.values()
    return only
