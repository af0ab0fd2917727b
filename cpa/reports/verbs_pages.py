"""The pages that the `cpa verbs` commands write with `--html`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from cpa.reports import plots
from cpa.reports.layout import Grid, Report, grid
from cpa.reports.pages import write_page
from cpa.reports.verbs import clusters_report, evaluation_report, thesis_report
from cpa.verb_classes.clustering import VerbClustering, map_coordinates

if TYPE_CHECKING:
    from cpa.verb_classes.evaluation import VerbClassEvaluation
    from cpa.verb_classes.thesis import VerbClassComparison

_MAPS_TEMPLATE = "verb_maps.html"


def evaluation_page(evaluations: Sequence[VerbClassEvaluation], path: Path) -> None:
    """Write maps of the classes, the errors, the scores and the nearest verbs, for each lexicon."""
    maps = []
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
        title = "Classes" if len(evaluations) == 1 else f"{name}: classes"
        maps.append(_maps(title, evaluation.class_of, evaluation.distance))
        report += evaluation_report(replace(evaluation, lexicon=name))
        report += _nearest_table(evaluation.nearest, evaluation.class_of, "Class")
    write_page(
        path,
        "Verb classification",
        figures,
        report,
        template=_MAPS_TEMPLATE,
        maps=maps,
        group_noun="class",
    )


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
    results = [replace(score, lexicon=Path(score.lexicon).name) for score in comparison.results]
    report = thesis_report(replace(comparison, results=results))
    write_page(path, "Verb classification compared", figures, report)


def clusters_page(clustering: VerbClustering, path: Path) -> None:
    """Write maps of the verbs, the table of their clusters, and each verb's nearest verbs."""
    cluster_of = {}
    for number, cluster in enumerate(clustering.clusters, 1):
        cluster_of.update(dict.fromkeys(cluster.verbs, str(number)))
    group_of = {verb: cluster_of[verb] for verb in clustering.verbs}
    write_page(
        path,
        "Verb clusters",
        [],
        [*clusters_report(clustering), *_nearest_table(clustering.nearest, group_of, "Cluster")],
        template=_MAPS_TEMPLATE,
        maps=[_maps("Clusters", group_of, clustering.distance)],
        group_noun="cluster",
    )


def _maps(title: str, group_of: Mapping[str, str], distances: np.ndarray) -> dict[str, str]:
    """A small map of the groups, and a large one that names the verbs."""
    points = map_coordinates(distances, seed=0)
    groups = list(group_of.values())
    return {
        "overview": plots.group_map(title, points, groups),
        "words": plots.word_map(f"{title}, verb by verb", list(group_of), points, groups),
    }


def _nearest_table(
    nearest: Mapping[str, Sequence[str]], group_of: Mapping[str, str], heading: str
) -> list[Grid]:
    rows = [(verb, group_of[verb], ", ".join(nearest[verb])) for verb in sorted(nearest)]
    return grid("Nearest verbs", ["Verb", heading, "Most like it"], rows)
