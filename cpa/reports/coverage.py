"""The reports of `cpa coverage`: for one verb, and for a whole workspace."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cpa.coverage.results import NO_VALUE, Coverage
from cpa.reports import coverage_terms
from cpa.reports.check import dismissed_note, problem_counts
from cpa.reports.coverage_summary import coverage_summary, next_steps
from cpa.reports.layout import (
    Grid,
    Report,
    between,
    counted,
    grid,
    grouped_by_reason,
    percent,
    shortened,
    tally,
    titled_with_cut,
    with_implicature,
)
from cpa.reports.suggest import draft_paragraph

if TYPE_CHECKING:
    from cpa.agreement import AgreementSummary
    from cpa.commands.coverage import WorkspaceCoverage

# How much is shown without --details.
_GAPS_SHOWN = 3
_ROWS_SHOWN = 10
_BREAKDOWN_FACTOR = 5  # a breakdown gets this many times as many rows, since it was asked for
_FILLERS_SHOWN = 12


def coverage_report(coverage: Coverage, details: bool = False) -> Report:
    """One verb's coverage: the answer first, then what to do, and then the evidence."""
    report: Report = ["\n".join(coverage_summary(coverage))]
    if steps := next_steps(coverage):
        report.append("\n  - ".join(["Next:", *steps]))
    gaps = coverage.gaps if details else coverage.gaps[:_GAPS_SHOWN]
    if gaps:
        report.append(titled_with_cut("Gaps", len(gaps), len(coverage.gaps)))
        report += [draft_paragraph(f"{rank}.", gap) for rank, gap in enumerate(gaps, 1)]
    report += dismissed_note(coverage.dismissed_gaps, "gap", coverage.verb)
    report += _patterns_table(coverage)
    if details:
        report += _fillers_table(coverage)
        report += _uncovered_tables(coverage)
        report += further_tables(coverage, most_rows=None)
    else:
        report += further_tables(coverage, _ROWS_SHOWN)
        report.append("--details lists everything, and each slot's fillers.")
    return report


def further_tables(coverage: Coverage, most_rows: int | None) -> Report:
    """The breakdown, the competing patterns, and the labels that the entry contradicts."""
    wording = {pattern.number: f"{pattern.number}  {pattern.text}" for pattern in coverage.patterns}
    return [
        *_breakdown_table(coverage, _BREAKDOWN_FACTOR * most_rows if most_rows else None),
        *_competing_table(coverage, wording, most_rows),
        *_disagreements_table(coverage, wording, most_rows),
    ]


def _patterns_table(coverage: Coverage) -> list[Grid]:
    rows = [
        (
            pattern.number,
            with_implicature(pattern.text, pattern.implicature),
            f"{pattern.count} (+{pattern.found} found)" if pattern.found else pattern.count,
            percent(pattern.share),
            pattern.labelled + pattern.sure,
            pattern.exploitations,
            shortened(pattern.examples[0]) if pattern.examples else "",
        )
        for pattern in coverage.patterns
    ]
    title = f"Patterns, with their shares of the {counted(coverage.verb_uses, 'verb use')}"
    sure = "Labelled or sure" if coverage.labelled else "Sure"
    header = ["No.", "Pattern and implicature", "Lines", "Share", sure, "Expl.", "Example"]
    return grid(title, header, rows)


def _fillers_table(coverage: Coverage) -> list[Grid]:
    rows = []
    for pattern in coverage.patterns:
        for slot in pattern.slots:
            if slot.fillers:
                commonest = tally(slot.fillers, _FILLERS_SHOWN)
                outside = tally(slot.outside, _FILLERS_SHOWN)
                rows.append((pattern.number, slot.function, commonest, outside))
    return grid("Fillers", ["No.", "Slot", "Commonest", "Outside the type or set"], rows)


def _uncovered_tables(coverage: Coverage) -> list[Grid]:
    tables = []
    for facet, groups in coverage.uncovered.items():
        rows = [
            (group.value, group.lines, shortened(group.examples[0]) if group.examples else "")
            for group in groups
            if group.value != NO_VALUE
        ]
        tables += grid(f"Uncovered lines by {facet}", [facet.title(), "Lines", "Example"], rows)
    return tables


