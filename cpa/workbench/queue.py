"""The order in which unlabelled lines teach a classifier most."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from cpa.classifiers.model import Prediction

_TURN, _MOST_TURNS = 0.05, 4  # what each earlier line of the same kind adds to a lead


def informative_order(predictions: Sequence[Prediction]) -> list[int]:
    """Narrow leads first. Lines torn between the same two patterns take turns with the others."""
    leads = [own.confidence - own.runner_up_confidence for own in predictions]
    seen: Counter[frozenset[str]] = Counter()
    for row in sorted(range(len(leads)), key=leads.__getitem__):
        pair = frozenset((predictions[row].label, predictions[row].runner_up))
        leads[row] += _TURN * min(seen[pair], _MOST_TURNS)
        seen[pair] += 1
    return sorted(range(len(leads)), key=leads.__getitem__)
