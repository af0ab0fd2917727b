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
    swap: Annotated[bool, Option("--swap", help="Exchange the numbers OLD and NEW.")] = False,
    move: Annotated[
        bool, Option("--move", help="Put it at NEW, and shift the patterns between.")
    ] = False,
    by_frequency: Annotated[
        bool, Option("--by-frequency", help="Number all patterns by their labelled lines.")
    ] = False,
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
    """Give patterns and all their labels new numbers."""
    from cpa.commands import renumber as commands
    from cpa.reports.history import step_report

    takes_numbers = not (by_frequency or follow or keep)
    has_right_numbers = bool(old and new) if takes_numbers else old is None
    if not has_right_numbers or sum([merge, swap, move, by_frequency, follow, keep]) > 1:
        raise CpaError(
            "give either OLD and NEW, or --follow, or --keep, or --by-frequency",
            f"For example: `cpa renumber {verb} 7 3`, with at most one of --merge, --swap and --move.",
        )
    if old and new and swap:
        step = commands.swap_patterns(verb, old, new, inputs)
    elif old and new and move:
        step = commands.move_pattern(verb, old, new, inputs)
    elif old and new:
        step = commands.renumber(verb, old, new, inputs, merge=merge)
    elif by_frequency:
        step = commands.renumber_by_frequency(verb, inputs)
    elif follow:
        step = commands.follow_patterns(verb, inputs, recent=recent)
    else:
        step = commands.keep_labels(verb, inputs)
    print_result(step, step_report, as_json)
