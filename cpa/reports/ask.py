"""The report of `cpa ask`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cpa.asking.replies import summarise_rejections
from cpa.reports.layout import Report, counted
from cpa.reports.suggest import draft_paragraph
from cpa.workspace.labels.model_answers import LEAST_CHECKS

if TYPE_CHECKING:
    from cpa.commands.ask import AskingSummary
    from cpa.commands.ask_drafts import RevisedDrafts
    from cpa.workspace.labels.model_answers import ModelTrial


def asking_report(summary: AskingSummary) -> Report:
    """What was written or stored, how the model did on its checks, and what is left to do."""
    if summary.prompts:
        return [_prompts_paragraph(summary)]
    report: Report = []
    if summary.stored:
        report.append(
            f"{summary.verb}: stored {counted(summary.stored, 'answer')} of {summary.model} in "
            f"{summary.file}. It differs from the matcher on "
            f"{counted(summary.differing, 'doubtful line')}."
        )
    else:
        report.append(
            f"{summary.verb}: {summary.model} has answered these lines already. "
            "Raise --share for more, or name another model with --model."
        )
    if summary.trial:
        report.append(f"{_checks_sentence(summary.trial)}\n{_verdict(summary, summary.trial)}")
    if summary.rejected:
        report.append("\n  - ".join(["Not stored:", *summarise_rejections(summary.rejected)]))
    if summary.failure:
        report.append(f"The run stopped early: {summary.failure}")
    if summary.remaining:
        report.append(
            f"Still without an answer: {counted(summary.remaining, 'line')}. "
            "With --prompts or --url, the next run asks about only those."
        )
    return report


def revised_drafts_report(result: RevisedDrafts) -> Report:
    """The prompt that was written; or else the drafts, and the answers that were not used."""
    asked = counted(result.asked, "draft")
    if result.prompts:
        return [
            f"{result.verb}: wrote a prompt with {asked} to {result.prompts[0]}. Nothing was sent.\n"
            "Paste it into a chat, and save the reply in a text file. Then run "
            f'`cpa ask {result.verb} --drafts --answers FILE --model "{result.model}" -o drafts.tsv`.'
        ]
    worded = sum(1 for draft in result.patterns if draft.worded_by)
    report: Report = [
        f"{result.verb}: {result.model} was asked about {asked}. "
        f"There are now {len(result.patterns)}, of which it worded {worded}."
    ]
    report += [draft_paragraph(f"{rank}.", draft) for rank, draft in enumerate(result.patterns, 1)]
    if result.rejected:
        report.append("\n  - ".join(["Not used:", *summarise_rejections(result.rejected)]))
    return report


def _prompts_paragraph(summary: AskingSummary) -> str:
    return (
        f"{summary.verb}: wrote {counted(len(summary.prompts), 'prompt')} to "
        f"{summary.prompts[0].parent}, with the entry and {counted(summary.asked, 'sentence')} "
        f"({counted(summary.words, 'word')}). Nothing was sent.\n"
        "Paste each into a chat, and save the reply in a text file. "
        f'Then run `cpa ask {summary.verb} --answers FILE... --model "{summary.model}"`.'
    )


def _checks_sentence(trial: ModelTrial) -> str:
    parts = []
    if trial.labelled:
        parts.append(
            f"with the labels on {trial.labelled_agreed} of {counted(trial.labelled, 'line')} "
            f"(the matcher on {trial.matcher_agreed})"
        )
    if trial.sure:
        parts.append(
            f"with the matcher on {trial.sure_agreed} of {counted(trial.sure, 'sure line')}"
        )
    return f"In its checks, it agrees {', and '.join(parts)}." if parts else "It has had no checks."


def _verdict(summary: AskingSummary, trial: ModelTrial) -> str:
    if trial.passed:
        return (
            "Its answers are used, as model-labelled, on the lines that have no label. "
            f"`cpa undo {summary.verb}` takes back the latest."
        )
    if trial.lines < LEAST_CHECKS:
        return f"Its answers are not used until it has answered {LEAST_CHECKS} checks."
    return (
        f"Its answers are not used: to do as well as the matcher, it had to agree on {trial.needed}. "
        "Try a larger model, under another name with --model."
    )
