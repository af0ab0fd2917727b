"""Writing a table in the form that its file name asks for."""

from __future__ import annotations

import codecs
import json
import re
import shutil
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path

from cpa.io.tables.delimited import row_text
from cpa.io.tables.workbook_writing import write_workbook
from cpa.io.windows import write_to_stdout
from cpa.io.writing import replacing
from cpa.support.errors import CpaError
from cpa.support.progress import log

TABLE_SUFFIXES = (".tsv", ".txt", ".csv", ".xlsx", ".jsonl")
_NAMING_COLUMNS = ("id", "label", "number")
# A last or a first zero is dropped, long numbers are rounded, and `3-4` becomes a date.
_CHANGED_BY_EXCEL = re.compile(r"\d+\.\d*0|0\d+|\d{12,}|\d+[eE]\d+|\d\d?[-/:]\d\d?")


def send_table(path: Path | None, header: Sequence[str], rows: Iterable[Sequence[object]]) -> int:
    """Write a table to `path`, or else to standard output, and return how many rows it has."""
    count = 0

    def counted_rows() -> Iterator[Sequence[object]]:
        nonlocal count
        for row in rows:
            count += 1
            yield row

    if path:
        write_table(path, header, counted_rows())
    else:
        for row in chain([header], counted_rows()):
            write_to_stdout(row_text(row))
        write_to_stdout("", flush=True)
    return count


def table_suffix(path: Path) -> str:
    """The extension of a file name, in lower case. Raises if it names no kind of table."""
    if path.suffix.lower() not in TABLE_SUFFIXES:
        fix = f"End the name in one of {', '.join(TABLE_SUFFIXES)}."
        raise CpaError("cannot tell what kind of table to write", fix, path)
    return path.suffix.lower()


def write_table(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Write a table, whole or not at all, in the form that its extension names."""
    suffix = table_suffix(path)
    if suffix not in (".xlsx", ".jsonl"):
        rows = _warning_of_numbers(header, rows)
    with replacing(path) as temporary:
        if suffix == ".xlsx":
            write_workbook(temporary, chain([header], rows))
        elif suffix == ".jsonl":
            _write_lines(temporary, (_json_line(header, row) for row in rows))
        elif suffix == ".csv":
            lines = (row_text(row, ",", "\r\n") for row in chain([header], rows))
            # Without a byte-order mark, Excel reads CSV in the local code page.
            _write_lines(temporary, lines, "utf-8-sig")
        else:
            is_ascii = _write_lines(temporary, map(row_text, chain([header], rows)))
            if not is_ascii:
                _add_byte_order_mark(temporary)


def _json_line(header: Sequence[str], row: Sequence[object]) -> str:
    return json.dumps(dict(zip(header, row, strict=True)), ensure_ascii=False) + "\n"


def _write_lines(path: Path, lines: Iterable[str], encoding: str = "utf-8") -> bool:
    """Write some lines, and return whether they are all ASCII."""
    is_ascii = True
    with path.open("w", encoding=encoding, newline="") as file:
        for line in lines:
            file.write(line)
            is_ascii = is_ascii and line.isascii()
    return is_ascii


def _add_byte_order_mark(path: Path) -> None:
    """Only the last row shows whether Excel will need one, so the file is copied."""
    with replacing(path) as marked, marked.open("wb") as copy, path.open("rb") as original:
        copy.write(codecs.BOM_UTF8)
        shutil.copyfileobj(original, copy)


def _warning_of_numbers(
    header: Sequence[str], rows: Iterable[Sequence[object]]
) -> Iterator[Sequence[object]]:
    """The same rows. No text file can keep Excel from changing an id or a label such as `1.10`."""
    columns = [column for column, name in enumerate(header) if name in _NAMING_COLUMNS]
    for row in rows:
        for column in columns:
            if _CHANGED_BY_EXCEL.fullmatch(str(row[column])):
                log.info(
                    f"Excel would change the {header[column]} {row[column]} as it opens this file. "
                    "For Excel, write .xlsx."
                )
                columns = []
                break
        yield row
