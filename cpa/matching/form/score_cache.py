"""What each test scored on some lines, so that after an edit only the changed slots are tested."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from cpa.matching.readings import PreparedReading
from cpa.support.kept import NOTHING_KEPT, KeptSteps

_MOST_TESTS = 500  # after which the cache starts afresh: every keystroke in a pattern makes a test


class TestResult(NamedTuple):
    """What one test found in one reading."""

    score: float
    used: int  # the bits of the parts that it accounts for
    spelt_out: int  # of those that are its own words, particle, clause or starred form
    listed: int  # of those among them that are in its lexical sets
    findings: int  # each `Finding` that it adds


RESULT_FIELDS = len(TestResult._fields)


class ScoreCache:
    """The results of tests on the given readings, which several matchers may share.

    Those matchers must all have the same lexicon and the same weights. A test is known by a key,
    whose `repr` must tell it from every other. A result that is not known is all NaN.
    """

    def __init__(self, readings: Iterable[PreparedReading] = ()) -> None:
        self.start(readings)

    def start(self, readings: Iterable[PreparedReading], kept: KeptSteps = NOTHING_KEPT) -> None:
        """Start afresh with these readings, and with what earlier runs have kept of their results."""
        self._readings = list(readings)  # kept alive, so that no other object gets their ids
        self._row_of = {id(reading): row for row, reading in enumerate(self._readings)}
        self._kept = kept
        self._by_test: dict[Hashable, np.ndarray] = {}  # by reading and field
        self._unsaved: dict[Hashable, np.ndarray] = {}  # those of them that have new results

    def results(self, tests: Sequence[Hashable], readings: Sequence[PreparedReading]) -> np.ndarray:
        """The known results, by reading, test and field of `TestResult`."""
        results = np.full((len(readings), len(tests), RESULT_FIELDS), np.nan)
        positions, rows = self._find(readings)
        if len(rows):
            for column, table in enumerate(self._tables(tests)):
                results[positions, column] = table[rows]
        return results

    def add(
        self, tests: Sequence[Hashable], readings: Sequence[PreparedReading], results: np.ndarray
    ) -> None:
        """Take these results in place of those that the method `results` gave."""
        positions, rows = self._find(readings)
        if len(rows):
            for column, table in enumerate(self._tables(tests)):
                table[rows] = results[positions, column]
                self._unsaved[tests[column]] = table

    def save(self) -> None:
        """Keep the new results for later runs, if `start` was told where."""
        unsaved, self._unsaved = self._unsaved, {}
        known = {}
        for test, table in unsaved.items():
            rows = np.flatnonzero(~np.isnan(table[:, 0]))
            known[repr(test)] = rows, table[rows]
        self._kept.save(known)

    def _find(self, readings: Sequence[PreparedReading]) -> tuple[np.ndarray, np.ndarray]:
        """Of those readings that the cache was given: their positions in the list, and their rows."""
        rows = np.array([self._row_of.get(id(reading), -1) for reading in readings])
        positions = np.flatnonzero(rows >= 0)
        return positions, rows[positions]

    def _tables(self, tests: Sequence[Hashable]) -> list[np.ndarray]:
        """For each test, its results by reading and field."""
        if len(self._by_test) > _MOST_TESTS and any(test not in self._by_test for test in tests):
            self.save()
            self._by_test = {}
        by_test = self._by_test  # which another thread may replace
        if new := {repr(test): test for test in tests if test not in by_test}:
            kept = self._kept.load(new)
            for name, test in new.items():
                table = np.full((len(self._readings), RESULT_FIELDS), np.nan)
                if name in kept:
                    rows, results = kept[name]
                    table[rows] = results
                by_test[test] = table
        return [by_test[test] for test in tests]
