"""The pages of `cpa coverage --html`."""

from __future__ import annotations

import random
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from cpa.corpus.labels import names_pattern
from cpa.reports import plots
from cpa.reports.coverage import further_tables, workspace_report
from cpa.reports.coverage_summary import coverage_summary, next_steps
from cpa.reports.highlighting import Piece, deviations, highlighted
from cpa.reports.pages import write_page
from cpa.reports.suggest import gap_advice

if TYPE_CHECKING:
    from cpa.commands.coverage import WorkspaceCoverage
    from cpa.coverage.results import Coverage
    from cpa.matched_sample import MatchedLine

_ROWS_SHOWN = 30
_CURVE_POINTS = 200  # roughly, however many lines there are


class _ConcordanceRow(NamedTuple):
    """One line of the page's concordance, with its highlighted context.

    Attributes:
        deviations: Where it departs from its pattern, in words.
        gap: The rank of the gap that it is in, or None.
    """

    matched: MatchedLine
    left: list[Piece]
    right: list[Piece]
    deviations: str
    gap: int | None


def coverage_page(coverage: Coverage, path: Path) -> None:
    """Write the page of one verb, which ends in a concordance that can be filtered."""
    write_page(
        path,
        f"Coverage of {coverage.verb}",
        [] if coverage.covered is None else [_shares_plot(coverage), _growth_plot(coverage)],
        further_tables(coverage, _ROWS_SHOWN),
        summary=coverage_summary(coverage),
        template="coverage.html",
        coverage=coverage,
        steps=next_steps(coverage),
        gap_advice=gap_advice,
        concordance=_concordance_rows(coverage),
    )


def workspace_page(workspace: WorkspaceCoverage, path: Path) -> None:
    """Write the page of a whole workspace."""
    verbs = []
    series: dict[str, list[float]] = {"covered": [], "norms": []}
    for coverage in workspace.verbs:
        if coverage.covered is not None and coverage.norms is not None:
            verbs.append(coverage.verb)
            series["covered"].append(100 * coverage.covered)
            series["norms"].append(100 * coverage.norms)
    figure = plots.bars("Coverage", verbs, series, "% of verb uses")
    write_page(path, "Coverage of the workspace", [figure], workspace_report(workspace))


def _shares_plot(coverage: Coverage) -> str:
    uses = max(1, coverage.verb_uses)
    certain = []
    answered = []
    doubtful = []
    for pattern in coverage.patterns:
        certain_lines = pattern.labelled + pattern.sure
        certain.append(100 * certain_lines / uses)
        answered.append(100 * pattern.model_labelled / uses)
        doubtful.append(100 * (pattern.count - certain_lines - pattern.model_labelled) / uses)
    numbers = [pattern.number for pattern in coverage.patterns]
    series = {"labelled or sure": certain, "doubtful": doubtful}
    if any(answered):
        series["model-labelled"] = answered
    return plots.bars("Share of each pattern", numbers, series, "% of verb uses", stacked=True)


def _growth_plot(coverage: Coverage) -> str:
    """The share of the patterns that have been met, as the lines are read in a random order."""
    labels = [matched.label for matched in coverage.sample.random_uses]
    random.Random(0).shuffle(labels)
    lines_per_point = max(1, len(labels) // _CURVE_POINTS)
    met = set()
    curve = []
    for lines_read, label in enumerate(labels, 1):
        if names_pattern(label):
            met.add(label)
        if lines_read % lines_per_point == 0:
            curve.append((lines_read, len(met) / len(coverage.patterns)))
    title = "Patterns met, against sample size"
    return plots.lines(title, {"": curve}, "lines, in random order", "% of patterns")


def _concordance_rows(coverage: Coverage) -> list[_ConcordanceRow]:
    gap_of_line = {}
    for rank, gap in enumerate(coverage.gaps, 1):
        gap_of_line.update(dict.fromkeys(gap.ids, rank))
    rows = []
    for matched in coverage.sample.lines:
        fit = matched.fit if names_pattern(matched.label) else None
        left, right = highlighted(matched.line, matched.clause, fit)
        rows.append(
            _ConcordanceRow(
                matched=matched,
                left=left,
                right=right,
                deviations=deviations(matched.line, fit),
                gap=gap_of_line.get(matched.line.id),
            )
        )
    return rows
