"""The command `cpa ask`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from cpa.cli.console import print_result
from cpa.cli.notices import print_notice
from cpa.cli.options import EncoderName, Force, Json, Verb, input_options, shared
from cpa.support.defaults import DEFAULT_ENCODER
from cpa.support.errors import CpaError

if TYPE_CHECKING:
    from cpa.workspace.inputs import Inputs

_USUAL_SHARE = 0.4


@shared(inputs=input_options)
def ask(
    inputs: Inputs,
    verb: Verb,
    # An option takes one value, so the other files of `--answers a b c` arrive as arguments.
    more_answers: Annotated[list[Path] | None, Argument(hidden=True, metavar="FILE")] = None,
    prompts: Annotated[
        Path | None, Option(metavar="FOLDER", help="Write prompts here, to paste into any chat.")
    ] = None,
    answers: Annotated[
        list[Path] | None, Option(metavar="FILE...", help="Read the chat's replies from these.")
    ] = None,
    url: Annotated[
        str | None,
        Option("--url", help="Ask this OpenAI-compatible server. Any key goes in CPA_API_KEY."),
    ] = None,
    model: Annotated[
        str | None, Option(metavar="NAME", help="The model's name; `chat` for pasted replies.")
    ] = None,
    drafts: Annotated[
        bool, Option("--drafts", help="Ask for implicatures and merges of the drafts instead.")
    ] = False,
    output: Annotated[
        Path | None,
        Option("-o", "--output", help="With --drafts, write the entry with them added."),
    ] = None,
    share: Annotated[
        float, Option(help="The share of the unlabelled lines to ask about.")
    ] = _USUAL_SHARE,
    batch: Annotated[
        int | None, Option(min=1, help="Lines in a prompt; by default 125, or 25 for a server.")
    ] = None,
    template: Annotated[
        Path | None, Option(help="Your own prompt: a text file with $entry and $lines, or $drafts.")
    ] = None,
    encoder: EncoderName = DEFAULT_ENCODER,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Ask a language model about the most doubtful lines, or about the drafts."""
    from cpa.commands.ask import ask
    from cpa.commands.ask_drafts import ask_drafts
    from cpa.reports.ask import asking_report, revised_drafts_report

    if more_answers and not answers:
        problem = f"'{more_answers[0]}' is one argument too many"
        raise CpaError(problem, "Name one verb, and put --answers before files of replies.")
    answers = [*(answers or ()), *(more_answers or ())]
    if drafts:
        if batch or share != _USUAL_SHARE:
            raise CpaError("--share and --batch choose lines, and not drafts", "Leave them out.")
        revised = ask_drafts(
            verb,
            inputs,
            prompts=prompts,
            answers=answers,
            url=url,
            model=model,
            template=template,
            output=output,
            encoder=encoder,
            force=force,
        )
        print_result(revised, revised_drafts_report, as_json)
        if output:
            print_notice(f"Wrote the drafts to {output}.")
        return
    if output:
        raise CpaError("-o is for drafts", "Add --drafts, or leave it out.")
    summary = ask(
        verb,
        inputs,
        prompts=prompts,
        answers=answers,
        url=url,
        model=model,
        share=share,
        batch=batch,
        template=template,
        encoder=encoder,
        force=force,
    )
    print_result(summary, asking_report, as_json)
    has_failed_checks = summary.trial and not summary.trial.passed and not summary.prompts
    if summary.failure or has_failed_checks:
        raise Exit(1)
