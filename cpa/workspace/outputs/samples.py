"""Growing a sample that may already be labelled.

What it holds stays byte for byte, except for the column `found_by`. That is added for the first
line that a search found, and a cell of it is emptied when a random draw picks that line too.
"""

from __future__ import annotations

import codecs
import json
from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from pathlib import Path

from cpa.corpus.concordances.reading import read_lines
from cpa.corpus.lines import FOUND_BY, Line
from cpa.io.tables.columns import column_key, find_column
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


@dataclass(frozen=True, slots=True)
class _Change:
    """What is to happen to a table.

    Attributes:
        header: Its header afterwards, which may have gained `found_by`.
        added: The new rows, each as its cells by column.
        unmarked: The numbers of the rows whose `found_by` is to be emptied.
    """

    header: list[str]
    added: list[dict[int, str]]
    unmarked: list[int]

    @property
    def emptied_cell(self) -> dict[int, str]:
        """The change to a row that is unmarked."""
        column = find_column(self.header, [FOUND_BY])
        return {} if column is None else {column: ""}


class Sample:
    """A concordance file in our own table, to which lines can be added."""

    def __init__(self, path: Path, verb: str) -> None:
        self.path, self.verb = path, verb
        table = _our_table(path)
        _changed(
            table, path.read_bytes(), _Change(table.header, [], [])
        )  # refuse before the search
        self.lines = list(read_lines(path, verb))

    def excluded(self, is_search: bool) -> list[Line]:
        """The lines that a draw must pass over.

        A random draw may pick a line that only a search has found so far. If it could not, the
        sample would lack just those uses that were searched for.
        """
        return [line for line in self.lines if is_search or not line.found_by]

    def add(self, lines: Sequence[Line]) -> int | None:
        """Add lines. A random one that a search has added before loses its mark instead.

        Returns:
            How many lost their marks; or None if another run has added some of the lines meanwhile,
            and so nothing was done.
        """
        is_search = any(line.found_by for line in lines)
        keys = {line.key for line in lines}
        with self._lock():
            data, table = self.path.read_bytes(), _our_table(self.path)
            self.lines = list(read_lines(self.path, self.verb))
            if any(line.key in keys for line in self.excluded(is_search)):
                return None
            rows_by_key = {line.key: line.row for line in self.lines if line.row}
            header = table.header
            if is_search and find_column(header, [FOUND_BY]) is None:
                header = _with_mark_column(table)
            new_lines = [line for line in lines if line.key not in rows_by_key]
            change = _Change(
                header=header,
                added=[_cells(header, line) for line in self._with_free_ids(new_lines)],
                unmarked=[row for key, row in rows_by_key.items() if key in keys],
            )
            with replacing(self.path) as temporary:
                temporary.write_bytes(_changed(table, data, change))
                _require_kept(table, _our_table(temporary), change)
                if self.path.read_bytes() != data:
                    problem = "another program has just changed it"
                    raise Conflict(problem, "Nothing was added; run the command again.", self.path)
        return len(change.unmarked)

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


def _with_mark_column(table: Table) -> list[str]:
    """The header with `found_by` to the right of every cell of the file."""
    width = max(len(cells) for _, cells in table.source.rows())
    padding = ["" for _ in range(len(table.header), width)]
    return [*table.header, *padding, FOUND_BY]


def _changed(table: Table, data: bytes, change: _Change) -> bytes:
    """The content of a table's file, which is now `data`, after a change."""
    if table.kind == WORKBOOK:
        return _changed_workbook(table, change)
    if table.kind in DELIMITERS:
        return _changed_document(table, data, change)
    return _changed_records(table, data, change)


def _changed_workbook(table: Table, change: _Change) -> bytes:
    cells_by_row = dict.fromkeys(change.unmarked, change.emptied_cell)
    if change.header != table.header:
        header_row = len(table.preamble) + 1
        cells_by_row[header_row] = {len(change.header) - 1: FOUND_BY}
    return with_rows_added(table.path, table.sheet, change.added, cells_by_row)


def _changed_document(table: Table, data: bytes, change: _Change) -> bytes:
    document = Document.read(table, data)
    if not document.can_hold("".join(text for row in change.added for text in row.values())):
        problem = f"the new lines have letters that its encoding, {document.codec}, lacks"
        raise CpaError(problem, _USE_A_COPY, table.path)
    if change.header != table.header:
        document = document.standard([FOUND_BY])
    positions = {number: at for at, (number, _) in enumerate(table.source.rows())}
    for number in change.unmarked:
        document.set(positions[number], change.emptied_cell)
    for row in change.added:
        document.append(row)
    return document.data()


def _changed_records(table: Table, data: bytes, change: _Change) -> bytes:
    """JSON Lines, where a row's number is that of its line."""
    if data.lstrip(codecs.BOM_UTF8 + b" \t\r\n").startswith(b"["):
        raise CpaError("rows cannot be added to a JSON array", _USE_A_COPY, table.path)
    texts = data.splitlines(keepends=True)
    if not data.endswith(b"\n"):
        texts[-1] += b"\n"

    def record(cells: dict[int, str]) -> dict[str, str]:
        return {change.header[column]: text for column, text in cells.items()}

    for number in change.unmarked:
        unmarked = json.loads(texts[number - 1]) | record(change.emptied_cell)
        texts[number - 1] = json.dumps(unmarked).encode() + b"\n"
    texts += [json.dumps(record(row)).encode() + b"\n" for row in change.added]
    return b"".join(texts)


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
    cells = {"id": line.id, "left": line.left, "node": line.node, "right": line.right}
    cells |= {column_key(name): text for name, text in line.extra.items()}
    return {at: cells.get(column_key(name), "") for at, name in enumerate(header)}


def _require_kept(before: Table, after: Table, change: _Change) -> None:
    """Refuse a new file in which the old rows do not read as they should."""
    expected = []
    for number, cells in before.rows():
        row = dict(enumerate(cells))
        if number in change.unmarked:
            row |= change.emptied_cell
        expected.append([row.get(column, "") for column in range(len(change.header))])
    new = [cells for _, cells in after.rows()]
    if new[: len(expected)] != expected or len(new) != len(expected) + len(change.added):
        raise CpaError(
            "with the new lines, its rows would read differently", _USE_A_COPY, before.path
        )
