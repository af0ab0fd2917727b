"""Reports on a whole workspace."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cpa.reports.layout import Report, between, grid, percent

if TYPE_CHECKING:
    from cpa.tasks.covering import WorkspaceCoverage


def workspace_report(found: WorkspaceCoverage) -> Report:
    rows = (
        (c.verb, len(c.patterns), c.lines, percent(c.covered), between(c.interval), percent(c.norms),
         percent(c.agreement), len(c.gaps), len(c.unmatched))
        for c in found.verbs
    )  # fmt: skip
    header = [
        "Verb",
        "Patterns",
        "Lines",
        "Covered",
        "95% interval",
        "Norms",
        "Agreement",
        "Gaps",
        "Unmatched",
    ]
    return [
        *grid("Coverage", header, rows),
        *(f"Skipped {verb}: {why}" for verb, why in found.skipped.items()),
    ]
