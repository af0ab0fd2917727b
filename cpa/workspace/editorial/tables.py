"""A small table of one verb, which people may also edit in a spreadsheet."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from cpa.io.tables.columns import column_key, find_column
from cpa.io.tables.delimited import DELIMITERS
from cpa.io.tables.documents import Document
from cpa.io.tables.reading import find_table
from cpa.support.errors import CpaError
from cpa.workspace.files.merge_conflicts import require_merged
from cpa.workspace.files.transaction import Rewrite, content

_PLAIN_SUFFIXES = (".tsv", ".csv", ".txt")
_BLANK = b"\xef\xbb\xbf \t\r\n"  # with a byte-order mark


@dataclass(frozen=True, slots=True)
class SmallTable:
    """A table as it was read. A change keeps its dialect, and the user's own columns.

    Attributes:
        data: The file's content; None if there is no such file yet.
        records: Each row's cells, by the names of our columns.
        document: Its rows as they are written; None for a workbook, which is never changed.
    """

    path: Path
    data: bytes | None
    records: list[dict[str, str]]
    document: Document | None

    @classmethod
    def read(cls, path: Path, columns: Sequence[str], required: Collection[str]) -> SmallTable:
        """The table at `path`, which is empty if there is no such file."""
        data = content(path)
        if data is None or not data.strip(_BLANK):
            return cls(path=path, data=data, records=[], document=Document.new(columns))
        require_merged(path, data, is_table=True)
        table = find_table(path, lambda row: set(required) <= set(map(column_key, row)))
        if table is None:
            fix = f"Start it with a row that names the columns {', '.join(columns)}."
            raise CpaError("the table has no header row", fix, path)
        records = [record for _, record in table.records({name: [name] for name in columns})]
        is_plain = table.kind in DELIMITERS and path.suffix.lower() in _PLAIN_SUFFIXES
        document = Document.read(table, data) if is_plain else None
        return cls(path=path, data=data, records=records, document=document)

    def rewrite(
        self, changed: Mapping[int, Mapping[str, str] | None], added: Sequence[Mapping[str, str]]
    ) -> Rewrite:
        """The file with some of `records`, by index, changed or removed (None), and others added."""
        if not (changed or added):
            return Rewrite(self.path, self.data, self.data)
        if self.document is None:
            fix = f"Save it as {self.path.stem}.tsv or .csv, and move this one away."
            raise CpaError("this kind of file can be read, but not changed", fix, self.path)
        written = [cells for cells in (*changed.values(), *added) if cells]
        names = dict.fromkeys(name for cells in written for name in cells)
        missing = [name for name in names if find_column(self.document.header, [name]) is None]
        text = "".join(cell for cells in written for cell in cells.values())
        document = self.document.standard(missing, text)
        column_of = {name: find_column(document.header, [name]) or 0 for name in names}

        positions = list(document.body())
        for index, cells in sorted(changed.items(), reverse=True):
            if cells is None:
                document.remove(positions[index])
            else:
                document.set(positions[index], {column_of[name]: cells[name] for name in cells})
        for cells in added:
            document.append({column_of[name]: cells[name] for name in cells})
        return Rewrite(self.path, self.data, document.data())
