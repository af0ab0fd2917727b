"""Labels, notes and marks that the history confirmed and that a file no longer has.

That happens when an older copy of a file is saved over the new one. A value counts as lost if the
file has none, or has one that the line had earlier. Any other value is somebody's later decision.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from cpa.patterns.model import Problem
from cpa.support.errors import CpaError, some
from cpa.workspace.changes.change import CellEdit, Change
from cpa.workspace.changes.pattern_changes import free_number
from cpa.workspace.changes.recorded_cells import CellFinder, CellNow
from cpa.workspace.files.label_file import CLEARED, DECIDED_IN, EXAMPLE, LABEL, NOTE
from cpa.workspace.history.steps import CellChange, Step, Value
from cpa.workspace.history.storage import History
from cpa.workspace.keys import NumberedKey, parse_given_as
from cpa.workspace.labels.findings import AFTER_THE_DOUBTS
from cpa.workspace.labels.reconciling import reconcile
from cpa.workspace.snapshot import Snapshot

_IDS_SHOWN = 20
_NAMES = {LABEL: "label", NOTE: "note", EXAMPLE: "example mark", DECIDED_IN: "decision"}


@dataclass(frozen=True, slots=True)
class Loss:
    """The latest change that the history has for a cell, and what the file has in its place."""

    confirmed: CellChange
    now: CellNow


def find_losses(snapshot: Snapshot) -> list[Loss]:
    """What the verb's label files have lost, by the history of this copy of the workspace."""
    if snapshot.concordance is None or snapshot.has_outside_entry:
        return []
    steps = History.of(snapshot.workspace, snapshot.verb).newest_first()
    return _losses(snapshot, steps)


def _losses(snapshot: Snapshot, newest_first: Iterable[Step]) -> list[Loss]:
    finder = CellFinder(snapshot)
    candidates: dict[tuple[str, str, str], list[Loss]] = defaultdict(list)
    for step in newest_first:
        for change in reversed([*step.retyped, *step.edited]):
            if change.annotator not in snapshot.unreadable:
                now = finder.find(change)
                if now.line_id is not None:
                    candidates[change.annotator, now.line_id, change.column].append(
                        Loss(change, now)
                    )
    losses = []
    for latest, *earlier in candidates.values():
        confirmed, now = latest.confirmed.after, latest.now
        if now.is_retyped or finder.mean_the_same(confirmed, now.value):
            continue
        if not confirmed.text or (latest.confirmed.column == LABEL and not confirmed.given_as):
            continue  # there was nothing to lose, or it was in doubt
        if finder.pattern_is_gone(confirmed) and now.value.text:
            continue  # in a checkout from before the pattern was written, the older label is right
        earlier_values = [loss.confirmed.before for loss in (latest, *earlier)]
        earlier_values += [loss.confirmed.after for loss in earlier]
        is_cleared_on_purpose = now.value.text == CLEARED and now.value not in earlier_values
        is_old = any(finder.mean_the_same(value, now.value) for value in earlier_values)
        if not now.value.text or (is_old and not is_cleared_on_purpose):
            losses.append(latest)
    return losses[::-1]


def loss_findings(snapshot: Snapshot) -> list[Problem]:
    """A finding for each file's lost labels, lost notes and lost marks."""
    groups = defaultdict(list)
    for loss in find_losses(snapshot):
        groups[loss.confirmed.annotator, loss.confirmed.column].append(loss)
    command = f"cpa restore {snapshot.verb}"
    repair = (
        f"To bring back what was saved, run `{command}`; "
        f"if the file is right, as after a colleague's correction, `{command} --dismiss`"
    )
    if reconcile(snapshot).in_doubt:
        repair = AFTER_THE_DOUBTS
    finder = CellFinder(snapshot)
    problems = []
    for (annotator, column), lost in groups.items():
        message = (
            f"this file lacks the {_NAMES[column]} that was last saved here for "
            f"{some((_described(finder, loss) for loss in lost), _IDS_SHOWN)}. "
            f"An older copy may have been saved over it, or checked out. {repair}"
        )
        path = snapshot.workspace.labels_file(snapshot.verb, annotator)
        problems.append(Problem("label-lost", message, path=str(path)))
    return problems


def _described(finder: CellFinder, loss: Loss) -> str:
    """A loss for a message. A note may be long, and is not quoted."""
    if loss.confirmed.column == NOTE:
        return f"id {loss.now.line_id}"
    saved = _shown(finder, loss.confirmed.after)
    return f"id {loss.now.line_id} ({saved}, now {_shown(finder, loss.now.value)})"


def _shown(finder: CellFinder, value: Value) -> str:
    return "none" if value.text in ("", CLEARED) else finder.in_todays_numbers(value)


def require_no_lost_marks(snapshot: Snapshot) -> None:
    """Stop a dictionary that could quote a line which was rejected."""
    lost = [loss for loss in find_losses(snapshot) if loss.confirmed.column == EXAMPLE]
    if lost:
        raise CpaError(
            f"the example mark that was saved for id {some(loss.now.line_id for loss in lost)} is missing",
            f"Run `cpa restore {snapshot.verb}`, or add --dismiss if it was taken out on purpose.",
            snapshot.workspace.labels_file(snapshot.verb, lost[0].confirmed.annotator),
        )


def required_losses(snapshot: Snapshot) -> list[Loss]:
    """The losses. Raises `CpaError` if there are none."""
    if losses := find_losses(snapshot):
        return losses
    raise CpaError(
        "the label files have lost nothing that the history holds", "Nothing was changed."
    )


def restoring(snapshot: Snapshot, losses: Sequence[Loss]) -> Change:
    """The change that brings back what was lost.

    A label whose pattern is not in the entry gets a free number. It keeps its key, and so finds the
    pattern if that comes back.
    """
    finder = CellFinder(snapshot)
    free_numbers: dict[str, str] = {}  # by key
    edits = []
    for loss in losses:
        value = loss.confirmed.after
        text, given_as = value
        given = parse_given_as(given_as).given
        if given and finder.pattern_is_gone(value):
            if given.key not in free_numbers:
                free_numbers[given.key] = free_number(snapshot, free_numbers.values())
            text = free_numbers[given.key] + text.removeprefix(given.number)
            given_as = str(NumberedKey(free_numbers[given.key], given.key))
        if loss.now.target:
            annotator, column = loss.confirmed.annotator, loss.confirmed.column
            edits.append(CellEdit(annotator, loss.now.target, column, text, given_as))
    return Change(f"restored {_counted(losses)}", edits=tuple(edits))


def dismissing(losses: Sequence[Loss]) -> Step:
    """The step that takes the files as right. It changes none of them."""
    accepted = [
        CellChange(
            annotator=loss.confirmed.annotator,
            id=loss.confirmed.id,
            sentence=loss.confirmed.sentence,
            column=loss.confirmed.column,
            before=loss.confirmed.after,
            after=loss.now.value,
        )
        for loss in losses
    ]
    return Step(f"dismissed the loss of {_counted(losses)}", edited=accepted)


def _counted(losses: Sequence[Loss]) -> str:
    columns = [loss.confirmed.column for loss in losses]
    return ", ".join(
        f"{columns.count(column)} {name}(s)" for column, name in _NAMES.items() if column in columns
    )
