"""Making sure that an output replaces nothing that the user cannot get back."""

from __future__ import annotations

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from cpa.corpus.layouts.table import NAMES
from cpa.corpus.reading import read_lines
from cpa.support.errors import CpaError
from cpa.support.files import head
from cpa.tables.reading import Table, column_key, find_column, find_table
from cpa.workspace.folder import ENTRIES

_LABEL_KEYS = {*map(column_key, NAMES["label"]), "scf"}


def check_output(path: Path | None, inputs: Iterable[Path | None] = ()) -> None:
    if path is None or not path.exists():
        return
    if path.is_dir():
        raise CpaError("this is a folder", "Name a file to write.", path)
    if any(source and source.exists() and path.samefile(source) for source in inputs):
        raise CpaError(
            "this file is an input, and would be replaced", "Write to another name.", path
        )
    if path.resolve().parent.name == ENTRIES or _holds_labels(path):
        problem = "this file holds labels or patterns, and would be replaced"
        raise CpaError(problem, "Write to another name, or delete the file first.", path)


def _holds_labels(path: Path) -> bool:
    if path.suffix.lower() in (".npz", ".gz", ".png", ".pdf", ".svg"):
        return False
    if re.search(rb'class="cell-patnum"|"labels"\s*:', head(path, 200_000)):
        return True
    try:
        table = find_table(path, lambda row: not _LABEL_KEYS.isdisjoint(map(column_key, row)))
        if table:
            return _has_filled_label(table)
    except CpaError:  # a table too irregular to read through may well hold labels
        return path.suffix.lower() in (".tsv", ".csv", ".xlsx", ".txt", ".jsonl")
    with suppress(CpaError):
        return any(line.label for line in read_lines(path))
    return False


def _has_filled_label(table: Table) -> bool:
    columns = [at for at, name in enumerate(table.header) if column_key(name) in _LABEL_KEYS]
    has_text = any(
        find_column(table.header, NAMES[role]) is not None for role in ("node", "sentence")
    )
    for _, cells in table.rows():
        is_matrix = len(cells) > 3 and all(re.fullmatch(r"[-\d.e]+", cell) for cell in cells[2:])
        if is_matrix and table.header[:2] == ["id", "label"] and not has_text:
            return False  # a feature matrix, whose labels are copies
        if any(cells[at].strip() not in ("", "_") for at in columns):
            return True
    return False
