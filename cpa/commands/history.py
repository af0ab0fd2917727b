"""`cpa history`, `cpa undo` and `cpa redo`: listing a verb's changes, and taking them back."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import islice

from cpa.workspace.changes import undoing
from cpa.workspace.changes.commit import changing
from cpa.workspace.files.transaction import settle
from cpa.workspace.history.steps import Step
from cpa.workspace.history.storage import History
from cpa.workspace.inputs import Inputs, VerbPaths


@dataclass(frozen=True, slots=True)
class HistoryStep:
    """One change that cpa made to a verb's entry or labels. An undo or a redo is a step too.

    Attributes:
        step: Its number, which `undo` and `redo` take.
        time: When it was made.
        annotator: Who made it, or None if no annotator was named.
        summary: What it did, in words.
        files: The files that it changed, by their paths in the workspace.
        undone: Whether it has been taken back since.
    """

    step: int
    time: str
    annotator: str | None
    summary: str
    files: list[str]
    undone: bool = False


@dataclass(frozen=True, slots=True)
class VerbHistory:
    """The latest changes to a verb's entry and labels. `cpa.history` returns it.

    Attributes:
        verb: The verb.
        steps: The steps, with the newest first.
        more: Whether there are earlier ones beyond the limit.
    """

    verb: str
    steps: list[HistoryStep]
    more: bool


def history(verb: str, inputs: Inputs | None = None, limit: int | None = None) -> VerbHistory:
    """The changes that cpa has made to a verb's entry and labels in this copy of the workspace.

    Args:
        verb: The verb's base form.
        inputs: The workspace. By default, the current folder.
        limit: How many of the latest steps to give. By default, all.

    Returns:
        The steps, with the newest first.

    Raises:
        CpaError: If the workspace has no trace of the verb.
    """
    paths = VerbPaths.of(verb, inputs)
    settle(paths.workspace.root)  # an interrupted step is finished or taken back first
    newest_first = History.of(paths.workspace, paths.verb).newest_first()
    steps = []
    is_undone: dict[int, bool] = {}  # by a step's number; its latest undo or redo decides
    for step in islice(newest_first, limit):
        is_undone.setdefault(step.origin, step.undoes)
        steps.append(describe_step(step, undone=is_undone[step.origin] and not step.reverses))
    if not (steps or paths.lines() or paths.entry()):
        raise paths.no_entry()
    has_earlier = next(newest_first, None) is not None
    return VerbHistory(verb=paths.verb, steps=steps, more=has_earlier)


def undo(verb: str, inputs: Inputs | None = None, *, step: int | None = None) -> HistoryStep:
    """Take back a change to a verb's entry or labels.

    Args:
        verb: The verb's base form.
        inputs: The workspace and the annotator.
        step: The number of a step in `history`. By default, the annotator's latest.

    Returns:
        The new step, which undid it.

    Raises:
        CpaError: If there is no such step to undo, or what it wrote has been changed since.
    """
    with changing(verb, inputs) as snapshot:
        return describe_step(undoing.undo(snapshot, step).step)


def redo(verb: str, inputs: Inputs | None = None, *, step: int | None = None) -> HistoryStep:
    """Make a change that was undone again.

    Args:
        verb: The verb's base form.
        inputs: The workspace and the annotator.
        step: The number of a step in `history`. By default, the one that the annotator undid last.

    Returns:
        The new step, which redid it.

    Raises:
        CpaError: If there is no such step to redo, or what it concerns has been changed since.
    """
    with changing(verb, inputs) as snapshot:
        return describe_step(undoing.redo(snapshot, step).step)


def describe_step(step: Step, undone: bool = False) -> HistoryStep:
    """What a user is told of a step, without the record by which it can be reversed."""
    summary = step.summary
    if step.reverses:
        action = "undid" if step.undoes else "redid"
        summary = f"{action} step {step.reverses}: {summary}"
    return HistoryStep(
        step=step.number,
        time=step.time,
        annotator=step.annotator,
        summary=summary,
        files=[file.name for file in step.files],
        undone=undone,
    )
