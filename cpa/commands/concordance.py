"""`cpa concordance`: drawing the lines of one verb, or of many, from a corpus."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from cpa.commands.download import announce_downloads
from cpa.commands.searches import query_test
from cpa.corpus.candidates import CandidateFinder, NeededWords, base_form_advice
from cpa.corpus.corpora import Corpus, Skipped
from cpa.corpus.lines import Line, line_table
from cpa.corpus.sampling import Search, UseTest
from cpa.io.tables.writing import TABLE_SUFFIXES
from cpa.io.windows import file_stem
from cpa.sketches.queries import Query
from cpa.support.defaults import DEFAULT_ENCODER, FAST_PARSER
from cpa.support.errors import CpaError, some
from cpa.support.parallel import Workers
from cpa.support.progress import log
from cpa.syntax.candidate_uses import ParsingUseTest
from cpa.syntax.parser import Parser
from cpa.workspace.folder import CONCORDANCES, Workspace, checked_name
from cpa.workspace.inputs import Inputs
from cpa.workspace.listings import verb_of
from cpa.workspace.outputs.files import Output
from cpa.workspace.outputs.samples import Sample

_VERBS_NAMED = 20  # in a warning


@dataclass(frozen=True, slots=True)
class ConcordanceResult:
    """What `concordance` drew.

    Attributes:
        verb: The verb, in lower case.
        lines: How many lines were written or added.
        skipped: How many pieces of the corpus could not be read, for each reason.
        found_by: The search in words, as the lines are marked; empty for a random sample.
        unmarked: How many of `lines` were in the file already, since a search had found them.
            They have now been drawn at random, and have lost their marks.
    """

    verb: str
    lines: int
    skipped: dict[str, int]
    found_by: str
    unmarked: int


@dataclass(frozen=True, slots=True)
class ConcordanceVerbsResult:
    """What `concordance_verbs` drew.

    Attributes:
        folder: The folder with the verbs' files.
        lines: How many lines were written or added for each verb.
        kept: For each verb whose file was left as it was, the reason.
        skipped: How many pieces of the corpus could not be read, for each reason.
    """

    folder: Path
    lines: dict[str, int]
    kept: dict[str, str]
    skipped: dict[str, int]


def concordance(
    verb: str,
    corpora: Sequence[Path | str],
    output: Path | str | None = None,
    *,
    sample: int | None = None,
    add: int | None = None,
    query: Query | None = None,
    inputs: Inputs | None = None,
    all_forms: bool = False,
    layout: str | None = None,
    encoding: str | None = None,
    parser: str | None = None,
    encoder: str | None = DEFAULT_ENCODER,
    seed: int = 0,
    workers: Workers | None = None,
    force: bool = False,
) -> ConcordanceResult:
    """Write all the uses of a verb in a corpus, or a seeded random sample of them, as our table.

    Args:
        verb: The verb's base form.
        corpora: The files, folders and archives to search.
        output: The table to write. With None, it goes to standard output.
        sample: How many lines to draw at random. With None, every use is written.
        add: How many new lines to add to the sample that is already in `output`.
        query: What to search for. The lines that it finds are marked in the column `found_by`.
        inputs: The workspace or the entry that the query refers to. By default, the current folder.
        all_forms: Whether to keep nouns and other words spelt like the verb, and parse nothing.
        layout: The layout of the corpus files, as for `--format`. With None, it is recognised.
        encoding: The encoding of files that are not Unicode. With None, it is guessed.
        parser: The parser's name. By default it is the fast one, unless the query needs the entry.
        encoder: The matcher's encoder, if the query needs the entry. With None or `none`, meaning
            is not compared.
        seed: The seed of the sample. The same seed and corpus give the same lines.
        workers: Where the work runs. With None, it runs on every core.
        force: Whether to replace an `output` that would otherwise be protected.

    Returns:
        How many lines were drawn, and how many pieces of the corpus were skipped.

    Raises:
        CpaError: If nothing in the corpus can be read, if it has no use of the verb, if both
            `sample` and `add` are given, if the query is faulty, or if `output` may not be written.

    Example:
        >>> _ = Path("news.txt").write_text("She threw it away. It rained. He throws darts.")
        >>> concordance("throw", ["news.txt"], "uses.tsv", all_forms=True).lines
        2
    """
    verb = checked_name("a verb", verb.lower())
    corpus = Corpus(corpora, layout, encoding)
    wanted = _lines_wanted(sample, add)
    skipped = Skipped()
    target: Output | Sample
    if not add:
        target = Output.for_table(output, force, corpus.files)
    elif output and Path(output).is_file():
        target = Sample(Path(output), verb)
    else:
        fix = "Name it with -o, or use --sample."
        raise CpaError("--add needs an existing sample", fix, output)
    options = _Options(
        query=query,
        inputs=inputs,
        all_forms=all_forms,
        parser=parser,
        encoder=encoder,
        seed=seed,
        workers=workers,
    )
    search = options.search([verb], corpus)
    is_search = bool(search.found_by)

    def draw(known: list[Line], skipped: Skipped) -> Iterator[Line]:
        if wanted:
            lines = search.samples(wanted, {verb: known}, skipped)[verb]
            return _at_least_one(lines, search, bool(add), skipped)
        return _at_least_one(search.all_uses(skipped), search, bool(add), skipped)

    unmarked: int | None = 0
    if isinstance(target, Sample):
        new_lines = list(draw(target.excluded(is_search), skipped))
        unmarked = target.add(new_lines)
        while unmarked is None:  # another run has added some of these meanwhile
            new_lines = list(draw(target.excluded(is_search), Skipped()))
            unmarked = target.add(new_lines)
        count = len(new_lines)
    else:
        count = _write(target, draw([], skipped))
    skipped.report()
    if wanted and count < wanted:
        uses = "new use(s)" if add else "use(s)"
        log.warning(f"The corpus has only {count} {uses} of '{verb}'{_that_fit(search)}.")
    if unmarked:
        log.info(f"Searches had found {unmarked} of these lines, which now belong to the sample.")
    return ConcordanceResult(
        verb=verb,
        lines=count,
        skipped=dict(skipped.counts),
        found_by=search.found_by,
        unmarked=unmarked or 0,
    )


def concordance_verbs(
    verbs: Sequence[str],
    corpora: Sequence[Path | str],
    folder: Path | str = CONCORDANCES,
    *,
    sample: int | None = None,
    add: int | None = None,
    query: Query | None = None,
    inputs: Inputs | None = None,
    all_forms: bool = False,
    layout: str | None = None,
    encoding: str | None = None,
    parser: str | None = None,
    seed: int = 0,
    workers: Workers | None = None,
    force: bool = False,
) -> ConcordanceVerbsResult:
    """Write a sample for each verb, as `concordance` would draw it, from one pass over the corpus.

    A file that may not be replaced is kept, and the other verbs are drawn all the same.

    Args:
        verbs: The verbs' base forms.
        corpora: The files, folders and archives to search.
        folder: The folder in which each verb gets a file.
        sample: How many lines to draw for each verb. Either this or `add` is needed.
        add: How many new lines to add to each verb's file. A verb with no file gets a new one.
        query: The words or types to search for. It cannot ask for a pattern.
        inputs: The workspace whose nouns and types the query uses. By default, the current folder.
        all_forms: Whether to keep nouns and other words spelt like the verbs, and parse nothing.
        layout: The layout of the corpus files, as for `--format`. With None, it is recognised.
        encoding: The encoding of files that are not Unicode. With None, it is guessed.
        parser: The name of the parser that tells uses of the verbs from other words. By default
            it is the fast one.
        seed: The seed of the samples. The same seed and corpus give the same lines.
        workers: Where the work runs. With None, it runs on every core.
        force: Whether to replace files that would otherwise be protected.

    Returns:
        How many lines each verb got, which files were kept, and how many pieces were skipped.

    Raises:
        CpaError: If nothing in the corpus can be read, if it has no use of any of the verbs, if
            not exactly one of `sample` and `add` is given, or if no file may be written.
    """
    folder = Path(folder)
    corpus = Corpus(corpora, layout, encoding)
    wanted = _lines_wanted(sample, add)
    if not wanted:
        raise CpaError("several verbs need a size for their samples", "Give --sample, such as 250.")
    if folder.is_file() or folder.suffix.lower() in TABLE_SUFFIXES:
        fix = f"Name a folder, such as {CONCORDANCES}."
        raise CpaError("each verb gets a file of its own", fix, folder)
    targets, kept = _targets(verbs, folder, bool(add), force, corpus)
    options = _Options(
        query=query,
        inputs=inputs,
        all_forms=all_forms,
        parser=parser,
        encoder=DEFAULT_ENCODER,
        seed=seed,
        workers=workers,
    )
    search = options.search(list(targets), corpus)
    known = {
        verb: target.excluded(bool(search.found_by))
        for verb, target in targets.items()
        if isinstance(target, Sample)
    }

    skipped = Skipped()
    counts = {}
    for verb, lines in search.samples(wanted, known, skipped).items():
        try:
            if lines:
                _write_or_add(targets[verb], lines)
            counts[verb] = len(lines)
        except CpaError as error:
            kept[verb] = str(error)

    skipped.report()
    if kept:
        first_reason = next(iter(kept.values()))
        log.warning(f"Left as they were: {some(kept, _VERBS_NAMED)}. {first_reason}")
    if counts and not any(counts.values()):
        raise _no_use(some(counts), search, bool(add), skipped)
    if short := [f"{verb} ({count})" for verb, count in counts.items() if count < wanted]:
        uses = "new uses" if add else "uses"
        log.warning(
            f"The corpus has too few {uses} of {some(short, _VERBS_NAMED)}{_that_fit(search)}."
        )
    return ConcordanceVerbsResult(
        folder=folder, lines=counts, kept=kept, skipped=dict(skipped.counts)
    )


def _lines_wanted(sample: int | None, add: int | None) -> int | None:
    if sample and add:
        raise CpaError("--sample and --add exclude each other", "Use --add to grow a sample.")
    return sample or add


def _targets(
    verbs: Sequence[str], folder: Path, add: bool, force: bool, corpus: Corpus
) -> tuple[dict[str, Output | Sample], dict[str, str]]:
    """Where each verb's lines will go; and for the other verbs, why their files must stay."""
    targets: dict[str, Output | Sample] = {}
    kept = {}
    existing = {verb_of(path): path for path in Workspace(folder).files("")}
    for verb in dict.fromkeys(checked_name("a verb", name.lower()) for name in verbs):
        path = existing.get(verb, folder / f"{file_stem(verb)}.tsv")
        try:
            if add and verb in existing:
                targets[verb] = Sample(path, verb)
            else:
                targets[verb] = Output.for_table(path, force, corpus.files)
        except CpaError as error:
            kept[verb] = str(error)
    if not targets:
        reasons = list(kept.values())
        raise CpaError("there is no verb to draw", reasons[0] if reasons else "List some.")
    return targets, kept


