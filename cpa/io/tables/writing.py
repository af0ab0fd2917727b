"""Writing a table in the form that its file name asks for."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterable, Sequence
from itertools import chain, count
from pathlib import Path

from cpa.io.tables.delimited import row_text
from cpa.io.tables.workbook_writing import write_workbook
from cpa.io.writing import replacing
from cpa.support.errors import CpaError

TABLE_SUFFIXES = (".tsv", ".txt", ".csv", ".xlsx", ".jsonl")


def send_table(path: Path | None, header: Sequence[str], rows: Iterable[Sequence[object]]) -> int:
    """Write a table to `path`, or else to standard output, and return how many rows it has."""
    counter = count()
    counted = (row for row, _ in zip(rows, counter, strict=False))
    if path:
        write_table(path, header, counted)
    else:
        sys.stdout.writelines(map(row_text, chain([header], counted)))
    return next(counter)


def table_suffix(path: Path) -> str:
    if path.suffix.lower() not in TABLE_SUFFIXES:
        fix = f"End the name in one of {', '.join(TABLE_SUFFIXES)}."
        raise CpaError("cannot tell what kind of table to write", fix, path)
    return path.suffix.lower()


def write_table(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Write a table atomically, in the form that its extension names."""
    suffix = table_suffix(path)
    with replacing(path) as temporary:
        if suffix == ".xlsx":
            write_workbook(temporary, chain([header], rows))
            return
        # Without a byte-order mark, Excel reads CSV in the local code page.
        encoding = "utf-8-sig" if suffix == ".csv" else "utf-8"
        with temporary.open("w", encoding=encoding, newline="") as file:
            if suffix == ".csv":
                file.writelines(row_text(row, ",", "\r\n") for row in chain([header], rows))
            elif suffix == ".jsonl":
                for row in rows:
                    record = dict(zip(header, row, strict=True))
                    file.write(json.dumps(record, ensure_ascii=False) + "\n")
            else:
                file.writelines(map(row_text, chain([header], rows)))
