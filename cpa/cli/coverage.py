"""The command `cpa coverage`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from cpa.cli.collector import collector_paused
from cpa.cli.console import print_result
from cpa.cli.notices import print_notice
from cpa.cli.options import (
    EncoderName,
    Force,
    Html,
    Json,
    input_options,
    shared,
)
from cpa.cli.page_output import PageOutput
from cpa.support.defaults import DEFAULT_ENCODER
from cpa.support.errors import some

if TYPE_CHECKING:
    from cpa.workspace.inputs import Inputs


@shared(inputs=input_options)
@collector_paused()
def coverage(
    inputs: Inputs,
    verb: Annotated[str | None, Argument(help="Leave it out for a table of the workspace.")] = None,
    by: Annotated[
        str | None, Option(metavar="COLUMN", help="Break the coverage down by a column.")
    ] = None,
    details: Annotated[
        bool, Option("--details", help="List every slot's fillers and every disagreement.")
    ] = False,
    fail_under: Annotated[
        float | None, Option(min=0, max=1, help="Exit 1 if less than this fraction is covered.")
    ] = None,
    encoder: EncoderName = DEFAULT_ENCODER,
    html: Html = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Show what an entry explains and what it misses."""
    from cpa.commands.coverage import cover, cover_workspace
    from cpa.reports.coverage import coverage_report, workspace_report
    from cpa.reports.coverage_pages import coverage_page, workspace_page
    from cpa.workspace.inputs import named_paths

    page = PageOutput(html, force, named_paths(inputs))
    if verb:
        verb_coverage = cover(verb, inputs, by, encoder=encoder)
        page.write(coverage_page, verb_coverage)
        print_result(verb_coverage, lambda result: coverage_report(result, details), as_json)
        coverages = [verb_coverage]
    else:
        workspace = cover_workspace(inputs, by, encoder=encoder)
        page.write(workspace_page, workspace)
        print_result(workspace, workspace_report, as_json)
        coverages = workspace.verbs
        if fail_under and workspace.skipped:
            print_notice(f"Coverage is unknown for {some(workspace.skipped)}, as the report says.")
            raise Exit(1)
    if not fail_under:
        return
    if any(each.covered is None for each in coverages):
        print_notice("Coverage is unknown where a search found every line. Add a random sample.")
        raise Exit(1)
    if too_low := [each.verb for each in coverages if (each.covered or 0) < fail_under]:
        print_notice(f"Coverage is under {fail_under:.1%} for {some(too_low)}.")
        raise Exit(1)
