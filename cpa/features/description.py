"""All that a classifier may know about a line."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin

from cpa.encoder.vectors import Encoder, Request
from cpa.features.extractor import FeatureExtractor
from cpa.features.lexical import type_features, word_features
from cpa.matching.matcher import Matcher
from cpa.patterns.model import Entry
from cpa.semantics.lexicon import SemanticLexicon
from cpa.syntax.clause import Clause

VECTOR_BLOCKS = ("target", "object", "satellite", "sentence")


@dataclass(frozen=True, slots=True)
class Description:
    paper: dict[str, float]
    words: dict[str, float] = field(default_factory=dict)
    types: dict[str, float] = field(default_factory=dict)
    belief: dict[str, float] = field(default_factory=dict)  # the matcher's, for each label
    vectors: np.ndarray | None = None  # a row for each of VECTOR_BLOCKS

    @property
    def matcher(self) -> dict[str, float]:
        return {f"matcher: {label}": share**0.5 for label, share in self.belief.items()}


class Describer(TransformerMixin, BaseEstimator):
    """Clauses to descriptions. With no `encoder`, these hold the paper's features alone."""

    def __init__(
        self,
        entry: Entry | None = None,
        lexicon: SemanticLexicon | None = None,
        encoder: Encoder | None = None,
    ) -> None:
        self.entry, self.lexicon, self.encoder = entry, lexicon, encoder

    def fit(self, clauses: Sequence[Clause], y: object = None) -> Describer:
        return self

    def transform(self, clauses: Sequence[Clause]) -> list[Description]:
        lexicon = self.lexicon or SemanticLexicon()
        extractor = FeatureExtractor(self.entry, lexicon)
        plain = [Description(dict.fromkeys(sorted(extractor.features(c)), 1.0)) for c in clauses]
        if not self.encoder:
            return plain
        matcher = Matcher(self.entry, lexicon) if self.entry else None
        vectors = self.encoder.encode([request_for(clause) for clause in clauses])
        return [
            replace(
                description,
                words=word_features(clause),
                types=type_features(clause, lexicon),
                belief=matcher.probabilities(matcher.match(clause)) if matcher else {},
                vectors=own,
            )
            for description, clause, own in zip(plain, clauses, vectors, strict=True)
        ]


def request_for(clause: Clause) -> Request:
    """The spans of VECTOR_BLOCKS. The satellite is the first particle or prepositional phrase."""
    heads = [(max(0, o.span[1] - len(o.word)), o.span[1]) for o in clause.objects]
    satellites = [p.span for p in clause.particles]
    satellites += [p.span for p in clause.prepositionals if p.adjacent]
    spans = (
        clause.span,
        next(iter(heads), (0, 0)),
        min(satellites, default=(0, 0)),
        (0, len(clause.text)),
    )
    return Request(
        clause.text, tuple((min(a, len(clause.text)), min(b, len(clause.text))) for a, b in spans)
    )
