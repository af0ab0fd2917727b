"""Commands that take a finished workspace to its readers and to programs."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from cpa.cli.console import finish_table
from cpa.cli.judging import EncoderName
from cpa.cli.options import (
    Corpora,
    CorpusFormat,
    Device,
    Encoding,
    Force,
    Json,
    ParserName,
    inputs_group,
    refuse_json_without_output,
    shared,
    worker_options,
)
from cpa.support.defaults import DEFAULT_ENCODER, DEFAULT_PARSER

if TYPE_CHECKING:
    from cpa.support.parallel import Workers
    from cpa.workspace.inputs import Inputs


@shared(inputs=inputs_group)
def publish(
    inputs: Inputs,
    output: Annotated[
        Path,
        Option("-o", "--output", help="A folder for a site, a .docx file, or .json for DMLex."),
    ],
    verbs: Annotated[list[str] | None, Argument(help="By default, all that have an entry.")] = None,
    title: Annotated[str, Option(help="The dictionary's title.")] = "Verb patterns",
    examples: Annotated[int, Option(min=0, help="The most examples for each pattern.")] = 3,
    encoder: EncoderName = DEFAULT_ENCODER,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Write the dictionary as a web site, a Word file or DMLex."""
    from cpa.commands.publishing import publish
    from cpa.reports.layout import counted

    done = publish(
        output, verbs or (), inputs, title=title, examples=examples, encoder=encoder, force=force
    )
    counts = len(done.verbs), done.patterns, done.examples
    what = "{}, {} and {}".format(*map(counted, counts, ("verb", "pattern", "example")))
    finish_table(done, what, output, as_json)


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
    """Find the workspace's verbs in running text, and give each use its pattern."""
    from cpa.commands.tagging import tag
    from cpa.commands.verb_lists import listed_verbs
    from cpa.reports.layout import counted

    refuse_json_without_output(as_json, output)
    done = tag(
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
    what = f"{counted(done.uses, 'use')} of {counted(len(done.counts), 'verb')}"
    finish_table(done, what, output, as_json)
