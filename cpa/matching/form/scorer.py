"""Adding up the signs: each pattern's score for the form of each line.

A pattern's score on a reading is the sum of three things: the best fit of each of its tests, the
penalty for each part of the clause that no test accounts for, and the penalty for a rereading.
`FormScorer.slot_fits` spells that out for one pattern. `FormScorer.scores` gives only the sums,
for all patterns at once, and is built for speed.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from cpa.matching.evidence import Sign
from cpa.matching.fits import Fit, FitStatus, SlotFit, signs_of, used_by
from cpa.matching.form.score_cache import ScoreCache
from cpa.matching.form.slots import ParticipleSide, SlotTest
from cpa.matching.form.verb_forms import FormTest
from cpa.matching.readings import BIT_COUNT, PreparedReading
from cpa.matching.weights import SIGN_PARTS, QuestionWeights
from cpa.patterns.model import Function, Pattern, Slot
from cpa.semantics.lexicon import SemanticLexicon


@dataclass(frozen=True, slots=True)
class PrepositionalRun:
    """Adjacent prepositional slots, as in `{into X} {from Y}`. To fill one of them is enough."""

    tests: tuple[SlotTest, ...]

    def empty_fits(self) -> list[Fit]:
        """The fits when no slot is filled. Only the first that is not optional counts as missing."""
        required = [test for test in self.tests if not test.slot.optional]
        return [
            test.empty_fit if test in required[:1] else _as_optional(test.empty_fit)
            for test in self.tests
        ]


Test = FormTest | SlotTest | PrepositionalRun
Penalties = list[
    tuple[int, float]
]  # for each part of a clause: its bit, and its score if left over


@dataclass(frozen=True, slots=True)
class FormScores:
    """Two arrays with a row for each line and a column for each pattern."""

    totals: np.ndarray
    best_readings: np.ndarray  # the position, among the line's readings, of the one that scored so


class FormScorer:
    """Some patterns, prepared for scoring the form of many lines."""

    def __init__(
        self,
        patterns: Sequence[Pattern],
        lexicon: SemanticLexicon,
        weights: QuestionWeights,
        cache: ScoreCache,
    ) -> None:
        self.patterns = patterns
        self.weights = weights
        self._cache = cache
        self._sign_weights = {
            part: {sign: weights.of_sign(part, sign) for sign in Sign} for part in SIGN_PARTS
        }

        self._tests_by_pattern: list[list[Test]] = []
        self._mentioned_words: list[set[str]] = []  # by pattern
        for pattern, slot_tests in zip(patterns, _slot_tests(patterns, lexicon), strict=True):
            self._tests_by_pattern.append([FormTest.of(pattern), *_with_runs_joined(slot_tests)])
            self._mentioned_words.append(set().union(*(t.mentioned_words for t in slot_tests)))

        # Slots recur from pattern to pattern, so each distinct test is run once on a reading.
        self._tests, self._test_indices = _distinct_tests(self._tests_by_pattern)
        self._tokens = cache.tokens(_cache_key(test) for test in self._tests)
        self._cue_words = [_cue_words(test) for test in self._tests]
        self._empty_scores = [self._total(_empty_fits(test)) for test in self._tests]

    def slot_fits(self, column: int, reading: PreparedReading) -> list[SlotFit]:
        """One pattern's fit to a reading: its slots, the verb's form, and what is left over."""
        penalties = self._penalties(reading)
        fits = []
        for test in self._tests_by_pattern[column]:
            fits += self._best_fits(test, reading, penalties)
        verb_fit, *fits_of_slots = fits

        slot_fits = []
        for slot, fit in zip(self.patterns[column].slots, fits_of_slots, strict=True):
            slot_fits.append(self._slot_fit(slot, fit))
        if verb_fit.signs:
            slot_fits.append(self._slot_fit(None, verb_fit))
        used = used_by(fits)
        for extra in reading.extras:
            if not extra.used & used:
                slot_fits.append(self._slot_fit(None, extra))
        return slot_fits

    def scores(self, lines: Sequence[Sequence[PreparedReading]]) -> FormScores:
        """Each pattern's score on the reading of each line that suits it best."""
        shape = len(lines), len(self.patterns)
        totals = np.full(shape, -np.inf)
        best_readings = np.zeros(shape, np.int8)
        # All the first readings are scored together, then all the second ones, and so on.
        for position in range(max(map(len, lines), default=0)):
            rows = [row for row, readings in enumerate(lines) if position < len(readings)]
            scores = self._reading_scores([lines[row][position] for row in rows])
            best_readings[rows] = np.where(scores > totals[rows], position, best_readings[rows])
            totals[rows] = np.maximum(scores, totals[rows])
        return FormScores(totals, best_readings)

    def _reading_scores(self, readings: Sequence[PreparedReading]) -> np.ndarray:
        """The score by reading and pattern."""
        totals = np.zeros((len(readings), len(self.patterns)))
        # By reading and test. The last column is the padding of `_test_indices`, and stays 0.
        test_scores = np.tile([*self._empty_scores, 0.0], (len(readings), 1))
        test_bits = np.zeros(test_scores.shape, np.int64)
        bit_penalties = np.zeros((len(readings), BIT_COUNT))

        for row, reading in enumerate(readings):
            penalties = self._penalties(reading)
            for bit, penalty in penalties:
                bit_penalties[row, bit.bit_length() - 1] += penalty
            for index, (score, used) in self._run_tests(reading, penalties):
                test_scores[row, index] = score
                test_bits[row, index] = used
            if reading.rereading:
                totals[row] = self._rereading_scores(reading)

        pattern_bits = np.bitwise_or.reduce(test_bits[:, self._test_indices], axis=2)
        for position in np.flatnonzero(bit_penalties.any(axis=0)).tolist():
            is_left_over = (pattern_bits & (1 << position)) == 0
            totals += np.where(is_left_over, bit_penalties[:, position, None], 0.0)
        return totals + test_scores[:, self._test_indices].sum(axis=2)

    def _run_tests(
        self, reading: PreparedReading, penalties: Penalties
    ) -> Iterator[tuple[int, tuple[float, int]]]:
        """The index, score and used bits of each test, but for those that must stay empty."""
        known_scores = self._cache.scores_of(reading)
        for index, cue_words in enumerate(self._cue_words):
            if cue_words is not None and cue_words.isdisjoint(reading.cue_words):
                continue
            token = self._tokens[index]
            if token not in known_scores:
                fits = self._best_fits(self._tests[index], reading, penalties)
                known_scores[token] = self._total(fits), used_by(fits)
            yield index, known_scores[token]

    def _rereading_scores(self, reading: PreparedReading) -> list[float]:
        """For each pattern, the penalty for this rereading; minus infinity if it has no use for it."""
        assert reading.rereading
        penalty = self.weights[reading.rereading]
        word = reading.required_word
        return [
            -np.inf if word and word not in mentioned else penalty
            for mentioned in self._mentioned_words
        ]

    def _best_fits(self, test: Test, reading: PreparedReading, penalties: Penalties) -> list[Fit]:
        """The best fit for each slot of a test."""
        if isinstance(test, SlotTest):
            return [self._best_fit(test, reading, penalties)]
        if isinstance(test, FormTest):
            return [test.fit(reading)]
        fits = [self._best_fit(slot_test, reading, penalties) for slot_test in test.tests]
        if not any(fit.span for fit in fits):
            return test.empty_fits()
        return [fit if fit.span else _as_optional(fit) for fit in fits]

    def _best_fit(self, test: SlotTest, reading: PreparedReading, penalties: Penalties) -> Fit:
        """The fit that gains most: its own score, and the penalties that it spares the pattern."""
        fits = test.fits(reading)
        best = fits[0]
        if len(fits) == 1:
            return best
        best_gain = -np.inf
        for fit in fits:
            gain = self._score(fit)
            for bit, penalty in penalties:
                if bit & fit.used:
                    gain -= penalty
            if gain > best_gain:
                best = fit
                best_gain = gain
        return best

    def _penalties(self, reading: PreparedReading) -> Penalties:
        return [(extra.used, self._score(extra)) for extra in reading.extras]

    def _slot_fit(self, slot: Slot | None, fit: Fit) -> SlotFit:
        name = str(slot.function if slot else fit.part)
        return SlotFit(name=name, slot=slot, fit=fit, score=self._score(fit))

    def _score(self, fit: Fit) -> float:
        weights = self._sign_weights[fit.part]
        score = 0.0
        for sign, strength in fit.signs:
            score += weights[sign] * strength
        return score

    def _total(self, fits: Sequence[Fit]) -> float:
        return sum(map(self._score, fits))


