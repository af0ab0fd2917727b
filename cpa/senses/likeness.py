"""Lines as points, so placed that the product of two says how alike their uses of the verb are.

A point is several blocks of numbers end to end, each of which describes one side of the line.
"""

from __future__ import annotations

import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

import numpy as np

from cpa.semantics.lexicon import SemanticLexicon
from cpa.senses.space import sense_space, unit
from cpa.senses.syntactic_shape import SyntacticShape, shape_of
from cpa.senses.usages import (
    RoleRow,
    Usage,
    adjacent_prepositional_objects,
    block_vectors,
    role_vectors,
    verb_vectors,
)
from cpa.syntax.clause import Clause


class LikenessBlock(StrEnum):
    """One block of a line's point. The values are the names that model files store."""

    SENSE = "sense"  # the verb, as `SenseSpace.likened` places it
    CONTRAST = "contrast"  # the verb, as `SenseSpace.contrasted` places it
    VERB = "target"  # this and the next three are the encoder's vectors as they come
    SUBJECT = "subject"
    OBJECT = "object"
    SENTENCE = "sentence"
    SHAPE = "shape"  # the clause's shape, hashed
    WORDS = "words"  # the arguments' lemmas and semantic types, hashed


# The blocks that are used, and how much each counts, by what is known of the lines.
_WITH_SENSE_SPACE = {
    LikenessBlock.SENSE: 0.5,
    LikenessBlock.CONTRAST: 0.7,
    LikenessBlock.SUBJECT: 0.15,
    LikenessBlock.OBJECT: 0.3,
    LikenessBlock.SENTENCE: 0.3,
    LikenessBlock.SHAPE: 0.4,
}
_WITH_OTHER_VECTORS = {
    LikenessBlock.VERB: 1.0,
    LikenessBlock.SUBJECT: 0.15,
    LikenessBlock.OBJECT: 0.3,
    LikenessBlock.SENTENCE: 0.3,
    LikenessBlock.SHAPE: 0.4,
    LikenessBlock.WORDS: 0.3,
}
_WITHOUT_VECTORS = {LikenessBlock.SHAPE: 0.6, LikenessBlock.WORDS: 1.0}

# A few of an encoder's dimensions are far larger than the rest, so these blocks are standardised.
_STANDARDISED = (
    LikenessBlock.VERB,
    LikenessBlock.SUBJECT,
    LikenessBlock.OBJECT,
    LikenessBlock.SENTENCE,
)
_SHAPE_DIMENSIONS = 256
_WORD_DIMENSIONS = 1024
_PRIOR_LINES = 10  # how many lines the usual spread counts as, in `steady_spread`


@dataclass(frozen=True, slots=True)
class Likeness:
    """The way to turn one verb's lines into points.

    Each block is centred on the verb's lines, so that what they all share makes no two alike.
    """

    weights: Mapping[LikenessBlock, float]
    centres: Mapping[LikenessBlock, np.ndarray]
    spreads: Mapping[LikenessBlock, np.ndarray]

    @classmethod
    def fit(cls, usages: Sequence[Usage], lexicon: SemanticLexicon) -> Likeness:
        """The centres and spreads of these lines, for the blocks that their vectors allow."""
        weights = _block_weights(usages[0])
        centres: dict[LikenessBlock, np.ndarray] = {}
        spreads: dict[LikenessBlock, np.ndarray] = {}
        for block in weights:
            rows = block_rows(block, usages, lexicon)
            if rows.any():
                rows = rows[rows.any(axis=1)]  # without the lines that have no object, say
            if block is LikenessBlock.SHAPE:
                centres[block] = np.zeros_like(rows[0])
            else:
                centres[block] = rows.mean(axis=0)
            spreads[block] = (
                steady_spread(rows) if block in _STANDARDISED else np.ones_like(rows[0])
            )
        return cls(weights, centres, spreads)

    def points(self, usages: Sequence[Usage], lexicon: SemanticLexicon) -> np.ndarray:
        """A point for each line. The product of two is the weighted mean of their blocks' cosines."""
        total_weight = sum(self.weights.values())
        parts = []
        for block, weight in self.weights.items():
            rows = block_rows(block, usages, lexicon)
            is_present = rows.any(axis=1, keepdims=True)
            scaled = (rows - self.centres[block]) / self.spreads[block] * is_present
            weighted = unit(scaled) * (weight / total_weight) ** 0.5
            # Rounded as a model file stores them, so that a saved model gives the same matches.
            parts.append(weighted.astype(np.float16))
        return np.hstack(parts)


def _block_weights(usage: Usage) -> Mapping[LikenessBlock, float]:
    if usage.has_sense_space:
        return _WITH_SENSE_SPACE
    return _WITHOUT_VECTORS if usage.vectors is None else _WITH_OTHER_VECTORS


def block_rows(
    block: LikenessBlock, usages: Sequence[Usage], lexicon: SemanticLexicon
) -> np.ndarray:
    """One block of each line, not yet centred. A line that lacks the part has zeros."""
    match block:
        case LikenessBlock.SENSE:
            return sense_space().likened(verb_vectors(usages))
        case LikenessBlock.CONTRAST:
            return sense_space().contrasted(verb_vectors(usages))
        case LikenessBlock.VERB | LikenessBlock.OBJECT | LikenessBlock.SENTENCE:
            return block_vectors(usages, block)
        case LikenessBlock.SUBJECT:
            return role_vectors(usages, RoleRow.SUBJECT)
        case LikenessBlock.SHAPE:
            return np.array([_hashed_shape(shape_of(usage.clause)) for usage in usages])
        case LikenessBlock.WORDS:
            features = (_word_features(usage.clause, lexicon) for usage in usages)
            return np.array([hashed(each, _WORD_DIMENSIONS) for each in features])


@lru_cache(maxsize=1_000)
def _hashed_shape(syntactic_shape: SyntacticShape) -> np.ndarray:
    """Two shapes that differ only in their prepositions are half alike."""
    shape = tuple(syntactic_shape)
    without_preposition = shape[:-1]
    return hashed([(str(shape), 1), (str(without_preposition), 1)], _SHAPE_DIMENSIONS)


def _word_features(clause: Clause, lexicon: SemanticLexicon) -> Iterator[tuple[str, float]]:
    """The lemma and the semantic types of each main argument, with how much each counts."""
    for role, phrases, weight in (
        ("subject", clause.subjects, 0.5),
        ("object", (*clause.objects, *clause.complements), 1.0),
        ("satellite", adjacent_prepositional_objects(clause), 0.5),
    ):
        if not phrases:
            continue
        yield f"{role} {phrases[0].lemma}", weight
        types = lexicon.meaning(phrases[0]).types
        length = sum(share**2 for share in types.values()) ** 0.5
        for name, share in types.items():
            yield f"{role}: {name}", weight * share / length


def hashed(features: Iterable[tuple[str, float]], dimensions: int) -> np.ndarray:
    """Named values as a vector of a fixed size, by feature hashing."""
    vector = np.zeros(dimensions, np.float32)
    for name, value in features:
        code = zlib.crc32(name.encode())
        # The top bit gives the sign, so that features which collide cancel out on average.
        vector[code % dimensions] += value if code >> 31 else -value
    return vector


def steady_spread(vectors: np.ndarray) -> np.ndarray:
    """Each dimension's standard deviation, drawn towards the usual one when there are few rows."""
    count = len(vectors)
    variance = vectors.var(axis=0)
    usual_variance = np.median(variance) or 1.0
    return np.sqrt((variance * count + usual_variance * _PRIOR_LINES) / (count + _PRIOR_LINES))
