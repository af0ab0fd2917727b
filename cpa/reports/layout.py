"""A report as a list of paragraphs and tables, which a terminal or a page can show."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Grid:
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[object]]

    def is_numeric(self, column: int) -> bool:
        cells = (str(row[column]).lstrip("+-") for row in self.rows)
        return all((cell[:1].isdigit() and len(cell) < 18) or not cell for cell in cells)


@dataclass(frozen=True, slots=True)
class Example:
    """A sentence whose target is to stand out."""

    left: str
    node: str
    right: str

    def __str__(self) -> str:
        return self.left + self.node + self.right


@dataclass(frozen=True, slots=True)
class Paragraph:
    pieces: Sequence[str | Example]


Report = list[str | Paragraph | Grid]


def grid(
    title: str, header: Sequence[str], rows: Iterable[Sequence[object]], most: int | None = None
) -> list[Grid]:
    """A table, or nothing if it has no rows. If it is cut to `most` rows, its title says so."""
    listed = list(rows)
    cut = f" (the first {most} of {len(listed)})" * (len(listed[:most]) < len(listed))
    return [Grid(title + cut, header, listed[:most])] if listed else []


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def percent(share: float | None) -> str:
    return "-" if share is None else f"{100 * share:.1f}%"


def between(interval: Sequence[float], decimals: int = 1) -> str:
    return f"{100 * interval[0]:.{decimals}f} to {100 * interval[1]:.{decimals}f}"


def tally(counts: Mapping[str, float], shown: int = 6) -> str:
    items = [f"{name} {count:g}" for name, count in counts.items()]
    return ", ".join(items[:shown]) + ", ..." * (len(items) > shown)


def shortened(marked: str, side: int = 45) -> Example:
    """A marked sentence cut down round its target, between words."""
    parts = re.split(r"<([\w'’-]+)>", marked, maxsplit=1)
    left, node, right = parts if len(parts) > 1 else ("", "", marked)
    if len(left) > side:
        left = "..." + left[-side:].split(" ", 1)[-1]
    return Example(
        left, node, right[:side].rsplit(" ", 1)[0] + "..." if len(right) > side else right
    )
