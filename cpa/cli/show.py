"""The command `cpa show`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

from typer import Argument

from cpa.cli.console import print_json, print_report
from cpa.cli.options import (
    Json,
    VerbOption,
    input_options,
    shared,
)

if TYPE_CHECKING:
    from cpa.workspace.inputs import Inputs

VerbOrFile = Annotated[
    str, Argument(metavar="VERB|FILE", help="A verb of the workspace, or an entry file.")
]


@shared(inputs=input_options)
def show(
    inputs: Inputs, source: VerbOrFile, verb: VerbOption = None, as_json: Json = False
) -> None:
    """Print an entry's structure."""
    from cpa.commands.show import show
    from cpa.reports.show import entry_data, entry_report

    entry = show(source, inputs, verb)
    if as_json:
        print_json(entry_data(entry))
    else:
        print_report(entry_report(entry))
