"""The file that holds a verb's entry: reading it, and what it becomes with other patterns."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from cpa.corpus.labels import label_order
from cpa.io.files import TextFile, require_file
from cpa.io.memory import InMemory
from cpa.io.tables.documents import Document
from cpa.io.windows import file_stem
from cpa.patterns.entries import read_entry
from cpa.patterns.layouts import table
from cpa.patterns.model import Entry, PatternText
from cpa.semantics.lexicon import SemanticLexicon
from cpa.support.cache import digest
from cpa.support.errors import CpaError
from cpa.support.progress import log
from cpa.workspace.files.merge_conflicts import require_merged
from cpa.workspace.files.released_memory import original_digest, read_memory
from cpa.workspace.folder import EDITED, ENTRIES, Workspace
from cpa.workspace.inputs import VerbPaths
from cpa.workspace.numbering import KeyedPattern, Numbering

ORIGINAL = "copied_from"  # a column of an edited copy: the name and digest of its original
_COPYING_TIME = 2  # seconds by which the times of files that were copied together may differ
_NOTE_COLUMNS = (table.SECONDARY, table.UNMARKED, table.NOTES)


@dataclass(frozen=True)
class EntryFile:
    """An entry file as it was read.

    Attributes:
        document: Its cells, if it is our own tab-separated table. No other layout is ever rewritten.
        users_columns: The positions of the columns that `PatternText.extra` names.
    """

    path: Path
    data: bytes
    entry: Entry
    document: Document | None
    users_columns: dict[str, int]

    @cached_property
    def numbering(self) -> Numbering:
        """The entry's patterns with their keys."""
        return Numbering.of(self.entry.rows)

    def with_patterns(self, patterns: Sequence[KeyedPattern]) -> bytes:
        """Our table's content with these patterns. Rows that do not change keep their bytes."""
        assert self.document is not None
        wanted = {pattern.key: pattern.row for pattern in patterns}
        document = self._with_columns_for(self.document, list(wanted.values()))
        positions = list(document.body())
        numbers = [pattern.number for pattern in self.numbering.patterns]
        to_insert = []
        for index, old in reversed(list(enumerate(self.numbering.patterns))):
            row = wanted.pop(old.key, None)
            if row and (cells := self._changed_cells(document, old.row, row)):
                document.set(positions[index], cells)
            if not row or row.number != old.number:
                removed = document.remove(positions[index])
                del numbers[index]
                if row:
                    to_insert.append((row.number, removed))
        to_insert += [(row.number, self._cells(document, row)) for row in wanted.values()]
        for number, cells in to_insert:
            _insert_in_order(document, numbers, number, cells)
        return document.data()

    @staticmethod
    def _with_columns_for(document: Document, rows: Sequence[PatternText]) -> Document:
        records = [table.cells(row) for row in rows]
        missing = [
            name
            for name, position in table.columns(document.header).items()
            if position is None and any(record[name] for record in records)
        ]
        text = "".join(cell for record in records for cell in record.values())
        return document.standard(missing, text)

    def _cells(self, document: Document, row: PatternText) -> dict[int, str]:
        """A pattern's cells by position."""
        positions = self.users_columns | table.columns(document.header)
        cells = dict(row.extra) | table.cells(row)
        return {at: cells.get(name, "") for name, at in positions.items() if at is not None}

    def _changed_cells(
        self, document: Document, old: PatternText, new: PatternText
    ) -> dict[int, str]:
        before, after = self._cells(document, old), self._cells(document, new)
        changed = {position for position in after if after[position] != before[position]}
        # Reading moves a record of a merge from one of these to another, so they are written together.
        positions = table.columns(document.header)
        note_positions = {positions[name] for name in _NOTE_COLUMNS} & after.keys()
        if changed & note_positions:
            changed |= {position for position in note_positions if position is not None}
        return {position: after[position] for position in changed}


