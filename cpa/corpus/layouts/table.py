"""Any table with a header: ours, Sketch Engine's, CQPweb's, AntConc's CSV, or a user's own."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from cpa.corpus.layouts import ReadOptions
from cpa.corpus.lines import COLUMNS
from cpa.corpus.targets import Hit
from cpa.tables.reading import Table, column_key, find_column, find_table

NAMES = {
    "id": ("id", "line id"),
    "label": ("label", "pattern", "tag", "patt", "pattern number", "pattern no", "sense", "labels"),
    "left": ("left", "left context", "context before", "context left", "before", "lc"),
    "node": ("node", "kwic", "query item", "keyword", "hit", "node word", "target", "match", "word"),
    "right": ("right", "right context", "context after", "context right", "after", "rc"),
    "sentence": (
        "sentence", "concordance line", "context", "text", "concordance", "example", "sentences",
        "sent", "citation", "kwic", "line",
    ),
}  # fmt: skip


def read(path: Path, options: ReadOptions) -> Iterator[Hit] | None:
    table = find_table(path, lambda row: bool(_roles(row, options.columns)), options.sheet)
    return _hits(table, _roles(table.header, options.columns)) if table else None


def _roles(header: list[str], chosen: Mapping[str, str]) -> dict[str, list[int]]:
    """The columns that play each role; empty if this row is no header."""
    roles: dict[str, list[int]] = {}
    for role, name in chosen.items():
        at = int(name) - 1 if name.isdigit() else find_column(header, [name])
        if at is None or not 0 <= at < len(header):
            return {}
        roles[role] = [at]
    taken = {at for columns in roles.values() for at in columns}
    free = ["" if at in taken else name for at, name in enumerate(header)]
    for role, names in NAMES.items():
        if role not in roles and (at := find_column(free, names)) is not None:
            roles[role] = [at]
    if "R0" in header and "node" not in chosen:  # AntConc: a token per column
        for role, shape in (("left", r"L\d+"), ("node", "R0"), ("right", r"R[1-9]\d*")):
            roles[role] = [at for at, name in enumerate(header) if re.fullmatch(shape, name)]
    three_parts = {"left", "node", "right"}
    if three_parts <= roles.keys() and "sentence" not in chosen:
        return {role: columns for role, columns in roles.items() if role != "sentence"}
    if "sentence" in roles and ("sentence" in chosen or not {"left", "right"} & roles.keys()):
        return {role: columns for role, columns in roles.items() if role not in three_parts}
    return {}


def _hits(table: Table, roles: dict[str, list[int]]) -> Iterator[Hit]:
    extra = table.other_columns([at for columns in roles.values() for at in columns], COLUMNS)
    keys = {column_key(name) for name in table.header}
    from_sketch_engine = "reference" in keys and ("kwic" in keys or bool(table.preamble))
    doubles_apostrophes = from_sketch_engine and table.kind != "xlsx"
    ours = {"left", "node", "right"} <= keys
    for row, cells in table.rows():
        cell = {role: " ".join(cells[at] for at in columns) for role, columns in roles.items()}
        if doubles_apostrophes:
            cell = {role: text.replace("''", "'") for role, text in cell.items()}
        yield Hit(
            cell.get("sentence", cell.get("left", "")),
            cell.get("node"),
            cell.get("right", ""),
            cell.get("label", ""),
            cell.get("id", "").strip(),
            {name: cells[at] for at, name in extra.items()},
            row,
            verbatim=ours and "node" in cell,
        )
