"""`cpa renumber`: changing patterns' numbers, and mending labels after an edit by hand."""

from __future__ import annotations

from cpa.commands.history import HistoryStep, describe_step
from cpa.workspace.changes import pattern_changes, reordering, repairs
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


def swap_patterns(
    verb: str, first: str | int, second: str | int, inputs: Inputs | None = None
) -> HistoryStep:
    """Exchange the numbers of two patterns. Every annotator's labels follow.

    This is `cpa renumber --swap`.

    Args:
        verb: The verb's base form.
        first: The number of one pattern.
        second: The number of the other.
        inputs: The workspace. By default, the current folder.

    Returns:
        The step that was made, which `undo` takes back.

    Raises:
        CpaError: If the numbers are not those of two patterns.
    """
    with changing(verb, inputs) as snapshot:
        change = reordering.swap(snapshot, str(first), str(second))
        return describe_step(commit(snapshot, change).step)


def move_pattern(
    verb: str, old: str | int, new: str | int, inputs: Inputs | None = None
) -> HistoryStep:
    """Put a pattern in another's place, and shift those between. Every annotator's labels follow.

    This is `cpa renumber --move`.

    Args:
        verb: The verb's base form.
        old: The pattern's number now.
        new: The number that it is to have, which is now another pattern's.
        inputs: The workspace. By default, the current folder.

    Returns:
        The step that was made, which `undo` takes back.

    Raises:
        CpaError: If the numbers are not those of two patterns.
    """
    with changing(verb, inputs) as snapshot:
        change = reordering.move(snapshot, str(old), str(new))
        return describe_step(commit(snapshot, change).step)


def renumber_by_frequency(verb: str, inputs: Inputs | None = None) -> HistoryStep:
    """Number the patterns from 1, by how many lines are labelled with each.

    This is `cpa renumber --by-frequency`. A line that has something in the concordance's column
    `found_by` was found by a search, and is not counted. Every annotator's labels follow.

    Args:
        verb: The verb's base form.
        inputs: The workspace, and the annotator whose labels are counted.

    Returns:
        The step that was made, which `undo` takes back.

    Raises:
        CpaError: If no line counts, or the patterns are in that order already.
    """
    with changing(verb, inputs) as snapshot:
        return describe_step(commit(snapshot, reordering.by_frequency(snapshot)).step)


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
