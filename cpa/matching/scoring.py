"""Weighing the signs: each pattern's score for the form and the nouns of each line."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

import numpy as np

from cpa.matching.evidence import Fit, Sign, Status, signs
from cpa.matching.memory import Memory
from cpa.matching.readings import BITS, Reading
from cpa.matching.slots import SlotTest
from cpa.matching.verb_forms import VERB, FormTest
from cpa.patterns.model import Function, Pattern, Slot
from cpa.semantics.lexicon import SemanticLexicon

READING, ANY_PART = "reading", "any other part"
Weights = Mapping[tuple[str, str], float]  # by part and sign


def weight_of(weights: Weights, part: str, sign: str) -> float:
    return weights.get((part, sign), weights.get((ANY_PART, sign), 0.0))


class SlotFit(NamedTuple):
    name: str
    slot: Slot | None  # None for the verb's form, and for parts that the pattern has no slot for
    fit: Fit
    score: float


@dataclass(frozen=True, slots=True)
class Scores:
    """A row for each line and a column for each pattern."""

    totals: np.ndarray
    readings: np.ndarray  # which of the line's readings gave it


class Scorer:
    def __init__(
        self,
        patterns: Sequence[Pattern],
        lexicon: SemanticLexicon,
        weights: Weights,
        memory: Memory,
    ) -> None:
        self.patterns, self.weights, self._memory = patterns, weights, memory
        self._by_part = {
            part: {s: weight_of(weights, part, s) for s in Sign} for part in (*Function, VERB)
        }
        options = (o for pattern in patterns for slot in pattern.slots for o in slot.options)
        particles = frozenset(
            w for o in options if o.function is Function.PARTICLE for w in o.words
        )
        tests: dict[object, SlotTest] = {}

        def test(pattern: Pattern, at: int) -> SlotTest:
            side = ("before" if at < pattern.verb_position else "after") * pattern.verb.starred
            if (key := (pattern.slots[at], side)) not in tests:
                tests[key] = SlotTest(pattern.slots[at], lexicon, side, particles)
            return tests[key]

        self._slots = [[test(p, at) for at in range(len(p.slots))] for p in patterns]
        # Slots recur from pattern to pattern, so each unit is tested once for a reading.
        self._units = [
            [FormTest.of(p), *_units(own)] for p, own in zip(patterns, self._slots, strict=True)
        ]
        self._distinct = list(dict.fromkeys(unit for own in self._units for unit in own))
        keys: dict[object, object] = {own: (key, particles) for key, own in tests.items()}
        self._tokens = memory.tokens(
            tuple(keys.get(own, own) for own in (unit if isinstance(unit, tuple) else [unit]))
            for unit in self._distinct
        )
        column = {unit: at for at, unit in enumerate(self._distinct)}
        self._columns = np.full((len(patterns), max(map(len, self._units), default=0)), len(column))
        for row, units in enumerate(self._units):
            self._columns[row, : len(units)] = [column[unit] for unit in units]
        self._mentions = [{word for own in slots for word in own.mentions} for slots in self._slots]
        self._cues = [_cues(unit) for unit in self._distinct]
        self._empty = [
            0.0 if isinstance(unit, FormTest) else self._sum(_left_empty(unit))
            for unit in self._distinct
        ]

    def score(self, fit: Fit) -> float:
        weights, total = self._by_part[fit.part], 0.0
        for sign, strength in fit.signs:
            total += weights[sign] * strength
        return total

    def _sum(self, fits: Sequence[Fit]) -> float:
        return sum(map(self.score, fits))

    def scores(self, lines: Sequence[Sequence[Reading]]) -> Scores:
        shape = len(lines), len(self.patterns)
        found = Scores(np.full(shape, -np.inf), np.zeros(shape, np.int8))
        for position in range(max(map(len, lines), default=0)):
            rows = [row for row, own in enumerate(lines) if position < len(own)]
            totals = self._totals([lines[row][position] for row in rows])
            found.readings[rows] = np.where(
                totals > found.totals[rows], position, found.readings[rows]
            )
            found.totals[rows] = np.maximum(totals, found.totals[rows])
        return found

    def _totals(self, readings: Sequence[Reading]) -> np.ndarray:
        scores = np.tile([*self._empty, 0.0], (len(readings), 1))
        used = np.zeros(scores.shape, np.int64)
        totals = np.zeros((len(readings), len(self.patterns)))
        extras = np.zeros((len(readings), BITS))
        for row, reading in enumerate(readings):
            owed = [(fit.used, self.score(fit)) for fit in reading.extras]
            known = self._memory.of(reading)
            for at, cues in enumerate(self._cues):
                if cues is None or not cues.isdisjoint(reading.words):
                    if (token := self._tokens[at]) not in known:
                        known[token] = self._best(self._distinct[at], reading, owed)[1:]
                    scores[row, at], used[row, at] = known[token]
            for bit, score in owed:
                extras[row, bit.bit_length() - 1] += score
            if reading.name:
                is_of_use = [not reading.word or reading.word in words for words in self._mentions]
                totals[row] = np.where(
                    is_of_use, self.weights.get((READING, reading.name), 0.0), -np.inf
                )
        accounted = np.bitwise_or.reduce(used[:, self._columns], axis=2)
        for bit in np.flatnonzero(extras.any(axis=0)).tolist():
            totals += extras[:, bit, None] * (1 - (accounted >> bit & 1))
        return totals + scores[:, self._columns].sum(axis=2)

    def _best(
        self, unit: Unit, reading: Reading, owed: list[tuple[int, float]]
    ) -> tuple[list[Fit], float, int]:
        """The best way to fill a unit, allowing for the parts of the clause that it accounts for."""
        if isinstance(unit, tuple):
            pairs = [(self._best(test, reading, owed)[0][0], test) for test in unit]
            fits = (
                [fit for fit, _ in pairs]
                if any(fit.span for fit, _ in pairs)
                else _left_empty(unit)
            )
            fits = [
                fit if fit.span or not any(f.span for f in fits) else _spare(fit) for fit in fits
            ]
            return fits, self._sum(fits), int(np.bitwise_or.reduce([fit.used for fit in fits]))
        best, most = None, -np.inf
        for fit in unit.fits(reading):
            gain = score = self.score(fit)
            for bit, penalty in owed if fit.used else ():
                gain -= penalty if bit & fit.used else 0.0
            if gain > most:
                best, most = ([fit], score, fit.used), gain
        assert best is not None
        return best

    def slots(self, position: int, reading: Reading) -> list[SlotFit]:
        """One pattern's fit to a reading: its slots, then the verb's form and what is left over."""
        owed = [(fit.used, self.score(fit)) for fit in reading.extras]
        form, *fits = (
            fit for unit in self._units[position] for fit in self._best(unit, reading, owed)[0]
        )
        used = int(np.bitwise_or.reduce([fit.used for fit in (form, *fits)]))
        pairs = zip(self.patterns[position].slots, fits, strict=True)
        rest = [*[form] * bool(form.signs), *(fit for fit in reading.extras if not fit.used & used)]
        return [
            *(SlotFit(str(slot.function), slot, fit, self.score(fit)) for slot, fit in pairs),
            *(SlotFit(str(fit.part), None, fit, self.score(fit)) for fit in rest),
        ]


Unit = FormTest | SlotTest | tuple[SlotTest, ...]  # of adjacent prepositional slots, one suffices


def _units(tests: Sequence[SlotTest]) -> Iterator[Unit]:
    for is_prepositional, group in groupby(tests, lambda test: test.is_prepositional):
        run = tuple(group)
        yield from [run] if is_prepositional and len(run) > 1 else run


def _cues(unit: Unit) -> set[str] | None:
    if isinstance(unit, FormTest):
        return None
    cues = [test.cues for test in (unit if isinstance(unit, tuple) else [unit])]
    return None if None in cues else set().union(*filter(None, cues))


def _left_empty(unit: SlotTest | tuple[SlotTest, ...]) -> list[Fit]:
    """A run of slots that are all empty is missed once."""
    tests = unit if isinstance(unit, tuple) else (unit,)
    first = next((test for test in tests if not test.slot.optional), None)
    return [t.unfilled if first in (t, None) else _spare(t.unfilled) for t in tests]


def _spare(fit: Fit) -> Fit:
    return Fit(Status.ABSENT, fit.part, signs(Sign.OPTION_LEFT))
