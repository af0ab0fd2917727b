"""Commands that set up a workspace and bring lines into it."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from cpa.cli.console import finish_table, say
from cpa.cli.options import (
    Corpora,
    CorpusFormat,
    Encoding,
    Force,
    Json,
    Output,
    ParserName,
    Seed,
    VerbOption,
    reading_options,
    refuse_json_without_output,
    shared,
    worker_options,
)
from cpa.support.defaults import DEFAULT_PARSER, FAST_PARSER

if TYPE_CHECKING:
    from cpa.corpus.concordances import ReadOptions
    from cpa.support.parallel import Workers


def init(
    folder: Annotated[Path, Argument(help="Where to make it.")] = Path(),
    example: Annotated[bool, Option("--example", help="Copy in the example verb, throw.")] = False,
) -> None:
    """Make a workspace. Nothing is overwritten."""
    from cpa.commands.setup import init

    created = init(folder, example)
    say("\n".join(f"Created {path}" for path in created) or f"{folder} is a workspace already.")


def download(
    parser: ParserName = DEFAULT_PARSER,
    encoder: Annotated[str | None, Option(help="Another encoder than the default.")] = None,
    parser_only: Annotated[bool, Option("--parser-only", help="Leave out the encoder.")] = False,
) -> None:
    """Fetch the parsers and encoders, for offline use."""
    from cpa.commands.setup import download

    for place in download(parser, encoder, not parser_only):
        say(f"Ready: {place}")


@shared(reading=reading_options)
def convert(
    reading: ReadOptions,
    file: Annotated[Path, Argument(help="A concordance or an entry, in any layout.")],
    output: Output = None,
    verb: VerbOption = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Convert a concordance or an entry to our table."""
    from cpa.commands.conversion import convert

    refuse_json_without_output(as_json, output)
    rows = convert(file, output, verb, reading, force=force)
    finish_table({"rows": rows}, f"{rows} rows", output, as_json)


@shared(workers=worker_options)
def concordance(
    workers: Workers,
    verb: Annotated[
        str,
        Argument(metavar="VERB|A,B,C|FILE", help="A verb; or several, or a file that lists them."),
    ],
    corpora: Corpora,
    output: Annotated[
        Path | None,
        Option("-o", "--output", help="The table to write; for several verbs, a folder."),
    ] = None,
    sample: Annotated[int | None, Option(min=1, help="Draw this many lines at random.")] = None,
    add: Annotated[
        int | None, Option(min=1, help="Add this many unseen lines to the sample at -o.")
    ] = None,
    all_forms: Annotated[
        bool, Option("--all-forms", help="Keep nouns too, and parse nothing.")
    ] = False,
    layout: CorpusFormat = None,
    encoding: Encoding = None,
    parser: ParserName = FAST_PARSER,
    seed: Seed = 0,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Draw a verb's lines from a corpus, or samples for many verbs in one pass."""
    from cpa.commands.concordancing import concordance, concordance_verbs
    from cpa.commands.verb_lists import is_verb_list, listed_verbs
    from cpa.workspace.folder import CONCORDANCES

    options: dict[str, Any] = {
        "sample": sample,
        "add": add,
        "all_forms": all_forms,
        "layout": layout,
        "encoding": encoding,
        "parser": parser,
        "seed": seed,
        "workers": workers,
        "force": force,
    }
    if is_verb_list(verb):
        many = concordance_verbs(listed_verbs(verb), corpora, output or CONCORDANCES, **options)
        lines, verbs = sum(many.lines.values()), sum(map(bool, many.lines.values()))
        finish_table(
            many, f"{lines} {'more ' * bool(add)}lines of {verbs} verb(s)", many.folder, as_json
        )
        return
    refuse_json_without_output(as_json, output)
    drawn = concordance(verb, corpora, output, **options)
    finish_table(drawn, f"{drawn.lines} {'more ' * bool(add)}lines", output, as_json)
