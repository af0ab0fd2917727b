"""The report of `cpa status`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cpa.reports.layout import Report, grid

if TYPE_CHECKING:
    from cpa.commands.status import EntryStatuses


def statuses_report(statuses: EntryStatuses) -> Report:
    """A table of the verbs."""
    return [*grid("Entries", ["Verb", "Status"], statuses.verbs.items())]
