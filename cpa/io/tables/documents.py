"""A delimited file opened for change. Rows that are not changed keep their bytes."""

from __future__ import annotations

import codecs
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from cpa.io.files import encoding_of
from cpa.io.tables.delimited import delimited_rows, row_text, unquoted_row_text
from cpa.io.tables.reading import Table
from cpa.io.tables.tabs import TabDialect, Wrapping

_MARK = "\ufeff"
_MARKED_CODECS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}


@dataclass(slots=True)
class Document:
    rows: list[list[str]]  # all of them: titles, the header and empty rows too
    texts: list[str]  # each row as it is written
    header_at: int = 0
    delimiter: str = "\t"
    line_end: str = "\n"
    codec: str = "utf-8"
    mark: str = ""  # the byte-order mark
    unquoted: bool = False

    @classmethod
    def new(cls, header: Sequence[str], rows: Sequence[Sequence[str]] = ()) -> Document:
        everything = [list(row) for row in (header, *rows)]
        return cls(everything, list(map(row_text, everything)))

    @classmethod
    def read(cls, table: Table, data: bytes) -> Document:
        """`data` is the content of the table's file."""
        marked = (codec for mark, codec in _MARKED_CODECS.items() if data.startswith(mark))
        codec = next(marked, None) or encoding_of(table.path).removesuffix("-sig")
        text = data.decode(codec)
        lines = io.StringIO(text.removeprefix(_MARK), newline="").readlines()
        starts, rows = zip(*delimited_rows(table.path, table.kind), strict=True)
        line_end = re.search(r"\r\n?|\n", text)
        return cls(
            list(rows),
            ["".join(lines[a - 1 : b - 1]) for a, b in pairwise([*starts, len(lines) + 1])],
            len(table.preamble),
            table.kind,
            line_end[0] if line_end else "\n",
            codec,
            _MARK * text.startswith(_MARK),
            table.kind == "\t" and TabDialect.of(table.path).wrapping is Wrapping.NEVER,
        )

    @property
    def header(self) -> list[str]:
        return [cell.strip() for cell in self.rows[self.header_at]]

    def body(self) -> Iterator[int]:
        """The positions of the rows that hold data."""
        header = self.header
        for at in range(self.header_at + 1, len(self.rows)):
            cells = [cell.strip() for cell in self.rows[at]]
            if any(cells) and cells != header:
                yield at

    def cell(self, at: int, column: int | None) -> str:
        row = self.rows[at]
        return row[column] if column is not None and column < len(row) else ""

    def copy(self) -> Document:
        return replace(self, rows=list(self.rows), texts=list(self.texts))

    def standard(self, columns: Sequence[str] = (), text: str = "") -> Document:
        """A copy with the same cells that can hold `text` in any cell, and has `columns` added."""
        found = self.copy()
        found._end_last_row()
        found.unquoted, width = False, max(map(len, self.rows)) + len(columns)
        for at in (self.header_at, *self.body()) if self.unquoted or columns else ():
            is_header, row = at == self.header_at, self.rows[at]
            added = [
                *[""] * (width - len(row) - len(columns) * is_header),
                *(columns if is_header else ()),
            ]
            found.rows[at] = [*row, *added]
            tail = "".join(self.delimiter + cell for cell in added) + self.line_end
            found.texts[at] = (
                found._text(found.rows[at])
                if self.unquoted
                else found.texts[at].rstrip("\r\n") + tail
            )
        # A legacy encoding is guessed from the text, so new accents could change the guess.
        if not (text.isascii() or found.codec.startswith("utf")):
            found.codec, found.mark = "utf-8", _MARK
        return found

    def can_hold(self, text: str) -> bool:
        return text.encode(self.codec, "ignore").decode(self.codec) == text

    def set(self, at: int, cells: Mapping[int, str]) -> None:
        width = max(len(self.rows[at]), len(self.rows[self.header_at]))
        self.rows[at] = [cells.get(column, self.cell(at, column)) for column in range(width)]
        self.texts[at] = self._text(self.rows[at])

    def insert(self, at: int, cells: Mapping[int, str]) -> int:
        self._end_last_row()
        self.rows.insert(at, [])
        self.texts.insert(at, "")
        self.set(at, cells)
        return at

    def append(self, cells: Mapping[int, str]) -> int:
        return self.insert(len(self.rows), cells)

    def remove(self, at: int) -> dict[int, str]:
        del self.texts[at]
        return dict(enumerate(self.rows.pop(at)))

    def data(self) -> bytes:
        return (self.mark + "".join(self.texts)).encode(self.codec)

    def _end_last_row(self) -> None:
        if not self.texts[-1].endswith(("\n", "\r")):
            self.texts[-1] += self.line_end

    def _text(self, row: list[str]) -> str:
        if self.unquoted:
            return unquoted_row_text(row, self.line_end)
        return row_text(row, self.delimiter, self.line_end)
