"""The report on coverage: the answer first, then what to do, then the evidence."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from cpa.reports.layout import Report, between, counted, grid, percent, shortened, tally
from cpa.reports.suggestions import draft_paragraph

if TYPE_CHECKING:
    from cpa.coverage.results import Coverage

ROWS, GAPS = 10, 3
_PARTS = 5  # times as many rows for a breakdown, since it was asked for
_FEW_DOUBTS = 0.1  # of the verb uses


def coverage_summary(found: Coverage) -> list[str]:
    certainty, others = found.certainty, found.lines - found.verb_uses
    if not found.verb_uses:
        return [
            f"{found.verb}: there is nothing to cover, with no verb use in {counted(others, 'line')}."
        ]
    is_known = certainty["labelled"] == found.verb_uses
    counts = (f"{count} {name}" for name, count in certainty.items() if count or name != "labelled")
    lacking = found.verdicts["no pattern"] - certainty["uncovered"]
    summary = [
        f"{found.verb}: the entry covers {'' if is_known else 'about '}{found.covered:.0%} of the verb's uses "
        f"(95% interval {between(found.interval, 0)}).",
        f"Of {counted(found.verb_uses, 'verb use')}: "
        + (f"all labelled, {lacking} with no pattern" if is_known else ", ".join(counts))
        + f". Of those labelled, no pattern fits {lacking}" * bool(lacking and not is_known)
        + f". Left out as no verb use: {counted(others, 'line')}" * bool(others)
        + ".",
    ]
    if not is_known:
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
    if not found.verb_uses:
        return [f"Draw more lines, with `cpa concordance {found.verb} CORPUS`."]
    return [*_repairs(found), *_gap_steps(found), *_further_steps(found)]


def _repairs(found: Coverage) -> Iterator[str]:
    """Faults that make the figures say something else than the entry's writer meant."""
    for problem in found.unknown_types:
        yield f"Mend pattern {problem.pattern}, which has the {problem.message}" + "." * (
            not problem.message.endswith("?")
        )
    if strays := found.stray_labels:
        yield (
            f"The entry lacks {_named('pattern', list(strays))}, the label of "
            f"{counted(sum(strays.values()), 'line')}, counted here as having no pattern. "
            f"`cpa check {found.verb}` lists the ids."
        )


def _gap_steps(found: Coverage) -> Iterator[str]:
    likely = [str(rank) for rank, gap in enumerate(found.gaps, 1) if gap.is_likely]
    if found.gaps:
        gaps = (
            f"{_named('gap', likely)}, where the entry likely falls short"
            if likely
            else f"the {counted(len(found.gaps), 'possible gap')}"
        )
        yield f"Read {gaps}. `cpa suggest {found.verb} -o FILE` adds the drafts to a copy of the entry."
    grouped = {own for gap in found.gaps for own in gap.ids}
    left = sum(m.verdict == "no pattern" and m.id not in grouped for m in found.matches)
    if left > _FEW_DOUBTS * found.verb_uses:
        yield (
            f"The gaps leave out {counted(left, 'line')} with no pattern: `--html` shows every line."
        )


def _further_steps(found: Coverage) -> Iterator[str]:
    unsure = [name for name in ("doubtful", "uncovered") if found.certainty[name]]
    if sum(found.certainty[name] for name in unsure) > _FEW_DOUBTS * found.verb_uses:
        yield (
            f"Label the {' and '.join(unsure)} lines in `cpa annotate {found.verb}`, "
            "which narrows the interval."
        )
        bare = [pattern.number for pattern in found.patterns if not pattern.implicature]
        if bare and found.by_meaning:
            yield f"Write an implicature for {_named('pattern', bare)}: lines are matched by meaning too."
    if found.unmatched:
        yield f"No line has {_named('pattern', found.unmatched)}: check the wording, or draw more lines."


def _named(noun: str, numbers: Sequence[str]) -> str:
    *others, last = numbers
    return f"{noun}s {', '.join(others)} and {last}" if others else f"{noun} {last}"


def coverage_tables(found: Coverage, rows: int | None = ROWS) -> Report:
    """The tables beside the patterns' own, each cut to `rows`."""
    wording = {pattern.number: f"{pattern.number}  {pattern.text}" for pattern in found.patterns}
    rivals = (
        ("\n".join(wording[n] for n in r.patterns), r.lines, shortened(r.example))
        for r in found.competing
    )
    parts = (
        (
            p.value or "(none)",
            p.lines,
            p.verb_uses,
            *((percent(p.covered), between(p.interval)) if p.verb_uses else ("", "")),
            tally({f"{label}:": count for label, count in p.patterns.items()}),
        )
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
            "Breakdown",
            ["Value", "Lines", "Verb uses", "Covered", "95% interval", "Commonest patterns"],
            parts,
            rows and _PARTS * rows,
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
        f"Patterns, with their shares of the {counted(found.verb_uses, 'verb use')}",
        header,
        patterns,
    )
    if details:
        from cpa.coverage.results import NO_VALUE

        slots = (
            (p.number, s.function, tally(s.fillers, 12), tally(s.outside, 12))
            for p in found.patterns
            for s in p.slots
            if s.fillers
        )
        report += grid("Fillers", ["No.", "Slot", "Commonest", "Outside the type or set"], slots)
        for facet, groups in found.uncovered.items():
            listed = (
                (g.value, g.lines, shortened(g.examples[0])) for g in groups if g.value != NO_VALUE
            )
            report += grid(
                f"Uncovered lines by {facet}", [facet.title(), "Lines", "Example"], listed
            )
    report += coverage_tables(found, None if details else ROWS)
    return report + ["--details lists everything, and each slot's fillers."] * (not details)
