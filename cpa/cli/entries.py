"""Commands for the lexicographer: entries, coverage and labelling."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from cpa.cli.console import finish, print_json, print_report, say
from cpa.cli.judging import EncoderName
from cpa.cli.options import (
    Force,
    Html,
    Json,
    Output,
    Verb,
    VerbOption,
    inputs_group,
    page_writer,
    reading_options,
    shared,
)
from cpa.support.defaults import DEFAULT_ENCODER

if TYPE_CHECKING:
    from cpa.corpus.concordances import ReadOptions
    from cpa.workspace.inputs import Inputs

VerbOrFile = Annotated[
    str, Argument(metavar="VERB|FILE", help="A verb of the workspace, or an entry file.")
]


@shared(inputs=inputs_group)
def show(
    inputs: Inputs, source: VerbOrFile, verb: VerbOption = None, as_json: Json = False
) -> None:
    """Print an entry's structure."""
    from cpa.commands.entries import show
    from cpa.patterns.formatting import describe_pattern
    from cpa.reports.entries import entry_report

    entry = show(source, inputs, verb)
    if as_json:
        print_json(
            {
                "verb": entry.verb,
                "patterns": [describe_pattern(p) for p in entry.patterns],
                "problems": entry.problems,
            }
        )
    else:
        print_report(entry_report(entry))


@shared(inputs=inputs_group)
def check(
    inputs: Inputs,
    source: Annotated[
        str | None,
        Argument(metavar="[VERB|FILE]", help="A verb or an entry file; by default, every verb."),
    ] = None,
    cross_validate: Annotated[
        bool, Option("--cross-validate", help="Look for doubtful labels with a fresh model.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Lint an entry and its labels. Exits 1 on an error; warnings pass."""
    from cpa.commands.entries import check, check_workspace
    from cpa.reports.entries import problems_report
    from cpa.reports.workspace import workspace_findings_report

    if not source:
        every = check_workspace(inputs, cross_validate)
        finish(every, workspace_findings_report, as_json)
        raise Exit(0 if every.passed else 1)
    found = check(source, inputs, cross_validate)
    finish(found, lambda own: problems_report(own.problems) or ["No problems found."], as_json)
    raise Exit(0 if found.passed else 1)


@shared(inputs=inputs_group)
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
    from cpa.commands.covering import cover
    from cpa.reports import coverage, pages
    from cpa.reports.workspace import workspace_report

    write_page = page_writer(html, force, [inputs.entry, inputs.lines])
    if verb:
        found = cover(verb, inputs, by, encoder=encoder)
        write_page(pages.coverage_page, found)
        finish(found, lambda own: coverage.coverage_report(own, details), as_json)
        shares = [found.covered]
    else:
        from cpa.commands.overview import cover_workspace

        table = cover_workspace(inputs, by, encoder=encoder)
        write_page(pages.workspace_page, table)
        finish(table, workspace_report, as_json)
        shares = [*(own.covered for own in table.verbs), *(0.0 for _ in table.skipped)]
    if fail_under is not None and min(shares) < fail_under:
        say(f"Coverage is under {fail_under:.1%}.")
        raise Exit(1)


@shared(inputs=inputs_group)
def suggest(
    inputs: Inputs,
    verb: Verb,
    limit: Annotated[int, Option(min=1, help="The most drafts to list.")] = 20,
    output: Annotated[
        Path | None,
        Option("-o", "--output", help="Write the entry with the drafts added, to edit."),
    ] = None,
    encoder: EncoderName = DEFAULT_ENCODER,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Draft an entry, or the patterns that one lacks."""
    from cpa.commands.covering import suggest
    from cpa.reports.suggestions import suggestions_report

    finish(
        suggest(verb, inputs, limit, output=output, encoder=encoder, force=force),
        suggestions_report,
        as_json,
    )
    if output:
        say(f"Wrote the drafts to {output}.")


@shared(reading=reading_options)
def agree(
    reading: ReadOptions,
    files: Annotated[list[Path], Argument(help="One labelled file for each annotator.")],
    adjudicated: Annotated[
        Path | None,
        Option(
            "--adjudicated",
            "--gold",
            help="The agreed labels; an `also` column lists acceptable ones.",
        ),
    ] = None,
    output: Output = None,
    verb: VerbOption = None,
    workspace: Annotated[
        Path | None, Option(help="Where the lines are, for files with only ids and labels.")
    ] = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Measure agreement between annotators; -o writes the lines to adjudicate."""
    from cpa.commands.adjudication import agree
    from cpa.reports.agreement import agreement_report

    finish(
        agree(
            files,
            output,
            adjudicated=adjudicated,
            verb=verb,
            workspace=workspace,
            options=reading,
            force=force,
        ),
        agreement_report,
        as_json,
    )


def adopt(
    verb: Verb,
    sheet: Annotated[
        Path, Argument(help="The sheet from `cpa agree -o`, with its labels filled in.")
    ],
    workspace: Annotated[Path, Option(help="The workspace folder.")] = Path(),
    as_json: Json = False,
) -> None:
    """Take adjudicated labels, and those that the annotators agree on, into labels/."""
    from cpa.commands.adjudication import adopt
    from cpa.reports.agreement import adoption_report
    from cpa.workspace.inputs import Inputs

    finish(adopt(verb, sheet, Inputs(workspace)), adoption_report, as_json)
