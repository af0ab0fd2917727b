"""The command `cpa concordance`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from cpa.cli.console import print_written
from cpa.cli.options import (
    Corpora,
    CorpusFormat,
    EncoderName,
    Encoding,
    Force,
    Json,
    Seed,
    refuse_json_without_output,
    shared,
    worker_options,
)
from cpa.support.defaults import DEFAULT_ENCODER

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
    subject: Annotated[
        str | None, Option(metavar="WORD", help="Search for this subject: a lemma or a [[Type]].")
    ] = None,
    direct_object: Annotated[
        str | None, Option("--object", metavar="WORD", help="Search for this object, likewise.")
    ] = None,
    particle: Annotated[
        str | None, Option(metavar="WORD", help="Search for this particle.")
    ] = None,
    preposition: Annotated[
        str | None,
        Option(metavar="WORD", help="Search for this preposition; a lemma or type may follow it."),
    ] = None,
    pattern: Annotated[
        str | None, Option(help="Search for a pattern: its number in the entry, or written out.")
    ] = None,
    uncovered: Annotated[
        bool, Option("--uncovered", help="Search for lines that the entry does not cover.")
    ] = False,
    workspace: Annotated[
        Path | None, Option(help="The workspace that a search refers to; by default, this one.")
    ] = None,
    entry: Annotated[Path | None, Option(help="An entry file anywhere, for a search.")] = None,
    all_forms: Annotated[
        bool, Option("--all-forms", help="Keep nouns too, and parse nothing.")
    ] = False,
    layout: CorpusFormat = None,
    encoding: Encoding = None,
    parser: Annotated[
        str | None,
        Option(help="A spaCy model; by default the fast one, unless a search needs the entry."),
    ] = None,
    encoder: EncoderName = DEFAULT_ENCODER,
    seed: Seed = 0,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Draw a verb's lines from a corpus, at random or by a search; or those of many verbs."""
    from cpa.commands.concordance import concordance, concordance_verbs
    from cpa.commands.verb_lists import is_verb_list, listed_verbs
    from cpa.sketches.queries import Query
    from cpa.workspace.folder import CONCORDANCES
    from cpa.workspace.inputs import Inputs

    query = Query(
        subject=subject,
        object=direct_object,
        particle=particle,
        preposition=preposition,
        pattern=pattern,
        uncovered=uncovered,
    )
    options: dict[str, Any] = {
        "sample": sample,
        "add": add,
        "query": query,
        "inputs": Inputs(workspace, entry=entry),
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
        drawn = concordance(verb, corpora, output, encoder=encoder, **options)
        print_written(drawn, f"{drawn.lines} {lines}", output, as_json)
