"""`cpa restore`: bringing back what a label file has lost."""

from __future__ import annotations

from dataclasses import replace

from cpa.commands.history import HistoryStep, describe_step
from cpa.workspace.changes.commit import changing, commit, record
from cpa.workspace.changes.losses import dismissing, required_losses, restoring
from cpa.workspace.inputs import Inputs


def restore(verb: str, inputs: Inputs | None = None, *, dismiss: bool = False) -> HistoryStep:
    """Bring back the labels, notes and marks that the history has and a label file has lost.

    Args:
        verb: The verb's base form.
        inputs: The workspace. By default, the current folder.
        dismiss: Take the files as right instead, so that `check` no longer reports the loss.

    Returns:
        The step that was made.

    Raises:
        CpaError: If nothing has been lost.
    """
    with changing(verb, inputs) as snapshot:
        losses = required_losses(snapshot)
        if not dismiss:
            return describe_step(commit(snapshot, restoring(snapshot, losses)).step)
        # A dismissal changes no file, and only goes into the history.
        dismissal = replace(dismissing(losses), annotator=snapshot.inputs.annotator)
        return describe_step(record(snapshot.workspace, snapshot.verb, dismissal, rewrites=[]))
