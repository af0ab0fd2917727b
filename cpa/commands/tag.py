"""`cpa tag`: tagging the uses of a workspace's verbs in a corpus, as a stream."""

from __future__ import annotations

import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from itertools import tee
from pathlib import Path
from textwrap import shorten
from typing import Any, NamedTuple

from cpa.commands.tagged_verbs import TaggedVerbs
from cpa.corpus.corpora import Corpus, Skipped
from cpa.corpus.labels import label_order
from cpa.corpus.line_ids import with_ids
from cpa.corpus.lines import COLUMNS, Line
from cpa.corpus.passages import PassageKind, Sentence
from cpa.corpus.sentences import sentences_of
from cpa.io.tables.writing import TABLE_SUFFIXES
from cpa.support.cache import digest
from cpa.support.defaults import DEFAULT_ENCODER, DEFAULT_PARSER
from cpa.support.errors import CpaError, choose, some
from cpa.support.parallel import Workers, resumable
from cpa.support.progress import log
from cpa.support.runtime import DEVICES, Runtime
from cpa.tagging.batches import SentenceToTag
from cpa.tagging.rounds import Round, rounds_of, tag_rounds
from cpa.tagging.tags import Tag
from cpa.tagging.treebank import parsed_block, retagged_block
from cpa.workspace.inputs import Inputs
from cpa.workspace.outputs.files import Output

_CONLLU = ".conllu"
_SHOWN_CHARACTERS = 200  # of a text that was given in place of a path
_SMALL_CORPUS = 100_000  # bytes, for which starting more processes would take longer than the work


@dataclass(frozen=True, slots=True)
class TaggingSummary:
    """What `cpa.tag` read and wrote.

    Attributes:
        sentences: How many sentences were read.
        parsed: How many of them had a form of one of the verbs.
        uses: How many uses were tagged.
        counts: The number of uses, by verb and then by pattern.
        skipped: How many pieces of the corpus were skipped, by reason.
        verdicts: The number of uses, by verb and then by verdict.
        broken_slots: How often an exploitation breaks each slot, by verb and then by the slot's name.
    """

    sentences: int
    parsed: int
    uses: int
    counts: dict[str, dict[str, int]]
    skipped: dict[str, int]
    verdicts: dict[str, dict[str, int]]
    broken_slots: dict[str, dict[str, int]]


def tag(
    corpora: Sequence[Path | str],
    output: Path | str | None = None,
    workspace: Path | str = ".",
    *,
    verbs: Sequence[str] = (),
    all_forms: bool = False,
    layout: str | None = None,
    encoding: str | None = None,
    parser: str = DEFAULT_PARSER,
    encoder: str | None = DEFAULT_ENCODER,
    device: str = "cpu",
    workers: Workers | None = None,
    force: bool = False,
) -> TaggingSummary:
    """Write every use of a workspace's verbs in a corpus, with its pattern, slots and verdict.

    An interrupted run resumes where it stopped. To tag a string, use `Tagger`.

    Args:
        corpora: Files, folders or archives of text.
        output: A table, or a `.conllu` file. By default a table is printed.
        workspace: The workspace's folder.
        verbs: The verbs to tag. By default, every verb that has an entry or a model.
        all_forms: Also tag nouns, and all else whose label is `x`.
        layout: The corpus's layout, such as `conllu`. By default it is recognised.
        encoding: The encoding of files that are not Unicode. By default it is recognised.
        parser: The parser for the verbs that have no model. A treebank's own trees are kept.
        encoder: The encoder for those verbs. With None or `none`, meaning is not compared.
        device: Where the parser and the encoder run: `cpu` or `cuda`.
        workers: Where to run. By default, on every core.
        force: Replace an output file that cpa did not write, or that has changed.

    Returns:
        How much was read, and how many uses each pattern has.

    Raises:
        CpaError: If the corpus cannot be read, the output cannot be written, or a `Tagger` would
            refuse the workspace or one of the verbs in the corpus.
    """
    _refuse_text_as_path(corpora)
    corpus = Corpus(corpora, layout, encoding)
    as_conllu = _is_conllu(output)
    workers, threads = _processes_and_threads(workers or Workers(), corpus, device)
    inputs = Inputs(Path(workspace).absolute(), parser=parser)
    runtime = Runtime(device=choose("device", device, DEVICES), threads=threads)
    tagged_verbs = TaggedVerbs(inputs, verbs, encoder, runtime, all_forms)
    target = Output.at(output, force, [*corpus.files, *tagged_verbs.sources])

    corpus_pass = _CorpusPass(tagged_verbs, corpus, as_conllu)
    sentences = corpus_pass.tagged_sentences(workers)
    if as_conllu:
        _write_conllu(target, sentences)
    else:
        columns = tagged_verbs.columns()
        target.send([*COLUMNS, "source", *columns], _table_rows(sentences, columns))
    corpus_pass.skipped.report()
    summary = corpus_pass.summary()
    if not summary.uses:
        log.warning(f"The corpus has no use of {some(tagged_verbs.names)}.")
    return summary


