"""The pages that the `cpa verbs` commands write with `--html`."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from cpa.reports import plots
from cpa.reports.layout import Report
from cpa.reports.pages import write_page
from cpa.reports.verbs import clusters_report, evaluation_report, thesis_report
from cpa.verb_classes.clustering import VerbClustering, map_coordinates

if TYPE_CHECKING:
    from cpa.verb_classes.evaluation import VerbClassEvaluation
    from cpa.verb_classes.thesis import VerbClassComparison


def evaluation_page(evaluations: Sequence[VerbClassEvaluation], path: Path) -> None:
    """Write the error matrix and the scores of the classes, for each lexicon."""
    figures = []
    report: Report = []
    for evaluation in evaluations:
        name = Path(evaluation.lexicon).name
        classes = evaluation.classes
        labels = [score.label for score in classes]
        f_scores = {"": [100 * score.f1 for score in classes]}
        figures += [
            plots.confusion_matrix(f"{name}: error matrix", classes, evaluation.confusions),
            plots.bars(f"{name}: F-score by class", labels, f_scores, "%"),
        ]
        report += evaluation_report(evaluation)
    write_page(path, "Verb classification", figures, report)


def thesis_page(comparison: VerbClassComparison, path: Path) -> None:
    """Write two figures of Sun (2007), and its tables."""
    figures = [
        plots.lines(
            "Figure 4.4: sensitivity to the sample size",
            comparison.sample_sizes,
            "verbs held out of each class",
            "accuracy, %",
        ),
        plots.lines(
            "Figure 4.5: verb frequency and accuracy",
            {"": comparison.frequency},
            "median uses",
            "accuracy, %",
        ),
    ]
    write_page(path, "Verb classification compared", figures, thesis_report(comparison))


def clusters_page(clustering: VerbClustering, path: Path) -> None:
    """Write a map of the verbs, and the table of their clusters."""
    cluster_of = {}
    for number, cluster in enumerate(clustering.clusters):
        cluster_of.update(dict.fromkeys(cluster.verbs, number))
    figure = plots.word_map(
        "Verbs, coloured by cluster",
        clustering.verbs,
        map_coordinates(clustering.distance, seed=0),
        [cluster_of[verb] for verb in clustering.verbs],
    )
    write_page(path, "Verb clusters", [figure], clusters_report(clustering))
