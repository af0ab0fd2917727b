"""`cpa sketch`: what a verb combines with, in a corpus or in its concordance."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from cpa.commands.download import announce_downloads
from cpa.commands.matchers import encoder_named, matcher_for
from cpa.commands.searches import pattern_label
from cpa.corpus.candidates import CandidateFinder, base_form_advice
from cpa.corpus.concordances.options import ReadOptions
from cpa.corpus.corpora import Corpus
from cpa.corpus.lines import Line
from cpa.corpus.sampling import Search
from cpa.good_examples.ranks import EXAMPLE_MARK_KEY
from cpa.matched_sample import MatchedSample
from cpa.sketches.building import sketch_of, sketch_of_sample
from cpa.sketches.contrasts import contrasted
from cpa.sketches.corpus_clauses import clauses_on
from cpa.sketches.results import Sketch
from cpa.sketches.storage import store_sketch, stored_sketch
from cpa.support.cache import digest, installation_key
from cpa.support.defaults import DEFAULT_ENCODER, FAST_PARSER, SKETCH_SAMPLE
from cpa.support.errors import CpaError
from cpa.support.parallel import Workers
from cpa.syntax.clause import Clause
from cpa.syntax.parser import Parser
from cpa.workspace.editorial.barred_words import barred_words
from cpa.workspace.folder import checked_name
from cpa.workspace.inputs import Inputs, VerbPaths, lexicon_of
from cpa.workspace.labels.example_marks import with_marks
from cpa.workspace.labels.findings import announced_lines
from cpa.workspace.labels.reconciling import reconcile
from cpa.workspace.outputs.files import Output
from cpa.workspace.reading import read, read_entry_alone, read_for_reference
from cpa.workspace.snapshot import Snapshot

_COLUMNS = ("verb", "relation", "lemma", "count", "score", "type", "pattern", "unexplained", "example")  # fmt: skip


def sketch(
    verb: str,
    corpora: Sequence[Path | str] = (),
    output: Path | str | None = None,
    *,
    inputs: Inputs | None = None,
    pattern: str | int | None = None,
    versus: str | None = None,
    sample: int = SKETCH_SAMPLE,
    layout: str | None = None,
    encoding: str | None = None,
    parser: str | None = None,
    encoder: str | None = DEFAULT_ENCODER,
    seed: int = 0,
    workers: Workers | None = None,
    force: bool = False,
) -> Sketch:
    """Make a word sketch: the verb's collocates in each grammatical relation.

    If the verb has an entry, each collocate also shows the patterns of its lines.

    Args:
        verb: The verb's base form.
        corpora: The files, folders and archives to read. With none, the verb's concordance is used.
        output: A table to write, with a row for each collocate.
        inputs: Where the verb's entry and concordance are. By default, in the current folder.
        pattern: The number of the only pattern to sketch, or `u` for the uses that have none.
        versus: Another verb to set beside this one.
        sample: The most hits to parse. A verb with more is sketched from a random sample of them.
        layout: The layout of the corpus files, as for `--format`. With None, it is recognised.
        encoding: The encoding of corpus files that are not Unicode. With None, it is guessed.
        parser: The parser's name. By default a corpus gets the fast one, and a concordance the one
            in `inputs`.
        encoder: The encoder with which lines are matched with an entry. With None or `none`,
            meaning is not compared.
        seed: The seed of the sample.
        workers: Where the work on a corpus runs. With None, it runs on every core.
        force: Whether to replace an `output` that would otherwise be protected.

    Returns:
        The sketch.

    Raises:
        CpaError: If the corpus or the concordance cannot be read or has no use of a verb, if a verb
            is not in its base form, if the entry has no such `pattern`, or if
            `output` may not be written.

    Example:
        This needs the fast parser, which is downloaded on first use.

        >>> import cpa
        >>> _ = Path("news.txt").write_text("She paid the bill. All the bills were paid.")
        >>> (bill,) = cpa.sketch("pay", ["news.txt"]).collocates("object")  # doctest: +SKIP
        >>> bill.lemma, bill.count, bill.lines[0].node  # doctest: +SKIP
        ('bill', 2, 'paid')
    """
    inputs = inputs or Inputs()
    corpus = Corpus(corpora, layout, encoding) if corpora else None
    if corpus and inputs.lines:
        raise CpaError("a corpus and --lines exclude each other", "Give one of them.")
    if sample < 1:
        raise CpaError("the sample must have at least one hit", "Give a larger --sample.")
    if parser:
        inputs = replace(inputs, parser=parser)
    elif corpus and inputs.parser == Inputs().parser:
        inputs = replace(inputs, parser=FAST_PARSER)
    paths = VerbPaths.of(verb, inputs)
    if versus is not None and checked_name("a verb", versus.strip().lower()) == paths.verb:
        raise CpaError("--versus names the same verb", "Name another.")
    sources = [paths.entry(), paths.lines(), *(corpus.files if corpus else ())]
    table = Output.for_table(output, force, sources)

    sketcher = _Sketcher(
        corpus=corpus, sample=sample, seed=seed, workers=workers or Workers(), encoder=encoder
    )
    result = sketcher.sketch(paths, "" if pattern is None else str(pattern).strip())
    if versus is not None:
        other_paths = VerbPaths.of(versus, replace(inputs, lines=None, entry=None))
        result = contrasted(result, sketcher.sketch(other_paths, "", with_entry=False))
    if output:
        table.send(_COLUMNS, _rows(result))
    return result


@dataclass(frozen=True, slots=True)
class _Sketcher:
    """Makes sketches with one set of options, from the corpus or else from concordances."""

    corpus: Corpus | None
    sample: int
    seed: int
    workers: Workers
    encoder: str | None

    def sketch(self, paths: VerbPaths, pattern: str, with_entry: bool = True) -> Sketch:
        if self.corpus:
            if advice := base_form_advice(paths.verb):
                raise CpaError(f"'{paths.verb}' is not a verb's base form", advice)
            return self._of_corpus(self.corpus, paths, pattern, with_entry)
        return self._of_concordance(paths, pattern, with_entry)

    def _of_concordance(self, paths: VerbPaths, pattern: str, with_entry: bool) -> Sketch:
        if not paths.lines():
            error = paths.no_lines()
            raise CpaError(error.problem, f"{error.fix} Or name a corpus after the verb.")
        snapshot = read(paths.verb, paths.inputs)
        label = _label(snapshot, pattern)
        lines = with_marks(snapshot, announced_lines(snapshot))
        if all(line.found_by for line in lines):
            problem = "searches found all these lines, so their counts would mislead"
            fix = "Name a corpus after the verb, or add random lines with `cpa concordance --add`."
            raise CpaError(problem, fix, paths.lines())
        announce_downloads(snapshot.parser)
        clauses = snapshot.parser.clauses(lines)
        if with_entry and snapshot.entry and snapshot.entry.patterns:
            result = self._matched(snapshot, lines, clauses, label, None)
        else:
            result = sketch_of(paths.verb, lines, clauses, lexicon=snapshot.lexicon)
        return _with_uses(result, "concordance")

    def _of_corpus(
        self, corpus: Corpus, paths: VerbPaths, pattern: str, with_entry: bool
    ) -> Sketch:
        snapshot = None
        # The packaged example's entry is not laid over a user's corpus unasked.
        if pattern or (with_entry and paths.entry() and not paths.is_example):
            snapshot = read_entry_alone(paths.verb, paths.inputs)
        label = _label(snapshot, pattern) if snapshot else ""
        if snapshot and not snapshot.required_entry().patterns:
            snapshot = None
        # Names are pooled, so only the matcher has a use for their entity labels.
        parser = Parser(paths.inputs.parser, entities=snapshot is not None)
        if corpus.needs_parser:
            announce_downloads(parser)
            parser.fetch()

        finder = CandidateFinder((paths.verb,), self.seed)
        search = Search(corpus=corpus, finder=finder, use_test=None, workers=self.workers)
        survey, word_counts = search.survey(self.sample)
        survey.skipped.report()
        candidates = survey.sample(self.sample)
        marks = _example_marks(paths)
        barred = barred_words(paths.workspace)
        lines = [barred.marked(_with_mark(candidate.line(), marks)) for candidate in candidates]
        workers = search.workers_for(len(candidates))
        if snapshot and lines:
            clauses = clauses_on(workers, parser, candidates)
            result = self._matched(snapshot, lines, clauses, label, word_counts)
        else:
            lexicon = lexicon_of(paths.workspace)
            settings = (
                finder,
                self.sample,
                parser.identity,
                lexicon.user_tables,
                marks,
                barred.items,
            )
            key = digest(installation_key(), corpus.key, *settings)
            if stored := stored_sketch(key, lines):
                result = stored
            else:
                clauses = clauses_on(workers, parser, candidates)
                result = sketch_of(
                    paths.verb, lines, clauses, lexicon=lexicon, frequencies=word_counts
                )
                store_sketch(key, result)
        return replace(
            _with_uses(result, "corpus"),
            hits=survey.total,
            is_sampled=survey.total > len(candidates) == self.sample,
            skipped=dict(survey.skipped.counts),
        )

    def _matched(
        self,
        snapshot: Snapshot,
        lines: list[Line],
        clauses: list[Clause],
        label: str,
        frequencies: Mapping[str, float] | None,
    ) -> Sketch:
        matcher = matcher_for(snapshot, snapshot.required_entry(), encoder_named(self.encoder))
        matched = MatchedSample.of(matcher, lines, matcher.prepare(clauses))
        return sketch_of_sample(matched, pattern=label, frequencies=frequencies)


def _example_marks(paths: VerbPaths) -> dict[str, str]:
    """By `Line.key`, the marks that pin or reject the sentences of the verb's concordance."""
    if paths.is_example or not (paths.lines() and paths.labels().exists()):
        return {}
    snapshot = read_for_reference(paths.verb, replace(paths.inputs, reading=ReadOptions()))
    lines = with_marks(snapshot, reconcile(snapshot).lines)
    return {
        line.key: line.extra[EXAMPLE_MARK_KEY] for line in lines if EXAMPLE_MARK_KEY in line.extra
    }