def _refuse_text_as_path(corpora: Sequence[Path | str]) -> None:
    for path in corpora:
        # Unlike `Path.exists`, this does not fail on a text that is too long to be a name.
        if isinstance(path, str) and " " in path and not os.path.exists(path):
            fix = "Check the path. To tag a string in Python, use cpa.Tagger(workspace).tag(text)."
            raise CpaError("no such file or folder", fix, shorten(path, _SHOWN_CHARACTERS))


def _is_conllu(output: Path | str | None) -> bool:
    """Whether the output is CoNLL-U. If it is not, it must be a table."""
    if not output:
        return False
    suffix = Path(output).suffix.lower()
    if suffix not in (*TABLE_SUFFIXES, _CONLLU):
        fix = f"End the name in one of {', '.join(TABLE_SUFFIXES)} or {_CONLLU}."
        raise CpaError("cannot tell what kind of file to write", fix, output)
    return suffix == _CONLLU


def _processes_and_threads(workers: Workers, corpus: Corpus, device: str) -> tuple[Workers, int]:
    """Where to run, and with how many threads each.

    A small corpus, or a GPU, gets one process with all the threads.
    """
    size = sum(path.stat().st_size for path in corpus.files if path.is_file())
    if not workers.scheduler and (size < _SMALL_CORPUS or device != "cpu"):
        return Workers(1), workers.jobs or 0
    return workers, 1


class _TaggedSentence(NamedTuple):
    """A sentence with its tags.

    Attributes:
        conllu: Its block for CoNLL-U output; empty if it is not to be written so.
        is_from_conllu: Whether that block came from the corpus, and so has its own `sent_id`.
    """

    sentence: Sentence
    tags: list[Tag]
    conllu: str
    is_from_conllu: bool


