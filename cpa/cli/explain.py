"""The command `cpa explain`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

from typer import Argument

from cpa.cli.console import print_result
from cpa.cli.options import (
    EncoderName,
    Json,
    SavedModel,
    Verb,
    input_options,
    shared,
)
from cpa.support.defaults import DEFAULT_ENCODER

if TYPE_CHECKING:
    from cpa.workspace.inputs import Inputs


@shared(inputs=input_options)
def explain(
    inputs: Inputs,
    verb: Verb,
    sentence: Annotated[str, Argument(help="The target may be marked, as in <threw>.")],
    model: SavedModel = None,
    encoder: EncoderName = DEFAULT_ENCODER,
    as_json: Json = False,
) -> None:
    """Show why a sentence gets its pattern."""
    from cpa.commands.explain import explain
    from cpa.reports.explain import explanation_report

    explanation = explain(verb, sentence, inputs, model=model, encoder=encoder)
    print_result(explanation, explanation_report, as_json)
