"""The command `cpa sketch`."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from cpa.cli.console import print_result
from cpa.cli.options import (
    EncoderName,
    Force,
    Json,
    Seed,
    Verb,
    reading_options,
    shared,
    worker_options,
)
from cpa.cli.page_output import PageOutput
from cpa.support.defaults import DEFAULT_ENCODER, SKETCH_SAMPLE

if TYPE_CHECKING:
    from cpa.corpus.concordances.options import ReadOptions
    from cpa.support.parallel import Workers


@shared(reading=reading_options, workers=worker_options)
def sketch(
    reading: ReadOptions,
    workers: Workers,
    verb: Verb,
    corpora: Annotated[
        list[Path] | None,
        Argument(help="Files, folders or archives of text; with none, the verb's concordance."),
    ] = None,
    pattern: Annotated[
        str | None, Option(metavar="N", help="Count only this pattern's lines; `u` for uncovered.")
    ] = None,
    versus: Annotated[str | None, Option(metavar="VERB", help="Compare with this verb.")] = None,
    limit: Annotated[int, Option(min=1, help="How many collocates to show for a relation.")] = 10,
    sample: Annotated[
        int, Option(min=1, help="Parse at most so many hits, drawn at random.")
    ] = SKETCH_SAMPLE,
    output: Annotated[
        Path | None, Option("-o", "--output", help="Also write a table of all the collocates.")
    ] = None,
    html: Annotated[Path | None, Option("--html", help="Also write a self-contained page.")] = None,
    workspace: Annotated[
        Path | None, Option(help="The workspace folder; by default, this one.")
    ] = None,
    lines: Annotated[Path | None, Option(help="A concordance file anywhere.")] = None,
    entry: Annotated[Path | None, Option(help="An entry file anywhere.")] = None,
    annotator: Annotated[str | None, Option(help="Use this annotator's separate labels.")] = None,
    parser: Annotated[
        str | None,
        Option(help="A spaCy model; by default, fast for a corpus and accurate for a concordance."),
    ] = None,
    encoder: EncoderName = DEFAULT_ENCODER,
    seed: Seed = 0,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Show what a verb combines with: a word sketch.

    With a corpus, --format takes the layouts of `cpa concordance`.
    """
    from cpa.commands.sketch import sketch
    from cpa.reports.sketch import sketch_report
    from cpa.reports.sketch_pages import sketch_page
    from cpa.workspace.inputs import Inputs

    inputs = Inputs(
        workspace=workspace,
        lines=lines,
        entry=entry,
        reading=replace(reading, format=None) if corpora else reading,
        annotator=annotator,
    )
    page = PageOutput(html, force, [entry, lines, *(corpora or ())])
    result = sketch(
        verb,
        corpora or (),
        output,
        inputs=inputs,
        pattern=pattern,
        versus=versus,
        sample=sample,
        layout=reading.format,
        encoding=reading.encoding,
        parser=parser,
        encoder=encoder,
        seed=seed,
        workers=workers,
        force=force,
    )
    page.write(lambda made, path: sketch_page(made, path, limit), result)
    print_result(result, lambda made: sketch_report(made, limit), as_json)
