"""A reference sample reduced to numbers: all that matching another line needs, and no text."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from cpa.matching.neighbours import SampleContext, SampleStatistics, find_neighbours
from cpa.matching.readings import PreparedLine
from cpa.matching.weights import FACTS_IN_SAMPLE
from cpa.semantics.lexicon import SemanticLexicon
from cpa.senses.likeness import Likeness, LikenessBlock

_STORED_PART = "line"  # a model file has this before the name of each fact


@dataclass(frozen=True, slots=True)
class Reference:
    """A sample of a verb's lines, scored against one entry. `Matcher.reference` makes it.

    Attributes:
        likeness: The way to turn a line into a point.
        points: A point for each line of the sample.
        sentence_hashes: A hash of each line's sentence.
        statistics: What the lines say about the entry's patterns.
    """

    likeness: Likeness
    points: np.ndarray
    sentence_hashes: np.ndarray
    statistics: SampleStatistics

    def context_for(self, lines: Sequence[PreparedLine], lexicon: SemanticLexicon) -> SampleContext:
        """The lines' neighbours in this sample, together with its statistics."""
        points = self.likeness.points([line.usage for line in lines], lexicon)
        hashes = np.array([line.sentence_hash for line in lines])
        neighbours = find_neighbours(points, hashes, self.points, self.sentence_hashes)
        return SampleContext(neighbours, self.statistics)

    def state(self) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
        """A JSON document and some arrays, under the names that the format `cpa-model` 2 fixes."""
        likeness = self.likeness
        statistics = self.statistics
        document = {
            "blocks": {block.value: weight for block, weight in likeness.weights.items()},
            "facts": [(_STORED_PART, fact.value) for fact in statistics.facts],
        }
        arrays = {
            "points": self.points,
            "sentences": self.sentence_hashes,
            "facts": np.array(list(statistics.facts.values())),
            "beliefs": statistics.shares,
            "cores": statistics.best_lines,
            "members": statistics.likely_lines,
            "marks": np.array([statistics.best_scores, statistics.best_meaning_scores]),
        }
        for block in likeness.weights:
            arrays[f"scale {block}"] = np.array([likeness.centres[block], likeness.spreads[block]])
        return document, arrays

    @classmethod
    def restore(cls, document: Mapping[str, Any], arrays: Mapping[str, np.ndarray]) -> Reference:
        """The reference whose `state` this is."""
        weights = {LikenessBlock(name): weight for name, weight in document["blocks"].items()}
        centres = {}
        spreads = {}
        for block in weights:
            centres[block], spreads[block] = arrays[f"scale {block}"]

        facts_by_name = {fact.value: fact for fact in FACTS_IN_SAMPLE}
        facts = {}
        for (_, name), values in zip(document["facts"], arrays["facts"], strict=True):
            if name in facts_by_name:  # another release may have stored one that this one lacks
                facts[facts_by_name[name]] = values

        best_scores, best_meaning_scores = arrays["marks"]
        return cls(
            likeness=Likeness(weights, centres, spreads),
            points=arrays["points"],
            sentence_hashes=arrays["sentences"],
            statistics=SampleStatistics(
                shares=arrays["beliefs"],
                best_lines=arrays["cores"],
                likely_lines=arrays["members"],
                best_scores=best_scores,
                best_meaning_scores=best_meaning_scores,
                facts=facts,
            ),
        )
