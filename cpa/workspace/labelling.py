"""Giving lines labels and notes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from cpa.corpus.labels import clean_label, pattern_of
from cpa.corpus.lines import Line
from cpa.support.cache import fingerprint
from cpa.support.errors import some
from cpa.workspace.history import Step
from cpa.workspace.labels import CLEARED, HEADER, LabelFile, Owners
from cpa.workspace.ledger import disown
from cpa.workspace.store import Edit, record, require_own
from cpa.workspace.transaction import Conflict, locked
from cpa.workspace.verb_files import VerbFiles


@dataclass(frozen=True, slots=True)
class Change:
    """A new label, note or example mark for a line, and the value that its author believes it has now."""

    id: str
    value: str
    previous: str
    column: str = "label"


class LabelStore:
    """One annotator's labels over a set of lines, reread whenever the file has changed."""

    def __init__(self, files: VerbFiles) -> None:
        require_own(files)
        files.require_unique_ids()
        self.files, self.lines = files, {line.id: line for line in files.file_lines}
        self._stamp: str | None = None
        self._entry_stamp: str | None = None
        self.refresh()

    def refresh(self) -> bool:
        path = self.files.labels_path
        if (stamp := fingerprint(path)) == self._stamp:
            return False
        self.file = LabelFile.read(path)
        self.owners = self.file.owners(self.files.file_lines, self.files.known_keys(self.file))
        self._stamp = stamp
        return True

    def get(self, line_id: str, column: str = "label") -> str:
        rows = self.owners.get(line_id, ())
        if column == "label":
            return self.file.label_of(self.lines[line_id], self.owners)
        return self.file.value(rows, column)

    def apply(self, changes: Sequence[Change]) -> Step:
        """All the changes are on disk when this returns; if it raises, none is."""
        changes = [
            replace(c, value=clean_label(c.value)) if c.column == "label" else c for c in changes
        ]
        with locked(self.files.workspace.root):
            self.refresh()
            self._require_same_meanings()
            for change in changes:
                self._require_as_seen(change)
            lines = [self.lines[change.id] for change in changes]
            file = self.file.editable(
                "".join([*(c.value for c in changes), *(x.text + x.id for x in lines)]),
                list(dict.fromkeys([*HEADER, *(change.column for change in changes)])),
            )
            base, owners = file.document.data(), self.owners.copy()
            for change, line in zip(changes, lines, strict=True):
                set_cell(file, owners, line, change.column, change.value)
            data = file.document.data()
            labels = {
                own for c in changes for own in (self.get(c.id), file.label(owners[c.id], ""))
            }
            step = Step(
                _summary(changes),
                self.files.inputs.annotator,
                lines=[change.id for change in changes],
                touches=sorted(labels | set(map(pattern_of, labels))),
            )
            step = record(
                self.files.workspace,
                self.files.verb,
                step,
                [Edit(file.path, file.data, base, data)],
            )
            if self.files.inputs.lines and not self.owners:
                disown(self.files.required_lines_path())
            self.file, self.owners, self._stamp = (
                replace(file, data=data),
                owners,
                fingerprint(file.path),
            )
        return step

    def _require_as_seen(self, change: Change) -> None:
        if change.id not in self.lines:
            raise Conflict(f"there is no line {change.id} any more", "Nothing was saved.")
        if (now := self.get(change.id, change.column)) not in (change.previous, change.value):
            problem = f"the {change.column} of line {change.id} was changed elsewhere to '{now}'"
            raise Conflict(problem, "Nothing was saved; do it again to overrule that.")

    def _require_same_meanings(self) -> None:
        """Labels given before and after numbers were moved by hand could not be told apart."""
        files = VerbFiles(self.files.verb, self.files.inputs)
        if (stamp := files.meanings_stamp) != self._entry_stamp:
            files.require_same_meanings()
            self._entry_stamp = stamp


def set_cell(file: LabelFile, owners: Owners, line: Line, column: str, value: str) -> None:
    if column == "label" and not value and line.label:
        value = CLEARED
    if line.id not in owners:
        owners[line.id] = [file.write(None, id=line.id)]
    rows = owners[line.id]
    if not file.line(rows[0]):
        file.write(rows[0], left=line.left, node=line.node, right=line.right)
    filled = [at for at in rows if file.cell(at, column).strip()]
    for at in (filled if column == "label" else filled[:1]) or rows[:1]:
        file.write(at, **{column: value})


def _summary(changes: Sequence[Change]) -> str:
    ids = list(dict.fromkeys(change.id for change in changes))
    lines = f"line {ids[0]}" if len(ids) == 1 else f"{len(ids)} lines"
    labels = dict.fromkeys(change.value for change in changes if change.column == "label")
    if not labels:
        return f"changed the {changes[0].column} of {lines}"
    return (
        f"labelled {lines} as {some(filter(None, labels))}"
        if any(labels)
        else f"cleared the label of {lines}"
    )
