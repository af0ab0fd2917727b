"""The report on coverage: the answer first, then what to do, then the evidence."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cpa.reports.layout import Report, between, counted, grid, percent, shortened, tally
from cpa.reports.suggestions import draft_paragraph

if TYPE_CHECKING:
    from cpa.coverage.statistics import Coverage

ROWS, GAPS = 10, 3
_FEW_DOUBTS = 0.1  # of the verb uses


def coverage_summary(found: Coverage) -> list[str]:
    certainty, others = found.certainty, found.lines - found.verb_uses
    is_known = certainty["labelled"] == found.verb_uses
    summary = [
        f"{found.verb}: the entry covers {'' if is_known else 'about '}{found.covered:.0%} of the verb's uses "
        f"(95% interval {between(found.interval, 0)}).",
        f"Of {counted(found.verb_uses, 'verb use')}: "
        + ", ".join(
            f"{count} {name}" for name, count in certainty.items() if count or name != "labelled"
        )
        * (not is_known)
        + f"all labelled, {found.verdicts['no pattern']} with no pattern" * is_known
        + f". Left out as no verb use: {counted(others, 'line')}" * bool(others)
        + ".",
    ]
    if certainty["doubtful"]:
        summary.append(
            "The estimate counts each unlabelled line by its chance of having a pattern."
        )
    if not found.by_meaning:
        summary.append(
            "The lines were judged by their syntax and nouns alone, not by their meaning."
        )
    if found.agreement is not None:
        right = round(found.agreement * found.labelled_with_pattern)
        summary.append(
            f"Seeing no label, the entry names the labelled pattern for {right} of the "
            f"{counted(found.labelled_with_pattern, 'line')} that have one ({percent(found.agreement)})."
        )
    return summary


def next_steps(found: Coverage) -> list[str]:
    steps, unsure = [], found.certainty["doubtful"] + found.certainty["uncovered"]
    if found.gaps:
        likely = sum(gap.is_likely for gap in found.gaps)
        gaps = counted(likely, "likely gap") if likely else counted(len(found.gaps), "possible gap")
        steps.append(f"Read the {gaps}. `cpa suggest {found.verb}` has a draft for each.")
    if unsure > _FEW_DOUBTS * found.verb_uses:
        steps.append(
            f"Label the doubtful lines in `cpa annotate {found.verb}`, which narrows the interval."
        )
    if found.unmatched:
        steps.append(
            f"No line has pattern {', '.join(found.unmatched)}: check the wording, or draw more lines."
        )
    return steps


def coverage_tables(found: Coverage, rows: int | None = ROWS) -> Report:
    """The tables beside the patterns' own, each cut to `rows`."""
    wording = {pattern.number: f"{pattern.number}  {pattern.text}" for pattern in found.patterns}
    rivals = (
        ("\n".join(wording[n] for n in r.patterns), r.lines, shortened(r.example))
        for r in found.competing
    )
    parts = (
        (p.value, p.lines, percent(p.covered), between(p.interval), tally(p.patterns))
        for p in found.by
    )
    disputes = (
        (
            d.id,
            *(
                wording.get(own.partition(".")[0], own) if at else own
                for at, own in enumerate((d.label, d.matched))
            ),
            shortened(d.text),
        )
        for d in found.disagreements
    )
    return [
        *grid(
            "Breakdown", ["Value", "Lines", "Covered", "95% interval", "Commonest patterns"], parts
        ),
        *grid(
            "Patterns that compete for the same lines",
            ["Patterns", "Lines", "Example"],
            rivals,
            rows,
        ),
        *grid(
            "Labelled lines that the entry alone reads otherwise",
            ["Id", "Label", "By the entry", "Line"],
            disputes,
            rows,
        ),
    ]


def coverage_report(found: Coverage, details: bool = False) -> Report:
    steps = "".join(f"\n  - {step}" for step in next_steps(found))
    report: Report = ["\n".join(coverage_summary(found)), *[f"Next:{steps}"] * bool(steps)]
    shown = found.gaps[: None if details else GAPS]
    if shown:
        report.append(
            "Gaps"
            + f" (the first {len(shown)} of {len(found.gaps)})" * (len(shown) < len(found.gaps))
        )
        report += [draft_paragraph(f"{rank}.", gap) for rank, gap in enumerate(shown, 1)]
    patterns = (
        (
            p.number,
            f"{p.text}\n  {p.implicature}".rstrip(),
            p.count,
            percent(p.share),
            p.labelled + p.sure,
            p.exploitations,
            shortened(p.examples[0]) if p.examples else "",
        )
        for p in found.patterns
    )
    header = [
        "No.",
        "Pattern and implicature",
        "Lines",
        "Share",
        "Labelled or sure" if found.labelled else "Sure",
        "Expl.",
        "Example",
    ]
    report += grid(
        f"Patterns, with their shares of the {found.verb_uses} verb uses", header, patterns
    )
    if details:
        slots = (
            (p.number, s.function, tally(s.fillers, 12), tally(s.outside, 12))
            for p in found.patterns
            for s in p.slots
            if s.fillers
        )
        report += grid("Fillers", ["No.", "Slot", "Commonest", "Outside the type or set"], slots)
        for facet, groups in found.uncovered.items():
            listed = ((group.value, group.lines, shortened(group.examples[0])) for group in groups)
            report += grid(
                f"Uncovered lines by {facet}", [facet.title(), "Lines", "Example"], listed
            )
    report += coverage_tables(found, None if details else ROWS)
    return report + ["--details lists everything, and each slot's fillers."] * (not details)
