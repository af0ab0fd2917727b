"""The command `cpa dismiss`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

from typer import Option

from cpa.cli.console import print_result
from cpa.cli.options import EncoderName, Json, Verb, input_options, shared
from cpa.support.defaults import DEFAULT_ENCODER
from cpa.support.errors import CpaError

if TYPE_CHECKING:
    from cpa.workspace.inputs import Inputs


@shared(inputs=input_options)
def dismiss(
    inputs: Inputs,
    verb: Verb,
    gap: Annotated[
        list[int] | None,
        Option(metavar="N", help="A gap's number in `cpa coverage`. May be repeated."),
    ] = None,
    subsumed: Annotated[
        list[str] | None,
        Option(
            metavar="PATTERN", help="A pattern that `cpa check` calls subsumed. May be repeated."
        ),
    ] = None,
    clear: Annotated[bool, Option("--clear", help="Bring back all that is dismissed.")] = False,
    encoder: EncoderName = DEFAULT_ENCODER,
    as_json: Json = False,
) -> None:
    """Stop reporting a gap or a warning, until its lines or patterns change."""
    from cpa.commands.dismiss import clear_dismissals, dismiss
    from cpa.reports.history import step_report

    if clear and (gap or subsumed):
        raise CpaError("--clear brings back everything", "Leave out --gap and --subsumed.")
    if clear:
        step = clear_dismissals(verb, inputs)
    else:
        step = dismiss(verb, inputs, gaps=gap or (), subsumed=subsumed or (), encoder=encoder)
    print_result(step, step_report, as_json)
