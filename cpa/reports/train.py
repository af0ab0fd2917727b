"""The reports of `cpa train`: for one verb, and for a whole workspace."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cpa.classifiers.metrics import FEWEST_ACCEPTED, Acceptance
from cpa.reports.layout import (
    Grid,
    Report,
    between,
    counted,
    grid,
    grouped_by_reason,
    percent,
    with_implicature,
)

if TYPE_CHECKING:
    from cpa.classifiers.training import TrainingResult
    from cpa.commands.train_workspace import WorkspaceTraining

_CONFUSIONS_SHOWN = 8
_FULL_BAR = 40  # characters, for an accuracy of 100%


def training_report(result: TrainingResult) -> Report:
    """One verb's accuracy, the scores of each pattern, the confusions and the learning curve."""
    return ["\n".join(training_summary(result)), *training_tables(result, with_bars=True)]


def training_summary(result: TrainingResult) -> list[str]:
    """The main figures, as a few lines."""
    scored = f"{result.scored_lines} lines"
    if result.scored_sentences < result.scored_lines:
        scored += f" of {counted(result.scored_sentences, 'different sentence')}"
    summary = [
        f"{result.verb}, model {result.model}, {result.lines} labelled lines",
        f"Accuracy {percent(result.accuracy)} (95% interval {between(result.interval)}; "
        f"{result.scored_on}, {scored})",
        f"Baseline {percent(result.baseline)} (the commonest label); "
        f"macro F {percent(result.macro_f1)}",
    ]
    if note := _unscored_note(result):
        summary.append(note)
    if result.test_accuracy is not None:
        accuracy = percent(result.cv_accuracy)
        summary.append(f"Nested cross-validation on the training lines: {accuracy}")
    if not result.features:
        summary.append("No feature told the labels apart, so every line gets the same one.")
    elif result.selection_accuracy is not None:
        summary.append(
            f"Paper-style accuracy {percent(result.selection_accuracy)} (optimistic: scored on the "
            f"folds that chose the {counted(result.features, 'feature')})"
        )
    summary.append(_acceptance_line(result.acceptance))
    summary.append(f"Calibration error {result.calibration_error:.3f}")
    if result.saved:
        summary.append(f"Saved to {result.saved}")
    return summary


def training_tables(result: TrainingResult, with_bars: bool) -> list[Grid]:
    """The tables of scores, confusions and the curve. A page draws the curve, and needs no bars."""
    wording = {}
    if entry := result.trained.entry:
        for pattern in entry.patterns:
            wording[pattern.number] = with_implicature(pattern.text, pattern.implicature)
    return [
        *_scores_table(result, wording),
        *_confusions_table(result, wording),
        *_curve_table(result, with_bars),
    ]


def _unscored_note(result: TrainingResult) -> str:
    """Which lines were learnt from, but left out of the scores; empty if none was."""
    kinds = []
    if result.model_labelled:
        kinds.append(counted(result.model_labelled, "model-labelled line"))
    if result.found_by_search:
        kinds.append(f"{counted(result.found_by_search, 'line')} that a search found")
    return f"Learnt from, but not scored on: {' and '.join(kinds)}" if kinds else ""


def _acceptance_line(acceptance: Acceptance) -> str:
    if acceptance.threshold is None or not acceptance.lines:
        return (
            "No --min-confidence reached 95% precision on at least "
            f"{FEWEST_ACCEPTED} different held-out sentences."
        )
    if acceptance.threshold == 0:
        return (
            "For 95% precision, --min-confidence is not needed: "
            f"{percent(acceptance.precision)} of all the held-out lines are right."
        )
    return (
        f"For 95% precision, --min-confidence {acceptance.threshold:.2f} accepts "
        f"{acceptance.lines} lines ({percent(acceptance.share)}; "
        f"{percent(acceptance.precision)} of them right)"
    )


def _scores_table(result: TrainingResult, wording: dict[str, str]) -> list[Grid]:
    header = ["No.", "Lines", "Precision", "Recall", "F"]
    rows = [
        [score.label, score.lines, *map(percent, (score.precision, score.recall, score.f1))]
        for score in result.patterns
    ]
    if result.trained.entry:
        header.insert(1, "Pattern and implicature")
        for row, score in zip(rows, result.patterns, strict=True):
            row.insert(1, wording.get(score.label, ""))
    return grid("Held-out scores", header, rows)


def _confusions_table(result: TrainingResult, wording: dict[str, str]) -> list[Grid]:
    def with_pattern(label: str) -> str:
        pattern, _, _ = wording.get(label, "").partition("\n")
        return f"{label}  {pattern}".strip()

    rows = [
        (with_pattern(confusion.label), with_pattern(confusion.predicted), confusion.lines)
        for confusion in result.confusions
    ]
    return grid("Commonest confusions", ["Label", "Taken for", "Lines"], rows, _CONFUSIONS_SHOWN)


def _curve_table(result: TrainingResult, with_bars: bool) -> list[Grid]:
    header = ["Labelled lines", "Accuracy"]
    if with_bars:
        header.append("Plot")
    rows = []
    for lines, accuracy in result.curve:
        row = [lines, percent(accuracy)]
        if with_bars:
            row.append("#" * round(_FULL_BAR * accuracy))
        rows.append(row)
    return grid("Learning curve", header, rows)


def workspace_training_report(workspace: WorkspaceTraining) -> Report:
    """A row for each verb that was trained, and why the others were not."""
    report: Report = []
    if workspace.verbs:
        report += verbs_table(workspace.verbs)
    for result in workspace.verbs:
        if note := _unscored_note(result):
            report.append(f"{result.verb}. {note}.")
    report += grouped_by_reason("Skipped", workspace.skipped)
    report += grouped_by_reason("Failed on", workspace.failed)
    return report


def verbs_table(results: list[TrainingResult]) -> list[Grid]:
    """A row for each verb, with its scores and its model's file."""
    rows = [
        (
            result.verb,
            result.lines,
            percent(result.baseline),
            percent(result.accuracy),
            between(result.interval),
            percent(result.macro_f1),
            result.saved or "",
        )
        for result in results
    ]
    title = f"The {results[0].model} model, scored by {results[0].scored_on}"
    header = ["Verb", "Lines", "Baseline", "Accuracy", "95% interval", "Macro F1", "Saved as"]
    return grid(title, header, rows)
