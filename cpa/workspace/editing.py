"""Changing labels and patterns without losing or overwriting anything."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from cpa.corpus.labels import clean_label, label_order, pattern_of
from cpa.corpus.lines import Line
from cpa.patterns.entries import build_entry
from cpa.patterns.layouts import table
from cpa.patterns.model import Entry, PatternText
from cpa.support.cache import fingerprint
from cpa.support.errors import CpaError
from cpa.support.files import write_text
from cpa.tables.writing import tsv_line
from cpa.workspace.folder import EDITED, ENTRIES, LABELS
from cpa.workspace.inputs import VerbFiles
from cpa.workspace.labels import CLEARED, LabelFile, label_in
from cpa.workspace.transaction import write_together


class Conflict(CpaError):
    """Someone else changed what was about to be replaced."""


@dataclass(frozen=True, slots=True)
class Change:
    """A new label or note for a line, and the value that its author believes it has now."""

    id: str
    value: str
    previous: str
    column: str = "label"


class LabelStore:
    """One label file over a set of lines. It is reread whenever another program has changed it."""

    def __init__(self, path: Path, lines: Sequence[Line]) -> None:
        self.path, self.lines = path, {line.id: line for line in lines}
        self.stamp: str | None = None
        self.refresh()

    def refresh(self) -> bool:
        if (stamp := fingerprint(self.path)) == self.stamp:
            return False
        self.file = LabelFile.read(self.path)
        self.owners, self.stamp = self.file.owners(list(self.lines.values())), stamp
        self.file.text()  # rendered now, so that the first label is as quick as the rest
        return True

    def get(self, line_id: str, column: str = "label") -> str:
        row = self.file.rows.get(self.owners.get(line_id, "\0"))
        if column == "label":
            return label_in(row, self.lines[line_id].label)
        return row.get(column, "") if row else ""

    def apply(self, changes: Sequence[Change]) -> None:
        """All the changes are on disk when this returns; if it raises, none is."""
        for change in changes:
            if change.id not in self.lines:
                raise Conflict(f"there is no line {change.id} any more", "Nothing was saved.")
            if (now := self.get(change.id, change.column)) not in (change.previous, change.value):
                problem = (
                    f"the {change.column} of line {change.id} was changed elsewhere to '{now}'"
                )
                raise Conflict(problem, "Nothing was saved; do it again to overrule that.")
        file, owners = self.changed(changes)
        write_text(self.path, file.text(), last_check=self._require_unchanged)
        self.file, self.owners, self.stamp = file, owners, fingerprint(self.path)

    def changed(self, changes: Sequence[Change]) -> tuple[LabelFile, dict[str, str]]:
        file, owners = self.file.copy(), dict(self.owners)
        for change in changes:
            line = self.lines[change.id]
            if line.id not in owners:  # its id may be held by the row of a line that has gone
                owners[line.id] = f"{line.id}~{line.key}" if line.id in file.rows else line.id
                file.update(
                    owners[line.id], label="", left=line.left, node=line.node, right=line.right
                )
            is_cleared = change.column == "label" and not change.value and line.label
            file.update(owners[line.id], **{change.column: CLEARED if is_cleared else change.value})
        return file, owners

    def _require_unchanged(self) -> None:
        if fingerprint(self.path) != self.stamp:
            raise Conflict(
                "another program has just changed the labels", "Nothing was saved; do it again."
            )


def editable_path(files: VerbFiles) -> Path:
    """Our own table is edited in place. Any other layout is left alone, and gets a copy."""
    path, folder = files.entry_path, files.workspace.root / ENTRIES
    found = table.find(path) if path and path.suffix == ".tsv" else None
    if (
        path
        and found
        and found.kind == "\t"
        and not found.preamble
        and found.header[:2] == ["number", "pattern"]
    ):
        return path
    own = files.workspace.entry_file(files.verb)
    if own and path and not own.samefile(path):
        raise CpaError(
            f"edits would go to the workspace, which has {own} already", "Leave out --entry.", path
        )
    return folder / f"{files.verb}{EDITED if own else '.tsv'}"


def entry_text(entry: Entry) -> str:
    header, rows = table.as_table(entry.rows)
    return "".join(map(tsv_line, [header, *rows]))


def with_pattern(
    entry: Entry, number: str | None, text: str, implicature: str, types: Sequence[str]
) -> Entry:
    """The entry with one pattern rewritten, or added under the next free number."""
    text, implicature, rows = (
        " ".join(text.split()),
        " ".join(implicature.split()),
        list(entry.rows),
    )
    if number is None:
        taken = (label_order(known)[1] for known in entry.numbers)
        rows.append(PatternText(str(max(taken, default=0) + 1), text, implicature))
    else:
        at = position_of(entry, number)
        rows[at] = replace(rows[at], text=text, implicature=implicature)
    return build_entry(entry.verb, rows, types, entry.path)


def position_of(entry: Entry, number: str) -> int:
    places = [at for at, row in enumerate(entry.rows) if row.number == number]
    if len(places) != 1:
        raise Conflict(
            f"the entry has {len(places)} patterns numbered {number}", "Correct that in its file."
        )
    return places[0]


def renumber(files: VerbFiles, entry: Entry, old: str, new: str) -> None:
    """Give a pattern a new number, merging it if that is taken; an empty number deletes it.

    The entry and every annotator's labels change in one step.
    """
    new = clean_label(new)
    if new == old or not re.fullmatch(r"(\d+[a-z]?)?", new):
        raise CpaError(f"'{new}' is not another pattern number", "Give a number such as 7.")
    rows = list(entry.rows)
    moved = rows.pop(position_of(entry, old))
    if new in entry.numbers:  # its wording is kept, for the lexicographer to fold in
        at = next(at for at, row in enumerate(rows) if row.number == new)
        note = f"merged from {old}: {moved.text} ({moved.implicature})".removesuffix(" ()")
        rows[at] = replace(rows[at], secondary=(*rows[at].secondary, note, *moved.secondary))
    elif new:
        later = (at for at, row in enumerate(rows) if label_order(row.number) > label_order(new))
        rows.insert(next(later, len(rows)), replace(moved, number=new))
    if not rows:
        raise CpaError("an entry needs a pattern", "Rewrite this one instead.")
    relabelled = _relabelled(files, old, new)
    if relabelled and not new:
        raise CpaError(
            f"lines are labelled {old}", "Merge the pattern into another, or relabel them first."
        )
    write_together(
        files.workspace.root,
        {editable_path(files): entry_text(replace(entry, rows=tuple(rows)))} | relabelled,
    )


def _relabelled(files: VerbFiles, old: str, new: str) -> dict[Path, str]:
    def moved(label: str) -> str:
        return new + label[len(old) :] if old in (label, pattern_of(label)) else label

    # Labels in the concordance file follow through `labels/`, since that file is never rewritten.
    main = VerbFiles(files.verb, replace(files.inputs, annotator=None))
    store = LabelStore(main.labels_path, main.file_lines)
    inherited = [
        Change(line.id, line.label, "")
        for line in main.file_lines
        if moved(line.label) != line.label and store.get(line.id) == line.label
    ]
    others = (
        path
        for path in files.workspace.files(LABELS, files.verb)
        if path != store.path and path.suffix == ".tsv"
    )
    texts = {}
    for file in (store.changed(inherited)[0], *map(LabelFile.read, others)):
        labels = {key: clean_label(row["label"]) for key, row in file.rows.items()}
        for key in (key for key, label in labels.items() if moved(label) != label):
            file.update(key, label=moved(labels[key]))
            texts[file.path] = file
    return {path: file.text() for path, file in texts.items()}
