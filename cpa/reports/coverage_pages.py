"""The pages of `cpa coverage --html`, for a reader who has read nothing else."""

from __future__ import annotations

import random
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from cpa.corpus.labels import names_pattern
from cpa.matching.verdict import Certainty
from cpa.reports import coverage_terms, plots
from cpa.reports.coverage import further_tables, workspace_tables
from cpa.reports.coverage_summary import next_steps
from cpa.reports.highlighting import Piece, deviations, highlighted
from cpa.reports.layout import Grid, grid
from cpa.reports.pages import write_page
from cpa.reports.provenance import corpus_of, date_of, without_folders
from cpa.reports.suggest import gap_advice

if TYPE_CHECKING:
    from cpa.commands.coverage import WorkspaceCoverage
    from cpa.coverage.results import Coverage
    from cpa.matched_sample import MatchedLine

_ROWS_SHOWN = 30
_VERBS_PLOTTED = 50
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
    coverage = _without_paths(coverage)
    write_page(
        path,
        f"Coverage of {coverage.verb}",
        [_shares_plot(coverage), _growth_plot(coverage)] if coverage.verb_uses else [],
        further_tables(coverage, _ROWS_SHOWN),
        template="coverage.html",
        coverage=coverage,
        is_estimate=_is_estimate(coverage),
        corpus=corpus_of(coverage.sources),
        date=date_of(coverage.input_paths),
        terms=coverage_terms,
        steps=next_steps(coverage, where_lines_are="the concordance below"),
        gap_advice=gap_advice,
        concordance=_concordance_rows(coverage),
    )


def workspace_page(workspace: WorkspaceCoverage, path: Path) -> None:
    """Write the page of a whole workspace."""
    measured = [coverage for coverage in workspace.verbs if coverage.verb_uses]
    sources: Counter[str] = Counter()
    for coverage in workspace.verbs:
        sources.update(coverage.sources)
    write_page(
        path,
        "Coverage of the dictionary",
        [_verbs_plot(measured)] if measured else [],
        [*workspace_tables(workspace), *_samples_table(workspace)],
        template="workspace.html",
        workspace=workspace,
        measured=sorted(measured, key=lambda coverage: coverage.covered or 0),
        is_estimate=any(map(_is_estimate, measured)),
        corpus=corpus_of(sources),
        date=date_of(file for coverage in workspace.verbs for file in coverage.input_paths),
    )


def _verbs_plot(measured: list[Coverage]) -> str:
    """The coverage of each verb; or of the least covered, if there is no room for all."""
    title = "Coverage of each verb"
    if len(measured) > _VERBS_PLOTTED:
        title = f"The {_VERBS_PLOTTED} verbs that are covered least"
        measured = sorted(measured, key=lambda coverage: coverage.covered or 0)[:_VERBS_PLOTTED]
    series = {
        "covered": [100 * (coverage.covered or 0) for coverage in measured],
        "norms": [100 * (coverage.norms or 0) for coverage in measured],
    }
    return plots.bars(title, [coverage.verb for coverage in measured], series, "% of verb uses")


def _is_estimate(coverage: Coverage) -> bool:
    return coverage.certainty[Certainty.LABELLED] < coverage.verb_uses


def _without_paths(coverage: Coverage) -> Coverage:
    """The coverage with no folders in its sources, its ids or the names of its language models."""
    subsets = []
    times_met: Counter[str] = Counter()
    for subset in coverage.by:
        name = without_folders(subset.value)
        times_met[name] += 1
        if times_met[name] > 1:  # files of one name, in different folders
            name += f" ({times_met[name]})"
        subsets.append(replace(subset, value=name))
    models: Counter[str] = Counter()
    for model, count in coverage.model_labelled.items():
        models[without_folders(model)] += count
    disagreements = [replace(line, id=without_folders(line.id)) for line in coverage.disagreements]
    return replace(coverage, by=subsets, model_labelled=models, disagreements=disagreements)


def _samples_table(workspace: WorkspaceCoverage) -> list[Grid]:
    rows = [
        (
            coverage.verb,
            corpus_of(coverage.sources) or "not recorded",
            coverage.lines,
            coverage.verb_uses,
            date_of(coverage.input_paths),
        )
        for coverage in workspace.verbs
    ]
    header = ["Verb", "Corpus", "Sample", "Verb uses", "Date"]
    return grid("Samples", header, rows, terms=coverage_terms.SAMPLES)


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
