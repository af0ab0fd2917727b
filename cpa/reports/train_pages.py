"""The pages of `cpa train --html`."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from cpa.classifiers.model import CONTEXT_MODEL
from cpa.classifiers.paper.comparison import BASELINE, BEST, Comparison
from cpa.classifiers.paper.universal import UNIVERSAL_MODELS
from cpa.reports import plots
from cpa.reports.layout import Grid, Report, grid, percent
from cpa.reports.pages import write_page
from cpa.reports.train import training_summary, training_tables, verbs_table
from cpa.reports.train_comparison import comparison_summary, comparison_tables
from cpa.support.errors import some

if TYPE_CHECKING:
    from cpa.classifiers.training import TrainingResult

_VERBS_NAMED = 10  # in the title
_VERBS_IN_FULL = 30


def training_page(results: Sequence[TrainingResult], path: Path) -> None:
    """Write the page of one or more trained models."""
    summary = []
    figures = []
    report: Report = []
    title = f"Training {some((result.verb for result in results), _VERBS_NAMED)}"
    # A page is sent on, so it names a model's file without its folders.
    results = [replace(each, saved=each.saved and Path(each.saved).name) for each in results]
    if len(results) > _VERBS_IN_FULL:
        summary.append(
            f"The first table has every verb. The rest is on the {_VERBS_IN_FULL} least accurate."
        )
        report += verbs_table(results)
        results = sorted(results, key=lambda result: result.accuracy)[:_VERBS_IN_FULL]
    for result in results:
        summary += training_summary(result)
        figures += _training_plots(result)
        for table in (*training_tables(result, with_bars=False), *_trace_table(result)):
            report.append(replace(table, title=f"{result.verb}: {table.title}"))
    write_page(path, title, figures, report, summary=summary)


def comparison_page(comparison: Comparison, path: Path) -> None:
    """Write the paper's two figures, and its tables."""
    figures = [_tag_frequency_plot(comparison), _accuracy_plot(comparison)]
    title = "The five models compared"
    summary = comparison_summary(comparison)
    write_page(path, title, figures, comparison_tables(comparison), summary=summary)


def _training_plots(result: TrainingResult) -> list[str]:
    verb = result.verb
    curve = {"": result.curve}
    figures = [
        plots.confusion_matrix(f"{verb}: confusion matrix", result.patterns, result.confusions),
        plots.lines(f"{verb}: learning curve", curve, "labelled lines", "held-out accuracy, %"),
    ]
    if result.trace:
        figures.append(_trace_plot(result))
    elif result.model == CONTEXT_MODEL:
        blocks = list(result.parameters)
        weights = {"": list(result.parameters.values())}
        figures.append(plots.bars(f"{verb}: tuned block weights", blocks, weights, "weight"))
    return figures


def _trace_plot(result: TrainingResult) -> str:
    """A line for each search for features, with its accuracy after each step."""
    accuracies = defaultdict(list)
    for step in result.trace:
        accuracies[step.stage].append(step.accuracy)
    series = {stage: list(enumerate(values, 1)) for stage, values in accuracies.items()}
    title = f"{result.verb}: selection trace"
    return plots.lines(title, series, "step", "accuracy on the selecting folds, %")


def _trace_table(result: TrainingResult) -> list[Grid]:
    rows = [
        (step.stage, step.feature, percent(step.accuracy), "kept" if step.kept else "undone")
        for step in result.trace
    ]
    return grid("Selection trace", ["Set", "Feature added or removed", "Accuracy", "Outcome"], rows)


def _tag_frequency_plot(comparison: Comparison) -> str:
    counts = [count for result in comparison.verbs for count in result.label_counts]
    by_rank = list(enumerate(sorted(counts, reverse=True), 1))
    title = "Figure 1: training lines for each tag"
    return plots.lines(title, {"": by_rank}, "tags, by frequency", "lines", are_shares=False)


def _accuracy_plot(comparison: Comparison) -> str:
    results = sorted(comparison.verbs, key=lambda result: result.perplexity)
    series = {}
    for model in (BASELINE, *UNIVERSAL_MODELS, BEST):
        name = "chosen tailored" if model == BEST else model
        series[name] = [100 * result.accuracy[model] for result in results]
    verbs = [result.verb for result in results]
    return plots.bars("Figure 2: accuracy, verbs by perplexity", verbs, series, "accuracy, %")
