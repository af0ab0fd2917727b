"""Our entry table: `number`, `pattern`, `implicature`, and any columns of the user's."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from cpa.io.tables.columns import column_key, find_column
from cpa.io.tables.reading import Table, find_table
from cpa.io.tables.sources import TableFile
from cpa.patterns.model import PatternText
from cpa.support.errors import CpaError

# The headers that the three main columns may have.
_NUMBER = ("number", "no", "nr", "num", "#", "pattern number", "pattern no", "n", "id", "label")
_PATTERN = ("pattern", "patterns", "pattern text", "pattern string")
_IMPLICATURE = ("implicature", "primary implicature", "implicatures", "meaning", "definition")
# Our further columns. `PatternText` says what each holds.
SECONDARY = "secondary implicature"
UNMARKED = "secondary"
NOTES = "notes"
KEY = "pattern_key"
_ALWAYS_WRITTEN = ("number", "pattern", "implicature")
# Our name for each column, and the headers that it may have.
_COLUMNS = {
    "number": _NUMBER,
    "pattern": _PATTERN,
    "implicature": _IMPLICATURE,
    SECONDARY: (SECONDARY, "secondary implicatures"),
    UNMARKED: (UNMARKED,),
    NOTES: (NOTES,),
    KEY: (KEY,),
}
_BETWEEN_ITEMS = " // "


def find(file: TableFile, sheet: str | None = None) -> Table | None:
    """The file's table, if it has a column of patterns and one of numbers or of implicatures."""

    def is_header(row: list[str]) -> bool:
        return _has(row, _PATTERN) and (_has(row, _NUMBER) or _has(row, _IMPLICATURE))

    return find_table(file, is_header, sheet)


def require_no_other_table(file: TableFile, sheet: str | None = None) -> None:
    """Refuse a table whose pattern column has an unknown name, lest it pass for pasted text."""

    def is_header(row: list[str]) -> bool:
        is_prose = any(len(cell.split()) > 2 or set(cell) & set("[]{}") for cell in row)
        if len(row) < 2 or is_prose:
            return False
        starts_with_numbers = find_column(row, _NUMBER) == 0
        return starts_with_numbers or (_has(row, _NUMBER) and _has(row, _IMPLICATURE))

    if other := find_table(file, is_header, sheet):
        fix = "Head the column of patterns `pattern`."
        raise CpaError("the table has no pattern column", fix, line=len(other.preamble) + 1)


def _has(header: Sequence[str], names: Sequence[str]) -> bool:
    return find_column(header, names) is not None


def columns(header: Sequence[str]) -> dict[str, int | None]:
    """The position of each of our columns, by our name for it; None for one that is absent."""
    return {name: find_column(header, names) for name, names in _COLUMNS.items()}


def other_columns(table: Table) -> dict[int, str]:
    """The user's own columns, by position, under the names that `PatternText.extra` gives them."""
    ours = list(columns(table.header).values())
    return table.other_columns(ours, [column_key(name) for name in _COLUMNS])


def items_in(cell: str) -> tuple[str, ...]:
    """The notes or implicatures in a cell that may hold several."""
    items = " ".join(cell.split()).split(_BETWEEN_ITEMS)
    return tuple(item for item in items if item)


def rows(table: Table) -> Iterator[PatternText]:
    """The table's patterns. With no column of numbers, they are numbered in order."""
    positions = columns(table.header)
    users_columns = other_columns(table)
    for count, (line, row) in enumerate(table.rows(), 1):
        pattern = replace(pattern_in(row, positions, users_columns), line=line)
        yield replace(pattern, number=str(count)) if positions["number"] is None else pattern


def pattern_in(
    row: Sequence[str], positions: Mapping[str, int | None], users_columns: Mapping[int, str]
) -> PatternText:
    """The pattern in one row, given the table's `columns` and `other_columns`."""
    ours = {
        name: "" if position is None else " ".join(row[position].split())
        for name, position in positions.items()
    }
    return PatternText(
        number=ours["number"],
        text=ours["pattern"],
        implicature=ours["implicature"],
        secondary=items_in(ours[SECONDARY]),
        extra=tuple((name, row[position]) for position, name in users_columns.items()),
        notes=items_in(ours[NOTES]),
        unmarked=items_in(ours[UNMARKED]),
        key=ours[KEY],
    )


def cells(row: PatternText) -> dict[str, str]:
    """A pattern's cells in our own columns, by column name."""
    return {
        "number": row.number,
        "pattern": row.text,
        "implicature": row.implicature,
        SECONDARY: _BETWEEN_ITEMS.join(row.secondary),
        UNMARKED: _BETWEEN_ITEMS.join(row.unmarked),
        NOTES: _BETWEEN_ITEMS.join(row.notes),
        KEY: row.key,
    }


def as_table(rows: Sequence[PatternText]) -> tuple[list[str], list[list[str]]]:
    """The header and the rows of an entry, without those of our columns that are empty."""
    records = [dict(row.extra) | cells(row) for row in rows]
    ours = [
        name
        for name in _COLUMNS
        if name in _ALWAYS_WRITTEN or any(record[name] for record in records)
    ]
    users = dict.fromkeys(name for row in rows for name, _ in row.extra)
    header = [*ours, *users]
    return header, [[record.get(name, "") for name in header] for record in records]
