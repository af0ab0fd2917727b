"""All that a classifier may know about a line."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from cpa.features.lexical import type_features, word_features
from cpa.features.paper import PaperFeatures
from cpa.matching.hearing import cases_of
from cpa.matching.matcher import Matcher
from cpa.matching.reference import Reference
from cpa.patterns.model import Entry
from cpa.semantics.lexicon import SemanticLexicon
from cpa.senses.encoder import Encoder
from cpa.senses.neighbours import reference_sample
from cpa.senses.usages import Usage, usages_of
from cpa.syntax.clause import Clause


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


class Describing:
    """Clauses to descriptions. With no `encoder`, these hold the paper's features alone.

    `fit` takes the clauses, labelled or not, among which the matcher is to find neighbours.
    """

    reference_: Reference | None = None

    def __init__(
        self,
        entry: Entry | None = None,
        lexicon: SemanticLexicon | None = None,
        encoder: Encoder | None = None,
    ) -> None:
        self.entry, self.lexicon, self.encoder = entry, lexicon, encoder

    def fit(self, clauses: Sequence[Clause], y: object = None) -> Self:
        if self.entry and self.encoder:
            matcher = Matcher(self.entry, self.lexicon, self.encoder)
            sample = reference_sample(clauses, lambda clause: (clause.text, clause.span[0]))
            self.reference_ = matcher.reference(matcher.cases(sample))
        return self

    def transform(self, clauses: Sequence[Clause]) -> list[Description]:
        lexicon = self.lexicon or SemanticLexicon()
        extractor = PaperFeatures(self.entry, lexicon)
        plain = [Description(dict.fromkeys(sorted(extractor.features(c)), 1.0)) for c in clauses]
        if not self.encoder:
            return plain
        usages, beliefs = usages_of(clauses, self.encoder), [dict[str, float]()] * len(clauses)
        if self.entry:
            matcher = Matcher(self.entry, lexicon, self.encoder)
            matches = matcher.judge(cases_of(usages, lexicon, matcher.has_space), self.reference_)
            beliefs = [match.probabilities for match in matches]
        return [described(*each, lexicon) for each in zip(plain, usages, beliefs, strict=True)]


def described(
    plain: Description, usage: Usage, belief: dict[str, float], lexicon: SemanticLexicon
) -> Description:
    words, types = word_features(usage.clause), type_features(usage.clause, lexicon)
    return replace(plain, words=words, types=types, belief=belief, vectors=usage.vectors)
