"""The `cpa frames` commands, and the options that `cpa verbs` shares with them."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from cpa.cli.console import print_result, print_written
from cpa.cli.options import (
    Corpora,
    CorpusFormat,
    Device,
    Force,
    Json,
    Output,
    ParserName,
    Seed,
    Verb,
    VerbOption,
    command_group,
    reading_options,
    refuse_json_without_output,
    register,
    shared,
    worker_options,
)
from cpa.support.defaults import DEFAULT_PARSER, FAST_PARSER

if TYPE_CHECKING:
    from cpa.corpus.concordances.options import ReadOptions
    from cpa.frames.filters import Filtering
    from cpa.support.parallel import Workers

LEXICON_HELP = "A lexicon from `cpa frames build`, VALEX entries, or VALEX's CSV."
Lexicon = Annotated[Path, Argument(help=LEXICON_HELP)]
NewLexicon = Annotated[
    Path, Option("-o", "--output", help="The lexicon to write: .json or .json.gz.")
]
Features = Annotated[
    str | None, Option(help="vectors, full, or Sun's (2007) sets 1, 2, 3a, 3b, 3 or 3t.")
]
Classes = Annotated[Path | None, Option(help="A table of verb and class, or a VerbNet folder.")]
MinUses = Annotated[int | None, Option(min=0, help="Leave out verbs with fewer uses.")]


def filter_options(
    filter_name: Annotated[
        str, Option("--filter", help="raw, threshold, dictionary or merge.")
    ] = "raw",
    threshold: Annotated[
        float, Option(min=0, max=1, help="The least share of a verb's uses for a frame.")
    ] = 0.01,
    dictionary: Annotated[
        Path | None, Option(help="A VerbNet folder, for --filter dictionary or merge.")
    ] = None,
) -> Filtering:
    """The options that filter a lexicon's rare frames."""
    from cpa.frames.filters import Filtering

    return Filtering(filter_name, threshold, dictionary)


@shared(reading=reading_options)
def tag(
    reading: ReadOptions,
    file: Annotated[Path, Argument(help="Concordance lines, in any layout.")],
    output: Output = None,
    verb: VerbOption = None,
    parser: ParserName = DEFAULT_PARSER,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Add a frame number to each line."""
    from cpa.commands.frames import tag_frames

    refuse_json_without_output(as_json, output)
    line_count = tag_frames(file, output, verb=verb, options=reading, parser=parser, force=force)
    print_written({"lines": line_count}, f"{line_count} lines", output, as_json)


@shared(workers=worker_options)
def build(
    workers: Workers,
    corpora: Corpora,
    output: NewLexicon,
    verbs: Annotated[
        Path | None, Option(help="Count only these verbs: a list, or a table with a `verb` column.")
    ] = None,
    layout: CorpusFormat = None,
    parser: ParserName = FAST_PARSER,
    vectors: Annotated[
        bool,
        Option("--vectors", help="Also store each verb's contextual vector, for better classes."),
    ] = False,
    device: Device = "cpu",
    seed: Seed = 0,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Count the frames of each verb in a corpus."""
    from cpa.commands.frames import build_frames
    from cpa.reports.layout import counted

    summary = build_frames(
        corpora,
        output,
        verbs=verbs or (),
        layout=layout,
        parser=parser,
        vectors=vectors,
        device=device,
        seed=seed,
        workers=workers,
        force=force,
    )
    contents = f"{counted(summary.uses, 'use')} of {counted(summary.verbs, 'verb')}"
    if vectors:
        contents += f", with {counted(summary.vectors, 'vector')}"
    print_written(summary, contents, output, as_json)


@shared(filtering=filter_options)
def merge(
    filtering: Filtering,
    lexicons: Annotated[list[Path], Argument(help=LEXICON_HELP)],
    output: NewLexicon,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Add up lexicons from parts of a corpus, or save one filtered."""
    from cpa.commands.frames import merge_frames

    verb_count = merge_frames(lexicons, output, filtering, force=force)
    print_written({"verbs": verb_count}, f"{verb_count:,} verbs", output, as_json)


@shared(filtering=filter_options)
def show(
    filtering: Filtering,
    verb: Verb,
    lexicon: Annotated[Path, Option(help=LEXICON_HELP)],
    as_json: Json = False,
) -> None:
    """Print a verb's frames, with examples."""
    from cpa.commands.frames import show_frames
    from cpa.reports.frames import profile_report

    print_result(show_frames(verb, lexicon, filtering), profile_report, as_json)


@shared(filtering=filter_options)
def export(
    filtering: Filtering,
    lexicon: Lexicon,
    output: Output = None,
    features: Features = None,
    classes: Classes = None,
    min_uses: MinUses = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Write a vector for each verb, in the formats of `cpa extract`."""
    from cpa.commands.verbs import VerbOptions, export_verbs
    from cpa.io.tables.writing import send_table

    refuse_json_without_output(as_json, output)
    options = VerbOptions(
        classes=classes, features=features, filtering=filtering, min_uses=min_uses
    )
    matrix = export_verbs(lexicon, output, options, force=force)
    if not output:
        send_table(None, *matrix.table())
    sizes = {"verbs": len(matrix.ids), "features": len(matrix.names)}
    contents = f"{sizes['verbs']} verbs and {sizes['features']} features"
    print_written(sizes, contents, output, as_json)


app = command_group("Subcategorization frames, and lexicons of them.")
register(app, tag, build, merge, show, export)
