"""The command `cpa renumber`."""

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
from cpa.support.errors import CpaError

if TYPE_CHECKING:
    from cpa.workspace.inputs import Inputs


@shared(inputs=input_options)
def renumber(
    inputs: Inputs,
    verb: Verb,
    old: Annotated[str | None, Argument(help="The pattern's number now.")] = None,
    new: Annotated[str | None, Argument(help="The number that it is to have.")] = None,
    merge: Annotated[bool, Option("--merge", help="Join it with NEW, which is in use.")] = False,
    follow: Annotated[
        bool, Option("--follow", help="Give the labels their patterns' numbers of today.")
    ] = False,
    recent: Annotated[
        str | None,
        Option(metavar="old|new", help="With --follow: the numbers that the latest labels use."),
    ] = None,
    keep: Annotated[
        bool, Option("--keep", help="After patterns or sentences changed: the labels are right.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Give a pattern and all its labels a new number."""
    from cpa.commands.renumber import follow_patterns, keep_labels, renumber
    from cpa.reports.history import step_report

    if old and new and not (follow or keep):
        step = renumber(verb, old, new, inputs, merge=merge)
    elif follow and not (old or merge or keep):
        step = follow_patterns(verb, inputs, recent=recent)
    elif keep and not (old or merge or follow):
        step = keep_labels(verb, inputs)
    else:
        raise CpaError(
            "give either OLD and NEW, or --follow, or --keep",
            f"For example: `cpa renumber {verb} 7 3`.",
        )
    print_result(step, step_report, as_json)
