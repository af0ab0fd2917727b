"""`cpa download`: fetching the parsers and encoders; and the notice that other commands give."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from cpa.io.downloads import announce
from cpa.support.background import in_background
from cpa.support.defaults import DEFAULT_PARSER, FAST_PARSER
from cpa.syntax.parser import Parser
from cpa.syntax.parsers.pipelines import locate

if TYPE_CHECKING:
    from cpa.senses.encoder import Encoder


def download(
    parser: str = DEFAULT_PARSER, encoder: str | None = None, with_encoder: bool = True
) -> list[str]:
    """Fetch the parsers and encoders, for offline use.

    Args:
        parser: The parser's name. With the default, the fast parser is fetched too.
        encoder: An encoder's name. By default, both encoders that the matcher uses are fetched.
        with_encoder: Whether to fetch any encoder.

    Returns:
        Where each model is: the parsers first, and then the encoders.

    Raises:
        CpaError: If a name is unknown, or a download fails.
    """
    parsers = [Parser(parser)]
    if parser == DEFAULT_PARSER:
        parsers.append(Parser(FAST_PARSER))
    encoders = _encoders(encoder) if with_encoder else []
    announce_downloads(*parsers, *encoders)
    fetch_side_by_side(parsers, encoders)
    places = [locate(model.name) for model in parsers]
    places += [model.converted() for model in encoders]
    return [str(place) for place in places]


def announce_downloads(*models: Parser | Encoder | None) -> None:
    """Say which of these models will be downloaded on first use, and how large they are in all."""
    announce({model.name: model.bytes_to_fetch() for model in models if model})


def fetch_side_by_side(parsers: Sequence[Parser], encoders: Sequence[Encoder]) -> None:
    """Download and convert those of the models that are not on this machine yet."""
    for parser in parsers:
        if not parser.bytes_to_fetch():
            parser.fetch()  # an unknown name fails now, and not after the other downloads
    # The hub's client can be interrupted only in the main thread, so the encoders stay in this one.
    with in_background([parser.fetch for parser in parsers if parser.bytes_to_fetch()]):
        for encoder in encoders:
            encoder.converted()


def _encoders(name: str | None) -> list[Encoder]:
    # The commands that only parse need this module too, and start sooner without these.
    from cpa.senses.encoder import Encoder
    from cpa.senses.space import definition_encoder

    return [Encoder(name)] if name else [Encoder(), definition_encoder()]
