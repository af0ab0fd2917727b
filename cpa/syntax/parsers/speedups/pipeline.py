"""A pipeline with each speed-up that suits it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from spacy.tokenizer import Tokenizer
from thinc.api import NumpyOps

from cpa.support.progress import log
from cpa.syntax.parsers.speedups.attributes import ASSIGNED, Attributes
from cpa.syntax.parsers.speedups.columns import CACHED_TYPES

_COMPARED = [*ASSIGNED, "TAG", "DEP", "HEAD", "ENT_TYPE"]
_ROUNDING = 1e-3
_PROBES = (
    "Ann's geese weren't thrown out of the U.S. in 1984, I think.",
    "Let's see who has been  feeding them.",
)
Step = Callable[[list[Any]], object]


class FastPipeline:
    """`first` are steps to take before the pipeline's own components."""

    def __init__(self, nlp: Any, *first: Step) -> None:
        self.nlp, self._first = nlp, first
        self.speedups: list[str] = []  # the components that have been replaced
        if isinstance(nlp.tokenizer, Tokenizer):
            nlp.tokenizer.max_cache_size = 2 * CACHED_TYPES  # spaCy stops at 10,000 words
        self._steps = {name: _stock(component) for name, component in nlp.pipeline}
        expected = self(_PROBES)
        ops = NumpyOps(use_blis=False)  # NumPy's BLAS multiplies faster than BLIS
        for _, component in nlp.pipeline:
            for layer in getattr(getattr(component, "model", None), "walk", tuple)():
                layer.ops = ops if isinstance(layer.ops, NumpyOps) else layer.ops
        if "tok2vec" in self._steps:  # beside a transformer, these would not repay loading Numba
            from cpa.syntax.parsers.speedups.convolutions import Convolutions
            from cpa.syntax.parsers.speedups.transitions import Transitions

            self._try(Convolutions, ["tok2vec"], expected)
            self._try(Transitions, ["parser"], expected)
        self._try(Attributes, ["attribute_ruler", "lemmatizer"], expected)

    def _try(self, speedup: Any, replaced: list[str], expected: list[Any]) -> None:
        before, names = self._steps, list(self._steps)
        if not any(names[at : at + len(replaced)] == replaced for at in range(len(names))):
            return
        try:
            if not speedup.fits(self.nlp):
                return
            self._steps = {name: before[name] for name in names if name not in replaced[1:]}
            self._steps[replaced[0]] = speedup(self.nlp)
            is_faithful = all(map(_alike, self(_PROBES), expected))
        except Exception:  # spaCy's insides have changed, in whatever way
            is_faithful = False
        if is_faithful:
            self.speedups += replaced
        else:
            self._steps = before
            log.info(
                f"Parsing more slowly: the speed-up of {replaced[0]} does not suit this spaCy."
            )

    def __call__(self, texts: Sequence[str]) -> list[Any]:
        docs = [self.nlp.make_doc(text) for text in texts]
        if filled := [doc for doc in docs if len(doc)]:
            for step in (*self._first, *self._steps.values()):
                step(filled)
        return docs


def _alike(ours: Any, theirs: Any) -> bool:
    return (
        np.array_equal(ours.to_array(_COMPARED), theirs.to_array(_COMPARED))
        and ours.tensor.shape == theirs.tensor.shape
        and np.allclose(ours.tensor, theirs.tensor, atol=_ROUNDING)
    )


def _stock(component: Any) -> Step:
    if hasattr(component, "pipe"):
        return lambda docs: list(component.pipe(docs, batch_size=len(docs)))
    return lambda docs: [component(doc) for doc in docs]