@dataclass(frozen=True, slots=True)
class _Options:
    """The arguments of `concordance` that say which lines are drawn, and how."""

    query: Query | None
    inputs: Inputs | None
    all_forms: bool
    parser: str | None
    encoder: str | None
    seed: int
    workers: Workers | None

    def search(self, verbs: Sequence[str], corpus: Corpus) -> Search:
        """The search for some verbs, with its models downloaded if it needs any."""
        for verb in verbs:
            if advice := base_form_advice(verb):
                log.warning(f"'{verb}' is not a verb's base form. {advice}")
        found_by = str(self.query or "")
        use_test: UseTest | None = None
        needed: NeededWords = ()
        if self.query and found_by:
            if self.all_forms:
                raise CpaError("--all-forms parses nothing, so it cannot search", "Leave it out.")
            inputs = self.inputs or Inputs()
            test = query_test(self.query, verbs, corpus, inputs, self.parser, self.encoder)
            use_test = test
            needed = test.needed
        elif not self.all_forms:
            parser = Parser(self.parser or FAST_PARSER, entities=False, cached=False)
            announce_downloads(parser)
            parser.fetch()
            use_test = ParsingUseTest(parser)
        return Search(
            corpus=corpus,
            finder=CandidateFinder(tuple(verbs), self.seed, needed),
            use_test=use_test,
            workers=self.workers or Workers(),
            found_by=found_by,
        )


