"""Growing a sample that may already be labelled. What it holds stays byte for byte."""

from __future__ import annotations

import json
from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from itertools import count
from pathlib import Path

from cpa.corpus.concordances.reading import read_lines
from cpa.corpus.lines import Line
from cpa.io.tables.columns import column_key
from cpa.io.tables.delimited import DELIMITERS
from cpa.io.tables.documents import Document
from cpa.io.tables.reading import Table, find_table
from cpa.io.tables.workbook_rows import with_rows_added
from cpa.io.tables.writing import TABLE_SUFFIXES
from cpa.io.writing import replacing
from cpa.support.cache import cache_folder, digest
from cpa.support.errors import CpaError
from cpa.workspace.files.transaction import Conflict, holding, locked
from cpa.workspace.folder import CONCORDANCES, Workspace

_WAY_ROUND = "Make a copy with `cpa convert`, and add to that."


class Sample:
    def __init__(self, path: Path, verb: str) -> None:
        self.path, self.verb = path, verb
        self._extended(_own_table(path), path.read_bytes(), [])  # refuse before the search
        self.lines = list(read_lines(path, verb))

    def add(self, lines: Sequence[Line]) -> bool:
        """False, with nothing added, if another run has added some of these lines meanwhile."""
        with self._lock():
            data, table = self.path.read_bytes(), _own_table(self.path)
            self.lines = list(read_lines(self.path, self.verb))
            if {line.key for line in lines} & {line.key for line in self.lines}:
                return False
            rows = [_cells(table.header, line) for line in self._with_free_ids(lines)]
            with replacing(self.path) as temporary:
                temporary.write_bytes(self._extended(table, data, rows))
                _require_kept(table, _own_table(temporary), len(rows))
                if self.path.read_bytes() != data:
                    problem = "another program has just changed it"
                    raise Conflict(problem, "Nothing was added; run the command again.", self.path)
        return True

    def _lock(self) -> AbstractContextManager[None]:
        if workspace := Workspace.holding(self.path, CONCORDANCES):
            return locked(workspace.root)
        return holding(cache_folder() / "locks" / digest(self.path.resolve()))

    def _with_free_ids(self, lines: Sequence[Line]) -> list[Line]:
        taken = {line.id for line in self.lines}
        return [
            replace(line, id=next(n for at in count(2) if (n := f"{line.id}-{at}") not in taken))
            if line.id in taken
            else line
            for line in lines
        ]

    def _extended(self, table: Table, data: bytes, rows: list[dict[int, str]]) -> bytes:
        if table.kind == "xlsx":
            return with_rows_added(self.path, table.sheet, rows)
        if table.kind not in DELIMITERS:
            records = ({table.header[at]: text for at, text in row.items()} for row in rows)
            added = "".join(json.dumps(record) + "\n" for record in records)
            return data + b"\n" * (not data.endswith(b"\n")) + added.encode()
        document = Document.read(table, data)
        if not document.can_hold("".join(text for row in rows for text in row.values())):
            problem = f"the new lines have letters that its encoding, {document.codec}, lacks"
            raise CpaError(problem, _WAY_ROUND, self.path)
        for row in rows:
            document.append(row)
        return document.data()


def _own_table(path: Path) -> Table:
    if path.suffix.lower() not in TABLE_SUFFIXES:
        raise CpaError("rows cannot be added to this kind of file", _WAY_ROUND, path)
    table = find_table(path, lambda row: {"left", "node", "right"} <= set(map(column_key, row)))
    if table is None:
        raise CpaError(
            "this file is in another tool's layout, which is never rewritten", _WAY_ROUND, path
        )
    return table


def _cells(header: list[str], line: Line) -> dict[int, str]:
    cells = {"id": line.id, "left": line.left, "node": line.node, "right": line.right, **line.extra}
    return {at: cells.get(column_key(name), "") for at, name in enumerate(header)}


def _require_kept(before: Table, after: Table, added: int) -> None:
    old, new = ([cells for _, cells in table.rows()] for table in (before, after))
    if new[: len(old)] != old or len(new) != len(old) + added:
        raise CpaError(
            "with the new lines, its rows would read differently", _WAY_ROUND, before.path
        )
