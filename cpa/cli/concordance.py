"""The command `cpa concordance`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from cpa.cli.console import print_written
from cpa.cli.options import (
    Corpora,
    CorpusFormat,
    Encoding,
    Force,
    Json,
    ParserName,
    Seed,
    refuse_json_without_output,
    shared,
    worker_options,
)
from cpa.support.defaults import FAST_PARSER

if TYPE_CHECKING:
    from cpa.support.parallel import Workers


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
    from cpa.commands.concordance import concordance, concordance_verbs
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
    lines = "more lines" if add else "lines"
    if is_verb_list(verb):
        samples = concordance_verbs(listed_verbs(verb), corpora, output or CONCORDANCES, **options)
        counts = [count for count in samples.lines.values() if count]
        contents = f"{sum(counts)} {lines} of {len(counts)} verb(s)"
        print_written(samples, contents, samples.folder, as_json)
    else:
        refuse_json_without_output(as_json, output)
        drawn = concordance(verb, corpora, output, **options)
        print_written(drawn, f"{drawn.lines} {lines}", output, as_json)