def _write(target: Output, lines: Iterable[Line]) -> int:
    """Write lines as our table, and return how many there were."""
    header, rows = line_table((line, ()) for line in lines)
    return target.send(header, rows)


def _write_or_add(target: Output | Sample, lines: list[Line]) -> None:
    if isinstance(target, Output):
        _write(target, lines)
    elif target.add(lines) is None:
        raise CpaError("another run has added to it", "Run the command again.", target.path)


def _at_least_one(
    lines: Iterable[Line], search: Search, is_added: bool, skipped: Skipped
) -> Iterator[Line]:
    """The same lines. If there are none, this raises before anything has been written."""
    remaining = iter(lines)
    first = next(remaining, None)
    if first is None:
        skipped.report()
        raise _no_use(search.finder.verbs[0], search, is_added, skipped)
    return chain([first], remaining)


def _that_fit(search: Search) -> str:
    """The words that follow `uses of a verb` in a message."""
    return f" for the search `{search.found_by}`" if search.found_by else ""


def _no_use(verb: str, search: Search, is_added: bool, skipped: Skipped) -> CpaError:
    use = "new use" if is_added else "use"
    problem = f"the corpus has no {use} of '{verb}'{_that_fit(search)}"
    if search.found_by:
        return CpaError(problem, "`cpa sketch` shows what the verb combines with.")
    if not skipped.counts:
        return CpaError(problem, "Check the verb's base form.")
    problem += f" in what could be read, and {skipped.counts.total():,} piece(s) could not"
    first_reason = next(iter(skipped.counts))
    return CpaError(problem, f"The first was: {first_reason}.")