def _breakdown_table(coverage: Coverage, most_rows: int | None) -> list[Grid]:
    rows = [
        (
            subset.value or "(none)",
            subset.lines,
            subset.verb_uses,
            percent(subset.covered) if subset.verb_uses else "",
            between(subset.interval) if subset.verb_uses else "",
            tally({f"{label}:": count for label, count in subset.patterns.items()}),
        )
        for subset in coverage.by
    ]
    header = ["Value", "Lines", "Verb uses", "Covered", "95% interval", "Commonest patterns"]
    return grid("Breakdown", header, rows, most_rows, terms=coverage_terms.BREAKDOWN)


def _competing_table(
    coverage: Coverage, wording: dict[str, str], most_rows: int | None
) -> list[Grid]:
    rows = []
    for pair in coverage.competing:
        patterns = "\n".join(wording[number] for number in pair.patterns)
        rows.append((patterns, pair.lines, shortened(pair.example)))
    title = "Patterns that compete for the same lines"
    return grid(
        title, ["Patterns", "Lines", "Example"], rows, most_rows, terms=coverage_terms.COMPETING
    )


def _disagreements_table(
    coverage: Coverage, wording: dict[str, str], most_rows: int | None
) -> list[Grid]:
    rows = []
    for line in coverage.disagreements:
        number = line.matched.partition(".")[0]
        rows.append((line.id, line.label, wording.get(number, line.matched), shortened(line.text)))
    title = "Labelled lines that the entry alone reads otherwise"
    header = ["Id", "Label", "By the entry", "Line"]
    return grid(title, header, rows, most_rows, terms=coverage_terms.DISAGREEMENTS)


def workspace_report(workspace: WorkspaceCoverage) -> Report:
    """Every verb's coverage and status, and why any verb was skipped."""
    return [*workspace_tables(workspace), *grouped_by_reason("Skipped", workspace.skipped)]


def workspace_tables(workspace: WorkspaceCoverage) -> Report:
    """Every verb's coverage and status, in two tables so that each fits a terminal."""
    return [*_verbs_table(workspace), *_notes_on_shares(workspace), *_status_table(workspace)]


def _verbs_table(workspace: WorkspaceCoverage) -> list[Grid]:
    rows = [
        (
            coverage.verb,
            len(coverage.patterns),
            percent(coverage.covered) if coverage.verb_uses else "-",
            between(coverage.interval) if coverage.interval and coverage.verb_uses else "-",
            percent(coverage.norms) if coverage.verb_uses else "-",
            percent(coverage.agreement),
            len(coverage.gaps),
            len(coverage.unmatched),
        )
        for coverage in workspace.verbs
    ]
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
    return grid("Coverage", header, rows, terms=coverage_terms.VERBS)


def _notes_on_shares(workspace: WorkspaceCoverage) -> list[str]:
    """What some verbs' shares leave out or rest on."""
    notes = []
    for coverage in workspace.verbs:
        found = counted(coverage.found_by_search, "line")
        if coverage.covered is None:
            notes.append(f"{coverage.verb}: no share, since a search found all {found}.")
        elif coverage.found_by_search:
            notes.append(f"{coverage.verb}: the shares leave out {found} that a search found.")
        if answered := sum(coverage.model_labelled.values()):
            lines = counted(answered, "model-labelled line")
            notes.append(f"{coverage.verb}: the shares rest on {lines}.")
        if coverage.dismissed_gaps:
            notes.append(f"{coverage.verb}: {counted(coverage.dismissed_gaps, 'gap')} dismissed.")
    return ["\n".join(notes)] if notes else []


def _status_table(workspace: WorkspaceCoverage) -> list[Grid]:
    rows = [
        (
            verb,
            status.lines,
            status.labelled,
            _agreement_cell(status.annotators),
            problem_counts(status.errors, status.warnings),
            status.model,
        )
        for verb, status in workspace.status.items()
    ]
    header = ["Verb", "Lines", "Labelled", "Annotators agree", "Findings", "Model"]
    return grid("Work", header, rows, terms=coverage_terms.WORK)


def _agreement_cell(agreement: AgreementSummary | None) -> str:
    if agreement is None:
        return "-"
    cell = f"{percent(agreement.observed, 0)} of {agreement.lines}"
    if agreement.kappa is not None:
        cell += f", kappa {agreement.kappa:.2f}"
    if agreement.annotators > 2:
        cell += " (mean over pairs)"
    return cell
