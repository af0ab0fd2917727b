"""The command `cpa publish`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from cpa.cli.console import print_written
from cpa.cli.options import (
    EncoderName,
    Force,
    Json,
    input_options,
    shared,
)
from cpa.support.defaults import DEFAULT_ENCODER

if TYPE_CHECKING:
    from cpa.workspace.inputs import Inputs


@shared(inputs=input_options)
def publish(
    inputs: Inputs,
    output: Annotated[
        Path,
        Option("-o", "--output", help="A folder for a site, .docx, or .json or .xml for DMLex."),
    ],
    verbs: Annotated[list[str] | None, Argument(help="By default, all that have an entry.")] = None,
    title: Annotated[str, Option(help="The dictionary's title.")] = "Verb patterns",
    examples: Annotated[int, Option(min=0, help="The most examples for each pattern.")] = 3,
    status: Annotated[
        list[str] | None,
        Option(help="Only the entries that are draft, ready or published. May be repeated."),
    ] = None,
    encoder: EncoderName = DEFAULT_ENCODER,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Write the dictionary as a web site, a Word file or DMLex."""
    from cpa.commands.publish import publish
    from cpa.reports.layout import counted

    summary = publish(
        output,
        verbs or (),
        inputs,
        title=title,
        examples=examples,
        encoder=encoder,
        status=status or (),
        force=force,
    )
    contents = (
        f"{counted(len(summary.verbs), 'verb')}, {counted(summary.patterns, 'pattern')} "
        f"and {counted(summary.examples, 'example')}"
    )
    print_written(summary, contents, output, as_json)
