"""The jobs for many verbs that need a parser, and perhaps an encoder."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import TypeVar

from cpa.commands.download import announce_downloads
from cpa.commands.matchers import encoder_named, fetch_models
from cpa.senses.encoder import Encoder
from cpa.senses.space import encoders_with
from cpa.syntax.parser import Parser
from cpa.workspace.each_verb import VerbJob
from cpa.workspace.inputs import Inputs, parser_of

T = TypeVar("T")


def analysing(job: VerbJob[T], inputs: Inputs, encoder_name: str | None) -> VerbJob[T]:
    """The job with its models, which are fetched before it starts, and on which its results depend."""
    parser = parser_of(inputs)
    encoder = encoder_named(encoder_name)
    return replace(
        job,
        fetch_models=partial(_fetch, parser, encoder),
        model_versions=(parser.identity, encoder.pinned() if encoder else None),
    )


def _fetch(parser: Parser, encoder: Encoder | None) -> None:
    announce_downloads(parser, *encoders_with(encoder))
    fetch_models(parser, encoder)
