"""What slots scored on some lines, so that an edited entry pays only for the slots that changed."""

from __future__ import annotations

from collections.abc import Hashable, Iterable

from cpa.matching.readings import Reading

_MOST_UNITS = 500  # each key that is typed in a pattern makes another

Known = dict[object, tuple[float, int]]  # by token: the score, and the parts of the clause used


class Memory:
    """Holds for one lexicon and one table of weights."""

    def __init__(self, readings: Iterable[Reading] = ()) -> None:
        self._readings = list(readings)  # kept, so that their ids stay theirs
        self._known: dict[int, Known] = {id(reading): {} for reading in self._readings}
        self._tokens: dict[Hashable, object] = {}

    def tokens(self, units: Iterable[Hashable]) -> list[object]:
        """Stand-ins that are quick to hash, and the same for equal units."""
        if len(self._tokens) > _MOST_UNITS:
            self._tokens, self._known = {}, {own: {} for own in self._known}
        return [self._tokens.setdefault(unit, object()) for unit in units]

    def of(self, reading: Reading) -> Known:
        """For any other reading, what is noted is forgotten."""
        return self._known.get(id(reading), {})
