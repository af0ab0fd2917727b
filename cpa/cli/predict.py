"""The command `cpa predict`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from cpa.cli.console import print_written
from cpa.cli.options import (
    Device,
    EncoderName,
    Force,
    Json,
    Output,
    SavedModel,
    Verb,
    input_options,
    refuse_json_without_output,
    shared,
    worker_options,
)
from cpa.support.defaults import DEFAULT_ENCODER

if TYPE_CHECKING:
    from cpa.support.parallel import Workers
    from cpa.workspace.inputs import Inputs


@shared(workers=worker_options, inputs=input_options)
def predict(
    workers: Workers,
    inputs: Inputs,
    verb: Verb,
    file: Annotated[Path, Argument(help="The lines to label, in any layout.")],
    output: Output = None,
    model: SavedModel = None,
    min_confidence: Annotated[
        float, Option(min=0, max=1, help="Leave less confident lines unlabelled.")
    ] = 0.0,
    encoder: EncoderName = DEFAULT_ENCODER,
    device: Device = "cpu",
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Add a predicted pattern and its confidence to each line."""
    from cpa.commands.predict import predict

    refuse_json_without_output(as_json, output)
    summary = predict(
        verb,
        file,
        output,
        inputs,
        model=model,
        min_confidence=min_confidence,
        encoder=encoder,
        device=device,
        workers=workers,
        force=force,
    )
    contents = f"{summary.lines} lines"
    if summary.doubtful:
        contents += f" ({summary.doubtful} left unlabelled)"
    if summary.model_labelled:
        contents += f", {summary.model_labelled} of them model-labelled,"
    print_written(summary, contents, output, as_json)