def _slot_tests(patterns: Sequence[Pattern], lexicon: SemanticLexicon) -> list[list[SlotTest]]:
    """For each pattern, a test for each slot. Equal slots share one."""
    particles = _listed_particles(patterns)
    shared: dict[tuple[Slot, ParticipleSide | None], SlotTest] = {}
    tests_by_pattern = []
    for pattern in patterns:
        tests = []
        for position, slot in enumerate(pattern.slots):
            side = _side_of(pattern, position)
            if (slot, side) not in shared:
                shared[slot, side] = SlotTest(slot, lexicon, side, particles)
            tests.append(shared[slot, side])
        tests_by_pattern.append(tests)
    return tests_by_pattern


def _listed_particles(patterns: Sequence[Pattern]) -> frozenset[str]:
    particles: set[str] = set()
    for pattern in patterns:
        for slot in pattern.slots:
            for option in slot.options:
                if option.function is Function.PARTICLE:
                    particles.update(option.words)
    return frozenset(particles)


def _side_of(pattern: Pattern, position: int) -> ParticipleSide | None:
    if not pattern.verb.starred:
        return None
    return ParticipleSide.BEFORE if position < pattern.verb_position else ParticipleSide.AFTER


def _with_runs_joined(slot_tests: Sequence[SlotTest]) -> Iterator[SlotTest | PrepositionalRun]:
    for is_prepositional, group in groupby(slot_tests, lambda test: test.is_prepositional):
        tests = tuple(group)
        if is_prepositional and len(tests) > 1:
            yield PrepositionalRun(tests)
        else:
            yield from tests


