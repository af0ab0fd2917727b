"""The description of a line: everything that a classifier may know about it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from cpa.features.lexical import type_features, word_features
from cpa.features.paper import PaperFeatures
from cpa.matching.form.score_cache import ScoreCache
from cpa.matching.matcher import Matcher
from cpa.matching.readings import PreparedLine, prepare_lines
from cpa.matching.reference import Reference
from cpa.matching.verdict import Match
from cpa.patterns.model import Entry
from cpa.semantics.lexicon import SemanticLexicon
from cpa.senses.encoder import Encoder
from cpa.senses.reference_sample import reference_sample
from cpa.senses.usages import Usage, usages_of
from cpa.syntax.clause import Clause


@dataclass(frozen=True, slots=True)
class Description:
    """The features of one line, in blocks. A block of named features maps names to values.

    A description that was made without an encoder has only `paper`.

    Attributes:
        paper: The binary features of Holub et al. (2012) that the line has, each with the value 1.
        words: The words of the verb's arguments, and the words next to the verb.
        types: The semantic types and hypernyms of the verb's arguments.
        pattern_probabilities: The matcher's probability for each label. It is empty if there was
            no entry.
        vectors: The encoder's vectors, in four rows: for the verb, its object, its particle or
            prepositional phrase, and the sentence.
        matcher_label: The label that the entry alone gives the line, or empty if there was no entry.
    """

    paper: dict[str, float]
    words: dict[str, float] = field(default_factory=dict)
    types: dict[str, float] = field(default_factory=dict)
    pattern_probabilities: dict[str, float] = field(default_factory=dict)
    vectors: np.ndarray | None = None
    matcher_label: str = ""

    @property
    def matcher(self) -> dict[str, float]:
        """The matcher's probabilities as named features. Square roots give them a length of 1."""
        return {
            f"matcher: {label}": probability**0.5
            for label, probability in self.pattern_probabilities.items()
        }


class ClauseDescriber:
    """Makes the descriptions of clauses. `cpa.Describer` is its scikit-learn form."""

    reference_: Reference | None = None  # the lines among which the matcher finds neighbours

    def __init__(
        self,
        entry: Entry | None = None,
        lexicon: SemanticLexicon | None = None,
        encoder: Encoder | None = None,
    ) -> None:
        self.entry = entry
        self.lexicon = lexicon
        self.encoder = encoder

    def fit(self, clauses: Sequence[Clause], y: object = None) -> Self:
        """Keep a sample of the verb's clauses, among which the matcher will find neighbours.

        This does nothing unless there is both an entry and an encoder.

        Args:
            clauses: Clauses of the verb, labelled or not.
            y: Ignored. scikit-learn's pipelines pass the labels to every step.

        Returns:
            This describer.
        """
        if self.entry and self.encoder:
            self.fit_and_describe(clauses, [])
        return self

    def transform(self, clauses: Sequence[Clause]) -> list[Description]:
        """The description of each clause."""
        lexicon = self.lexicon or SemanticLexicon()
        matcher = None
        if self.entry and self.encoder:
            matcher = Matcher(self.entry, lexicon, self.encoder)
        return self._describe(clauses, lexicon, matcher, prepared={})

    def fit_and_describe(
        self, reference_clauses: Sequence[Clause], clauses: Sequence[Clause]
    ) -> list[Description]:
        """Do `fit` and then `transform`, with the work on a clause that both are given done once.

        Args:
            reference_clauses: The clauses for `fit`.
            clauses: The clauses for `transform`.

        Returns:
            A description for each of `clauses`.
        """
        lexicon = self.lexicon or SemanticLexicon()
        if not (self.entry and self.encoder):
            return self._describe(clauses, lexicon, matcher=None, prepared={})
        sample = reference_sample(reference_clauses, lambda clause: (clause.text, clause.span[0]))
        lines = prepare_lines(usages_of(sample, self.encoder), lexicon)
        cache = ScoreCache(reading for line in lines for reading in line.readings)
        matcher = Matcher(self.entry, lexicon, self.encoder, score_cache=cache)
        self.reference_ = matcher.reference(lines)
        return self._describe(clauses, lexicon, matcher, {id(line.clause): line for line in lines})

    def _describe(
        self,
        clauses: Sequence[Clause],
        lexicon: SemanticLexicon,
        matcher: Matcher | None,
        prepared: Mapping[int, PreparedLine],
    ) -> list[Description]:
        """The descriptions. `prepared` has any lines that are ready, by the ids of their clauses."""
        extractor = PaperFeatures(self.entry, lexicon)
        descriptions = [
            Description(paper=dict.fromkeys(sorted(extractor.features(clause)), 1.0))
            for clause in clauses
        ]
        if not self.encoder:
            return descriptions

        usages = usages_of(clauses, self.encoder)
        matches = self._matches(usages, matcher, prepared)
        return [
            with_context_features(description, usage, match, lexicon)
            for description, usage, match in zip(descriptions, usages, matches, strict=True)
        ]

    def _matches(
        self, usages: Sequence[Usage], matcher: Matcher | None, prepared: Mapping[int, PreparedLine]
    ) -> Sequence[Match | None]:
        if not matcher:
            return [None] * len(usages)
        unprepared = [usage for usage in usages if id(usage.clause) not in prepared]
        new_lines = iter(prepare_lines(unprepared, matcher.lexicon))
        lines = [prepared.get(id(usage.clause)) or next(new_lines) for usage in usages]
        return matcher.match_prepared(lines, self.reference_)


def with_context_features(
    description: Description, usage: Usage, match: Match | None, lexicon: SemanticLexicon
) -> Description:
    """The description, with the blocks added that only the context model reads."""
    return replace(
        description,
        words=word_features(usage.clause),
        types=type_features(usage.clause, lexicon),
        pattern_probabilities=match.probabilities if match else {},
        vectors=usage.vectors,
        matcher_label=match.label if match else "",
    )