def _insert_in_order(
    document: Document, numbers: list[str], number: str, cells: dict[int, str]
) -> None:
    """Insert a row before the first with a higher number. `numbers` is kept in step with the rows."""
    index = len(numbers)
    for other_index, other in enumerate(numbers):
        if label_order(other) > label_order(number):
            index = other_index
            break
    positions = list(document.body())
    end = max(positions, default=document.header_at) + 1
    document.insert([*positions, end][index], cells)
    numbers.insert(index, number)


def read_entry_file(paths: VerbPaths, lexicon: SemanticLexicon) -> EntryFile | None:
    """The verb's entry file; None if it has none."""
    path = paths.entry()
    if path is None:
        return None
    if isinstance(given := paths.inputs.entry, InMemory):
        entry = read_entry(given, paths.verb, lexicon.user_type_names)
        return EntryFile(path, given.checksum.encode(), entry, document=None, users_columns={})
    require_file(path)
    data = path.read_bytes()
    require_merged(path, data, is_table=False)
    encoding = paths.inputs.reading.encoding
    entry = read_entry(path, paths.verb, lexicon.user_type_names, encoding=encoding)
    if path.name.endswith(EDITED) and not paths.inputs.entry:
        _require_originals_unchanged(paths.workspace, entry, path, encoding)
    found = table.find(TextFile(path, encoding)) if path.suffix.lower() == ".tsv" else None
    if not found or found.kind != "\t" or table.columns(found.header)["number"] is None:
        return EntryFile(path, data, entry, document=None, users_columns={})
    users_columns = {name: position for position, name in table.other_columns(found).items()}
    return EntryFile(path, data, entry, Document.read(found, data), users_columns)


def editable_path(workspace: Workspace, verb: str, file: EntryFile | None) -> Path:
    """Where changes to an entry go: to its own file if that is our table, and else to a new one."""
    if file and file.document:
        return file.path
    in_workspace = workspace.entry_file(verb)
    if in_workspace is None:
        return workspace.root / ENTRIES / f"{file_stem(verb)}.tsv"
    if file and not in_workspace.samefile(file.path):
        problem = f"edits would go to the workspace, which has {in_workspace} already"
        raise CpaError(problem, "Leave out --entry.", file.path)
    if in_workspace.name.endswith(EDITED):
        fix = "Save it as tab-separated text, with the columns number, pattern and implicature."
        raise CpaError("this copy of the entry is no longer our table", fix, in_workspace)
    return workspace.root / ENTRIES / f"{file_stem(verb)}{EDITED}"


def new_table(patterns: Sequence[KeyedPattern], original: EntryFile | None) -> bytes:
    """Our table for these patterns. A copy names its `original`, so that a change to that is noticed."""
    rows = [pattern.row for pattern in patterns]
    if original:
        source = (ORIGINAL, _source_cell(original.path, original.entry))
        rows = [replace(row, extra=(*row.extra, source)) for row in rows]
    return Document.new(*table.as_table(rows)).data()


def _source_cell(path: Path, entry: Entry) -> str:
    wordings = [
        (row.number, row.text, row.implicature, *row.secondary, *row.unmarked, *row.notes)
        for row in entry.rows
    ]
    return f"{path.name} {digest(*wordings, size=4)}"


def _require_originals_unchanged(
    workspace: Workspace, edited: Entry, copy: Path, encoding: str | None
) -> None:
    """Once there is an edited copy, a change to the original would otherwise go unused."""
    recorded = {dict(row.extra).get(ORIGINAL) for row in edited.rows} - {None, ""}
    for path in workspace.files(ENTRIES, edited.verb):
        if path == copy:
            continue
        original = read_entry(path, edited.verb, encoding=encoding)
        if recorded:
            is_changed = _source_cell(path, original) not in recorded
        elif remembered := read_memory(workspace, edited.verb).originals.get(path.name):
            is_changed = remembered != original_digest(original, path)
        else:  # a copy that release 0.1.0 made
            is_changed = path.stat().st_mtime - copy.stat().st_mtime > _COPYING_TIME
            log.info(f"{copy} is used in place of {path}.")
        if is_changed:
            raise CpaError(
                f"this file has changed since edits began to go to {copy}, which is the one in use",
                "Bring what you want into one of the two, and move the other out of `entries/`.",
                path,
            )
