"""The command `cpa status`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

from typer import Argument

from cpa.cli.console import print_result
from cpa.cli.options import Json, input_options, shared

if TYPE_CHECKING:
    from cpa.workspace.inputs import Inputs


@shared(inputs=input_options)
def status(
    inputs: Inputs,
    verb: Annotated[str | None, Argument(help="By default, all that have an entry.")] = None,
    new_status: Annotated[
        str | None, Argument(metavar="[STATUS]", help="Set it to draft, ready or published.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Show or set whether an entry is a draft, ready or published."""
    from cpa.commands.status import set_status, statuses
    from cpa.reports.history import step_report
    from cpa.reports.status import statuses_report

    if verb and new_status is not None:
        print_result(set_status(verb, new_status, inputs), step_report, as_json)
    else:
        print_result(statuses(verb, inputs), statuses_report, as_json)
