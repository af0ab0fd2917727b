"""The steps that have changed a verb's entry and labels in this copy of the workspace."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator
from dataclasses import dataclass, fields
from datetime import datetime
from pathlib import Path
from typing import Any

from cpa.patterns.model import PatternText
from cpa.support.errors import CpaError
from cpa.support.progress import log
from cpa.workspace.files.transaction import Rewrite
from cpa.workspace.folder import Workspace
from cpa.workspace.history.patches import Hunk
from cpa.workspace.history.steps import (
    CellChange,
    FileChange,
    OldFormat,
    PatternChange,
    Step,
    Value,
)

FORMAT, VERSION = "cpa-step", 2


class DamagedStep(CpaError):
    """A step's file cannot be read, as after git has tried to merge two histories."""


@dataclass(frozen=True, slots=True)
class History:
    """A folder with a file for each step, so that recording one never rewrites another."""

    folder: Path

    @classmethod
    def of(cls, workspace: Workspace, verb: str) -> History:
        """A verb's history."""
        return cls(workspace.local_folder(verb) / "history")

    def _numbers(self) -> list[int]:
        names = os.listdir(self.folder) if self.folder.is_dir() else []
        stems = (name.removesuffix(".json") for name in names if name.endswith(".json"))
        return sorted(int(stem) for stem in stems if stem.isdecimal())

    def _path(self, number: int) -> Path:
        return self.folder / f"{number:06}.json"

    def next_number(self) -> int:
        """The number that a new step gets."""
        return max(self._numbers(), default=0) + 1

    def newest_first(self) -> Iterator[Step]:
        """The steps. One that is damaged is named and passed over, since no label is in it alone."""
        for number in reversed(self._numbers()):
            try:
                yield self.step(number)
            except DamagedStep as error:
                log.warning(str(error))

    def latest_states(self) -> Iterator[Step]:
        """Newest first, the last word on each step: itself, or its latest undo or redo."""
        seen = set()
        for step in self.newest_first():
            if step.origin not in seen:
                seen.add(step.origin)
                yield step

    def step(self, number: int) -> Step:
        """The step with a number."""
        path = self._path(number)
        try:
            record = json.loads(path.read_bytes())
            version = record.pop("version")
            if record.pop("format") != FORMAT or version > VERSION:
                raise CpaError("the history was written by a newer cpa", "Upgrade cpa.", path)
            return _step_from(record) if version == VERSION else _step_from_version_1(record)
        except FileNotFoundError:
            raise CpaError(f"there is no step {number}", "See `cpa history`.") from None
        except (ValueError, KeyError, TypeError, AttributeError):
            fix = "Delete it; no label is in it alone."
            raise DamagedStep("this step is damaged", fix, path) from None

    def recording(self, step: Step) -> Rewrite:
        """The file that adds a step to the history."""
        record = {"format": FORMAT, "version": VERSION} | _fields(step)
        return Rewrite(self._path(step.number), None, json.dumps(record, default=_fields).encode())


def now() -> str:
    """The time of a step."""
    return datetime.now().astimezone().isoformat(" ", "seconds")


def _fields(value: Any) -> dict[str, Any]:
    return {field.name: getattr(value, field.name) for field in fields(value)}


def _step_from(record: dict[str, Any]) -> Step:
    for name in ("edited", "retyped"):
        record[name] = [_cell_change(**change) for change in record[name]]
    record["patterns"] = [
        PatternChange(change["key"], _pattern(change["before"]), _pattern(change["after"]))
        for change in record["patterns"]
    ]
    for change in record["files"]:
        change["patches"] = [[Hunk(*hunk) for hunk in patch] for patch in change["patches"]]
    record["files"] = [FileChange(**change) for change in record["files"]]
    record["states"] = tuple(record["states"])
    if record["old_format"]:
        record["old_format"] = OldFormat(**record["old_format"])
    return Step(**record)


def _cell_change(
    sentence: list[str], before: list[str], after: list[str], **rest: str
) -> CellChange:
    return CellChange(sentence=tuple(sentence), before=Value(*before), after=Value(*after), **rest)


def _pattern(record: dict[str, Any] | None) -> PatternText | None:
    if record is None:
        return None
    record["extra"] = [tuple(pair) for pair in record["extra"]]
    for name in ("secondary", "extra", "notes", "unmarked"):
        record[name] = tuple(record[name])
    return PatternText(**record)


def _step_from_version_1(record: dict[str, Any]) -> Step:
    """Release 0.2.0 patched each file twice: into a standard form, and then with the change itself."""
    files = []
    for name, checksum, change, _, preparation in record["files"]:
        patches = [
            [Hunk(start, now, was) for start, _, now, was in patch]
            for patch in (change, preparation or [])
        ]
        files.append(FileChange(name, checksum, patches, is_new=preparation is None))
    return Step(
        summary=record["summary"],
        annotator=record["annotator"],
        number=record["number"],
        time=record["time"],
        reverses=record["reverses"],
        undoes=record["undoes"],
        files=files,
        old_format=OldFormat(record["lines"], bool(record["numbers"]), record["moves_numbers"]),
    )
