"""Which kind of thing a noun names here, judging by its vector."""

from __future__ import annotations

from functools import cache

import numpy as np

from cpa.semantics import wordnet
from cpa.semantics.wordnet import Senses
from cpa.support.resources import resource

CONTEXT_WEIGHT = 0.6  # the scores have learnt something of each word's usual sense already
_GUESSES = 6
_LEAST_SHARE = 0.02


class NounKinds:
    """A softmax over a few hundred WordNet synsets, each standing for all that lies under it."""

    def __init__(
        self, kinds: np.ndarray, matrix: np.ndarray, bias: np.ndarray, shift: np.ndarray
    ) -> None:
        self.kinds: list[int] = kinds.tolist()
        self.matrix, self.bias = matrix.astype(np.float32), bias
        self.shift = shift  # added to a kind's score when choosing among a word's own senses
        self._column = {synset: at for at, synset in enumerate(self.kinds)}

    def column(self, synset: int) -> int:
        """That of the narrowest kind at or above a synset."""
        if synset not in self._column:
            above = (self.kinds[self.column(parent)] for parent in wordnet.parents(synset))
            self._column[synset] = self._column[min(above, key=wordnet.share)]
        return self._column[synset]

    def scores(self, vectors: np.ndarray) -> np.ndarray:
        return vectors.astype(np.float32) @ self.matrix + self.bias

    def guess(self, scores: np.ndarray) -> Senses:
        """The likeliest kinds, whatever the word."""
        shares = _softmax(scores)
        best = np.argpartition(shares, -_GUESSES)[-_GUESSES:]
        return _kept([self.kinds[at] for at in best], shares[best])

    def choose(self, senses: Senses, scores: np.ndarray) -> Senses:
        """The word's own senses, weighed again."""
        if len(senses) < 2:
            return senses
        synsets, usual = zip(*senses, strict=True)
        columns = [self.column(synset) for synset in synsets]
        return _kept(
            list(synsets),
            _softmax(np.log(usual) + CONTEXT_WEIGHT * scores[columns] + self.shift[columns]),
        )


def _softmax(scores: np.ndarray) -> np.ndarray:
    weights = np.exp(scores - scores.max())
    return weights / weights.sum()


def _kept(synsets: list[int], shares: np.ndarray) -> Senses:
    pairs = zip(synsets, shares.tolist(), strict=True)
    return tuple(sorted((synset, share) for synset, share in pairs if share >= _LEAST_SHARE))


@cache
def noun_kinds() -> NounKinds:
    with np.load(resource("lexicons", "fitted/nouns.npz")) as arrays:
        return NounKinds(**arrays)
