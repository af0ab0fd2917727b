"""The evidence that two lines have the same pattern."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto

import numpy as np

from cpa.semantics.lexicon import SemanticLexicon
from cpa.senses.likeness import LikenessBlock, block_rows, hashed, steady_spread
from cpa.senses.space import sense_space, unit
from cpa.senses.syntactic_shape import shape_of
from cpa.senses.usages import RoleRow, Usage, role_vectors, verb_vectors
from cpa.support.parallel import batched

_BATCH = 250  # lines at once, which bounds the size of the intermediate arrays
_DIMENSIONS_A_WORD = 64  # enough that two of a verb's particles or prepositions seldom collide


class PairEvidence(Enum):
    """What may be true of two lines. `pair_vectors` computes it."""

    SAME_USE = auto()  # both are verbs, or both participles
    SAME_TRANSITIVITY = auto()
    SAME_PARTICLE = auto()
    SAME_KIND_OF_CLAUSE = auto()
    SAME_PREPOSITION = auto()
    # With a sense space
    NEAR_IN_SENSE_SPACE = auto()
    NEAR_IN_CONTRASTS = auto()
    LIKE_OBJECTS = auto()
    LIKE_PREPOSITIONAL_OBJECTS = auto()
    LIKE_SENTENCES = auto()
    # Without one
    LIKE_WORDS_AND_TYPES = auto()


class PairConstant(Enum):
    """The numbers that are fitted together with the weights of `PairEvidence`."""

    INTERCEPT = auto()  # the log odds before any evidence
    LEAST_GROUP_ODDS = auto()  # the least mean log odds at which two sets of lines are joined


def pair_vectors(
    usages: Sequence[Usage], lexicon: SemanticLexicon
) -> Iterator[dict[PairEvidence, np.ndarray]]:
    """For one batch of the lines after another: each piece of evidence, as a vector for each line.

    Its value for two lines is their product. In this form, the mean over all the pairs from two
    sets of lines is the product of two means.
    """
    if not usages[0].has_sense_space:
        for batch in batched(usages, _BATCH):
            words = block_rows(LikenessBlock.WORDS, batch, lexicon)
            yield _shape_vectors(batch) | {PairEvidence.LIKE_WORDS_AND_TYPES: unit(words)}
        return

    sentences = block_rows(LikenessBlock.SENTENCE, usages, lexicon)
    centre, spread = sentences.mean(axis=0), steady_spread(sentences)
    for rows in batched(range(len(usages)), _BATCH):
        batch = [usages[row] for row in rows]
        like_sentences = {PairEvidence.LIKE_SENTENCES: unit((sentences[rows] - centre) / spread)}
        yield _shape_vectors(batch) | _sense_vectors(batch) | like_sentences


def _shape_vectors(usages: Sequence[Usage]) -> dict[PairEvidence, np.ndarray]:
    """The vectors for the evidence that comes from the shape of the clause."""
    shapes = [shape_of(usage.clause) for usage in usages]
    return {
        PairEvidence.SAME_USE: _one_hot(shape.use for shape in shapes),
        PairEvidence.SAME_TRANSITIVITY: _one_hot(shape.object for shape in shapes),
        PairEvidence.SAME_PARTICLE: _one_hot(shape.particles for shape in shapes),
        PairEvidence.SAME_KIND_OF_CLAUSE: _one_hot(shape.subclause for shape in shapes),
        PairEvidence.SAME_PREPOSITION: _one_hot(shape.preposition for shape in shapes),
    }


def _sense_vectors(usages: Sequence[Usage]) -> dict[PairEvidence, np.ndarray]:
    """The vectors for the evidence that comes from the sense space."""
    space = sense_space()
    verbs = verb_vectors(usages)
    return {
        PairEvidence.NEAR_IN_SENSE_SPACE: space.likened(verbs),
        PairEvidence.NEAR_IN_CONTRASTS: space.contrasted(verbs),
        PairEvidence.LIKE_OBJECTS: space.nouns(role_vectors(usages, RoleRow.OBJECT)),
        PairEvidence.LIKE_PREPOSITIONAL_OBJECTS: space.nouns(
            role_vectors(usages, RoleRow.PREPOSITIONAL_OBJECT)
        ),
    }


def _one_hot(words: Iterable[str]) -> np.ndarray:
    """Vectors whose product is 1 for equal words, and nearly always 0 for others."""
    words = list(words)
    vectors = {word: hashed([(word, 1)], _DIMENSIONS_A_WORD) for word in set(words)}
    return np.array([vectors[word] for word in words])
