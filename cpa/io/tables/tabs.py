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
from itertools import islice
from pathlib import Path

from cpa.io.files import head, text_lines
from cpa.support import limits

_SAMPLE_LINES = 2_000
_WRAPPED = re.compile(r'"(?:[^"]|"")*+"(?=[\t\n]|\Z)')
_INSIDE = re.compile(r'(?:[^"\t]|"")*+')
_BARE = re.compile(r"[^\t\n]*")


class Wrapping(Enum):
    NEVER = auto()
    WHERE_NEEDED = auto()  # round a cell that holds a quotation mark, a line break or a tab
    FREELY = auto()  # round others too, as Excel and R do


@dataclass(frozen=True, slots=True)
class TabDialect:
    wrapping: Wrapping
    width: int

    @classmethod
    def of(cls, path: Path) -> TabDialect:
        sample = list(islice(text_lines(path), _SAMPLE_LINES))
        filled = [line for line in sample if line != "\n"]
        counted = [line for line in filled if '"' not in line] or filled[:1]
        width = max((line.count("\t") + 1 for line in counted), default=1)
        rows = [cells for _, cells in _raw_rows(sample, width)]
        return cls(_wrapping(rows, width, from_windows=b"\r" in head(path)), width)

    def rows(self, lines: Iterable[str]) -> Iterator[tuple[int, list[str]]]:
        if self.wrapping is Wrapping.NEVER:
            return enumerate((line.removesuffix("\n").split("\t") for line in lines), 1)
        return (
            (number, [self._unwrapped(cell) if cell[:1] == '"' else cell for cell in cells])
            for number, cells in _raw_rows(lines, self.width)
        )

    def _unwrapped(self, cell: str) -> str:
        if _WRAPPED.fullmatch(cell) and (self.wrapping is Wrapping.FREELY or _needs_it(cell)):
            return cell[1:-1].replace('""', '"')
        return cell


def _needs_it(wrapped: str) -> bool:
    return any(mark in wrapped[1:-1] for mark in '"\n\t')


def _wrapping(rows: list[list[str]], width: int, from_windows: bool) -> Wrapping:
    cells = [cell for row in rows for cell in row]
    marked = [cell for cell in cells if '"' in cell]
    wrapped = [cell for cell in marked if _WRAPPED.fullmatch(cell)]
    needed, bare = [cell for cell in wrapped if _needs_it(cell)], len(marked) - len(wrapped)
    if not marked:
        return Wrapping.WHERE_NEEDED
    header = next((row for row in rows if len(row) >= width), [""])
    wraps_header = any(header) and all(c in wrapped or not re.search(r"\D", c) for c in header)
    wraps_commas = from_windows and [c for c in cells if "," in c] == wrapped
    if not bare and (needed or wraps_header or wraps_commas):
        return Wrapping.FREELY
    # Quotation marks may have been typed, in a text editor, into a file that wraps its cells.
    breaks_lines = width > 1 and any("\n" in cell for cell in needed)
    is_mixed = breaks_lines or wraps_header or len(needed) >= max(1, bare)
    return Wrapping.WHERE_NEEDED if is_mixed else Wrapping.NEVER


def _raw_rows(source: Iterable[str], width: int) -> Iterator[tuple[int, list[str]]]:
    """Each row's first line number and its cells, still in their wrapping."""
    lines, number = iter(source), 1
    ahead: deque[str] = deque()
    while line := ahead.popleft() if ahead else next(lines, ""):
        start, cells, at = number, [], 0
        number += 1
        if '"' not in line:
            yield start, line.removesuffix("\n").split("\t")
            continue
        spare_tabs = line.count("\t") + 1 - width
        while at <= len(line.removesuffix("\n")):
            if line[at : at + 1] == '"' and _INSIDE.fullmatch(line, at + 1):
                rest = _rest_of_cell(ahead, lines)
                line, number = line + "".join(rest), number + len(rest)
            cell = _WRAPPED.match(line, at)
            if not cell or cell[0].count("\t") > max(0, spare_tabs):
                cell = _BARE.match(line, at)
            assert cell is not None
            cells.append(cell[0])
            at, spare_tabs = cell.end() + 1, spare_tabs - cell[0].count("\t")
        yield start, cells


def _rest_of_cell(ahead: deque[str], lines: Iterator[str]) -> list[str]:
    """The lines that finish an open cell; none, if no quotation mark closes it before a tab."""
    taken, size = [], 0
    while size < limits.ROW_CHARACTERS and (line := ahead.popleft() if ahead else next(lines, "")):
        taken.append(line)
        size += len(line)
        if not _INSIDE.fullmatch(line):
            if re.match(rf'{_INSIDE.pattern}"(?=[\t\n]|\Z)', line):
                return taken
            break
    ahead.extendleft(reversed(taken))
    return []