def _with_mark(line: Line, marks: Mapping[str, str]) -> Line:
    """A line of the corpus, with the mark that its sentence has in the concordance."""
    if marks and line.key in marks:
        return replace(line, extra={**line.extra, EXAMPLE_MARK_KEY: marks[line.key]})
    return line


def _label(snapshot: Snapshot, pattern: str) -> str:
    """The label of the lines that are to be counted; empty for all lines."""
    return pattern_label(pattern, snapshot.required_entry()) if pattern else ""


def _with_uses(result: Sketch, source: str) -> Sketch:
    """The same sketch. Raises if it counted nothing."""
    if result.uses:
        return result
    if result.pattern:
        problem = f"no line of the {source} has pattern {result.pattern}"
        raise CpaError(problem, "Leave out --pattern to see which patterns occur.")
    raise CpaError(f"the {source} has no use of '{result.verb}'", "Check the verb's base form.")


def _rows(result: Sketch) -> Iterator[list[object]]:
    """A row of the table for each collocate, and then for each of the other verb's."""
    for relation in result.relations:
        for collocate in (*relation.collocates, *relation.others):
            row = [result.verb, relation.name, collocate.lemma, collocate.count, collocate.score]
            row += [collocate.type, next(iter(collocate.patterns), "")]
            yield [*row, "yes" if collocate.unexplained else "", collocate.example]
    if result.versus:
        yield from _rows(result.versus)
