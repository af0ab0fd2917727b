"""`cpa status`: showing and setting whether entries are drafts, ready or published."""

from __future__ import annotations

from dataclasses import dataclass, replace

from cpa.commands.history import HistoryStep, describe_step
from cpa.support.errors import CpaError
from cpa.workspace.changes.commit import changing
from cpa.workspace.editorial import status as stored
from cpa.workspace.folder import ENTRIES
from cpa.workspace.inputs import Inputs, VerbPaths, workspace_of
from cpa.workspace.listings import listing_once


@dataclass(frozen=True, slots=True)
class EntryStatuses:
    """How far some entries have come. `cpa.statuses` returns it.

    Attributes:
        verbs: For each verb, `draft`, `ready` or `published`.
    """

    verbs: dict[str, str]


def statuses(verb: str | None = None, inputs: Inputs | None = None) -> EntryStatuses:
    """The status of each entry. One that was never given a status is a draft.

    Args:
        verb: The only verb to look at. By default, every verb that has an entry.
        inputs: The workspace. By default, the current folder.

    Returns:
        The statuses, in the verbs' alphabetical order.

    Raises:
        CpaError: If there is no such entry, or a status cannot be read.
    """
    workspace = workspace_of(inputs or Inputs())
    verbs = workspace.verbs(ENTRIES)
    if verb:
        paths = VerbPaths.of(verb, inputs)
        if not paths.entry():
            raise paths.no_entry()
        verbs = [paths.verb]
    if not verbs:
        raise CpaError("this folder has no entries", "Name a workspace with --workspace.")
    with listing_once():
        return EntryStatuses({name: str(stored.status_of(workspace, name)) for name in verbs})


def set_status(verb: str, status: str, inputs: Inputs | None = None) -> HistoryStep:
    """Say how far a verb's entry has come, as one step that can be undone.

    Args:
        verb: The verb's base form.
        status: `draft`, `ready` or `published`.
        inputs: The workspace. By default, the current folder.

    Returns:
        The step that was made. Its number is 0 if the entry had that status already.

    Raises:
        CpaError: If the status is unknown, or the verb has no entry.
    """
    wanted = stored.status_named(status)
    with changing(verb, inputs) as snapshot:
        step = stored.set_status(snapshot, wanted)
    if step.is_empty:
        step = replace(step, number=0, summary=f"the status is {wanted} already")
    return describe_step(step)
