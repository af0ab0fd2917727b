"""Whether an entry is a draft, ready or published."""

from __future__ import annotations

from enum import StrEnum

from cpa.support.errors import CpaError, choose
from cpa.workspace.changes.commit import record_file
from cpa.workspace.editorial.tables import SmallTable
from cpa.workspace.folder import STATUS, Workspace
from cpa.workspace.history.steps import Step
from cpa.workspace.snapshot import Snapshot


class EntryStatus(StrEnum):
    """How far an entry has come. It is a draft until somebody says otherwise."""

    DRAFT = "draft"
    READY = "ready"
    PUBLISHED = "published"


def status_named(name: str) -> EntryStatus:
    """The status that a user has typed."""
    return EntryStatus(choose("status", name.strip(), map(str, EntryStatus)))


def status_of(workspace: Workspace, verb: str) -> EntryStatus:
    """The status of a verb's entry.

    Raises:
        CpaError: If its file cannot be read, or gives an unknown status or two different ones.
    """
    table = _table(workspace, verb)
    try:
        given = {status_named(row["status"]) for row in table.records if row["status"]}
    except CpaError as error:
        raise error.at(table.path) from None
    if len(given) > 1:
        problem = f"the status is both {' and '.join(sorted(given))}"
        raise CpaError(problem, "Keep one row.", table.path)
    return given.pop() if given else EntryStatus.DRAFT


def set_status(snapshot: Snapshot, status: EntryStatus) -> Step:
    """Give the entry a status, as a step of the history. The caller holds the lock."""
    snapshot.required_entry()
    table = _table(snapshot.workspace, snapshot.verb)
    if table.records:
        rewrite = table.rewrite(
            {index: {"status": status} for index in range(len(table.records))}, []
        )
    else:
        rewrite = table.rewrite({}, [{"verb": snapshot.verb, "status": status}])
    return record_file(snapshot, f"set the status to {status}", rewrite)


def _table(workspace: Workspace, verb: str) -> SmallTable:
    return SmallTable.read(workspace.table_file(STATUS, verb), ["verb", "status"], ["status"])
