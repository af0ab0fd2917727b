"""Lines as points, so placed that the product of two says how alike their uses of the verb are."""

from __future__ import annotations

import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from cpa.semantics.lexicon import SemanticLexicon, content_of
from cpa.senses.space import sense_space, unit
from cpa.senses.usages import VECTOR_BLOCKS, Usage, role_vectors
from cpa.syntax.clause import Clause

WITH_SPACE = {
    "sense": 0.5,
    "contrast": 0.7,
    "subject": 0.15,
    "object": 0.3,
    "sentence": 0.3,
    "shape": 0.4,
}
WITH_VECTORS = {
    "target": 1.0,
    "subject": 0.15,
    "object": 0.3,
    "sentence": 0.3,
    "shape": 0.4,
    "words": 0.3,
}
WITH_WORDS = {"shape": 0.6, "words": 1.0}
_HASHED = {"shape": 256, "words": 1024}  # dimensions
_PRIOR_LINES = 10  # with few lines, each dimension's spread is drawn towards the usual one


def shape_of(clause: Clause) -> tuple[str, ...]:
    """The syntax that sets patterns apart, ending with the preposition, which does so least."""
    complement = next((own.kind for own in clause.subclauses if not own.adjunct), "")
    return (
        "verb" if clause.is_predicate else "participle" if clause.is_participle else "other",
        "object" * bool(clause.objects or (clause.passive and clause.is_predicate)),
        " ".join(particle.text for particle in clause.particles),
        {"finite": "that"}.get(complement, complement),
        next((own.preposition for own in clause.prepositionals if own.adjacent), ""),
    )


def _words(clause: Clause, lexicon: SemanticLexicon) -> Iterable[tuple[str, float]]:
    adjacent = [own for own in clause.prepositionals if own.adjacent]
    for role, phrases, weight in (
        ("subject", clause.subjects, 0.5),
        ("object", (*clause.objects, *clause.complements), 1.0),
        ("satellite", [phrase for own in adjacent for phrase in own.objects], 0.5),
    ):
        for phrase in phrases[:1]:
            types = lexicon.meaning(phrase).types
            length = sum(share**2 for share in types.values()) ** 0.5
            yield f"{role} {content_of(phrase).lemma}", weight
            yield from (
                (f"{role}: {name}", weight * share / length) for name, share in types.items()
            )


def hashed(features: Iterable[tuple[str, float]], size: int) -> np.ndarray:
    vector = np.zeros(size, np.float32)
    for name, value in features:
        code = zlib.crc32(name.encode())
        vector[code % size] += value if code >> 31 else -value
    return vector


def block_of(name: str, usages: Sequence[Usage], lexicon: SemanticLexicon) -> np.ndarray:
    if name == "shape":
        shapes = (shape_of(usage.clause) for usage in usages)
        return np.array([hashed([(str(s), 1), (str(s[:-1]), 1)], _HASHED[name]) for s in shapes])
    if name == "words":
        return np.array([hashed(_words(usage.clause, lexicon), _HASHED[name]) for usage in usages])
    if name == "subject":
        return np.array([role_vectors(usage)[1] for usage in usages], np.float32)
    row = VECTOR_BLOCKS.index(name) if name in VECTOR_BLOCKS else 0
    vectors = np.array([u.vectors[row] for u in usages if u.vectors is not None], np.float32)
    if name in VECTOR_BLOCKS:
        return vectors
    return sense_space().uses(vectors) if name == "sense" else sense_space().contrasted(vectors)


@dataclass(frozen=True, slots=True)
class Likeness:
    """What all of one verb's lines have in common is taken out first."""

    weights: Mapping[str, float]
    centres: Mapping[str, np.ndarray]
    spreads: Mapping[str, np.ndarray]

    @classmethod
    def fit(cls, usages: Sequence[Usage], lexicon: SemanticLexicon, has_space: bool) -> Likeness:
        weights = (
            WITH_SPACE if has_space else WITH_WORDS if usages[0].vectors is None else WITH_VECTORS
        )
        centres, spreads = {}, {}
        for name in weights:
            block = block_of(name, usages, lexicon)
            present = block[block.any(axis=1)] if block.any() else block
            centres[name], spreads[name] = (
                present.mean(axis=0) * (name != "shape"),
                np.ones_like(block[0]),
            )
            if name in (*VECTOR_BLOCKS, "subject"):
                spreads[name] = steady_spread(present)
        return cls(weights, centres, spreads)

    def points(self, usages: Sequence[Usage], lexicon: SemanticLexicon) -> np.ndarray:
        parts, total = [], sum(self.weights.values())
        for name, weight in self.weights.items():
            block = block_of(name, usages, lexicon)
            scaled = (
                (block - self.centres[name]) / self.spreads[name] * block.any(axis=1, keepdims=True)
            )
            # Rounded as a model file stores them, so that a saved model judges the same.
            parts.append((unit(scaled) * (weight / total) ** 0.5).astype(np.float16))
        return np.hstack(parts)


def steady_spread(vectors: np.ndarray) -> np.ndarray:
    variance, count = vectors.var(axis=0), len(vectors)
    usual = np.median(variance) or 1.0
    return np.sqrt((variance * count + usual * _PRIOR_LINES) / (count + _PRIOR_LINES))
