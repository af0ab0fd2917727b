"""A delimited file opened for change. Rows that are not changed keep their bytes."""

from __future__ import annotations

import codecs
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from cpa.io.encodings import is_unicode
from cpa.io.files import TextFile
from cpa.io.tables.delimited import delimited_rows, row_text, unquoted_row_text
from cpa.io.tables.reading import Table
from cpa.io.tables.tabs import TabDialect, Wrapping

_BYTE_ORDER_MARK = "\ufeff"
_CODECS_BY_MARK = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}


@dataclass(slots=True)
class Document:
    """The rows of a delimited file, both as cells and as they are written.

    The methods call a row's position in `rows` `at`, and take cells by column, counted from 0.

    Attributes:
        rows: The cells of all rows: titles, the header and empty rows too.
        texts: Each row as it is written, with its line end.
        header_at: The position of the header in `rows`.
        delimiter: What stands between cells.
        line_end: What ends a new or changed row.
        codec: The encoding that the file is written back in.
        mark: The byte-order mark, if the file starts with one.
        unquoted: Whether the file is tab-separated and wraps no cell in quotation marks.
    """

    rows: list[list[str]]
    texts: list[str]
    header_at: int = 0
    delimiter: str = "\t"
    line_end: str = "\n"
    codec: str = "utf-8"
    mark: str = ""
    unquoted: bool = False

    @classmethod
    def new(cls, header: Sequence[str], rows: Sequence[Sequence[str]] = ()) -> Document:
        """A tab-separated document in UTF-8, with a byte-order mark if Excel will need one."""
        all_rows = [list(row) for row in (header, *rows)]
        texts = [row_text(row) for row in all_rows]
        return cls(all_rows, texts, mark="" if all(map(str.isascii, texts)) else _BYTE_ORDER_MARK)

    @classmethod
    def read(cls, table: Table, data: bytes) -> Document:
        """The document of a delimited table, given the bytes of its file as `data`."""
        assert isinstance(table.file, TextFile)
        codec = _codec_to_write_back(table.file, data)
        text = data.decode(codec)
        lines = io.StringIO(text.removeprefix(_BYTE_ORDER_MARK), newline="").readlines()
        numbered_rows = list(delimited_rows(table.file, table.kind))
        starts = [number - 1 for number, _ in numbered_rows]
        line_end = re.search(r"\r\n?|\n", text)
        return cls(
            rows=[cells for _, cells in numbered_rows],
            texts=["".join(lines[start:end]) for start, end in pairwise([*starts, len(lines)])],
            header_at=len(table.preamble),
            delimiter=table.kind,
            line_end=line_end[0] if line_end else "\n",
            codec=codec,
            mark=_BYTE_ORDER_MARK if text.startswith(_BYTE_ORDER_MARK) else "",
            unquoted=table.kind == "\t" and TabDialect.of(table.file).wrapping is Wrapping.NEVER,
        )

    @property
    def header(self) -> list[str]:
        """The names of the columns."""
        return [cell.strip() for cell in self.rows[self.header_at]]

    def body(self) -> Iterator[int]:
        """The positions of the rows that hold data."""
        header = self.header
        for at in range(self.header_at + 1, len(self.rows)):
            cells = [cell.strip() for cell in self.rows[at]]
            if any(cells) and cells != header:
                yield at

    def cell(self, at: int, column: int | None) -> str:
        """The text of a cell; empty if the row has no such column."""
        row = self.rows[at]
        return row[column] if column is not None and column < len(row) else ""

    def copy(self) -> Document:
        """A copy that can be changed without changing this one."""
        return replace(self, rows=list(self.rows), texts=list(self.texts))

    def standard(self, columns: Sequence[str] = (), text: str = "") -> Document:
        """A copy with the same cells that can hold `text` in any cell, and has `columns` added."""
        copy = self.copy()
        copy._end_last_row()
        if columns or self.unquoted:
            copy._add_columns(columns)
        if self.unquoted:  # any cell may need wrapping from now on, so all are written afresh
            copy.unquoted = False
            for at in (self.header_at, *self.body()):
                copy.texts[at] = copy._text(copy.rows[at])
        # A legacy encoding is guessed from the text, so new accents could change the guess.
        if not (text.isascii() or is_unicode(copy.codec)):
            copy.codec = "utf-8"
            copy.mark = _BYTE_ORDER_MARK
        # Excel needs the mark for accents. Once a file has rows it gains none, since a change to
        # its first line would keep git from merging a colleague's change to the second.
        if not text.isascii() and next(self.body(), None) is None:
            copy.mark = _BYTE_ORDER_MARK
        return copy

    def can_hold(self, text: str) -> bool:
        """Whether the document's encoding has every letter of `text`."""
        return text.encode(self.codec, "ignore").decode(self.codec) == text

    def set(self, at: int, cells: Mapping[int, str]) -> None:
        """Change some cells of a row. The row is padded to the width of the header."""
        width = max(len(self.rows[at]), len(self.rows[self.header_at]))
        self.rows[at] = [cells.get(column, self.cell(at, column)) for column in range(width)]
        # A cell that stays, such as the user's `-1`, must not gain an apostrophe that it lacked.
        as_typed = [
            column
            for column, cell in enumerate(self.rows[at])
            if column not in cells and "'" + cell.replace('"', '""') not in self.texts[at]
        ]
        self.texts[at] = self._text(self.rows[at], as_typed)

    def insert(self, at: int, cells: Mapping[int, str]) -> int:
        """Put a new row at a position, and return that position."""
        self._end_last_row()
        self.rows.insert(at, [])
        self.texts.insert(at, "")
        self.set(at, cells)
        return at

    def append(self, cells: Mapping[int, str]) -> int:
        """Put a new row at the end, and return its position."""
        return self.insert(len(self.rows), cells)

    def remove(self, at: int) -> dict[int, str]:
        """Take a row out, and return its cells."""
        del self.texts[at]
        return dict(enumerate(self.rows.pop(at)))

    def data(self) -> bytes:
        """The bytes of the file, with the changes made so far."""
        return (self.mark + "".join(self.texts)).encode(self.codec)

    def _add_columns(self, names: Sequence[str]) -> None:
        """Make the header and the body equally wide, with `names` to the right of every cell."""
        width = max(map(len, self.rows))
        for at in (self.header_at, *self.body()):
            padding = [""] * (width - len(self.rows[at]))
            new_cells = names if at == self.header_at else [""] * len(names)
            added = [*padding, *new_cells]
            self.rows[at] = [*self.rows[at], *added]
            tail = "".join(self.delimiter + cell for cell in added)
            self.texts[at] = self.texts[at].rstrip("\r\n") + tail + self.line_end

    def _end_last_row(self) -> None:
        if not self.texts[-1].endswith(("\n", "\r")):
            self.texts[-1] += self.line_end

    def _text(self, row: list[str], as_typed: Sequence[int] = ()) -> str:
        if self.unquoted:
            return unquoted_row_text(row, self.line_end)
        return row_text(row, self.delimiter, self.line_end, as_typed)


def _codec_to_write_back(file: TextFile, data: bytes) -> str:
    """The file's codec, in a form that neither drops nor adds a byte-order mark."""
    for mark, codec in _CODECS_BY_MARK.items():
        if data.startswith(mark):
            return codec
    return file.codec.removesuffix("-sig")
