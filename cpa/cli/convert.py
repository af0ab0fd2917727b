"""The command `cpa convert`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument

from cpa.cli.console import print_written
from cpa.cli.options import (
    Force,
    Json,
    Output,
    VerbOption,
    reading_options,
    refuse_json_without_output,
    shared,
)

if TYPE_CHECKING:
    from cpa.corpus.concordances.options import ReadOptions


@shared(reading=reading_options)
def convert(
    reading: ReadOptions,
    file: Annotated[Path, Argument(help="A concordance or an entry, in any layout.")],
    output: Output = None,
    verb: VerbOption = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Convert a concordance or an entry to our table."""
    from cpa.commands.convert import convert

    refuse_json_without_output(as_json, output)
    rows = convert(file, output, verb, reading, force=force)
    print_written({"rows": rows}, f"{rows} rows", output, as_json)
