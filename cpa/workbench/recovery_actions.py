"""Putting things right: undo and redo, labels that are in doubt, and labels that were lost."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from cpa.workbench.actions import Refusal, RepairAction, RestoreAction, ReverseAction
from cpa.workbench.entry_actions import require_not_blind, step_answer
from cpa.workbench.loss_watcher import revision_of
from cpa.workbench.session import Session
from cpa.workspace.changes import losses, repairs, undoing
from cpa.workspace.changes.commit import record


def reverse(session: Session, action: ReverseAction) -> dict[str, Any]:
    """Undo or redo a step. A blind session may reverse only its own labelling."""
    with session.changing() as snapshot:
        step = session.history.step(action.step)
        if step.annotator != session.inputs.annotator or step.changes_entry:
            require_not_blind(session)
        undo_or_redo = undoing.redo if action.redo else undoing.undo
        done = undo_or_redo(snapshot, action.step)
        session.take_step(done)
        return step_answer(done.step)


def repair(session: Session, action: RepairAction) -> dict[str, Any]:
    """Move the labels that are in doubt with their patterns, or keep them as they are."""
    require_not_blind(session)
    with session.changing() as snapshot:
        if action.revision != session.entry_revision:
            raise Refusal("The entry has been changed again. Look at it first.")
        if action.follow:
            # To ask that the labels be moved is to say that they use the old numbers.
            change = repairs.follow_patterns(snapshot, recent=repairs.OLD)
        else:
            change = repairs.keep_doubtful_labels(snapshot)
        return step_answer(session.commit(change))


def restore(session: Session, action: RestoreAction) -> dict[str, Any]:
    """Bring back the lost labels, notes and marks that the user was told of, or dismiss them."""
    with session.changing() as snapshot:
        lost = session.loss_watcher.search(snapshot)
        if not lost or revision_of(lost) != action.revision:
            raise Refusal("The labels have been changed again. Look at them first.")
        if action.dismiss:
            dismissal = replace(losses.dismissing(lost), annotator=session.inputs.annotator)
            step = record(snapshot.workspace, snapshot.verb, dismissal, rewrites=[])
        else:
            step = session.commit(losses.restoring(snapshot, lost))
        return step_answer(step)
