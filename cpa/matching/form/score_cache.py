"""What each test scored on some lines, so that after an edit only the changed slots are tested."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import NamedTuple

from cpa.matching.readings import PreparedReading

_MOST_TESTS = 500  # after which the cache starts afresh: every keystroke in a pattern makes a test


class TestResult(NamedTuple):
    """What one test found in one reading."""

    score: float
    used: int  # the bits of the parts that it accounts for
    spelt_out: int  # of those that are its own words, particle, clause or starred form
    listed: int  # of those among them that are in its lexical sets
    findings: int  # each `Finding` that it adds


KnownResults = dict[object, TestResult]  # by a test's token


class ScoreCache:
    """The scores of tests on the given readings, which several matchers may share.

    Those matchers must all have the same lexicon and the same weights.
    """

    def __init__(self, readings: Iterable[PreparedReading] = ()) -> None:
        self._readings = list(readings)  # kept alive, so that no other object gets their ids
        self._clear()

    def _clear(self) -> None:
        self._tokens: dict[Hashable, object] = {}
        self._scores: dict[int, KnownResults] = {id(reading): {} for reading in self._readings}

    def tokens(self, test_keys: Iterable[Hashable]) -> list[object]:
        """For each test's key, a stand-in that is much quicker to hash. Equal keys get the same."""
        if len(self._tokens) > _MOST_TESTS:
            self._clear()
        return [self._tokens.setdefault(key, object()) for key in test_keys]

    def results_for(self, reading: PreparedReading) -> KnownResults:
        """The results known for a reading, to which the caller adds.

        For a reading that the cache was not given, this is a new dictionary every time.
        """
        return self._scores.get(id(reading), {})
