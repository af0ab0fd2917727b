"""Which kind of thing a noun names in its context, judging by the encoder's vector for it."""

from __future__ import annotations

import math
from collections.abc import Iterable
from functools import cache
from operator import itemgetter

import numpy as np

from cpa.semantics import wordnet
from cpa.semantics.wordnet import Senses
from cpa.support.blas import one_blas_thread
from cpa.support.resources import resource

# How much the context's scores count against a sense's frequency. It is below 1, because the scores
# have already learnt something of each word's usual sense.
CONTEXT_WEIGHT = 0.6
_GUESSES = 6  # the number of kinds that a guess may name
_LEAST_SHARE = 0.02  # a less likely sense is dropped


class NounClassifier:
    """A linear classifier from a noun's vector to a few hundred kinds of thing.

    Each kind is a WordNet synset, which stands for all that lies under it.

    Attributes:
        kinds: The synset of each column of the scores.
        matrix: The weights, with a column for each kind.
        bias: What is added to each kind's score.
        shift: What is added as well when choosing among the senses of one word.
    """

    def __init__(
        self, kinds: np.ndarray, matrix: np.ndarray, bias: np.ndarray, shift: np.ndarray
    ) -> None:
        self.kinds: list[int] = kinds.tolist()
        self.matrix = matrix.astype(np.float32)
        self.bias = bias
        self.shift = shift
        self._shifts: list[float] = shift.tolist()
        self._columns = {synset: column for column, synset in enumerate(self.kinds)}

    def column(self, synset: int) -> int:
        """The column of the narrowest kind at or above a synset."""
        if synset not in self._columns:
            kinds_above = [self.kinds[self.column(parent)] for parent in wordnet.parents(synset)]
            narrowest = min(kinds_above, key=wordnet.share)
            self._columns[synset] = self._columns[narrowest]
        return self._columns[synset]

    @one_blas_thread()
    def scores(self, vectors: np.ndarray) -> np.ndarray:
        """Every kind's score, for one vector or for each row of vectors."""
        return vectors.astype(np.float32) @ self.matrix + self.bias

    def guesses(self, scores: np.ndarray) -> list[Senses]:
        """For each row of scores, the likeliest kinds, whatever senses the word is known to have."""
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        shares = odds / odds.sum(axis=1, keepdims=True)
        guesses: list[list[tuple[int, float]]] = [[] for _ in scores]
        for row, column in np.argwhere(shares >= _LEAST_SHARE).tolist():
            guesses[row].append((self.kinds[column], shares.item(row, column)))
        return [_likeliest(senses) for senses in guesses]

    def choose(self, senses: Senses, scores: np.ndarray) -> Senses:
        """A word's known senses, with shares that combine their frequency with these scores."""
        if len(senses) < 2:
            return senses
        odds = []
        for synset, usual_share in senses:
            column = self.column(synset)
            by_context = CONTEXT_WEIGHT * scores.item(column) + self._shifts[column]
            odds.append((synset, usual_share * math.exp(by_context)))
        total = sum([value for _, value in odds])
        least = _LEAST_SHARE * total
        return tuple(sorted([(synset, value / total) for synset, value in odds if value >= least]))


@cache
def noun_classifier() -> NounClassifier:
    """The shipped classifier, which was fitted on the default encoder's vectors."""
    with np.load(resource("lexicons", "fitted/nouns.npz")) as arrays:
        return NounClassifier(**arrays)


def _likeliest(senses: Iterable[tuple[int, float]]) -> Senses:
    """Up to `_GUESSES` of the senses, in the order of their synsets."""
    return tuple(sorted(sorted(senses, key=itemgetter(1))[-_GUESSES:]))
