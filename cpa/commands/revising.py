"""Changing a verb's numbers, and going back and forth in its history."""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import islice

from cpa.workspace import losses, pattern_changes, repairs, undoing
from cpa.workspace.commit import changing, commit, record
from cpa.workspace.history import History
from cpa.workspace.inputs import Inputs, VerbPaths
from cpa.workspace.steps import Step
from cpa.workspace.transaction import settle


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
    with changing(verb, inputs) as snapshot:
        change = pattern_changes.renumber(snapshot, str(old), str(new), merge)
        return _revision(commit(snapshot, change).step)


def follow_patterns(
    verb: str, inputs: Inputs | None = None, *, recent: str | None = None
) -> Revision:
    """Write into the label files the numbers that their patterns have today."""
    with changing(verb, inputs) as snapshot:
        step = commit(snapshot, repairs.follow_patterns(snapshot, recent)).step
    if step.is_empty:
        raise repairs.nothing_to_repair()
    return _revision(step)


def keep_labels(verb: str, inputs: Inputs | None = None) -> Revision:
    """After patterns or sentences were changed in an editor, take the labels as right for them."""
    with changing(verb, inputs) as snapshot:
        return _revision(commit(snapshot, repairs.keep_labels(snapshot)).step)


def restore(verb: str, inputs: Inputs | None = None, *, dismiss: bool = False) -> Revision:
    """Bring back the labels, notes and marks that the history has and a label file has lost.

    With `dismiss`, take the files as right, so that `check` no longer reports the loss.
    """
    with changing(verb, inputs) as snapshot:
        lost = losses.required_losses(snapshot)
        if dismiss:
            step = replace(losses.dismissing(lost), annotator=snapshot.inputs.annotator)
            return _revision(record(snapshot.workspace, snapshot.verb, step, rewrites=[]))
        return _revision(commit(snapshot, losses.restoring(lost)).step)


def undo(verb: str, inputs: Inputs | None = None, *, step: int | None = None) -> Revision:
    """Take back a step: by default, the annotator's latest."""
    with changing(verb, inputs) as snapshot:
        return _revision(undoing.undo(snapshot, step).step)


def redo(verb: str, inputs: Inputs | None = None, *, step: int | None = None) -> Revision:
    """Make a step again: by default, the one that the annotator undid last."""
    with changing(verb, inputs) as snapshot:
        return _revision(undoing.redo(snapshot, step).step)


def history(verb: str, inputs: Inputs | None = None, limit: int | None = None) -> Revisions:
    """The latest `limit` steps that changed a verb's entry and labels, or all of them."""
    paths = VerbPaths.of(verb, inputs)
    settle(paths.workspace.root)
    steps = History.of(paths.workspace, paths.verb).newest_first()
    revisions = []
    is_undone: dict[int, bool] = {}  # the newest word on each step comes first
    for step in islice(steps, limit):
        is_undone.setdefault(step.origin, step.undoes)
        revisions.append(_revision(step, undone=is_undone[step.origin] and not step.reverses))
    if not (revisions or paths.lines() or paths.entry()):
        raise paths.no_entry()
    return Revisions(paths.verb, revisions, more=next(steps, None) is not None)
