"""Reports on a whole workspace."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cpa.reports.entries import problems_report
from cpa.reports.layout import Report, between, counted, grid, percent

if TYPE_CHECKING:
    from cpa.agreement import AgreementSummary
    from cpa.commands.entries import WorkspaceFindings
    from cpa.commands.overview import WorkspaceCoverage
    from cpa.commands.workspace_training import WorkspaceTraining


def workspace_report(found: WorkspaceCoverage) -> Report:
    """Two tables, so that each fits a terminal."""
    covered = (
        (c.verb, len(c.patterns), percent(c.covered), between(c.interval), percent(c.norms),
         percent(c.agreement), len(c.gaps), len(c.unmatched))
        for c in found.verbs
    )  # fmt: skip
    work = (
        (verb, s.lines, s.labelled, _concord(s.annotators), _tally(s.errors, s.warnings), s.model)
        for verb, s in found.status.items()
    )
    header = [
        "Verb",
        "Patterns",
        "Covered",
        "95% interval",
        "Norms",
        "Agreement",
        "Gaps",
        "Unmatched",
    ]
    return [
        *grid("Coverage", header, covered),
        *grid("Work", ["Verb", "Lines", "Labelled", "Annotators agree", "Findings", "Model"], work),
        *(f"Skipped {verb}: {why}" for verb, why in found.skipped.items()),
    ]


def _concord(own: AgreementSummary | None) -> str:
    if own is None:
        return "-"
    kappa = "" if own.kappa is None else f", kappa {own.kappa:.2f}"
    return f"{own.observed:.0%} of {own.lines}{kappa}"


def _tally(errors: int, warnings: int) -> str:
    counts = ((errors, "error"), (warnings, "warning"))
    return ", ".join(counted(count, what) for count, what in counts if count) or "none"


def workspace_findings_report(found: WorkspaceFindings) -> Report:
    problems = [problem for own in found.verbs for problem in own.problems]
    warnings, verbs = (
        sum(problem.warning for problem in problems),
        counted(len(found.verbs), "verb"),
    )
    if not problems:
        return [f"No problems found in {verbs}."]
    failed = [own.verb for own in found.verbs if not own.passed]
    summary = f"{_tally(len(problems) - warnings, warnings)} in {verbs}."
    return [
        *problems_report(problems),
        summary + f" Errors in: {', '.join(failed)}." * bool(failed),
    ]


def workspace_training_report(found: WorkspaceTraining) -> Report:
    rows = (
        (t.verb, t.lines, percent(t.baseline), percent(t.accuracy), between(t.interval),
         percent(t.macro_f1), t.saved or "")
        for t in found.verbs
    )  # fmt: skip
    header = ["Verb", "Lines", "Baseline", "Accuracy", "95% interval", "Macro F1", "Saved as"]
    title = "".join(f"The {t.model} model, scored by {t.scored_on}" for t in found.verbs[:1])
    return [
        *grid(title, header, rows),
        *(f"Skipped {verb}: {why}." for verb, why in found.skipped.items()),
        *(f"Failed on {verb}: {why}" for verb, why in found.failed.items()),
    ]
