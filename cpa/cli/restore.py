"""The command `cpa restore`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

from typer import Option

from cpa.cli.console import print_result
from cpa.cli.options import (
    Json,
    Verb,
    input_options,
    shared,
)

if TYPE_CHECKING:
    from cpa.workspace.inputs import Inputs


@shared(inputs=input_options)
def restore(
    inputs: Inputs,
    verb: Verb,
    dismiss: Annotated[
        bool, Option("--dismiss", help="They were taken out on purpose: report them no more.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Bring back labels, notes and marks that a label file has lost."""
    from cpa.commands.restore import restore
    from cpa.reports.history import step_report

    print_result(restore(verb, inputs, dismiss=dismiss), step_report, as_json)
