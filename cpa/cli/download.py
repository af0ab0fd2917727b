"""The command `cpa download`."""

from __future__ import annotations

from typing import Annotated

from typer import Option

from cpa.cli.notices import print_notice
from cpa.cli.options import (
    ParserName,
)
from cpa.support.defaults import DEFAULT_PARSER


def download(
    parser: ParserName = DEFAULT_PARSER,
    encoder: Annotated[str | None, Option(help="Another encoder than the default.")] = None,
    parser_only: Annotated[bool, Option("--parser-only", help="Leave out the encoder.")] = False,
) -> None:
    """Fetch the parsers and encoders, for offline use."""
    from cpa.commands.download import download

    for place in download(parser, encoder, with_encoder=not parser_only):
        print_notice(f"Ready: {place}")
