"""Finding the columns of a table: by the names in its header, or from a sample of its rows."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import zip_longest

from cpa.support.errors import CpaError


def column_key(name: str) -> str:
    """A header cell without its case, spacing and punctuation."""
    return re.sub(r"[\W_]+", "", name.lower()) or name.strip()


def find_column(header: Sequence[str], names: Iterable[str]) -> int | None:
    """The column with the first of `names` that the header has. Raises if two have that name."""
    keys = [column_key(cell) for cell in header]
    for name in map(column_key, names):
        if keys.count(name) > 1:
            raise CpaError(f"two columns are named '{name}'", "Rename or delete one of them.")
        if name in keys:
            return keys.index(name)
    return None


def without_repeated_names(header: Sequence[str]) -> list[str]:
    """A header in which each cell that repeats an earlier name is empty."""
    seen = set()
    names = []
    for cell in header:
        key = column_key(cell)
        names.append("" if key in seen else cell)
        seen.add(key)
    return names


def is_filled(cells: Sequence[str]) -> bool:
    """Whether any of the cells holds more than spaces."""
    return bool("".join(cells).strip())


def row_widths(rows: Iterable[Sequence[str]]) -> Counter[int]:
    """How many rows there are with each number of cells."""
    return Counter(map(len, rows))


def usual_width(rows: Iterable[Sequence[str]]) -> int:
    """The commonest number of cells in a row; 0 if there are no rows."""
    commonest = row_widths(rows).most_common(1)
    return commonest[0][0] if commonest else 0


def as_columns(rows: Iterable[Sequence[str]]) -> list[list[str]]:
    """The cells of some rows, column by column. Short rows are padded with empty cells."""
    return [list(column) for column in zip_longest(*rows, fillvalue="")]


def stripped_columns(rows: Iterable[Sequence[str]]) -> list[list[str]]:
    """The cells of some rows, column by column, without the spaces round them."""
    return as_columns([cell.strip() for cell in row] for row in rows)
