"""A report as a list of paragraphs and tables, which a terminal or a page can show."""

from __future__ import annotations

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


Report = list[str | Grid]


def grid(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> list[Grid]:
    """A table, or nothing if it has no rows."""
    listed = list(rows)
    return [Grid(title, header, listed)] if listed else []


def percent(share: float | None) -> str:
    return "-" if share is None else f"{100 * share:.1f}%"


def between(interval: Sequence[float]) -> str:
    return f"{100 * interval[0]:.1f} to {100 * interval[1]:.1f}"


def tally(counts: Mapping[str, float], shown: int = 6) -> str:
    items = [f"{name} {count:g}" for name, count in counts.items()]
    return ", ".join(items[:shown]) + ", ..." * (len(items) > shown)


def shortened(marked: str, side: int = 45) -> str:
    """A marked sentence cut down round its target."""
    at = max(0, marked.find("<"))
    end = marked.find(">", at) + side
    return "..." * (at > side) + marked[max(0, at - side) : end] + "..." * (end < len(marked))