class _CorpusPass:
    """One pass over a corpus, which keeps count as it goes."""

    def __init__(self, verbs: TaggedVerbs, corpus: Corpus, as_conllu: bool) -> None:
        self._verbs = verbs
        self._corpus = corpus
        self._as_conllu = as_conllu
        self._sentence_count = 0
        self._parsed_count = 0
        self._pattern_counts: dict[str, Counter[str]] = defaultdict(Counter)  # by verb
        self._verdict_counts: dict[str, Counter[str]] = defaultdict(Counter)
        self._broken_counts: dict[str, Counter[str]] = defaultdict(Counter)
        self.skipped = Skipped()

    def tagged_sentences(self, workers: Workers) -> Iterator[_TaggedSentence]:
        """Each sentence that has a form of one of the verbs, or that is to be written back."""
        verbs = self._verbs
        job = digest("tag", self._corpus.key, self._as_conllu, verbs.settings, *verbs.names)
        rounds = rounds_of(self._wanted_sentences(), verbs)
        for round_, results in resumable(partial(self._results, workers=workers), rounds, job):
            for found, (tag_data, conllu) in zip(round_.sentences, results, strict=True):
                tags = [Tag.from_data(data) for data in tag_data]
                for tag in tags:
                    self._pattern_counts[tag.verb][tag.pattern] += 1
                    self._verdict_counts[tag.verb][tag.verdict] += 1
                    self._broken_counts[tag.verb].update(slot.name for slot in tag.broken_slots)
                yield _TaggedSentence(
                    sentence=found.sentence,
                    tags=tags,
                    conllu=conllu,
                    is_from_conllu=found.block is not None,
                )

    def summary(self) -> TaggingSummary:
        """The counts so far."""
        counts = {}
        for verb, uses in sorted(self._pattern_counts.items()):
            counts[verb] = {label: uses[label] for label in sorted(uses, key=label_order)}
        return TaggingSummary(
            sentences=self._sentence_count,
            parsed=self._parsed_count,
            uses=sum(uses.total() for uses in self._pattern_counts.values()),
            counts=counts,
            skipped=dict(self.skipped.counts),
            verdicts={verb: dict(self._verdict_counts[verb].most_common()) for verb in counts},
            broken_slots={verb: dict(self._broken_counts[verb].most_common()) for verb in counts},
        )

    def _wanted_sentences(self) -> Iterator[SentenceToTag]:
        """The sentences to tag.

        A CoNLL-U file is written back whole, so all its blocks go along, even those with no verb.
        """
        for passage in self._corpus.passages("Tagging"):
            skipped_pieces: list[tuple[str, str]] = []
            sentences = sentences_of(passage, skipped_pieces)
            is_written_back = self._as_conllu and passage.kind in (
                PassageKind.CONLLU,
                PassageKind.VERBATIM,
            )
            if is_written_back and not sentences:
                block = passage._replace(kind=PassageKind.VERBATIM)
                yield SentenceToTag(Sentence("", passage.source), forms=(), block=block)
            for sentence in sentences:
                searched = self._verbs.find(sentence)
                self._sentence_count += 1
                if searched.forms:
                    self._parsed_count += 1
                if is_written_back:
                    yield searched._replace(block=passage)
                elif searched.forms:
                    yield searched
            self.skipped.add(skipped_pieces)

    def _results(
        self, rounds: Iterator[Round], workers: Workers
    ) -> Iterator[tuple[Round, list[tuple[list[dict[str, Any]], str]]]]:
        """Each round with its sentences' tags and CoNLL-U, as plain data that the journal can hold."""
        for round_, tagged in tag_rounds(rounds, self._verbs, workers):
            results = []
            for (sentence, _, block), (tags, tree) in zip(round_.sentences, tagged, strict=True):
                conllu = ""
                if block:
                    conllu = retagged_block(block, sentence, tags, self._verbs.names)
                elif self._as_conllu and tags and tree:
                    conllu = parsed_block(sentence, tree, tags)
                results.append(([asdict(tag) for tag in tags], conllu))
            yield round_, results


def _table_rows(
    sentences: Iterable[_TaggedSentence], columns: Sequence[str]
) -> Iterator[list[object]]:
    """A row for each use. It is an unlabelled concordance line, followed by its tag's cells."""
    uses, uses_for_ids = tee((tagged.sentence, tag) for tagged in sentences for tag in tagged.tags)
    lines = with_ids(Line(sentence.text, tag.start, tag.end) for sentence, tag in uses_for_ids)
    for (sentence, tag), line in zip(uses, lines, strict=True):
        cells = tag.cells()
        tag_cells = [cells.get(name, "") for name in columns]
        yield [line.id, "", tag.left, tag.node, tag.right, sentence.source, *tag_cells]


def _write_conllu(target: Output, sentences: Iterable[_TaggedSentence]) -> None:
    with_blocks = (tagged for tagged in sentences if tagged.conllu)
    with target.writing() as temporary, temporary.open("w", encoding="utf-8", newline="") as file:
        for number, tagged in enumerate(with_blocks, 1):
            if not tagged.is_from_conllu:
                file.write(f"# sent_id = cpa-{number}\n")
            file.write(tagged.conllu)
