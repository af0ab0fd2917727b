"""The parser: sentences to trees, and concordance lines to clauses."""

from __future__ import annotations

import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from cpa.corpus.lines import Line
from cpa.corpus.passages import Sentence
from cpa.support.arguments import checked
from cpa.support.cache import Store, digest
from cpa.support.defaults import DEFAULT_PARSER
from cpa.support.errors import CpaError, some
from cpa.support.parallel import batched
from cpa.support.progress import log, stage
from cpa.support.runtime import Runtime
from cpa.syntax.building import clause_at
from cpa.syntax.clause import Clause
from cpa.syntax.parsers import pipelines
from cpa.syntax.parsers.loaded import LoadedPipeline
from cpa.syntax.parsers.stanford import tree_from_record
from cpa.syntax.parsers.universal import tree_from_universal
from cpa.syntax.tree import Tree

_BATCH = 256  # texts parsed at once
_parsing_lock = threading.Lock()  # a pipeline and its caches serve one thread at a time
_loaded_pipelines: dict[tuple[str, bool, str, int], LoadedPipeline] = {}


@dataclass(frozen=True, slots=True)
class Parser:
    """A dependency parser, which turns concordance lines into clauses.

    Making one costs nothing. Its spaCy pipeline is downloaded and loaded only when something has
    to be parsed, and is then shared by all parsers with the same settings.

    Attributes:
        name: `en_core_web_trf`, which is accurate; `en_core_web_md`, which is fast; or the name or
            folder of another English spaCy pipeline.
        entities: Whether to find named entities too. They help to give names their types.
        own_trees: Whether a line from a VPS record keeps the Stanford tree that it came with.
        cached: Whether trees are kept in the cache folder, so that no text is parsed twice.
        device: Where the accurate parser runs: `cpu` or `cuda`.
        threads: How many cores the accurate parser uses. With 0 it uses them all, or as many as
            `OMP_NUM_THREADS` allows.

    Example:
        This needs the pipeline, which is downloaded on first use.

        >>> import cpa
        >>> line = cpa.make_line("She ", "threw", " the receipt away.")
        >>> (clause,) = cpa.Parser().clauses([line])  # doctest: +SKIP
        >>> clause.lemma, clause.objects[0].word, clause.particles[0].text  # doctest: +SKIP
        ('throw', 'receipt', 'away')
    """

    name: str = DEFAULT_PARSER
    entities: bool = True
    own_trees: bool = False
    cached: bool = True
    device: str = "cpu"
    threads: int = 0

    @property
    def version(self) -> str:
        """The pipeline's version, such as `3.8.0`."""
        return pipelines.version_of(self.name)

    @property
    def identity(self) -> str:
        """A digest of the pipeline's content, which changes when it is retrained."""
        return pipelines.identity(self.name)

    def running_on(self, runtime: Runtime) -> Parser:
        """A copy of this parser that runs in another way.

        Args:
            runtime: The device, the threads, and whether to use the cache.

        Returns:
            The copy. This parser is unchanged.
        """
        return replace(self, device=runtime.device, threads=runtime.threads, cached=runtime.cached)

    def fetch(self) -> None:
        """Download the pipeline now if need be, so that worker processes do not each fetch it.

        Raises:
            CpaError: If the name is unknown, or the download fails.
        """
        pipelines.locate(self.name)

    def bytes_to_fetch(self) -> int:
        """The size of the download that the first use will need.

        Returns:
            A number of bytes, which is 0 if the pipeline is on this machine already.
        """
        return pipelines.bytes_to_fetch(self.name)

    @checked
    def clauses(self, lines: Sequence[Line]) -> list[Clause]:
        """The clause of each line's target word.

        Args:
            lines: Concordance lines, as `cpa.read_lines` and `cpa.make_line` give them.

        Returns:
            One clause for each line, in the same order. A target that is not used as a verb has a
            clause too, whose `use` says so.

        Raises:
            CpaError: If the pipeline cannot be fetched, loaded or run, or if `own_trees` is set
                and no line comes from a VPS record.
        """
        lines = list(lines)
        record_trees = _record_trees(lines) if self.own_trees else {}
        texts = [line.text for row, line in enumerate(lines) if row not in record_trees]
        parsed = self._each_tree(texts)
        clauses = []
        for row, line in enumerate(lines):
            if row in record_trees:
                tree, target = record_trees[row]
            else:
                tree = next(parsed)
                target = tree.token_at(line.start)
            clauses.append(clause_at(tree, target, line.text, (line.start, line.end)))
        return clauses

    def trees(self, texts: Sequence[str]) -> list[Tree]:
        """The dependency tree of each text, from the cache if `cached` is set and it is there.

        Args:
            texts: The sentences to parse.

        Returns:
            One tree for each text, in the same order.

        Raises:
            CpaError: If the cache is unusable, or the pipeline cannot be fetched, loaded or run.
        """
        return list(self._each_tree(texts))

    def _each_tree(self, texts: Sequence[str]) -> Iterator[Tree]:
        """The same trees, one at a time. A tree takes far more memory than its stored form."""
        if not self.cached:
            return iter(self.parse(texts))
        store = Store("trees")
        setting = digest(self.identity, self.entities)
        keys = {text: digest(setting, text) for text in texts}
        stored = store.get(keys.values())
        missing = [text for text, key in keys.items() if key not in stored]
        if missing:
            self.fetch()
            with stage("Parsing", len(missing)) as advance:
                for batch in batched(missing, _BATCH):
                    parsed = zip(batch, self.parse(batch), strict=True)
                    new = {keys[text]: tree.dumps() for text, tree in parsed}
                    store.put(new)
                    stored |= new
                    advance(len(batch))
        return (Tree.loads(stored[keys[text]]) for text in texts)

    def parse(self, texts: Sequence[str]) -> list[Tree]:
        """The dependency tree of each text, without reading or writing the cache.

        Args:
            texts: The sentences to parse.

        Returns:
            One tree for each text, in the same order.

        Raises:
            CpaError: If the pipeline cannot be fetched, loaded or run.
        """
        trees: list[Tree] = []
        for batch in batched(texts, _BATCH):
            with _parsing_lock:
                trees += self._pipeline().parse(batch)
        return trees

    def sentence_trees(self, sentences: Sequence[Sentence]) -> list[Tree]:
        """The dependency tree of each sentence of a corpus, without the cache.

        Args:
            sentences: Sentences of a corpus. One from a treebank keeps its tree, and is not parsed.

        Returns:
            One tree for each sentence, in the same order.

        Raises:
            CpaError: If the pipeline cannot be fetched, loaded or run.
        """
        parsed = iter(self.parse([sentence.text for sentence in sentences if not sentence.words]))
        return [
            tree_from_universal(sentence.words) if sentence.words else next(parsed)
            for sentence in sentences
        ]

    def _pipeline(self) -> LoadedPipeline:
        key = self.identity, self.entities, self.device, self.threads
        if key not in _loaded_pipelines or _loaded_pipelines[key].needs_reloading:
            _loaded_pipelines[key] = LoadedPipeline(
                self.name, entities=self.entities, device=self.device, threads=self.threads
            )
        return _loaded_pipelines[key]


def _record_trees(lines: Sequence[Line]) -> dict[int, tuple[Tree, int]]:
    """The Stanford tree and the target token of each line that has them, by the line's index."""
    if lines and not any(line.record for line in lines):
        problem = "these lines carry no parse of their own"
        raise CpaError(problem, "Give VPS records, or train without `--trees record`.")
    trees = {}
    for row, line in enumerate(lines):
        if line.record:
            tree = tree_from_record(line, line.record)
            if tree:
                trees[row] = tree, line.record.target
    lacking = [line.id for row, line in enumerate(lines) if row not in trees]
    if lacking:
        log.warning(f"No dependencies for the target in {some(lacking)}; parsed with spaCy.")
    return trees
