"""Changing a verb's numbers, and going back and forth in its history."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import islice

from cpa.workspace import editing, repairs, undoing
from cpa.workspace.history import Step
from cpa.workspace.inputs import Inputs
from cpa.workspace.store import changing, history_of
from cpa.workspace.verb_files import VerbFiles


@dataclass(frozen=True, slots=True)
class Revision:
    step: int
    time: str
    annotator: str | None
    summary: str
    files: list[str]
    undone: bool = False


@dataclass(frozen=True, slots=True)
class Revisions:
    verb: str
    steps: list[Revision]  # the newest first
    more: bool


def _revision(step: Step, undone: bool = False) -> Revision:
    turn = f"{'undid' if step.undoes else 'redid'} step {step.reverses}: " if step.reverses else ""
    names = [reversal.name for reversal in step.files]
    return Revision(step.number, step.time, step.annotator, turn + step.summary, names, undone)


def renumber(
    verb: str, old: str | int, new: str | int, inputs: Inputs | None = None, *, merge: bool = False
) -> Revision:
    """Give a pattern, and every annotator's labels for it, a new number."""
    with changing(verb, inputs) as files:
        return _revision(editing.renumber(files, str(old), str(new), merge))


def follow_patterns(
    verb: str, inputs: Inputs | None = None, *, recent: str | None = None
) -> Revision:
    """After numbers were changed in an editor, move the labels to where their patterns went."""
    with changing(verb, inputs) as files:
        return _revision(repairs.follow_patterns(files, recent))


def keep_labels(verb: str, inputs: Inputs | None = None) -> Revision:
    """After patterns or sentences were changed in an editor, take the labels as right for them."""
    with changing(verb, inputs) as files:
        return _revision(repairs.keep_labels(files))


def undo(verb: str, inputs: Inputs | None = None, *, step: int | None = None) -> Revision:
    """Take back a step: by default, the annotator's latest."""
    with changing(verb, inputs) as files:
        return _revision(undoing.undo(files, step))


def redo(verb: str, inputs: Inputs | None = None, *, step: int | None = None) -> Revision:
    with changing(verb, inputs) as files:
        return _revision(undoing.redo(files, step))


def history(verb: str, inputs: Inputs | None = None, limit: int | None = None) -> Revisions:
    files = VerbFiles(verb, inputs)
    steps = history_of(files.workspace, files.verb).newest_first()
    found, undone = [], dict[int, bool]()
    for step in islice(steps, limit):
        found.append(
            _revision(step, undone.setdefault(step.origin, step.undoes) and not step.reverses)
        )
    if not found and not files.lines_path:
        files.required_entry()
    return Revisions(files.verb, found, next(steps, None) is not None)
