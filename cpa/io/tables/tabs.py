"""Tab-separated text, where a quotation mark may wrap a cell or be part of a sentence.

Spreadsheets, pandas and `cpa` wrap cells; corpus tools, and release 0.1.0, never do. A wrapping
that would swallow a row's tabs is therefore text, whatever the rest of the file looks like.
"""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from itertools import chain, islice

from cpa.io.files import TextFile, head
from cpa.support import limits

_SAMPLE_LINES = 2_000
_WRAPPED_CELL = re.compile(r'"(?:[^"]|"")*+"(?=[\t\n]|\Z)')
_BARE_CELL = re.compile(r"[^\t\n]*")
_INSIDE_OF_CELL = re.compile(r'(?:[^"\t]|"")*+')
_UNFINISHED_CELL = re.compile(f'"{_INSIDE_OF_CELL.pattern}')
_END_OF_CELL = re.compile(rf'{_INSIDE_OF_CELL.pattern}"(?=[\t\n]|\Z)')


class Wrapping(Enum):
    """Which cells of a file are wrapped in quotation marks."""

    NEVER = auto()
    WHERE_NEEDED = auto()  # those that hold a quotation mark, a line break or a tab
    FREELY = auto()  # others too, as Excel and R do


@dataclass(frozen=True, slots=True)
class TabDialect:
    """How a tab-separated file wraps its cells, and how many its rows have."""

    wrapping: Wrapping
    width: int

    @classmethod
    def of(cls, file: TextFile) -> TabDialect:
        """The dialect that the first lines of a file show."""
        sample = list(islice(file.lines(), _SAMPLE_LINES))
        filled = [line for line in sample if line != "\n"]
        without_quotes = [line for line in filled if '"' not in line]
        width = max((line.count("\t") + 1 for line in without_quotes or filled[:1]), default=1)
        rows = [cells for _, cells in _raw_rows(sample, width)]
        return cls(_wrapping_of(rows, width, from_windows=b"\r" in head(file.path)), width)

    def rows(self, lines: Iterable[str]) -> Iterator[tuple[int, list[str]]]:
        """Each row's first line number and its cells."""
        if self.wrapping is Wrapping.NEVER:
            for number, line in enumerate(lines, 1):
                yield number, line.removesuffix("\n").split("\t")
            return
        for number, cells in _raw_rows(lines, self.width):
            yield number, [self._unwrapped(cell) if cell[:1] == '"' else cell for cell in cells]

    def _unwrapped(self, cell: str) -> str:
        if _WRAPPED_CELL.fullmatch(cell):
            if self.wrapping is Wrapping.FREELY or _needs_wrapping(cell):
                return cell[1:-1].replace('""', '"')
        return cell


def _needs_wrapping(wrapped_cell: str) -> bool:
    return any(mark in wrapped_cell[1:-1] for mark in '"\n\t')


def _wrapping_of(rows: list[list[str]], width: int, from_windows: bool) -> Wrapping:
    """How a file wraps its cells, judged from raw rows."""
    cells = list(chain.from_iterable(rows))
    with_quotes = [cell for cell in cells if '"' in cell]
    if not with_quotes:
        return Wrapping.WHERE_NEEDED
    wrapped = [cell for cell in with_quotes if _WRAPPED_CELL.fullmatch(cell)]
    needed = [cell for cell in wrapped if _needs_wrapping(cell)]
    bare_count = len(with_quotes) - len(wrapped)
    wraps_header = _wraps_header(rows, width, wrapped)  # as R does
    wraps_commas = from_windows and [cell for cell in cells if "," in cell] == wrapped  # as Excel
    # A file that quotes every cell may have gained a column, or rows that quote none.
    wraps_a_row = any(len(row) > 2 and all(map(_WRAPPED_CELL.fullmatch, row[:3])) for row in rows)
    if not bare_count and (needed or wraps_header or wraps_commas or wraps_a_row):
        return Wrapping.FREELY
    # Quotation marks may have been typed, in a text editor, into a file that wraps its cells.
    wraps_line_breaks = width > 1 and any("\n" in cell for cell in needed)
    if wraps_line_breaks or wraps_header or len(needed) >= max(1, bare_count):
        return Wrapping.WHERE_NEEDED
    return Wrapping.NEVER


def _wraps_header(rows: list[list[str]], width: int, wrapped: list[str]) -> bool:
    """Whether each cell of the first full row is wrapped, unless it is a number."""
    for row in rows:
        if len(row) >= width:
            return any(row) and all(cell in wrapped or not re.search(r"\D", cell) for cell in row)
    return False


class _LineQueue:
    """Lines that can be put back once they have been looked at."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._unread = iter(lines)
        self._put_back: deque[str] = deque()

    def __iter__(self) -> Iterator[str]:
        while True:
            line = self._put_back.popleft() if self._put_back else next(self._unread, "")
            if not line:
                return
            yield line

    def put_back(self, lines: list[str]) -> None:
        """Make these the next lines again."""
        self._put_back.extendleft(reversed(lines))


def _raw_rows(lines: Iterable[str], width: int) -> Iterator[tuple[int, list[str]]]:
    """Each row's first line number and its cells, still in their wrapping."""
    queue = _LineQueue(lines)
    number = 1
    for line in queue:
        if '"' in line:
            cells, line_count = _row_with_quotes(line, queue, width)
        else:
            cells, line_count = line.removesuffix("\n").split("\t"), 1
        yield number, cells
        number += line_count


def _row_with_quotes(text: str, following: _LineQueue, width: int) -> tuple[list[str], int]:
    """The raw cells of the row whose first line is `text`, and how many lines the row takes."""
    cells = []
    line_count = 1
    spare_tabs = text.count("\t") + 1 - width  # only so many may be inside wrapped cells
    position = 0
    while position <= len(text.removesuffix("\n")):
        if _UNFINISHED_CELL.fullmatch(text, position):
            rest = _rest_of_cell(following)
            text += "".join(rest)
            line_count += len(rest)
        cell = _WRAPPED_CELL.match(text, position)
        if not cell or cell[0].count("\t") > max(0, spare_tabs):
            cell = _BARE_CELL.match(text, position)
        assert cell is not None  # a bare cell may be empty
        cells.append(cell[0])
        spare_tabs -= cell[0].count("\t")
        position = cell.end() + 1
    return cells, line_count


def _rest_of_cell(following: _LineQueue) -> list[str]:
    """The lines that finish an open cell; none, if no quotation mark closes it before a tab."""
    taken = []
    size = 0
    for line in following:
        taken.append(line)
        size += len(line)
        if _END_OF_CELL.match(line):
            return taken
        if not _INSIDE_OF_CELL.fullmatch(line) or size >= limits.ROW_CHARACTERS:
            break
    following.put_back(taken)
    return []
