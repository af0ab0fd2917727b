"""The command `cpa agree`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from cpa.cli.console import print_result
from cpa.cli.options import (
    Force,
    Json,
    Output,
    VerbOption,
    reading_options,
    shared,
)

if TYPE_CHECKING:
    from cpa.corpus.concordances.options import ReadOptions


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
    from cpa.commands.agree import agree
    from cpa.reports.agree import agreement_report

    agreement = agree(
        files,
        output,
        adjudicated=adjudicated,
        verb=verb,
        workspace=workspace,
        options=reading,
        force=force,
    )
    print_result(agreement, agreement_report, as_json)
