"""The report of `cpa history`, and that of each command that makes a step in the history."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cpa.reports.layout import Report, grid

if TYPE_CHECKING:
    from cpa.commands.history import HistoryStep, VerbHistory

_TO_THE_MINUTE = len("2000-01-01 12:00")


def step_report(step: HistoryStep) -> Report:
    """What a step did, and to which files."""
    if not step.step:
        return [f"{step.summary.capitalize()}."]
    paragraph = f"Step {step.step}: {step.summary}."
    if step.files:
        paragraph += f"\nChanged: {', '.join(step.files)}"
    return [paragraph]


def history_report(history: VerbHistory) -> Report:
    """A table of a verb's latest steps."""
    if not history.steps:
        return [f"cpa has made no change to the entry or the labels of '{history.verb}'."]
    rows = []
    for step in history.steps:
        summary = f"{step.summary} (undone)" if step.undone else step.summary
        rows.append((step.step, step.time[:_TO_THE_MINUTE], step.annotator or "", summary))
    title = f"Changes to {history.verb}, the newest first"
    report: Report = [*grid(title, ["Step", "Time", "Annotator", "Change"], rows)]
    if history.more:
        report.append("There are earlier steps: raise --limit.")
    return report
