"""The command `cpa adopt`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from cpa.cli.console import print_result
from cpa.cli.options import (
    Json,
    Verb,
)


def adopt(
    verb: Verb,
    sheet: Annotated[
        Path, Argument(help="The sheet from `cpa agree -o`, with its labels filled in.")
    ],
    workspace: Annotated[Path, Option(help="The workspace folder.")] = Path(),
    numbers: Annotated[
        str | None,
        Option(
            metavar="old|new", help="After a renumbering: the numbers that the sheet's labels use."
        ),
    ] = None,
    as_json: Json = False,
) -> None:
    """Take adjudicated labels, and those that the annotators agree on, into labels/."""
    from cpa.commands.adopt import adopt
    from cpa.reports.adopt import adoption_report
    from cpa.workspace.inputs import Inputs

    print_result(adopt(verb, sheet, Inputs(workspace), numbers=numbers), adoption_report, as_json)
