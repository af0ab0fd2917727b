"""Which kind of thing a noun names in its context, judging by the encoder's vector for it."""

from __future__ import annotations

from functools import cache

import numpy as np

from cpa.semantics import wordnet
from cpa.semantics.wordnet import Senses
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
        self._columns = {synset: column for column, synset in enumerate(self.kinds)}

    def column(self, synset: int) -> int:
        """The column of the narrowest kind at or above a synset."""
        if synset not in self._columns:
            kinds_above = [self.kinds[self.column(parent)] for parent in wordnet.parents(synset)]
            narrowest = min(kinds_above, key=wordnet.share)
            self._columns[synset] = self._columns[narrowest]
        return self._columns[synset]

    def scores(self, vectors: np.ndarray) -> np.ndarray:
        """Every kind's score, for one vector or for each row of vectors."""
        return vectors.astype(np.float32) @ self.matrix + self.bias

    def guess(self, scores: np.ndarray) -> Senses:
        """The likeliest kinds by these scores alone, whatever senses the word is known to have."""
        shares = _softmax(scores)
        best = np.argpartition(shares, -_GUESSES)[-_GUESSES:]
        return _likely_senses([self.kinds[column] for column in best], shares[best])

    def choose(self, senses: Senses, scores: np.ndarray) -> Senses:
        """A word's known senses, with shares that combine their frequency with these scores."""
        if len(senses) < 2:
            return senses
        synsets, usual_shares = zip(*senses, strict=True)
        columns = [self.column(synset) for synset in synsets]
        combined = np.log(usual_shares) + CONTEXT_WEIGHT * scores[columns] + self.shift[columns]
        return _likely_senses(list(synsets), _softmax(combined))


@cache
def noun_classifier() -> NounClassifier:
    """The shipped classifier, which was fitted on the default encoder's vectors."""
    with np.load(resource("lexicons", "fitted/nouns.npz")) as arrays:
        return NounClassifier(**arrays)


def _softmax(scores: np.ndarray) -> np.ndarray:
    weights = np.exp(scores - scores.max())
    return weights / weights.sum()


def _likely_senses(synsets: list[int], shares: np.ndarray) -> Senses:
    senses = zip(synsets, shares.tolist(), strict=True)
    return tuple(sorted((synset, share) for synset, share in senses if share >= _LEAST_SHARE))
