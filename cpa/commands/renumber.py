"""`cpa renumber`: changing a pattern's number, and mending labels after an edit by hand."""

from __future__ import annotations

from cpa.commands.history import HistoryStep, describe_step
from cpa.workspace.changes import pattern_changes, repairs
from cpa.workspace.changes.commit import changing, commit
from cpa.workspace.inputs import Inputs
from cpa.workspace.labels.findings import announce_unrecorded


def renumber(
    verb: str, old: str | int, new: str | int, inputs: Inputs | None = None, *, merge: bool = False
) -> HistoryStep:
    """Give a pattern, and every annotator's labels for it, a new number.

    Args:
        verb: The verb's base form.
        old: The pattern's number now.
        new: The number that it is to have.
        inputs: The workspace. By default, the current folder.
        merge: Join the pattern with the one that has the number `new`.

    Returns:
        The step that was made, which `undo` takes back.

    Raises:
        CpaError: If no pattern has the number `old`, or `new` is in use and `merge` is not set.
    """
    with changing(verb, inputs) as snapshot:
        change = pattern_changes.renumber(snapshot, str(old), str(new), merge)
        return describe_step(commit(snapshot, change).step)


def follow_patterns(
    verb: str, inputs: Inputs | None = None, *, recent: str | None = None
) -> HistoryStep:
    """Write into the label files the numbers that their patterns have today.

    This is `cpa renumber --follow`. It also records the pattern of each label that was typed by hand.

    Args:
        verb: The verb's base form.
        inputs: The workspace. By default, the current folder.
        recent: Whether the labels that were typed last use the `old` numbers or the `new` ones.

    Returns:
        The step that was made, which `undo` takes back. If there was nothing to write, its number
        is 0.

    Raises:
        CpaError: If typed labels could use either numbering, and `recent` does not say which.
    """
    with changing(verb, inputs) as snapshot:
        step = commit(snapshot, repairs.follow_patterns(snapshot, recent)).step
    if step.is_empty:
        announce_unrecorded(snapshot)
        return HistoryStep(0, step.time, step.annotator, "nothing needs repair", files=[])
    return describe_step(step)


def keep_labels(verb: str, inputs: Inputs | None = None) -> HistoryStep:
    """Take the labels as right for the patterns and the sentences as they now are.

    This is `cpa renumber --keep`, for use after either was changed in an editor.

    Args:
        verb: The verb's base form.
        inputs: The workspace. By default, the current folder.

    Returns:
        The step that was made, which `undo` takes back.

    Raises:
        CpaError: If nothing needs to change, or two patterns have the same number.
    """
    with changing(verb, inputs) as snapshot:
        return describe_step(commit(snapshot, repairs.keep_labels(snapshot)).step)
