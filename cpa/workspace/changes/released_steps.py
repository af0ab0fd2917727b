"""Finding which labels and patterns a step of release 0.2.0 changed.

A `cpa-step` 1 holds only the changed lines of each file. They are read here under the file's present
header, which still fits them, since `cpa` adds columns only at the end.
"""

from __future__ import annotations

import csv
import io
from collections.abc import Iterator, Sequence
from dataclasses import replace

from cpa.corpus.labels import clean_label
from cpa.io.tables.columns import find_column
from cpa.io.tables.delimited import without_apostrophe
from cpa.io.tables.documents import Document
from cpa.patterns.entries import with_merge_notes_apart
from cpa.patterns.layouts import table
from cpa.patterns.model import PatternText
from cpa.workspace.files.entry_file import EntryFile
from cpa.workspace.files.label_file import CLEARED, EXAMPLE, LABEL, NOTE
from cpa.workspace.history.steps import CellChange, FileChange, PatternChange, Step, Value
from cpa.workspace.snapshot import Snapshot

Row = list[str]


def with_changes_listed(snapshot: Snapshot, step: Step) -> Step:
    """The step with its `patterns` and `edited` filled in. Neither has keys."""
    patterns: list[PatternChange] = []
    edited: list[CellChange] = []
    entry_file = snapshot.entry_file
    for change in step.files:
        path = snapshot.workspace.root / change.name
        if entry_file and entry_file.document and entry_file.path == path:
            patterns += _pattern_changes(entry_file, *_rows(change, entry_file.document))
        for annotator, file in snapshot.label_files.items():
            if file.path == path and file.is_editable:
                edited += _cell_changes(annotator, file.document, *_rows(change, file.document))
    return replace(step, patterns=patterns, edited=edited)


def _rows(change: FileChange, document: Document) -> tuple[list[Row], list[Row]]:
    """The changed rows before the step, and after it."""
    hunks = change.patches[0] if change.patches else []
    before = [line for hunk in hunks for line in hunk.was]
    after = [line for hunk in hunks for line in hunk.now]
    return _parsed(before, document), _parsed(after, document)


def _parsed(lines: Sequence[str], document: Document) -> list[Row]:
    text = "".join(lines).encode("latin-1").decode(document.codec, "replace").removeprefix("\ufeff")
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=document.delimiter)
    header = document.header
    width = len(header)
    return [
        [without_apostrophe(cell) for cell in row] + [""] * (width - len(row))
        for row in rows
        if any(row) and [cell.strip() for cell in row] != header[: len(row)]
    ]


def _cell(row: Row | None, position: int | None) -> str:
    return row[position] if row and position is not None else ""


def _cell_changes(
    annotator: str, document: Document, before: list[Row], after: list[Row]
) -> Iterator[CellChange]:
    names = ("id", "left", "node", "right", LABEL, NOTE, EXAMPLE)
    columns = {name: find_column(document.header, [name]) for name in names}
    old_rows = {_cell(row, columns["id"]).strip(): row for row in before}
    new_rows = {_cell(row, columns["id"]).strip(): row for row in after}
    for line_id, row in (old_rows | new_rows).items():
        sentence = tuple(_cell(row, columns[name]) for name in ("left", "node", "right"))
        for column in (LABEL, NOTE, EXAMPLE):
            old, new = (_cell(rows.get(line_id), columns[column]) for rows in (old_rows, new_rows))
            if column == LABEL:
                old, new = (cell if cell == CLEARED else clean_label(cell) for cell in (old, new))
            if old != new:
                yield CellChange(
                    annotator,
                    line_id,
                    sentence if sentence[1] else (),
                    column,
                    Value(old),
                    Value(new),
                )


def _pattern_changes(
    file: EntryFile, before: list[Row], after: list[Row]
) -> Iterator[PatternChange]:
    old_rows = [_pattern(file, row) for row in before]
    new_rows = [_pattern(file, row) for row in after]
    for part in ("number", "text"):  # a renumbered pattern is known by its wording
        for old in list(old_rows):
            same = [new for new in new_rows if getattr(new, part) == getattr(old, part)]
            if same:
                old_rows.remove(old)
                new_rows.remove(same[0])
                if old != same[0]:
                    yield PatternChange("", old, same[0])
    yield from (PatternChange("", old, None) for old in old_rows)
    yield from (PatternChange("", None, new) for new in new_rows)


def _pattern(file: EntryFile, row: Row) -> PatternText:
    assert file.document is not None
    users_columns = {position: name for name, position in file.users_columns.items()}
    return with_merge_notes_apart(
        table.pattern_in(row, table.columns(file.document.header), users_columns)
    )
