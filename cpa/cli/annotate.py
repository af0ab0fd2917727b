"""The command `cpa annotate`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from cpa.cli.options import (
    EncoderName,
    input_options,
    shared,
)
from cpa.support.defaults import DEFAULT_ENCODER

if TYPE_CHECKING:
    from cpa.workspace.inputs import Inputs


@shared(inputs=input_options)
def annotate(
    inputs: Inputs,
    verb: Annotated[str | None, Argument(help="Leave it out for a list of the verbs.")] = None,
    blind: Annotated[
        bool, Option("--blind", help="Hide the suggestions; needs --annotator.")
    ] = False,
    port: Annotated[int, Option(min=0, max=65535, help="By default, any free port.")] = 0,
    browser: Annotated[bool, Option(help="Open the page in a browser.")] = True,
    encoder: EncoderName = DEFAULT_ENCODER,
) -> None:
    """Label lines and edit the entry in the browser."""
    from cpa.workbench.server import serve

    serve(
        verb,
        inputs,
        blind=blind,
        port=port,
        open_browser=browser,
        encoder=encoder,
        announce=lambda url: print(url, flush=True),
    )
