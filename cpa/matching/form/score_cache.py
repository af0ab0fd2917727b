"""What each test scored on some lines, so that after an edit only the changed slots are tested."""

from __future__ import annotations

from collections.abc import Hashable, Iterable

from cpa.matching.readings import PreparedReading

_MOST_TESTS = 500  # after which the cache starts afresh: every keystroke in a pattern makes a test

KnownScores = dict[object, tuple[float, int]]  # by a test's token: its score, and the bits it used


class ScoreCache:
    """The scores of tests on the given readings, which several matchers may share.

    Those matchers must all have the same lexicon and the same weights.
    """

    def __init__(self, readings: Iterable[PreparedReading] = ()) -> None:
        self._readings = list(readings)  # kept alive, so that no other object gets their ids
        self._clear()

    def _clear(self) -> None:
        self._tokens: dict[Hashable, object] = {}
        self._scores: dict[int, KnownScores] = {id(reading): {} for reading in self._readings}

    def tokens(self, test_keys: Iterable[Hashable]) -> list[object]:
        """For each test's key, a stand-in that is much quicker to hash. Equal keys get the same."""
        if len(self._tokens) > _MOST_TESTS:
            self._clear()
        return [self._tokens.setdefault(key, object()) for key in test_keys]

    def scores_of(self, reading: PreparedReading) -> KnownScores:
        """The scores known for a reading, to which the caller adds.

        For a reading that the cache was not given, this is a new dictionary every time.
        """
        return self._scores.get(id(reading), {})
