"""Commands that change an entry and its labels together, and take changes back."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from cpa.cli.console import finish
from cpa.cli.options import Json, Verb, inputs_group, shared
from cpa.support.errors import CpaError

if TYPE_CHECKING:
    from cpa.workspace.inputs import Inputs

Step = Annotated[int | None, Argument(help="A step in `cpa history`; by default, the latest.")]


@shared(inputs=inputs_group)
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
    from cpa.commands import revising
    from cpa.reports.revising import revision_report

    if bool(old or merge) + follow + keep != 1 or (bool(old or merge) and not new):
        raise CpaError(
            "give either OLD and NEW, or --follow, or --keep",
            f"For example: `cpa renumber {verb} 7 3`.",
        )
    if old and new:
        done = revising.renumber(verb, old, new, inputs, merge=merge)
    elif follow:
        done = revising.follow_patterns(verb, inputs, recent=recent)
    else:
        done = revising.keep_labels(verb, inputs)
    finish(done, revision_report, as_json)


@shared(inputs=inputs_group)
def restore(
    inputs: Inputs,
    verb: Verb,
    dismiss: Annotated[
        bool, Option("--dismiss", help="They were taken out on purpose: report them no more.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Bring back labels, notes and marks that a label file has lost."""
    from cpa.commands.revising import restore
    from cpa.reports.revising import revision_report

    finish(restore(verb, inputs, dismiss=dismiss), revision_report, as_json)


@shared(inputs=inputs_group)
def history(
    inputs: Inputs,
    verb: Verb,
    limit: Annotated[int, Option(min=1, help="How many steps to list.")] = 30,
    as_json: Json = False,
) -> None:
    """List the changes to a verb's entry and labels."""
    from cpa.commands.revising import history
    from cpa.reports.revising import history_report

    finish(history(verb, inputs, limit), history_report, as_json)


@shared(inputs=inputs_group)
def undo(inputs: Inputs, verb: Verb, step: Step = None, as_json: Json = False) -> None:
    """Take back a change, unless what it wrote has been changed since."""
    from cpa.commands.revising import undo
    from cpa.reports.revising import revision_report

    finish(undo(verb, inputs, step=step), revision_report, as_json)


@shared(inputs=inputs_group)
def redo(inputs: Inputs, verb: Verb, step: Step = None, as_json: Json = False) -> None:
    """Make a change that was undone again."""
    from cpa.commands.revising import redo
    from cpa.reports.revising import revision_report

    finish(redo(verb, inputs, step=step), revision_report, as_json)
