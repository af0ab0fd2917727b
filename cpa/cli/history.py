"""The commands `cpa history`, `cpa undo` and `cpa redo`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from cpa.cli.console import print_result
from cpa.cli.options import (
    Json,
    Verb,
    input_options,
    shared,
)

if TYPE_CHECKING:
    from cpa.workspace.inputs import Inputs

StepNumber = Annotated[
    int | None, Argument(help="A step in `cpa history`; by default, the latest.")
]


@shared(inputs=input_options)
def history(
    inputs: Inputs,
    verb: Verb,
    limit: Annotated[int, Option(min=1, help="How many steps to list.")] = 30,
    as_json: Json = False,
) -> None:
    """List the changes to a verb's entry and labels."""
    from cpa.commands.history import history
    from cpa.reports.history import history_report

    print_result(history(verb, inputs, limit), history_report, as_json)


@shared(inputs=input_options)
def undo(inputs: Inputs, verb: Verb, step: StepNumber = None, as_json: Json = False) -> None:
    """Take back a change, unless what it wrote has been changed since."""
    from cpa.commands.history import undo
    from cpa.reports.history import step_report

    print_result(undo(verb, inputs, step=step), step_report, as_json)


@shared(inputs=input_options)
def redo(inputs: Inputs, verb: Verb, step: StepNumber = None, as_json: Json = False) -> None:
    """Make a change that was undone again."""
    from cpa.commands.history import redo
    from cpa.reports.history import step_report

    print_result(redo(verb, inputs, step=step), step_report, as_json)
