"""Sentences to trees, and lines to clauses."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from dataclasses import dataclass

from cpa.corpus.lines import Line
from cpa.corpus.texts import Sentence
from cpa.support.arguments import checked
from cpa.support.cache import Store, digest
from cpa.support.defaults import DEFAULT_PARSER
from cpa.support.errors import CpaError, some
from cpa.support.parallel import batched
from cpa.support.progress import log, stage
from cpa.syntax.building import clause_at
from cpa.syntax.clause import Clause
from cpa.syntax.parsers import pipelines
from cpa.syntax.parsers.stanford import tree_from_record
from cpa.syntax.parsers.universal import tree_from_universal
from cpa.syntax.tree import Tree

_BATCH = 256
_lock = threading.Lock()
_loaded: dict[tuple[str, bool, str, int], pipelines.Running] = {}


@dataclass(frozen=True, slots=True)
class Parser:
    """A spaCy pipeline by name or folder, loaded only when something has to be parsed."""

    name: str = DEFAULT_PARSER
    entities: bool = True
    own_trees: bool = False  # use a VPS record's Stanford tree
    cached: bool = True
    device: str = "cpu"  # these two matter to the accurate parser alone
    threads: int = 0  # every core, or what OMP_NUM_THREADS allows

    @property
    def version(self) -> str:
        return pipelines.version_of(self.name)

    @property
    def identity(self) -> str:
        """Changes whenever the pipeline's content does."""
        return pipelines.identity(self.name)

    def fetch(self) -> None:
        """Download the model now if need be, so that workers do not each fetch it."""
        pipelines.locate(self.name)

    def bytes_to_fetch(self) -> int:
        """How much its first use will download."""
        return pipelines.bytes_to_fetch(self.name)

    def parse(self, texts: Sequence[str]) -> list[Tree]:
        """Trees straight from the parser, past the cache."""
        trees: list[Tree] = []
        for batch in batched(texts, _BATCH):
            with _lock:
                trees += self._pipeline()(batch)
        return trees

    def trees(self, texts: Sequence[str]) -> list[Tree]:
        if not self.cached:
            return self.parse(texts)
        store, setting = Store("trees"), digest(self.identity, self.entities)
        keys = {text: digest(setting, text) for text in texts}
        stored = store.get(keys.values())
        trees = {text: Tree.loads(stored[key]) for text, key in keys.items() if key in stored}
        if missing := [text for text in keys if text not in trees]:
            self.fetch()
            with stage("Parsing", len(missing)) as advance:
                for batch in batched(missing, _BATCH):
                    trees.update(zip(batch, self.parse(batch), strict=True))
                    store.put({keys[text]: trees[text].dumps() for text in batch})
                    advance(len(batch))
        return [trees[text] for text in texts]

    @checked
    def clauses(self, lines: Sequence[Line]) -> list[Clause]:
        lines = list(lines)
        own = self._record_trees(lines) if self.own_trees else [None] * len(lines)
        parsed = iter(self.trees([line.text for line, t in zip(lines, own, strict=True) if not t]))
        found = []
        for line, own_tree in zip(lines, own, strict=True):
            tree = own_tree or next(parsed)
            token = line.record.target if own_tree and line.record else tree.token_at(line.start)
            found.append(clause_at(tree, token, line.text, (line.start, line.end)))
        return found

    def sentence_trees(self, sentences: Sequence[Sentence]) -> list[Tree]:
        """Trees for corpus sentences: their own where they have one."""
        parsed = iter(self.parse([sentence.text for sentence in sentences if not sentence.words]))
        return [tree_from_universal(s.words) if s.words else next(parsed) for s in sentences]

    def _pipeline(self) -> pipelines.Running:
        settings = self.entities, self.device, self.threads
        key = self.identity, *settings
        if key not in _loaded or _loaded[key].is_overgrown:
            _loaded[key] = pipelines.Running(self.name, *settings)
        return _loaded[key]

    @staticmethod
    def _record_trees(lines: Sequence[Line]) -> list[Tree | None]:
        if lines and not any(line.record for line in lines):
            problem = "these lines carry no parse of their own"
            raise CpaError(problem, "Give VPS records, or train without `--trees record`.")
        trees = [tree_from_record(line, line.record) if line.record else None for line in lines]
        if lacking := [line.id for line, tree in zip(lines, trees, strict=True) if not tree]:
            log.warning(f"No dependencies for the target in {some(lacking)}; parsed with spaCy.")
        return trees
