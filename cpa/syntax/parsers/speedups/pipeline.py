"""A spaCy pipeline with each speed-up that suits it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from spacy.tokenizer import Tokenizer
from thinc.api import NumpyOps

from cpa.support.progress import log
from cpa.syntax.parsers.speedups.attributes import ASSIGNED, CachedAttributes
from cpa.syntax.parsers.speedups.entities import FastEntityFinder
from cpa.syntax.parsers.speedups.token_rows import CACHED_TYPES

Step = Callable[[list[Any]], object]  # annotates a batch of documents in place

# A speed-up is kept only if it gives these sentences the same annotations as spaCy does.
_TEST_SENTENCES = (
    "Ann's geese weren't thrown out of the U.S. in 1984, I think.",
    "Let's see who has been  feeding them.",
)
_COMPARED_ATTRIBUTES = [*ASSIGNED, "TAG", "DEP", "HEAD", "ENT_TYPE"]
_VECTOR_TOLERANCE = 1e-3  # sums in another order are rounded differently


class FastPipeline:
    """A function from texts to spaCy documents, like `nlp.pipe` but faster.

    Args:
        nlp: A loaded pipeline. It is changed, so it should serve nothing else.
        token_vectors: A step that sets `Doc.tensor` before the pipeline's own components run.

    Attributes:
        speedups: The names of the components that have been replaced.
    """

    def __init__(self, nlp: Any, token_vectors: Step | None = None) -> None:
        self.speedups: list[str] = []
        self._nlp = nlp
        self._token_vectors = token_vectors
        if isinstance(nlp.tokenizer, Tokenizer):
            nlp.tokenizer.max_cache_size = CACHED_TYPES  # spaCy stops at 10,000 words
        self._steps = {name: _stock_step(component) for name, component in nlp.pipeline}
        expected = self(_TEST_SENTENCES)
        _multiply_with_numpy(nlp)
        if "tok2vec" in self._steps:  # beside a transformer, these would not repay loading Numba
            from cpa.syntax.parsers.speedups.arc_eager import CompiledParser
            from cpa.syntax.parsers.speedups.tok2vec import FastTok2Vec

            self._try_speedup(FastTok2Vec, ["tok2vec"], expected)
            self._try_speedup(CompiledParser, ["parser"], expected)
        self._try_speedup(CachedAttributes, ["attribute_ruler", "lemmatizer"], expected)
        self._try_speedup(FastEntityFinder, ["ner"], expected)

    def __call__(self, texts: Sequence[str]) -> list[Any]:
        """An annotated document for each text."""
        docs = [self._nlp.make_doc(text) for text in texts]
        docs_with_tokens = [doc for doc in docs if len(doc)]
        if docs_with_tokens:
            if self._token_vectors:
                self._token_vectors(docs_with_tokens)
            for step in self._steps.values():
                step(docs_with_tokens)
        return docs

    def _try_speedup(self, speedup: Any, replaced: list[str], expected: list[Any]) -> None:
        """Put a speed-up in the place of some components, if it then gives the expected documents."""
        if not self._has_in_a_row(replaced):
            return
        old_steps = self._steps
        first, *others = replaced
        try:
            if not speedup.fits(self._nlp):
                return
            self._steps = {name: step for name, step in old_steps.items() if name not in others}
            self._steps[first] = speedup(self._nlp)
            is_faithful = all(map(_are_annotated_alike, self(_TEST_SENTENCES), expected))
        except Exception:  # spaCy's internals have changed, in whatever way
            is_faithful = False
        if is_faithful:
            self.speedups += replaced
        else:
            self._steps = old_steps
            log.info(f"Parsing more slowly: the speed-up of {first} does not suit this spaCy.")

    def _has_in_a_row(self, components: list[str]) -> bool:
        names = list(self._steps)
        if components[0] not in names:
            return False
        start = names.index(components[0])
        return names[start : start + len(components)] == components


def _stock_step(component: Any) -> Step:
    """One of spaCy's own components, as a step."""
    if hasattr(component, "pipe"):
        return lambda docs: list(component.pipe(docs, batch_size=len(docs)))
    return lambda docs: [component(doc) for doc in docs]


def _multiply_with_numpy(nlp: Any) -> None:
    """Have every layer multiply matrices with NumPy's BLAS, which is faster than Thinc's BLIS."""
    ops = NumpyOps(use_blis=False)
    for _, component in nlp.pipeline:
        model = getattr(component, "model", None)
        if not hasattr(model, "walk"):  # a rule-based component has no network
            continue
        for layer in component.model.walk():
            if isinstance(layer.ops, NumpyOps):
                layer.ops = ops


def _are_annotated_alike(doc: Any, expected: Any) -> bool:
    return (
        np.array_equal(doc.to_array(_COMPARED_ATTRIBUTES), expected.to_array(_COMPARED_ATTRIBUTES))
        and doc.tensor.shape == expected.tensor.shape
        and np.allclose(doc.tensor, expected.tensor, atol=_VECTOR_TOLERANCE)
    )
