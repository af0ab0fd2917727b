"""Knowing which confirmed labels are missing from the files, while seldom reading the history."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import takewhile

from cpa.support.cache import digest
from cpa.workspace.changes.losses import Loss, find_losses
from cpa.workspace.files.transaction import checksum
from cpa.workspace.history.steps import CellChange, Step
from cpa.workspace.history.storage import History
from cpa.workspace.labels.reconciling import reconcile
from cpa.workspace.reading import read
from cpa.workspace.snapshot import Snapshot


class LossWatcher:
    """Keeps the labels, notes and example marks that a verb's files have lost.

    A search for them reads the whole history, which is slow. So it is made at the start, and then
    only after another program has changed a label file.

    Args:
        only_own: Whether to ignore the files of other annotators, as a blind session must.
    """

    def __init__(self, history: History, only_own: bool) -> None:
        self._history = history
        self._only_own = only_own
        self._losses: list[Loss] = []
        self._must_search = True
        self._changed_colleagues: set[str] = set()
        self._first_unread_step = history.next_number()

    def note_outside_changes(self, earlier: Snapshot, snapshot: Snapshot) -> None:
        """Note which label files another program has changed between two snapshots."""
        for annotator in {*earlier.label_files, *snapshot.label_files}:
            if _content(snapshot, annotator) == _content(earlier, annotator):
                continue
            if annotator == snapshot.annotator:
                self._must_search = True
            elif not self._only_own:
                self._changed_colleagues.add(annotator)

    def losses(self, snapshot: Snapshot) -> list[Loss]:
        """What is lost, to tell the user of. Nothing is told until any doubts are settled."""
        new_steps = self._read_new_steps()
        self._forget_settled(new_steps)
        if not self._files_are_as_left(new_steps, snapshot):
            self._must_search = True
        self._changed_colleagues.clear()
        if reconcile(snapshot).in_doubt:
            return []
        if self._must_search:
            self.search(snapshot)
        return self._losses

    def search(self, snapshot: Snapshot) -> list[Loss]:
        """What is lost, from the whole history. Only these losses are fit to be restored."""
        next_step = self._history.next_number()
        losses = find_losses(snapshot)
        if self._only_own:
            losses = [loss for loss in losses if loss.confirmed.annotator == snapshot.annotator]
        # The labels of a step that was made since the snapshot would only seem to be lost.
        if read(snapshot.verb, snapshot.inputs, snapshot) is snapshot:
            self._losses = losses
            self._must_search = False
            self._first_unread_step = next_step
        return losses

    def _read_new_steps(self) -> list[Step]:
        """The steps that any program has made since the last call, the newest first."""
        if self._history.next_number() == self._first_unread_step:
            return []
        steps = list(
            takewhile(
                lambda step: step.number >= self._first_unread_step, self._history.newest_first()
            )
        )
        self._first_unread_step = steps[0].number + 1 if steps else self._history.next_number()
        return steps

    def _forget_settled(self, steps: Sequence[Step]) -> None:
        """A loss is over once a step has restored it, dismissed it or given a new value."""
        edited = {_cell(change) for step in steps for change in step.edited}
        self._losses = [loss for loss in self._losses if _cell(loss.confirmed) not in edited]

    def _files_are_as_left(self, steps: Sequence[Step], snapshot: Snapshot) -> bool:
        """Whether the label files that were changed lately are as these steps left them.

        They are when a colleague is simply at work. A file that seems unchanged is checked too,
        since a step may have been made and overwritten between two snapshots.
        """
        annotators = set(self._changed_colleagues)
        written: set[str] = set()
        for step in steps:
            if step.files:
                annotators.update(change.annotator for change in step.edited)
                written.update(file.checksum for file in step.files)
        if self._only_own:
            annotators &= {snapshot.annotator}
        return all(checksum(_content(snapshot, annotator)) in written for annotator in annotators)


def revision_of(losses: Sequence[Loss]) -> str:
    """A string that is the same for the same losses."""
    return digest(*(_cell(loss.confirmed) for loss in losses))


def _content(snapshot: Snapshot, annotator: str) -> bytes | None:
    file = snapshot.label_files.get(annotator)
    return file.data if file else None


def _cell(change: CellChange) -> tuple[str, str, str]:
    return change.annotator, change.id, change.column
