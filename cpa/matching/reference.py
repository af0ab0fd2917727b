"""A reference sample reduced to numbers: all that matching another line needs, and no text."""

from __future__ import annotations

import io
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from cpa.matching.evidence import NeighbourFact
from cpa.matching.neighbours import SampleContext, SamplePoints, SampleStatistics
from cpa.matching.readings import PreparedLine
from cpa.semantics.lexicon import SemanticLexicon
from cpa.senses.likeness import Likeness, LikenessBlock
from cpa.support.cache import Store

_STORE = "references"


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
        sample = SamplePoints(self.likeness, self.points, self.sentence_hashes)
        return SampleContext(sample.neighbours_of(lines, lexicon), self.statistics)

    def state(self) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
        """A JSON document and some arrays, under the names that the format `cpa-model` fixes."""
        likeness = self.likeness
        statistics = self.statistics
        document = {"blocks": {block.value: weight for block, weight in likeness.weights.items()}}
        arrays = {
            "points": self.points,
            "sentences": self.sentence_hashes,
            "beliefs": statistics.shares,
        }
        if statistics.cover is not None:
            arrays["cover"] = statistics.cover
        for fact, values in statistics.facts.items():
            arrays[f"fact {fact}"] = values
        for block in likeness.weights:
            arrays[f"scale {block}"] = np.array([likeness.centres[block], likeness.spreads[block]])
        return document, arrays

    @classmethod
    def restore(cls, document: Mapping[str, Any], arrays: Mapping[str, np.ndarray]) -> Reference:
        """The reference whose `state` this is.

        One of format 2 does not say how well its lines are covered. Its neighbours then help to
        choose a line's pattern, and whether the line has any is judged from the line alone.
        """
        weights = {LikenessBlock(name): weight for name, weight in document["blocks"].items()}
        centres = {}
        spreads = {}
        for block in weights:
            centres[block], spreads[block] = arrays[f"scale {block}"]
        facts = {fact: arrays[f"fact {fact}"] for fact in NeighbourFact if f"fact {fact}" in arrays}
        return cls(
            likeness=Likeness(weights, centres, spreads),
            points=arrays["points"],
            sentence_hashes=arrays["sentences"],
            statistics=SampleStatistics(arrays["beliefs"], facts, arrays.get("cover")),
        )


def store_reference(place: str, key: str, reference: Reference) -> None:
    """Keep a reference in the cache folder, instead of the one that was in that place.

    `key` must change with all that the reference was made from.
    """
    document, arrays = reference.state()
    file = io.BytesIO()
    np.savez(file, allow_pickle=False, document=json.dumps(document), key=key, **arrays)
    Store(_STORE).put({place: file.getvalue()})


def stored_reference(place: str, key: str) -> Reference | None:
    """The reference that `store_reference` has kept in a place, if it has this key."""
    data = Store(_STORE).get([place]).get(place)
    if data is None:
        return None
    with np.load(io.BytesIO(data), allow_pickle=False) as arrays:
        if arrays["key"].item() != key:
            return None
        return Reference.restore(json.loads(arrays["document"].item()), dict(arrays))
