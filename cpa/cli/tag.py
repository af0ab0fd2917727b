"""The command `cpa tag`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from cpa.cli.console import print_written
from cpa.cli.options import (
    Corpora,
    CorpusFormat,
    Device,
    EncoderName,
    Encoding,
    Force,
    Json,
    ParserName,
    refuse_json_without_output,
    shared,
    worker_options,
)
from cpa.support.defaults import DEFAULT_ENCODER, DEFAULT_PARSER

if TYPE_CHECKING:
    from cpa.support.parallel import Workers


@shared(workers=worker_options)
def tag(
    workers: Workers,
    corpora: Corpora,
    output: Annotated[
        Path | None, Option("-o", "--output", help="A table, or a .conllu file.")
    ] = None,
    workspace: Annotated[Path, Option(help="The workspace folder.")] = Path(),
    verbs: Annotated[
        str | None, Option(metavar="A,B|FILE", help="Only these of the workspace's verbs.")
    ] = None,
    all_forms: Annotated[
        bool, Option("--all-forms", help="Keep nouns too, and all else that is tagged x.")
    ] = False,
    layout: CorpusFormat = None,
    encoding: Encoding = None,
    parser: ParserName = DEFAULT_PARSER,
    encoder: EncoderName = DEFAULT_ENCODER,
    device: Device = "cpu",
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Find the workspace's verbs in running text, and give each use its pattern and verdict."""
    from cpa.commands.tag import tag
    from cpa.commands.verb_lists import listed_verbs
    from cpa.reports.layout import counted

    refuse_json_without_output(as_json, output)
    summary = tag(
        corpora,
        output,
        workspace,
        verbs=listed_verbs(verbs) if verbs else (),
        all_forms=all_forms,
        layout=layout,
        encoding=encoding,
        parser=parser,
        encoder=encoder,
        device=device,
        workers=workers,
        force=force,
    )
    contents = f"{counted(summary.uses, 'use')} of {counted(len(summary.counts), 'verb')}"
    print_written(summary, contents, output, as_json)
