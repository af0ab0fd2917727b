"""The file that holds a verb's entry: changing its rows, and the original that it may be a copy of."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from cpa.corpus.labels import label_order
from cpa.io.tables.documents import Document
from cpa.patterns.entries import read_entry
from cpa.patterns.layouts import table
from cpa.patterns.model import Entry, PatternText
from cpa.support.cache import digest
from cpa.support.errors import CpaError
from cpa.support.progress import log
from cpa.workspace.folder import EDITED, ENTRIES, Workspace
from cpa.workspace.transaction import Conflict, content

_COPYING_TIME = 2  # seconds by which the times of files that were copied together may differ


@dataclass(slots=True)
class EntryFile:
    """Our own table is changed in place, cell by cell. Any other layout gets a copy."""

    path: Path
    data: bytes | None
    document: Document
    base: bytes  # the table before any row was changed
    rows: list[PatternText]

    @classmethod
    def open(
        cls, workspace: Workspace, entry: Entry, text: str = "", secondary: bool = False
    ) -> EntryFile:
        """Ready to hold `text`, and a `secondary` implicature if that is asked for."""
        path = editable_path(workspace, entry.verb, entry.path)
        data, found = content(path), table.find(path) if path == entry.path else None
        document = (
            Document.read(found, data)
            if found and data
            else Document.new(*table.as_table(entry.rows))
        )
        columns = table.columns(document.header)
        wanted = ["implicature", *["secondary"] * secondary]
        document = document.standard([name for name in wanted if columns[name] is None], text)
        return cls(path, data, document, document.data(), list(entry.rows))

    def position(self, number: str) -> int:
        places = [at for at, row in enumerate(self.rows) if row.number == number]
        if len(places) != 1:
            problem = f"the entry has {len(places) or 'no'} patterns numbered {number}"
            raise Conflict(problem, "Correct that in its file.", self.path)
        return places[0]

    def rewrite(self, at: int, row: PatternText) -> None:
        old, new = self._cells(self.rows[at]), self._cells(row)
        if changed := {column: text for column, text in new.items() if text != old[column]}:
            self.document.set(list(self.document.body())[at], changed)
        self.rows[at] = row

    def add(self, row: PatternText, cells: Mapping[int, str] | None = None) -> None:
        """Before the first pattern with a higher number."""
        later = (
            at
            for at, own in enumerate(self.rows)
            if label_order(own.number) > label_order(row.number)
        )
        at, places = next(later, len(self.rows)), list(self.document.body())
        end = max(places, default=self.document.header_at) + 1
        self.document.insert([*places, end][at], cells or self._cells(row))
        self.rows.insert(at, row)

    def remove(self, at: int) -> tuple[PatternText, dict[int, str]]:
        return self.rows.pop(at), self.document.remove(list(self.document.body())[at])

    def renumber(self, old: str, new: str) -> None:
        self.rewrite(at := self.position(old), replace(self.rows[at], number=new))
        self.add(*self.remove(at))

    def merge(self, old: str, new: str) -> None:
        """The wording of `old` and the user's own cells are kept, for the lexicographer to fold in."""
        moved, cells = self.remove(self.position(old))
        note = f"merged from {old}: {moved.text} ({moved.implicature})".removesuffix(" ()")
        row = self.rows[at := self.position(new)]
        self.rewrite(at, replace(row, secondary=(*row.secondary, note, *moved.secondary)))
        place, ours = list(self.document.body())[at], self._cells(row)
        for column, text in cells.items():
            kept = self.document.cell(place, column)
            if column not in ours and text.strip() and text != kept:
                self.document.set(place, {column: f"{kept} // {text}" if kept.strip() else text})

    def follow_groups(self, old: str, new: str) -> None:
        """A pattern may cite others by number, as in `[group: 1, 4]`."""

        def cited(group: re.Match[str]) -> str:
            return re.sub(rf"(?<![\w.]){re.escape(old)}(?![\w.])", new, group[0])

        for at, row in enumerate(self.rows):
            self.rewrite(
                at, replace(row, text=re.sub(r"(?i)\[\s*group\s*:[^\]]*", cited, row.text))
            )

    def _cells(self, row: PatternText) -> dict[int, str]:
        columns = table.columns(self.document.header).items()
        return {at: table.cells(row)[name] for name, at in columns if at is not None}


def editable_path(workspace: Workspace, verb: str, path: Path | None) -> Path:
    found = table.find(path) if path and path.suffix.lower() == ".tsv" else None
    if path and found and found.kind == "\t" and table.columns(found.header)["number"] is not None:
        return path
    own = workspace.entry_file(verb)
    if own and path and not own.samefile(path):
        problem = f"edits would go to the workspace, which has {own} already"
        raise CpaError(problem, "Leave out --entry.", path)
    if own and own.name.endswith(EDITED):
        fix = "Save it as tab-separated text, with the columns number, pattern and implicature."
        raise CpaError("this copy of the entry is no longer our table", fix, own)
    return workspace.root / ENTRIES / f"{verb}{EDITED if own else '.tsv'}"


def entry_digest(entry: Entry) -> str:
    return digest(*(replace(row, line=None) for row in entry.rows))


def require_originals_unchanged(
    workspace: Workspace, entry: Entry, seen: Mapping[str, str]
) -> None:
    """Once there is an edited copy, a change to the original would otherwise go unused."""
    copy = entry.path
    if not (copy and copy.name.endswith(EDITED)):
        return
    for path in (path for path in workspace.files(ENTRIES, entry.verb) if path != copy):
        original = read_entry(path, entry.verb)
        if path.name in seen:
            is_changed = entry_digest(original) != seen[path.name]
        else:  # the copy was made before such things were recorded
            age, texts = path.stat().st_mtime - copy.stat().st_mtime, str(entry.rows)
            is_fuller = any(
                r.number not in entry.numbers and r.text not in texts for r in original.rows
            )
            is_changed = age > _COPYING_TIME or (age >= 0 and is_fuller)
        if is_changed:
            raise CpaError(
                f"this file has changed since edits began to go to {copy}, which is the one in use",
                "Bring what you want into one of the two, and move the other out of `entries/`.",
                path,
            )
        if path.name not in seen:
            log.info(f"{copy} is used in place of {path}.")
