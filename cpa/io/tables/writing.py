"""Writing a table in the form that its file name asks for."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path

from cpa.io.tables.delimited import row_text
from cpa.io.tables.workbook_writing import write_workbook
from cpa.io.writing import replacing
from cpa.support.errors import CpaError

TABLE_SUFFIXES = (".tsv", ".txt", ".csv", ".xlsx", ".jsonl")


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
        sys.stdout.writelines(map(row_text, chain([header], counted_rows())))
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
            _write_lines(temporary, map(row_text, chain([header], rows)))


def _json_line(header: Sequence[str], row: Sequence[object]) -> str:
    return json.dumps(dict(zip(header, row, strict=True)), ensure_ascii=False) + "\n"


def _write_lines(path: Path, lines: Iterable[str], encoding: str = "utf-8") -> None:
    with path.open("w", encoding=encoding, newline="") as file:
        file.writelines(lines)
