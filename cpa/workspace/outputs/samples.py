"""Growing a sample that may already be labelled. What it holds stays byte for byte."""

from __future__ import annotations

import json
from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from pathlib import Path

from cpa.corpus.concordances.reading import read_lines
from cpa.corpus.lines import Line
from cpa.io.tables.columns import column_key
from cpa.io.tables.delimited import DELIMITERS
from cpa.io.tables.documents import Document
from cpa.io.tables.reading import Table, find_table
from cpa.io.tables.sources import WORKBOOK
from cpa.io.tables.workbook_rows import with_rows_added
from cpa.io.tables.writing import TABLE_SUFFIXES
from cpa.io.writing import replacing
from cpa.support.cache import cache_folder, digest
from cpa.support.errors import CpaError
from cpa.workspace.files.transaction import Conflict, holding, locked
from cpa.workspace.folder import CONCORDANCES, Workspace

_USE_A_COPY = "Make a copy with `cpa convert`, and add to that."


class Sample:
    """A concordance file in our own table, to which lines can be added."""

    def __init__(self, path: Path, verb: str) -> None:
        self.path, self.verb = path, verb
        self._extended(_our_table(path), path.read_bytes(), [])  # refuse before the search
        self.lines = list(read_lines(path, verb))

    def add(self, lines: Sequence[Line]) -> bool:
        """Add lines. If another run has added some of them meanwhile, add none and return False."""
        with self._lock():
            data, table = self.path.read_bytes(), _our_table(self.path)
            self.lines = list(read_lines(self.path, self.verb))
            if {line.key for line in lines} & {line.key for line in self.lines}:
                return False
            rows = [_cells(table.header, line) for line in self._with_free_ids(lines)]
            with replacing(self.path) as temporary:
                temporary.write_bytes(self._extended(table, data, rows))
                _require_kept(table, _our_table(temporary), len(rows))
                if self.path.read_bytes() != data:
                    problem = "another program has just changed it"
                    raise Conflict(problem, "Nothing was added; run the command again.", self.path)
        return True

    def _lock(self) -> AbstractContextManager[None]:
        if workspace := Workspace.holding(self.path, CONCORDANCES):
            return locked(workspace.root)
        return holding(cache_folder() / "locks" / digest(self.path.resolve()))

    def _with_free_ids(self, lines: Sequence[Line]) -> list[Line]:
        """The lines, with `-2` or a higher number after any id that the sample has already."""
        taken = {line.id for line in self.lines}
        renamed = []
        for line in lines:
            line_id, attempt = line.id, 1
            while line_id in taken:
                attempt += 1
                line_id = f"{line.id}-{attempt}"
            renamed.append(replace(line, id=line_id))
        return renamed

    def _extended(self, table: Table, data: bytes, rows: list[dict[int, str]]) -> bytes:
        """The file's content with rows added, each given as its cells by position."""
        if table.kind == WORKBOOK:
            return with_rows_added(self.path, table.sheet, rows)
        if table.kind not in DELIMITERS:
            records = ({table.header[at]: text for at, text in row.items()} for row in rows)
            added = "".join(json.dumps(record) + "\n" for record in records)
            if not data.endswith(b"\n"):
                added = "\n" + added
            return data + added.encode()
        document = Document.read(table, data)
        if not document.can_hold("".join(text for row in rows for text in row.values())):
            problem = f"the new lines have letters that its encoding, {document.codec}, lacks"
            raise CpaError(problem, _USE_A_COPY, self.path)
        for row in rows:
            document.append(row)
        return document.data()


def _our_table(path: Path) -> Table:
    if path.suffix.lower() not in TABLE_SUFFIXES:
        raise CpaError("rows cannot be added to this kind of file", _USE_A_COPY, path)
    table = find_table(path, lambda row: {"left", "node", "right"} <= set(map(column_key, row)))
    if table is None:
        raise CpaError(
            "this file is in another tool's layout, which is never rewritten", _USE_A_COPY, path
        )
    return table


def _cells(header: list[str], line: Line) -> dict[int, str]:
    cells = {"id": line.id, "left": line.left, "node": line.node, "right": line.right, **line.extra}
    return {at: cells.get(column_key(name), "") for at, name in enumerate(header)}


def _require_kept(before: Table, after: Table, added: int) -> None:
    old, new = ([cells for _, cells in table.rows()] for table in (before, after))
    if new[: len(old)] != old or len(new) != len(old) + added:
        raise CpaError(
            "with the new lines, its rows would read differently", _USE_A_COPY, before.path
        )
