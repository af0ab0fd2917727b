"""The report of `cpa adopt`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cpa.reports.layout import Report, counted
from cpa.support.errors import some

if TYPE_CHECKING:
    from cpa.commands.adopt import AdoptionSummary

_IDS_SHOWN = 10


def adoption_report(adoption: AdoptionSummary) -> Report:
    """How many labels were taken, what that changed, and which lines are still undecided."""
    report: Report = [
        f"Took {counted(adoption.adjudicated, 'label')} from the sheet, "
        f"and {adoption.unanimous} on which the annotators agree."
    ]
    if adoption.changed:
        report.append(
            f"That changed {adoption.changed} in {adoption.labels}; "
            f"`cpa undo {adoption.verb}` takes it back."
        )
    else:
        report.append("The workspace had them all already.")
    if adoption.undecided:
        ids = some(adoption.undecided, _IDS_SHOWN)
        report.append(f"Still undecided, and left as they were: {ids}.")
    return report
