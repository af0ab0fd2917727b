"""Self-contained HTML pages. Everything that comes from a user is escaped by the template."""

from __future__ import annotations

import random
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cpa.corpus.labels import names_pattern
from cpa.io.writing import write_text
from cpa.reports import coverage, plots, training, verb_classes
from cpa.reports.concordance import deviations, highlighted
from cpa.reports.layout import Report, percent, shortened, tally
from cpa.reports.suggestions import gap_advice
from cpa.reports.workspace import workspace_report
from cpa.support.display import without_controls

if TYPE_CHECKING:
    from cpa.classifiers.metrics import ClassScore, Confusion
    from cpa.classifiers.paper.comparison import Comparison
    from cpa.commands.overview import WorkspaceCoverage
    from cpa.commands.training import Training
    from cpa.coverage.results import Coverage
    from cpa.verb_classes.clustering import VerbClustering
    from cpa.verb_classes.evaluation import VerbClassEvaluation
    from cpa.verb_classes.thesis import VerbClassComparison

_PAGE_ROWS = 30


def _write(
    path: Path,
    title: str,
    figures: Sequence[str],
    report: Report,
    template: str = "report.html",
    **more: Any,
) -> None:
    from jinja2 import Environment, FileSystemLoader

    loader = FileSystemLoader(Path(__file__).parent / "templates")
    environment = Environment(loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True)
    environment.filters.update(percent=percent, tally=tally, shortened=shortened)
    page = environment.get_template(template).render(
        title=title, figures=figures, report=report, **more
    )
    write_text(path, without_controls(page))


def coverage_page(found: Coverage, path: Path) -> None:
    uses, numbers = max(1, found.verb_uses), [pattern.number for pattern in found.patterns]
    series = {
        "labelled or sure": [100 * (p.labelled + p.sure) / uses for p in found.patterns],
        "doubtful": [100 * (p.count - p.labelled - p.sure) / uses for p in found.patterns],
    }
    figures = [
        plots.bars("Share of each pattern", numbers, series, "% of verb uses", stacked=True),
        plots.lines(
            "Patterns met, against sample size",
            _growth(found),
            "lines, in random order",
            "% of patterns",
        ),
    ]
    rows = []
    for item in found.sample.lines:
        fit = item.fit if names_pattern(item.label) else None
        rows.append((item, *highlighted(item.line, item.clause, fit), deviations(item.line, fit)))
    _write(
        path,
        f"Coverage of {found.verb}",
        figures,
        coverage.coverage_tables(found, _PAGE_ROWS),
        "coverage.html",
        found=found,
        rows=rows,
        summary=coverage.coverage_summary(found),
        steps=coverage.next_steps(found),
        advice=gap_advice,
        gap_of={own: rank for rank, gap in enumerate(found.gaps, 1) for own in gap.ids},
    )


def _growth(found: Coverage) -> plots.Series:
    labels = [found.sample.lines[row].label for row in found.sample.uses]
    random.Random(0).shuffle(labels)
    curve, attested = [], set()
    for size, label in enumerate(labels, 1):
        attested |= {label} if names_pattern(label) else set()
        if size % max(1, len(labels) // 200) == 0:
            curve.append((size, len(attested) / len(found.patterns)))
    return {"": curve}


def workspace_page(found: WorkspaceCoverage, path: Path) -> None:
    series = {
        "covered": [100 * c.covered for c in found.verbs],
        "norms": [100 * c.norms for c in found.verbs],
    }
    figure = plots.bars("Coverage", [c.verb for c in found.verbs], series, "% of verb uses")
    _write(path, "Coverage of the workspace", [figure], workspace_report(found))


def _errors(
    classes: Sequence[ClassScore], confusions: Sequence[Confusion]
) -> dict[tuple[str, str], int]:
    right = {(c.label, c.label): round(c.recall * c.lines) for c in classes}
    return right | {(c.label, c.predicted): c.lines for c in confusions}


def training_page(results: Sequence[Training], path: Path) -> None:
    figures, summary = [], []
    report: Report = []
    for found in results:
        figures.append(
            plots.matrix(
                f"{found.verb}: confusion matrix", _errors(found.patterns, found.confusions)
            )
        )
        figures.append(
            plots.lines(
                f"{found.verb}: learning curve",
                {"": found.curve},
                "labelled lines",
                "held-out accuracy, %",
            )
        )
        if found.trace:
            stages: dict[str, list[tuple[float, float]]] = {}
            for step in found.trace:
                stages.setdefault(step.stage, []).append(
                    (len(stages.get(step.stage, ())) + 1, step.accuracy)
                )
            figures.append(
                plots.lines(
                    f"{found.verb}: selection trace",
                    stages,
                    "step",
                    "accuracy on the selecting folds, %",
                )
            )
        elif found.model == "context":
            weights = {"": list(found.parameters.values())}
            figures.append(
                plots.bars(
                    f"{found.verb}: tuned block weights", list(found.parameters), weights, "weight"
                )
            )
        summary += training.training_summary(found)
        report += [*training.training_report(found, plot=False)[1:], *training.trace_table(found)]
    _write(
        path,
        f"Training {', '.join(found.verb for found in results)}",
        figures,
        report,
        summary=summary,
    )


def comparison_page(found: Comparison, path: Path) -> None:
    counts = sorted((count for verb in found.verbs for count in verb.label_counts), reverse=True)
    ordered = sorted(found.verbs, key=lambda verb: verb.perplexity)
    series = {
        name: [100 * verb.accuracy[name] for verb in ordered]
        for name in ("MFC", "U1", "U2", "best")
    }
    figures = [
        plots.lines(
            "Figure 1: training lines for each tag",
            {"": list(enumerate(counts, 1))},
            "tags, by frequency",
            "lines",
            scale=1,
        ),
        plots.bars(
            "Figure 2: accuracy, verbs by perplexity",
            [verb.verb for verb in ordered],
            series,
            "accuracy, %",
        ),
    ]
    _write(path, "The five models compared", figures, training.comparison_report(found))


def evaluation_page(results: Sequence[VerbClassEvaluation], path: Path) -> None:
    figures = []
    for found in results:
        name, scores = Path(found.lexicon).name, {"": [100 * c.f1 for c in found.classes]}
        figures.append(
            plots.matrix(f"{name}: error matrix", _errors(found.classes, found.confusions))
        )
        figures.append(
            plots.bars(f"{name}: F-score by class", [c.label for c in found.classes], scores, "%")
        )
    _write(
        path,
        "Verb classification",
        figures,
        [p for found in results for p in verb_classes.evaluation_report(found)],
    )


def thesis_page(found: VerbClassComparison, path: Path) -> None:
    figures = [
        plots.lines(
            "Figure 4.4: sensitivity to the sample size",
            found.sample_sizes,
            "verbs held out of each class",
            "accuracy, %",
        ),
        plots.lines(
            "Figure 4.5: verb frequency and accuracy",
            {"": found.frequency},
            "median uses",
            "accuracy, %",
        ),
    ]
    _write(path, "Verb classification compared", figures, verb_classes.thesis_report(found))


def clusters_page(found: VerbClustering, path: Path) -> None:
    from cpa.verb_classes.clustering import map_coordinates

    number = {verb: at for at, cluster in enumerate(found.clusters) for verb in cluster.verbs}
    figure = plots.word_map(
        "Verbs, coloured by cluster",
        found.verbs,
        map_coordinates(found.distance, 0),
        [number[v] for v in found.verbs],
    )
    _write(path, "Verb clusters", [figure], verb_classes.clusters_report(found))
