"""The command `cpa extract`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cpa.cli.console import print_written
from cpa.cli.options import (
    Force,
    Json,
    Output,
    SavedModel,
    Verb,
    input_options,
    refuse_json_without_output,
    shared,
)

if TYPE_CHECKING:
    from cpa.workspace.inputs import Inputs


@shared(inputs=input_options)
def extract(
    inputs: Inputs,
    verb: Verb,
    output: Output = None,
    model: SavedModel = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Write the feature matrix: .csv, .tsv, .svmlight, .arff or .npz."""
    from cpa.commands.extract import extract
    from cpa.io.tables.writing import send_table

    refuse_json_without_output(as_json, output)
    matrix = extract(verb, output, inputs, model=model, force=force)
    if not output:
        send_table(None, *matrix.table())
    summary = {
        "verb": verb,
        "lines": len(matrix.ids),
        "features": matrix.names,
        "tailored": matrix.origins,
    }
    contents = f"{len(matrix.ids)} lines and {len(matrix.names)} features"
    print_written(summary, contents, output, as_json)
