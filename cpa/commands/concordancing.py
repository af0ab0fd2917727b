"""Drawing verbs' lines from a corpus."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

from cpa.commands.sampling import Search
from cpa.commands.setup import announce_downloads
from cpa.corpus.corpora import Corpus, Skipped
from cpa.corpus.hits import Candidate, CandidateFinder
from cpa.corpus.lines import Line, line_table
from cpa.corpus.reading import with_ids
from cpa.io.tables.writing import TABLE_SUFFIXES
from cpa.support.defaults import FAST_PARSER
from cpa.support.errors import CpaError, some
from cpa.support.parallel import Workers
from cpa.support.progress import log
from cpa.syntax.parser import Parser
from cpa.workspace.folder import CONCORDANCES, Workspace, checked_name, verb_of
from cpa.workspace.outputs import Output
from cpa.workspace.samples import Sample

_SHOWN = 20


@dataclass(frozen=True, slots=True)
class Drawn:
    verb: str
    lines: int
    skipped: dict[str, int]


@dataclass(frozen=True, slots=True)
class Samples:
    folder: Path
    lines: dict[str, int]  # drawn, by verb
    kept: dict[str, str]  # verb -> why its file was left as it was
    skipped: dict[str, int]


def concordance(
    verb: str,
    corpora: Sequence[Path | str],
    output: Path | str | None = None,
    *,
    sample: int | None = None,
    add: int | None = None,
    all_forms: bool = False,
    layout: str | None = None,
    encoding: str | None = None,
    parser: str = FAST_PARSER,
    seed: int = 0,
    workers: Workers | None = None,
    force: bool = False,
) -> Drawn:
    """All uses of a verb, a seeded random `sample`, or `add` more lines to the sample in `output`."""
    verb, corpus = checked_name("a verb", verb.lower()), Corpus(corpora, layout, encoding)
    skipped, wanted = Skipped(), _wanted(sample, add)
    if add and not (output and Path(output).is_file()):
        raise CpaError(
            "--add needs an existing sample", "Name it with -o, or use --sample.", output
        )
    grown = Sample(Path(output), verb) if add and output else None
    target = Output.for_table(None if add else output, force, corpus.files)
    search = _search([verb], corpus, all_forms, parser, seed, workers)

    def draw(known: list[Line], skipped: Skipped) -> Iterator[Line]:
        lines = _lines(
            search.samples(wanted, {verb: known}, skipped)[verb]
            if wanted
            else search.every_use(skipped)
        )
        if not (first := list(islice(lines, 1))):
            skipped.report()
            raise _no_use(verb, bool(add), skipped)
        return chain(first, lines)

    if grown:
        fresh = list(draw(grown.lines, skipped))
        while not grown.add(fresh):
            fresh = list(draw(grown.lines, Skipped()))
        count = len(fresh)
    else:
        count = target.send(*line_table((line, ()) for line in draw([], skipped)))
    skipped.report()
    if wanted and count < wanted:
        log.warning(f"The corpus has only {count} {'new ' * bool(add)}use(s) of '{verb}'.")
    return Drawn(verb, count, dict(skipped.counts))


def concordance_verbs(
    verbs: Sequence[str],
    corpora: Sequence[Path | str],
    folder: Path | str = CONCORDANCES,
    *,
    sample: int | None = None,
    add: int | None = None,
    all_forms: bool = False,
    layout: str | None = None,
    encoding: str | None = None,
    parser: str = FAST_PARSER,
    seed: int = 0,
    workers: Workers | None = None,
    force: bool = False,
) -> Samples:
    """A sample for each verb, as `concordance` would draw it, from one pass over the corpus.

    A file that may not be replaced is kept, and the other verbs are drawn all the same.
    """
    folder, corpus = Path(folder), Corpus(corpora, layout, encoding)
    if not (wanted := _wanted(sample, add)):
        raise CpaError("several verbs need a size for their samples", "Give --sample, such as 250.")
    if folder.is_file() or folder.suffix.lower() in TABLE_SUFFIXES:
        fix = f"Name a folder, such as {CONCORDANCES}."
        raise CpaError("each verb gets a file of its own", fix, folder)
    targets, kept = _targets(verbs, folder, bool(add), force, corpus)
    search, skipped = _search(list(targets), corpus, all_forms, parser, seed, workers), Skipped()
    known = {verb: own.lines for verb, own in targets.items() if isinstance(own, Sample)}
    counts = {}
    for verb, found in search.samples(wanted, known, skipped).items():
        target, lines = targets[verb], list(_lines(found))
        try:
            if lines and isinstance(target, Output):
                target.send(*line_table((line, ()) for line in lines))
            elif lines and isinstance(target, Sample) and not target.add(lines):
                raise CpaError("another run has added to it", "Run the command again.", target.path)
            counts[verb] = len(lines)
        except CpaError as error:
            kept[verb] = str(error)
    skipped.report()
    if kept:
        log.warning(f"Left as they were: {some(kept, _SHOWN)}. {next(iter(kept.values()))}")
    if counts and not any(counts.values()):
        raise _no_use(some(counts), bool(add), skipped)
    if short := [f"{verb} ({count})" for verb, count in counts.items() if count < wanted]:
        log.warning(f"The corpus has too few {'new ' * bool(add)}uses of {some(short, _SHOWN)}.")
    return Samples(folder, counts, kept, dict(skipped.counts))


def _targets(
    verbs: Sequence[str], folder: Path, add: bool, force: bool, corpus: Corpus
) -> tuple[dict[str, Output | Sample], dict[str, str]]:
    """Where each verb's lines will go; and for the other verbs, why their files must stay."""
    targets: dict[str, Output | Sample] = {}
    kept, present = {}, {verb_of(path): path for path in Workspace(folder).files("")}
    for verb in dict.fromkeys(checked_name("a verb", own.lower()) for own in verbs):
        path = present.get(verb, folder / f"{verb}.tsv")
        try:
            grows = add and verb in present
            targets[verb] = (
                Sample(path, verb) if grows else Output.for_table(path, force, corpus.files)
            )
        except CpaError as error:
            kept[verb] = str(error)
    if not targets:
        raise CpaError("there is no verb to draw", next(iter(kept.values()), "List some."))
    return targets, kept


def _wanted(sample: int | None, add: int | None) -> int | None:
    if sample and add:
        raise CpaError("--sample and --add exclude each other", "Use --add to grow a sample.")
    return sample or add


def _search(
    verbs: Sequence[str], corpus: Corpus, all_forms: bool, parser: str, seed: int,
    workers: Workers | None,
) -> Search:  # fmt: skip
    tagger = None if all_forms else Parser(parser, entities=False, cached=False)
    if tagger:
        announce_downloads(tagger)
        tagger.fetch()
    return Search(corpus, CandidateFinder(tuple(verbs), seed), tagger, workers or Workers())


def _lines(found: Iterable[Candidate]) -> Iterator[Line]:
    return with_ids(candidate.line() for candidate in found)


def _no_use(verb: str, is_added: bool, skipped: Skipped) -> CpaError:
    problem = f"the corpus has no {'new ' * is_added}use of '{verb}'"
    if not skipped.counts:
        return CpaError(problem, "Check the verb's base form.")
    problem += f" in what could be read, and {skipped.counts.total():,} piece(s) could not"
    return CpaError(problem, f"The first was: {next(iter(skipped.counts))}.")
