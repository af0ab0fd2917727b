"""How near each line's meaning is to each pattern's, in the sense space."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum

import numpy as np

from cpa.matching.evidence import Cosine, WordNetFact
from cpa.patterns.model import Pattern
from cpa.semantics.lexicon import SemanticLexicon
from cpa.senses.encoder import Encoder
from cpa.senses.made_up_examples import made_up_examples
from cpa.senses.paraphrases import definition_and_wording, plain_implicature
from cpa.senses.space import sense_space
from cpa.senses.usages import RoleRow, Usage, role_vectors
from cpa.senses.wordnet_senses import start_rows, wordnet_senses
from cpa.support.blas import one_blas_thread

# The more examples a pattern has, the nearer the nearest will be by chance. So this, times the
# logarithm of their number, is taken from the cosine.
_LUCK_OF_MANY = 0.04


# By `Cosine` or `WordNetFact`: its value for each line and pattern.
MeaningMeasures = dict[Enum, np.ndarray]


@dataclass(frozen=True, slots=True)
class _SensePoints:
    """Some sentences in the sense space. Each array has a row for each sentence."""

    uses: np.ndarray
    contrasted: np.ndarray
    subjects: np.ndarray
    objects: np.ndarray
    prepositional_objects: np.ndarray

    @classmethod
    def of(cls, vectors: Mapping[RoleRow, np.ndarray]) -> _SensePoints:
        """The points for the sentences' vectors of each role."""
        space = sense_space()
        return cls(
            uses=space.uses(vectors[RoleRow.VERB]),
            contrasted=space.contrasted(vectors[RoleRow.VERB]),
            subjects=space.nouns(vectors[RoleRow.SUBJECT]),
            objects=space.nouns(vectors[RoleRow.OBJECT]),
            prepositional_objects=space.nouns(vectors[RoleRow.PREPOSITIONAL_OBJECT]),
        )


class PatternMeanings:
    """An entry's patterns in the sense space: their implicatures, wordings and made-up examples."""

    def __init__(
        self, patterns: Sequence[Pattern], lexicon: SemanticLexicon, encoder: Encoder
    ) -> None:
        encoder = replace(encoder, cached=True)  # these are no corpus text, and are asked for again

        definitions, wordings = zip(*map(definition_and_wording, patterns), strict=True)
        lacks_implicature = [not plain_implicature(pattern) for pattern in patterns]
        points = sense_space().definitions([*definitions, *wordings], encoder)
        self._implicatures = points[: len(patterns)]
        self._wordings = points[len(patterns) :]
        self._lacks_implicature = np.array(lacks_implicature, np.float32)

        examples_by_pattern = [made_up_examples(pattern, lexicon) for pattern in patterns]
        requests = [request for examples in examples_by_pattern for request in examples]
        vectors = np.array(encoder.encode(requests), np.float32)
        self._examples = _SensePoints.of({role: vectors[:, role] for role in RoleRow})
        self._example_starts = start_rows(examples_by_pattern)
        self._luck = _LUCK_OF_MANY * np.log([len(examples) for examples in examples_by_pattern])

        self._senses = wordnet_senses(patterns[0].verb.lemma, encoder)

    @one_blas_thread()
    def measure(self, usages: Sequence[Usage]) -> MeaningMeasures:
        """Every measure of these lines against every pattern."""
        lines = _SensePoints.of({role: role_vectors(usages, role) for role in RoleRow})
        return dict([*self._cosines(lines).items(), *self._wordnet_facts(lines).items()])

    def _cosines(self, lines: _SensePoints) -> dict[Cosine, np.ndarray]:
        """Each cosine, by line and pattern."""
        examples = self._examples
        nearest = self._of_nearest_example
        return {
            Cosine.NEAR_IMPLICATURE: lines.uses @ self._implicatures.T,
            Cosine.NEAR_WORDING: lines.uses @ self._wordings.T,
            Cosine.NEAR_EXAMPLE: nearest(lines.uses @ examples.uses.T) - self._luck,
            Cosine.CONTRASTS_LIKE_EXAMPLE: (
                nearest(lines.contrasted @ examples.contrasted.T) - self._luck
            ),
            Cosine.SUBJECT_LIKE_EXAMPLE: nearest(lines.subjects @ examples.subjects.T),
            Cosine.OBJECT_LIKE_EXAMPLES: self._mean_object_cosines(lines),
            Cosine.PREPOSITIONAL_OBJECT_LIKE_EXAMPLE: nearest(
                lines.prepositional_objects @ examples.prepositional_objects.T
            ),
            Cosine.NO_IMPLICATURE: np.tile(self._lacks_implicature, (len(lines.uses), 1)),
        }

    def _mean_object_cosines(self, lines: _SensePoints) -> np.ndarray:
        """The mean cosine of a line's object with the objects of a pattern's examples."""
        objects = self._examples.objects
        sums = np.add.reduceat(lines.objects @ objects.T, self._example_starts, axis=1)
        counts = np.add.reduceat(objects.any(axis=1), self._example_starts, dtype=np.float32)
        return sums / np.maximum(counts, 1)

    def _wordnet_facts(self, lines: _SensePoints) -> dict[WordNetFact, np.ndarray]:
        """Each fact, by line and pattern."""
        senses = self._senses
        zeros = np.zeros((len(lines.uses), len(self._implicatures)), np.float32)
        if senses is None:
            return dict.fromkeys(WordNetFact, zeros) | {WordNetFact.NOT_IN_WORDNET: zeros + 1}
        examples = self._examples
        # The probability of each WordNet sense, for each line and for each made-up example.
        line_senses = senses.probabilities(lines.uses, lines.contrasted)
        example_senses = senses.probabilities(examples.uses, examples.contrasted)
        overlaps = np.sqrt(line_senses) @ np.sqrt(example_senses).T  # Bhattacharyya coefficients
        # By sense and pattern: the cosine of the nearest pair of their examples.
        example_cosines = self._of_nearest_example(senses.example_cosines(examples.contrasted).T)
        return {
            WordNetFact.NEAR_SOME_DEFINITION: self._of_nearest_sense(
                senses.definition_cosines(lines.uses)
            ),
            WordNetFact.NEAR_SOME_WORDNET_EXAMPLE: self._of_nearest_sense(
                senses.example_cosines(lines.contrasted)
            ),
            WordNetFact.DEFINITIONS_NEAR_IMPLICATURE: (
                line_senses @ senses.definitions @ self._implicatures.T
            ),
            WordNetFact.WORDNET_EXAMPLES_NEAR_MADE_UP: line_senses @ example_cosines,
            WordNetFact.SAME_SENSES_AS_MADE_UP: self._of_nearest_example(overlaps),
            WordNetFact.NOT_IN_WORDNET: zeros,
        }

    def _of_nearest_example(self, by_example: np.ndarray) -> np.ndarray:
        """From a column for each made-up example, the largest value for each pattern."""
        return np.maximum.reduceat(by_example, self._example_starts, axis=1)

    def _of_nearest_sense(self, by_sense: np.ndarray) -> np.ndarray:
        """From a column for each WordNet sense, the largest value, repeated for each pattern."""
        shape = len(by_sense), len(self._implicatures)
        return np.broadcast_to(by_sense.max(axis=1, keepdims=True), shape)
