"""Reports on coverage, suggestions and agreement."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cpa.corpus.labels import label_order
from cpa.reports.layout import Report, between, grid, percent, shortened, tally

if TYPE_CHECKING:
    from cpa.coverage.agreement import Agreement, Pair
    from cpa.coverage.statistics import Coverage
    from cpa.coverage.suggestions import Suggestions
    from cpa.tasks.covering import WorkspaceCoverage

_ROWS = 10
_WIDEST_MATRIX = 14


def coverage_summary(found: Coverage) -> list[str]:
    summary = [
        f"{found.verb}: the entry covers {percent(found.covered)} of {found.verb_uses} verb uses "
        f"(95% interval {between(found.interval)}); norms alone {percent(found.norms)}.",
        f"Of {found.lines} lines: {tally(found.verdicts)}.",
    ]
    if found.labelled:
        detection = "; ".join(
            f"{label}: precision {percent(own.precision)}, recall {percent(own.recall)}"
            for label, own in found.detection.items()
        )
        summary.append(
            f"Agreement with the labels ({found.labelled} lines): {percent(found.agreement)}. {detection}."
        )
    if found.unmatched:
        summary.append(f"Patterns that nothing matches: {', '.join(found.unmatched)}.")
    return summary


def coverage_tables(found: Coverage, rows: int | None = _ROWS) -> Report:
    """The tables beside the patterns' own, each cut to `rows`."""
    report: Report = []
    rivals = (
        (" and ".join(r.patterns), r.lines, shortened(r.example)) for r in found.competing[:rows]
    )
    report += grid(
        "Patterns that compete for the same lines", ["Patterns", "Lines", "Example"], rivals
    )
    for facet, groups in found.uncovered.items():
        listed = (
            (group.value, group.lines, shortened(group.examples[0])) for group in groups[:rows]
        )
        report += grid(f"Uncovered lines by {facet}", [facet.title(), "Lines", "Example"], listed)
    parts = (
        (p.value, p.lines, percent(p.covered), between(p.interval), tally(p.patterns))
        for p in found.by
    )
    report += grid(
        "Breakdown", ["Value", "Lines", "Covered", "95% interval", "Commonest patterns"], parts
    )
    disputes = ((d.id, d.label, d.matched, shortened(d.text)) for d in found.disagreements[:rows])
    title = f"Where label and entry disagree ({len(found.disagreements)} lines)"
    return [*report, *grid(title, ["Id", "Label", "Entry", "Line"], disputes)]


def coverage_report(found: Coverage, details: bool = False) -> Report:
    share = "Share (labels)" if found.labelled else "Share"
    patterns = (
        (
            p.number,
            p.count,
            percent(p.share),
            p.norms,
            p.exploitations,
            shortened(p.examples[0], 30) if p.examples else "",
        )
        for p in found.patterns
    )
    report: Report = [
        *grid("Patterns", ["No.", "Lines", share, "Norms", "Expl.", "Best example"], patterns)
    ]
    slots = [
        (
            pattern.number,
            slot.function,
            tally(slot.fillers, 12 if details else 4),
            tally(slot.outside, 12 if details else 4),
        )
        for pattern in found.patterns
        for slot in pattern.slots
        if (slot.fillers if details else slot.outside and slot.function != "subject")
    ]
    report += grid("Fillers", ["No.", "Slot", "Commonest", "Outside the type or set"], slots)
    return [
        *report,
        *coverage_tables(found, None if details else _ROWS),
        "\n".join(coverage_summary(found)),
    ]


def workspace_report(found: WorkspaceCoverage) -> Report:
    rows = (
        (
            c.verb,
            len(c.patterns),
            c.lines,
            percent(c.covered),
            between(c.interval),
            percent(c.norms),
            percent(c.agreement),
            len(c.unmatched),
        )
        for c in found.verbs
    )
    header = [
        "Verb",
        "Patterns",
        "Lines",
        "Covered",
        "95% interval",
        "Norms",
        "Agreement",
        "Unmatched",
    ]
    return [
        *grid("Coverage", header, rows),
        *(f"Skipped {verb}: {why}" for verb, why in found.skipped.items()),
    ]


def suggestions_report(found: Suggestions) -> Report:
    report: Report = [
        f"{found.verb}: {found.unexplained} of {found.lines} lines are not explained by any pattern."
    ]
    for rank, draft in enumerate(found.patterns, 1):
        examples = "".join(f"\n      {shortened(example)}" for example in draft.examples)
        report.append(
            f"{rank:>2}. {draft.text}\n"
            f"    fits {draft.support} lines, gains {draft.lines_gained} ({percent(draft.gain)}){examples}"
        )
    for title, fillings in (
        ("Words for existing sets", found.words),
        ("Exploitations that may be norms", found.exploitations),
    ):
        rows = (
            (f.pattern, f.slot, f.word, f.lines, shortened(f.examples[0], 30))
            for f in fillings[: 2 * _ROWS]
        )
        report += grid(title, ["No.", "Slot", "Word", "Lines", "Example"], rows)
    return report if len(report) > 1 else [*report, "Nothing recurs often enough to suggest."]


def _kappa(value: float | None) -> str:
    return "undefined" if value is None else f"{value:.3f}"


def agreement_report(found: Agreement) -> Report:
    report: Report = [
        f"{found.lines} lines labelled by all of {', '.join(found.annotators)}.\n"
        f"Fleiss' kappa {_kappa(found.kappa)}; with exploitation suffixes {_kappa(found.kappa_with_suffixes)}."
    ]
    if left_out := {name: count for name, count in found.left_out.items() if count}:
        report.append(f"Left out, since another file lacks them: {tally(left_out, 20)}.")
    pairs = (
        (
            " and ".join(p.annotators),
            percent(p.observed),
            _kappa(p.kappa),
            _kappa(p.kappa_with_suffixes),
        )
        for p in found.pairs
    )
    report += grid("Pairs", ["Annotators", "Agree", "Cohen's kappa", "With suffixes"], pairs)
    for pair in found.pairs:
        report += _confusion(pair)
    accuracy = (
        (a.annotator, a.lines, percent(a.best), percent(a.acceptable)) for a in found.accuracy
    )
    report += grid(
        "Against the adjudicated labels",
        ["Annotator", "Lines", "Best label", "Acceptable"],
        accuracy,
    )
    disputes = ((d.id, *d.labels, shortened(d.text, 30)) for d in found.disagreements[: 2 * _ROWS])
    title = f"Disagreements ({len(found.disagreements)}; -o writes them all)"
    return [*report, *grid(title, ["Id", *found.annotators, "Line"], disputes)]


def _confusion(pair: Pair) -> Report:
    first, second = pair.annotators
    labels = sorted({label for row in pair.confusion.values() for label in row}, key=label_order)
    if len(labels) > _WIDEST_MATRIX:  # too wide for a terminal: list each row's cells instead
        rows = (
            (label, tally(row, 99)) for label, row in pair.confusion.items() if set(row) != {label}
        )
        return [*grid(f"Confusions: {first} against {second}", [first, second], rows)]
    cells = (
        (label, *(row.get(other, "") for other in labels)) for label, row in pair.confusion.items()
    )
    return [*grid(f"Confusion matrix: {first} (rows) against {second}", ["", *labels], cells)]
