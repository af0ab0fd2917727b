"""The order in which to label lines so that a classifier learns most."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from cpa.classifiers.model import Prediction

# Each earlier line that is torn between the same two patterns adds this to a line's margin.
_REPEAT_PENALTY = 0.05
_MOST_REPEATS = 4  # that are counted, so that a close call never falls behind a clear one


def informative_order(predictions: Sequence[Prediction]) -> list[int]:
    """The lines' rows, those with the narrowest margin between their two best labels first.

    Lines that are torn between the same two patterns are spread out among the others.
    """
    margins = [
        prediction.confidence - prediction.runner_up_confidence for prediction in predictions
    ]
    repeats: Counter[frozenset[str]] = Counter()
    for row in _narrowest_first(margins):
        rivals = frozenset((predictions[row].label, predictions[row].runner_up))
        margins[row] += _REPEAT_PENALTY * min(repeats[rivals], _MOST_REPEATS)
        repeats[rivals] += 1
    return _narrowest_first(margins)


def _narrowest_first(margins: Sequence[float]) -> list[int]:
    return sorted(range(len(margins)), key=lambda row: margins[row])
