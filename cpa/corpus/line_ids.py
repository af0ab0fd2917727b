"""Ids for lines that have none, which are the same each time that a file is read."""

from __future__ import annotations

import re
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import replace

from cpa.corpus.lines import Line


def added_decimals(ids: Iterable[str]) -> str:
    """What a program has put after every id, as pandas saves 12 as `12.0` if some row has no id."""
    filled = [line_id.strip() for line_id in ids if line_id.strip()]
    for ending in (".0", ",0"):
        if filled and all(re.fullmatch(rf"\d+{re.escape(ending)}", line_id) for line_id in filled):
            return ending
    return ""


def with_ids(lines: Iterable[Line]) -> Iterator[Line]:
    """The lines, where each that has no id has got one from its key and its occurrence number."""
    # A temporary database counts the repeats, so that memory stays constant.
    with closing(sqlite3.connect("", check_same_thread=False)) as database:
        database.execute("CREATE TABLE seen (key PRIMARY KEY, times) WITHOUT ROWID")
        for line in lines:
            if line.id:
                yield line
                continue
            key = line.key
            occurrence = _count_occurrence(database, key)
            # The letter keeps a spreadsheet from reading a hash such as 12e4 as a number.
            yield replace(line, id=f"L{key}" if occurrence == 1 else f"L{key}-{occurrence}")


def _count_occurrence(database: sqlite3.Connection, key: str) -> int:
    """Note one more line with this key, and return how many there have been."""
    row = database.execute("SELECT times FROM seen WHERE key = ?", (key,)).fetchone()
    times = row[0] + 1 if row else 1
    database.execute("INSERT OR REPLACE INTO seen VALUES (?, ?)", (key, times))
    return times
