"""The command `cpa suggest`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from cpa.cli.collector import collector_paused
from cpa.cli.console import print_result
from cpa.cli.notices import print_notice
from cpa.cli.options import (
    EncoderName,
    Force,
    Json,
    Verb,
    input_options,
    shared,
)
from cpa.support.defaults import DEFAULT_ENCODER

if TYPE_CHECKING:
    from cpa.workspace.inputs import Inputs


@shared(inputs=input_options)
@collector_paused()
def suggest(
    inputs: Inputs,
    verb: Verb,
    limit: Annotated[int, Option(min=1, help="The most drafts to list.")] = 20,
    output: Annotated[
        Path | None,
        Option("-o", "--output", help="Write the entry with the drafts added, to edit."),
    ] = None,
    encoder: EncoderName = DEFAULT_ENCODER,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Draft an entry, or the patterns that one lacks."""
    from cpa.commands.suggest import suggest
    from cpa.reports.suggest import suggestions_report

    suggestions = suggest(verb, inputs, limit, output=output, encoder=encoder, force=force)
    print_result(suggestions, suggestions_report, as_json)
    if output:
        print_notice(f"Wrote the drafts to {output}.")