def _distinct_tests(tests_by_pattern: Sequence[Sequence[Test]]) -> tuple[list[Test], np.ndarray]:
    """The distinct tests, and for each pattern a row with the indices of its own among them.

    Short rows are padded with the index after the last test's.
    """
    index_of: dict[Test, int] = {}
    for tests in tests_by_pattern:
        for test in tests:
            index_of.setdefault(test, len(index_of))
    most_tests = max(map(len, tests_by_pattern), default=0)
    indices = np.full((len(tests_by_pattern), most_tests), len(index_of))
    for row, tests in enumerate(tests_by_pattern):
        indices[row, : len(tests)] = [index_of[test] for test in tests]
    return list(index_of), indices


def _cache_key(test: Test) -> Hashable:
    """Equal for tests that give the same fits, even if they were made for different entries."""
    if isinstance(test, FormTest):
        return test
    if isinstance(test, SlotTest):
        return test.key
    return tuple(slot_test.key for slot_test in test.tests)


def _cue_words(test: Test) -> set[str] | None:
    """The words of which a reading needs one for the test to be worth running; None if it always is."""
    if isinstance(test, FormTest):
        return None
    if isinstance(test, SlotTest):
        return test.cue_words
    words: set[str] = set()
    for slot_test in test.tests:
        if slot_test.cue_words is None:
            return None
        words |= slot_test.cue_words
    return words


def _empty_fits(test: Test) -> list[Fit]:
    """The fits of a test on a reading that has none of its cue words."""
    if isinstance(test, FormTest):
        return []
    if isinstance(test, SlotTest):
        return [test.empty_fit]
    return test.empty_fits()


def _as_optional(fit: Fit) -> Fit:
    """An empty slot's fit, as if the slot were optional."""
    return Fit(FitStatus.ABSENT, fit.part, signs_of(Sign.OPTION_LEFT))
