"""Reports on a verb's history."""

from __future__ import annotations

from cpa.commands.revising import Revision, Revisions
from cpa.reports.layout import Report, grid


def revision_report(done: Revision) -> Report:
    changed = f"\nChanged: {', '.join(done.files)}" * bool(done.files)
    return [f"Step {done.step}: {done.summary}.{changed}"]


def history_report(found: Revisions) -> Report:
    if not found.steps:
        return [f"cpa has made no change to the entry or the labels of '{found.verb}'."]
    rows = (
        (own.step, own.time[:16], own.annotator or "", own.summary + " (undone)" * own.undone)
        for own in found.steps
    )
    header = ["Step", "Time", "Annotator", "Change"]
    more = ["There are earlier steps: raise --limit."] * found.more
    return [*grid(f"Changes to {found.verb}, the newest first", header, rows), *more]
