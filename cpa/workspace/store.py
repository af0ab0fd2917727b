"""The one place where entries and labels are changed: a step at a time, each in the history."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from cpa.support.errors import CpaError
from cpa.workspace.folder import Workspace
from cpa.workspace.history import History, Reversal, Step, now
from cpa.workspace.inputs import Inputs
from cpa.workspace.memory import Memory, memory_path
from cpa.workspace.transaction import Rewrite, commit, locked, name_in
from cpa.workspace.verb_files import VerbFiles


@dataclass(frozen=True, slots=True)
class Edit:
    """A file as it was read, as it was made ready for the change, and as it is to be."""

    path: Path
    before: bytes | None
    base: bytes
    after: bytes | None


def history_of(workspace: Workspace, verb: str) -> History:
    return History(workspace.own_folder(verb) / "history")


def require_own(files: VerbFiles) -> None:
    if files.is_example:
        raise CpaError(
            "the packaged example cannot be changed", "Copy it with `cpa init --example`."
        )


@contextmanager
def changing(verb: str, inputs: Inputs | None) -> Iterator[VerbFiles]:
    """The verb's files, read only once nobody else can change them through the store."""
    files = VerbFiles(verb, inputs)
    require_own(files)
    if not (files.entry_path or files.lines_path or files.labels_path.exists()):
        files.required_entry()
    with locked(files.workspace.root):
        yield VerbFiles(verb, inputs)


def record(
    workspace: Workspace, verb: str, step: Step, edits: Sequence[Edit], memory: Memory | None = None
) -> Step:
    """Make the edits, replace the memory, and add the step to the history: all or nothing."""
    root, history = workspace.root, history_of(workspace, verb)
    edits = [edit for edit in edits if edit.after != edit.before]
    reversals = [Reversal.of(name_in(root, e.path), e.before, e.base, e.after) for e in edits]
    rewrites = [Rewrite(edit.path, edit.before, edit.after) for edit in edits]
    if memory and (remembered := memory.text().encode()) != memory.source:
        rewrites.insert(0, Rewrite(memory_path(workspace, verb), memory.source, remembered))
    with locked(root):
        step = replace(step, number=history.next_number(), time=now(), files=reversals)
        if rewrites:
            commit(root, [history.recording(step), *rewrites])
    return step
