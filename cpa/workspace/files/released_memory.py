"""`cpa-memory` 1, in which release 0.2.0 kept what a verb's numbers and ids had meant.

Nothing is added to it. The first change to the entry puts what it knew into the label files.
"""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from pathlib import Path

from cpa.io.files import TextFile
from cpa.patterns.layouts import table
from cpa.patterns.model import Entry
from cpa.support.cache import digest
from cpa.support.errors import CpaError
from cpa.support.progress import log
from cpa.workspace.files.transaction import content
from cpa.workspace.folder import Workspace

_FORMAT, _VERSION = "cpa-memory", 1


@dataclass(frozen=True, slots=True)
class ReleasedMemory:
    """A verb's files as release 0.2.0 last saw them. It is empty if there is no such record.

    Attributes:
        wording: For each number, its pattern and its implicature.
        labels: By annotator and then by `Line.key`, or by id for a row with no sentence.
        keys: By annotator, the `Line.key` that each id stood for, in rows with no sentence.
        moved: By annotator and `Line.key`, a label before and after it was renumbered.
        originals: By file name, the digest of an entry that has an edited copy.
    """

    wording: dict[str, list[str]] = field(default_factory=dict)
    labels: dict[str, dict[str, str]] = field(default_factory=dict)
    keys: dict[str, dict[str, str]] = field(default_factory=dict)
    moved: dict[str, dict[str, list[str]]] = field(default_factory=dict)
    originals: dict[str, str] = field(default_factory=dict)

    def without_numbers(self) -> bytes:
        """The file's content with only what it knows about ids and about the entry's original."""
        labels = {
            annotator: {
                key: label for key, label in labels.items() if key in self.keys.get(annotator, {})
            }
            for annotator, labels in self.labels.items()
        }
        record = {"labels": labels, "keys": self.keys, "originals": self.originals}
        return json.dumps({"format": _FORMAT, "version": _VERSION} | record).encode()


def memory_path(workspace: Workspace, verb: str) -> Path:
    """Where release 0.2.0 kept a verb's memory."""
    return workspace.local_folder(verb) / "memory.json"


def read_memory(workspace: Workspace, verb: str) -> ReleasedMemory:
    """A verb's memory, which is empty if there is none or it is damaged."""
    path = memory_path(workspace, verb)
    data = content(path)
    if data is None:
        return ReleasedMemory()
    try:
        record = json.loads(data)
        if record.pop("format") != _FORMAT or record.pop("version") > _VERSION:
            raise CpaError("the workspace was used by a newer cpa", "Upgrade cpa.", path)
        return ReleasedMemory(**record)
    except (ValueError, KeyError, TypeError, AttributeError):
        log.warning(f"{path} is damaged, and is not used. Delete it; it holds no label of its own.")
        return ReleasedMemory()


def original_digest(entry: Entry, path: Path) -> str:
    """An entry's digest as `originals` has it: that of its rows as release 0.2.0 printed them."""
    found = table.find(TextFile(path))
    notes_column = table.columns(found.header)[table.NOTES] if found else None
    rows = []
    for index, row in enumerate(entry.rows):
        secondary = (*row.secondary, *row.unmarked)
        extra = row.extra
        if found and notes_column is not None:  # the notes were then one of the user's columns
            names = table.other_columns(found) | {notes_column: found.header[notes_column]}
            cells = list(found.rows())[index][1]
            extra = tuple((names[position], cells[position]) for position in sorted(names))
        else:
            secondary += row.notes
        rows.append(
            f"PatternText(number={row.number!r}, text={row.text!r}, "
            f"implicature={row.implicature!r}, secondary={secondary!r}, extra={extra!r}, line=None)"
        )
    return digest(*rows)
