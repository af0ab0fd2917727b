"""A spaCy pipeline in memory, ready to turn texts into trees."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from cpa.support.blas import one_blas_thread
from cpa.syntax.parsers import pipelines
from cpa.syntax.parsers.schemes import tree_reader
from cpa.syntax.tree import Tree

_NEW_STRINGS_BEFORE_RELOAD = 500_000
_STRAIGHT_APOSTROPHES = str.maketrans("’‘", "''")


class LoadedPipeline:
    """A loaded spaCy pipeline, with its transformer if it has one, and the speed-ups that suit it.

    The arguments are those of `Parser`.
    """

    def __init__(self, name: str, *, entities: bool, device: str, threads: int) -> None:
        # These are slow to import, and a command whose trees are all cached never needs them.
        from cpa.syntax.parsers.speedups.pipeline import FastPipeline
        from cpa.syntax.parsers.token_vectors import TokenVectors

        nlp = pipelines.load(name, entities)
        self._tree_of = tree_reader(nlp, name)
        network = Path(pipelines.locate(name)) / pipelines.NETWORK_FOLDER
        token_vectors = TokenVectors(network, device, threads) if network.is_dir() else None
        self._annotate = FastPipeline(nlp, token_vectors)
        self._strings = nlp.vocab.strings
        self._max_strings = len(self._strings) + _NEW_STRINGS_BEFORE_RELOAD

    def parse(self, texts: Sequence[str]) -> list[Tree]:
        """The tree of each text."""
        # spaCy's matrices are too small to share out, and the transformers need the cores.
        with one_blas_thread():
            docs = self._annotate([text.translate(_STRAIGHT_APOSTROPHES) for text in texts])
        return [self._tree_of(doc) for doc in docs]

    @property
    def needs_reloading(self) -> bool:
        """Whether the vocabulary has grown too large. spaCy keeps every string that it has seen."""
        return len(self._strings) > self._max_strings
