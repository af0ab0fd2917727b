"""Our entry table: `number`, `pattern`, `implicature`, and any columns of the user's."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path

from cpa.io.tables.reading import Table, find_column, find_table
from cpa.patterns.model import PatternText
from cpa.support.errors import CpaError

_NUMBER = ("number", "no", "nr", "num", "#", "pattern number", "pattern no", "n", "id", "label")
_PATTERN = ("pattern", "patterns", "pattern text", "pattern string")
_IMPLICATURE = ("implicature", "primary implicature", "implicatures", "meaning", "definition")
_SECONDARY = ("secondary", "secondary implicature", "secondary implicatures")
_COLUMNS = {
    "number": _NUMBER,
    "pattern": _PATTERN,
    "implicature": _IMPLICATURE,
    "secondary": _SECONDARY,
}
_BETWEEN_SECONDARY = " // "


def find(path: Path, sheet: str | None = None) -> Table | None:
    def is_header(row: list[str]) -> bool:
        has_company = any(find_column(row, names) is not None for names in (_NUMBER, _IMPLICATURE))
        return find_column(row, _PATTERN) is not None and has_company

    return find_table(path, is_header, sheet)


def require_no_other_table(path: Path, sheet: str | None = None) -> None:
    """An entry table whose pattern column goes by an unknown name must not pass for pasted text."""

    def is_header(row: list[str]) -> bool:
        is_prose = any(len(cell.split()) > 2 or set(cell) & set("[]{}") for cell in row)
        names = [find_column(row, _NUMBER), find_column(row, _IMPLICATURE)]
        return len(row) > 1 and not is_prose and (names[0] == 0 or None not in names)

    if found := find_table(path, is_header, sheet):
        fix = "Head the column of patterns `pattern`."
        raise CpaError("the table has no pattern column", fix, line=len(found.preamble) + 1)


def columns(header: Sequence[str]) -> dict[str, int | None]:
    return {name: find_column(header, names) for name, names in _COLUMNS.items()}


def rows(table: Table) -> Iterator[PatternText]:
    ours = list(columns(table.header).values())
    extra = table.other_columns(ours, _COLUMNS)
    for position, (line, found) in enumerate(table.rows(), 1):
        number, text, implicature, secondary = (
            "" if at is None else " ".join(found[at].split()) for at in ours
        )
        yield PatternText(
            str(position) if ours[0] is None else number,
            text,
            implicature,
            tuple(filter(None, secondary.split(_BETWEEN_SECONDARY))),
            tuple((name, found[at]) for at, name in extra.items()),
            line,
        )


def cells(row: PatternText) -> dict[str, str]:
    ours = row.number, row.text, row.implicature, _BETWEEN_SECONDARY.join(row.secondary)
    return dict(row.extra) | dict(zip(_COLUMNS, ours, strict=True))


def as_table(rows: Sequence[PatternText]) -> tuple[list[str], list[list[str]]]:
    ours = [name for name in _COLUMNS if name != "secondary" or any(r.secondary for r in rows)]
    header = [*ours, *{name: None for row in rows for name, _ in row.extra}]
    return header, [[cells(row).get(name, "") for name in header] for row in rows]
