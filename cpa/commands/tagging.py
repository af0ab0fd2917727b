"""Tagging a corpus, as a stream."""

from __future__ import annotations

import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import tee
from pathlib import Path
from textwrap import shorten
from typing import Any, NamedTuple

from cpa.commands.tagger import SENTENCES_AT_ONCE, Tagger
from cpa.corpus.corpora import Corpus, Skipped, sentences_of
from cpa.corpus.labels import label_order
from cpa.corpus.lines import COLUMNS, Line
from cpa.corpus.reading import with_ids
from cpa.corpus.texts import Passage, Sentence
from cpa.io.tables.writing import TABLE_SUFFIXES
from cpa.support.cache import digest
from cpa.support.defaults import DEFAULT_ENCODER, DEFAULT_PARSER
from cpa.support.errors import CpaError, some
from cpa.support.parallel import Workers, batched, map_chunks
from cpa.support.progress import log
from cpa.tagging.batches import Batch, Found
from cpa.tagging.tags import Tag
from cpa.tagging.treebank import own_block, parsed_block
from cpa.workspace.outputs import Output

_CONLLU = ".conllu"
_SHOWN_CHARACTERS = 200
_SMALL_CORPUS = 100_000  # bytes, for which starting more processes would take longer than the work


@dataclass(frozen=True, slots=True)
class Tagging:
    sentences: int
    parsed: int  # those with a form of one of the verbs
    uses: int
    counts: dict[str, dict[str, int]]  # by verb and pattern
    skipped: dict[str, int]


@dataclass(frozen=True, slots=True)
class _Chunk:
    batch: Batch
    blocks: Sequence[Passage | None] | None  # for CoNLL-U output: each sentence's own block, if any
    verbs: Sequence[str]  # all that are looked for


class _Result(NamedTuple):
    sentence: Sentence
    tags: list[Tag]
    conllu: str
    is_from_conllu: bool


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
) -> Tagging:
    """Write every use of the workspace's verbs in the files, to a table or to CoNLL-U."""
    corpus, workers = _corpus(corpora, layout, encoding), workers or Workers()
    suffix = Path(output).suffix.lower() if output else TABLE_SUFFIXES[0]
    if suffix not in (*TABLE_SUFFIXES, _CONLLU):
        fix = f"End the name in one of {', '.join(TABLE_SUFFIXES)} or {_CONLLU}."
        raise CpaError("cannot tell what kind of file to write", fix, output)
    size = sum(path.stat().st_size for path in corpus.files if path.is_file())
    is_alone = not workers.scheduler and (size < _SMALL_CORPUS or device != "cpu")
    tagger = Tagger(
        workspace, verbs, parser=parser, encoder=encoder, all_forms=all_forms, device=device,
        threads=(workers.jobs or 0) if is_alone else 1,
    )  # fmt: skip
    target = Output.at(output, force, [*corpus.files, *tagger.sources])
    run = _Run(tagger, corpus, suffix == _CONLLU)
    results = run.results(Workers(1) if is_alone else workers)
    if run.as_conllu:
        _write_conllu(target, results)
    else:
        target.send([*COLUMNS, "source", *tagger.columns], _rows(results, tagger.columns))
    run.skipped.report()
    if not run.counts:
        log.warning(f"The corpus has no use of {some(tagger.verbs)}.")
    counts = {
        verb: {label: own[label] for label in sorted(own, key=label_order)}
        for verb, own in sorted(run.counts.items())
    }
    uses = sum(own.total() for own in run.counts.values())
    return Tagging(run.sentences, run.parsed, uses, counts, dict(run.skipped.counts))


def _corpus(paths: Sequence[Path | str], layout: str | None, encoding: str | None) -> Corpus:
    for path in paths:
        if isinstance(path, str) and " " in path and not os.path.exists(path):
            fix = "Check the path. To tag a string in Python, use cpa.Tagger(workspace).tag(text)."
            raise CpaError("no such file or folder", fix, shorten(path, _SHOWN_CHARACTERS))
    return Corpus(paths, layout, encoding)


class _Run:
    """One pass over a corpus, which keeps count as it goes."""

    def __init__(self, tagger: Tagger, corpus: Corpus, as_conllu: bool) -> None:
        self.tagger, self.corpus, self.as_conllu = tagger, corpus, as_conllu
        self.skipped, self.sentences, self.parsed = Skipped(), 0, 0
        self.counts: dict[str, Counter[str]] = defaultdict(Counter)

    def results(self, workers: Workers) -> Iterator[_Result]:
        """Each sentence that was looked at, with its tags and its CoNLL-U."""
        job = digest("tag", self.corpus.key, self.tagger.key, self.as_conllu)
        for chunk, results in map_chunks(_tag_chunk, self._chunks(), workers, job):
            for at, (data, block) in enumerate(results):
                tags = list(map(Tag.from_data, data))
                for own in tags:
                    self.counts[own.verb][own.pattern] += 1
                is_from_conllu = bool(chunk.blocks and chunk.blocks[at])
                yield _Result(chunk.batch.found[at].sentence, tags, block, is_from_conllu)

    def _chunks(self) -> Iterator[_Chunk]:
        for wanted in batched(self._wanted(), SENTENCES_AT_ONCE):
            found, blocks = zip(*wanted, strict=True)
            batch = self.tagger.batch(found)
            yield _Chunk(batch, blocks if self.as_conllu else None, self.tagger.verbs)

    def _wanted(self) -> Iterator[tuple[Found, Passage | None]]:
        """The sentences to tag. A CoNLL-U file is written back whole, so all its blocks go along."""
        for passage in self.corpus.passages("Tagging"):
            pieces: list[tuple[str, str]] = []
            sentences = sentences_of(passage, pieces)
            is_written_back = self.as_conllu and passage.kind in ("conllu", "verbatim")
            if is_written_back and not sentences:
                yield Found(Sentence("", passage.source), ()), passage._replace(kind="verbatim")
            for sentence in sentences:
                found = self.tagger.find(sentence)
                self.sentences += 1
                self.parsed += bool(found.forms)
                if found.forms or is_written_back:
                    yield found, passage if is_written_back else None
            self.skipped.add(pieces)


def _tag_chunk(chunk: _Chunk) -> list[tuple[list[dict[str, Any]], str]]:
    results = []
    for at, (tags, tree) in enumerate(chunk.batch.tagged()):
        sentence, block = chunk.batch.found[at].sentence, ""
        if chunk.blocks and (passage := chunk.blocks[at]):
            block = own_block(passage, sentence, tags, chunk.verbs)
        elif chunk.blocks and tags and tree:
            block = parsed_block(sentence, tree, tags)
        results.append((list(map(asdict, tags)), block))
    return results


def _rows(results: Iterable[_Result], columns: Sequence[str]) -> Iterator[list[object]]:
    uses, again = tee((result.sentence, tag) for result in results for tag in result.tags)
    lines = with_ids(Line(sentence.text, own.start, own.end) for sentence, own in again)
    for (sentence, own), line in zip(uses, lines, strict=True):
        cells = own.cells()
        added = (cells.get(name, "") for name in columns)
        yield [line.id, "", own.left, own.node, own.right, sentence.source, *added]


def _write_conllu(target: Output, results: Iterable[_Result]) -> None:
    with target.writing() as temporary, temporary.open("w", encoding="utf-8", newline="") as file:
        for number, result in enumerate((result for result in results if result.conllu), 1):
            if not result.is_from_conllu:
                file.write(f"# sent_id = cpa-{number}\n")
            file.write(result.conllu)
