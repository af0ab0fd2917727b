"""The reports of the `cpa verbs` commands."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cpa.reports.layout import Grid, Report, between, grid, percent, tally

if TYPE_CHECKING:
    from cpa.verb_classes.clustering import VerbClustering
    from cpa.verb_classes.evaluation import VerbClassEvaluation
    from cpa.verb_classes.ranking import ClassRanking, VerbClassification
    from cpa.verb_classes.thesis import VerbClassComparison

_ERRORS_SHOWN = 8
_RARE_VERBS_SHOWN = 50
_PROTOCOL_TITLES = {"loo": "leave-one-out", "resample": "30 resamplings"}
_FEATURE_SET_TITLES = {
    "1": "set 1 (tables 4.2 to 4.4)",
    "2": "set 2 (tables 4.5, 4.6)",
    "3a": "set 3 with 3 more frames (tables 4.8, 4.9)",
    "3b": "set 3 with 8 more frames (tables 4.10, 4.11)",
    "3": "set 3 with 13 more frames (tables 4.12, 4.13)",
    "3t": "set 3 with tense (table 4.15)",
}


def evaluation_report(evaluation: VerbClassEvaluation) -> Report:
    """The scores of each class, the commonest errors, and the overall scores."""
    class_rows = [
        (
            score.label,
            evaluation.class_names[score.label],
            percent(score.precision),
            percent(score.recall),
            percent(score.f1),
        )
        for score in evaluation.classes
    ]
    error_rows = [
        (confusion.label, confusion.predicted, confusion.lines)
        for confusion in evaluation.confusions[:_ERRORS_SHOWN]
    ]
    # Resampling tests a verb many times.
    count_heading = "Verbs" if evaluation.protocol == "loo" else "Times"
    return [
        *grid("Classes", ["Class", "Name", "Precision", "Recall", "F"], class_rows),
        *grid("Commonest errors", ["Class", "Taken for", count_heading], error_rows),
        f"{_setup_line(evaluation)}\n{_scores_line(evaluation)}",
    ]


def _setup_line(evaluation: VerbClassEvaluation) -> str:
    verbs = f"{evaluation.verbs} verbs"
    if evaluation.unlisted:
        verbs += f" and {evaluation.unlisted} unlisted"
    protocol = _PROTOCOL_TITLES[evaluation.protocol]
    if evaluation.known:
        protocol += f" with {evaluation.known} known verb(s) a class"
    return (
        f"{evaluation.lexicon}: {verbs}, feature set {evaluation.features}, "
        f"{evaluation.learner}, {protocol}"
    )


def _scores_line(evaluation: VerbClassEvaluation) -> str:
    notes = []
    if evaluation.interval:
        notes.append(f"95% interval {between(evaluation.interval)}")
    notes.append(f"the commonest class {percent(evaluation.baseline)}")
    return (
        f"Accuracy {percent(evaluation.accuracy)} ({'; '.join(notes)}); "
        f"macro F {percent(evaluation.macro_f1)}"
    )


def thesis_report(comparison: VerbClassComparison) -> Report:
    """The result tables of Sun (2007), each with the number that it has there."""
    report: Report = []
    for features in _FEATURE_SET_TITLES:
        for protocol in _PROTOCOL_TITLES:
            report += _results_table(comparison, features, protocol)
    report += _gains_table(comparison.class_gains)
    report += _sample_size_table(comparison.sample_sizes)
    report += grid(
        "Verb frequency (figure 4.5)",
        ["Median uses", "Accuracy"],
        [(f"{uses:.0f}", percent(accuracy)) for uses, accuracy in comparison.frequency],
    )
    return report


def _results_table(comparison: VerbClassComparison, features: str, protocol: str) -> list[Grid]:
    rows = [
        (result.learner, result.lexicon, percent(result.accuracy), percent(result.macro_f1))
        for result in sorted(comparison.results, key=lambda result: result.learner)
        if result.features == features and result.protocol == protocol
    ]
    title = f"Feature {_FEATURE_SET_TITLES[features]}, {_PROTOCOL_TITLES[protocol]}"
    return grid(title, ["Method", "Lexicon", "Accuracy", "F-score"], rows)


def _gains_table(class_gains: dict[str, dict[str, float]]) -> list[Grid]:
    """A column for each comparison. The classes are in the order of the first."""
    columns = list(class_gains.values())
    if not columns:
        return []
    rows = []
    for label in columns[0]:
        rows.append([label, *(f"{100 * gains[label]:+.1f}" for gains in columns)])
    return grid("Change in F-score by class (tables 4.7, 4.14)", ["Class", *class_gains], rows)


def _sample_size_table(sample_sizes: dict[str, list[tuple[int, float]]]) -> list[Grid]:
    rows = []
    for learner, points in sample_sizes.items():
        rows.append([learner, *(percent(accuracy) for _, accuracy in points)])
    return grid("Verbs held out of each class (figure 4.4)", ["Method", "1", "2", "3", "4"], rows)


def classification_report(classification: VerbClassification) -> Report:
    """The classes proposed for each verb, and the verbs that were too rare."""
    rows = [row for ranking in classification.verbs for row in _ranking_rows(ranking)]
    header = ["Verb", "Uses", "Class", "Probability", "Frames that speak for it", "Nearest verbs"]
    report: Report = [*grid("Classes", header, rows)]
    if classification.too_rare:
        rare_verbs = tally(classification.too_rare, _RARE_VERBS_SHOWN)
        report.append(f"Not classified, for too little evidence: {rare_verbs}")
    return report


def _ranking_rows(ranking: ClassRanking) -> list[tuple[object, ...]]:
    """A row for each class that is proposed, or else one that says that there is none."""
    nearest = ", ".join(ranking.nearest)
    if not ranking.has_class:
        probability = percent(ranking.none_probability)
        return [(ranking.verb, ranking.uses, "none of these classes", probability, "", nearest)]
    rows: list[tuple[object, ...]] = []
    for ranked in ranking.classes:
        if ranked.proposed:
            name = f"{ranked.label} {ranked.name}".rstrip()
            if ranked.share_of_uses:
                name += f" (about {ranked.share_of_uses:.0%} of its uses)"
            if ranking.none_probability > ranked.probability and not rows:
                name += f" (doubtful: none has {ranking.none_probability:.0%})"
            cells = (name, percent(ranked.probability), "; ".join(ranked.frames))
            rows.append((ranking.verb, ranking.uses, *cells, "" if rows else nearest))
    return rows


def clusters_report(clustering: VerbClustering) -> Report:
    """The verbs of each cluster, and the clusters' score if they have one."""
    rows = [
        (number, cluster.dominant_class or "", ", ".join(cluster.verbs))
        for number, cluster in enumerate(clustering.clusters, 1)
    ]
    title = f"{clustering.method.title()} clusters, feature set {clustering.features}"
    report: Report = [*grid(title, ["No.", "Mostly", "Verbs"], rows)]
    if clustering.unique_purity is not None:
        report.append(
            f"Unique purity {percent(clustering.unique_purity)} "
            f"(deviation {percent(clustering.deviation)} over {clustering.runs} runs)"
        )
    return report
