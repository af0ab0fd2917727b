"""The command `cpa ask`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from cpa.cli.console import print_result
from cpa.cli.options import EncoderName, Force, Json, Verb, input_options, shared
from cpa.support.defaults import DEFAULT_ENCODER
from cpa.support.errors import CpaError

if TYPE_CHECKING:
    from cpa.workspace.inputs import Inputs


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
    share: Annotated[float, Option(help="The share of the unlabelled lines to ask about.")] = 0.4,
    batch: Annotated[
        int | None, Option(min=1, help="Lines in a prompt; by default 125, or 25 for a server.")
    ] = None,
    template: Annotated[
        Path | None, Option(help="Your own prompt: a text file with $entry and $lines.")
    ] = None,
    encoder: EncoderName = DEFAULT_ENCODER,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Ask a language model about the most doubtful lines."""
    from cpa.commands.ask import ask
    from cpa.reports.ask import asking_report

    if more_answers and not answers:
        problem = f"'{more_answers[0]}' is one argument too many"
        raise CpaError(problem, "Name one verb, and put --answers before files of replies.")
    summary = ask(
        verb,
        inputs,
        prompts=prompts,
        answers=[*(answers or ()), *(more_answers or ())],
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
