"""Adding up the signs: each pattern's score for the form of each line.

A pattern's score on a reading is the sum of three things: the best fit of each of its tests, the
penalty for each part of the clause that no test accounts for, and the penalty for a rereading.
`FormScorer.slot_fits` spells that out for one pattern. `FormScorer.scores` gives only the sums,
for all patterns at once, and is built for speed.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, groupby, pairwise
from typing import NamedTuple

import numpy as np

from cpa.matching.evidence import Finding, Sign
from cpa.matching.fits import Fit, FitStatus, SlotFit, signs_of, used_by
from cpa.matching.form.findings import summary_of
from cpa.matching.form.score_cache import RESULT_FIELDS, ScoreCache, TestResult
from cpa.matching.form.slots import ParticipleSide, SlotTest
from cpa.matching.form.verb_forms import FormTest
from cpa.matching.readings import BIT_COUNT, PreparedReading
from cpa.matching.weights import QuestionWeights
from cpa.patterns.model import Function, Pattern, Slot
from cpa.semantics.lexicon import SemanticLexicon
from cpa.syntax.clause import ReadingName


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
# For each part of a clause: its bit, and its score if it is left over.
Penalties = list[tuple[int, float]]
_SHORT_OF_A_FULL_FIT = (
    Finding.UNSURE_SLOT
    | Finding.WRONG_SUBJECT
    | Finding.WRONG_NOUN
    | Finding.EMPTY_SLOT
    | Finding.FIXED_PART_BROKEN
    | Finding.ARGUMENT_LEFT_OVER
    | Finding.REREAD
)
_NO_DOUBT_OF_PARSE = (
    None,
    ReadingName.PARTICLE_BEFORE_OF,
    ReadingName.PARTICLE_IN_PREPOSITION,
    ReadingName.DATIVE,
    ReadingName.LONE_RECIPIENT,
)
_LISTED_WORD = Finding.LISTED_WORD.value
_NO_RESULT = TestResult(score=0.0, used=0, spelt_out=0, listed=0, findings=0)


class FormScores(NamedTuple):
    """How some lines fit some patterns in form. Each array is by line and pattern.

    The bits are those of `readings`, and tell of the reading that suits the pattern best.
    """

    totals: np.ndarray
    readings: np.ndarray  # the position of that reading among the line's
    findings: np.ndarray  # each `Finding` that holds
    left_over: np.ndarray  # the bits of the parts that the pattern does not account for
    spelt_out: np.ndarray  # of those that are its own words, particle, clause or starred form
    listed: np.ndarray  # of those among them that are in its lexical sets

    def have(self, findings: Finding) -> np.ndarray:
        """Whether any of these findings holds."""
        return (self.findings & findings.value) != 0

    @property
    def fit_fully(self) -> np.ndarray:
        """Whether the line fits the pattern in every slot, with evidence."""
        return self.have(Finding.SUPPORTED) & ~self.have(_SHORT_OF_A_FULL_FIT)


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

        self._tests_by_pattern: list[list[Test]] = []
        self._mentioned_words: list[set[str]] = []  # by pattern
        for pattern, slot_tests in zip(patterns, _slot_tests(patterns, lexicon), strict=True):
            self._tests_by_pattern.append([FormTest.of(pattern), *_with_runs_joined(slot_tests)])
            self._mentioned_words.append(_mentioned_words(slot_tests))

        # Slots recur from pattern to pattern, so each distinct test is run once on a reading.
        self._tests, self._test_indices = _distinct_tests(self._tests_by_pattern)
        self._keys = [_cache_key(test) for test in self._tests]
        self._cue_words = [_cue_words(test) for test in self._tests]
        self._all_cue_words = {word for words in self._cue_words for word in words or ()}
        # A rereading that supplies a word needs only the tests of the patterns that mention it.
        self._tests_by_word: dict[str, set[int]] = {"": set(range(len(self._tests)))}
        for words, indices in zip(self._mentioned_words, self._test_indices.tolist(), strict=True):
            for word in words:
                self._tests_by_word.setdefault(word, set()).update(indices)
        self._needed_by_words: dict[tuple[str, ...], np.ndarray] = {}
        self._empty_fits = [_empty_fits(test) for test in self._tests]
        self._empty_results = [self._result(fits) for fits in self._empty_fits]
        # The last row is for the padding of `_test_indices`.
        self._empty_table = np.array([*self._empty_results, _NO_RESULT], np.float64)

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
        best = self._reading_scores([readings[0] for readings in lines], position=0)
        # All the second readings are scored together, then all the third ones, and so on.
        for position in range(1, max(map(len, lines))):
            rows = [
                row
                for row, readings in enumerate(lines)
                if position < len(readings)
                and readings[position].required_word in self._tests_by_word
            ]
            if not rows:
                continue
            other = self._reading_scores([lines[row][position] for row in rows], position)
            is_better = other.totals > best.totals[rows]
            for best_values, other_values in zip(best, other, strict=True):
                best_values[rows] = np.where(is_better, other_values, best_values[rows])
        return best

    def _reading_scores(self, readings: Sequence[PreparedReading], position: int) -> FormScores:
        """The scores of some readings, each of which has this position among its line's."""
        totals = np.zeros((len(readings), len(self.patterns)))
        bit_penalties = np.zeros((len(readings), BIT_COUNT))
        bit_findings = np.zeros(bit_penalties.shape, np.int64)
        penalties = [self._penalties(reading) for reading in readings]

        for row, reading in enumerate(readings):
            for extra, (bit, penalty) in zip(reading.extras, penalties[row], strict=True):
                extra_findings, _ = summary_of(extra)
                bit_penalties[row, bit.bit_length() - 1] += penalty
                bit_findings[row, bit.bit_length() - 1] |= extra_findings
            if reading.rereading:
                totals[row] = self._rereading_scores(reading)

        table = self._test_results(readings, penalties)
        totals += table[:, self._test_indices, 0].sum(axis=2)
        bits = np.bitwise_or.reduce(table[:, :, 1:].astype(np.int64)[:, self._test_indices], axis=2)
        used, spelt_out, listed, findings = np.moveaxis(bits, -1, 0)
        for bit_position in np.flatnonzero(bit_penalties.any(axis=0) | bit_findings.any(axis=0)):
            is_left_over = (used & (1 << bit_position)) == 0
            totals += np.where(is_left_over, bit_penalties[:, bit_position, None], 0.0)
            findings |= np.where(is_left_over, bit_findings[:, bit_position, None], 0)

        is_reread = np.array([[each.rereading not in _NO_DOUBT_OF_PARSE] for each in readings])
        findings |= np.where(is_reread, Finding.REREAD.value, 0)
        parts = np.array([[reading.parts] for reading in readings])
        return FormScores(
            totals=totals,
            readings=np.full(totals.shape, position),
            findings=findings,
            left_over=parts & ~used,
            spelt_out=spelt_out,
            listed=listed,
        )

    def _test_results(
        self, readings: Sequence[PreparedReading], penalties: Sequence[Penalties]
    ) -> np.ndarray:
        """An array by reading, test and field of `TestResult`. Only unknown results are worked out."""
        is_needed = np.array([self._needed_tests(reading) for reading in readings])
        results = self._cache.results(self._keys, readings)
        rows, indices = np.nonzero(is_needed & np.isnan(results[:, :, 0]))
        if len(rows):
            new = [
                self._run_test(index, readings[row], penalties[row])
                for row, index in zip(rows.tolist(), indices.tolist(), strict=True)
            ]
            values = np.fromiter(chain.from_iterable(new), np.float64)
            results[rows, indices] = values.reshape(len(new), RESULT_FIELDS)
            run = sorted(set(indices.tolist()))
            self._cache.add([self._keys[index] for index in run], readings, results[:, run])

        table = np.tile(self._empty_table, (len(readings), 1, 1))
        table[:, :-1][is_needed] = results[is_needed]
        return table

    def _needed_tests(self, reading: PreparedReading) -> np.ndarray:
        """For each test, whether it must be run on a reading. The others stay empty."""
        words = (reading.required_word, *sorted(reading.cue_words & self._all_cue_words))
        if words not in self._needed_by_words:
            wanted = self._tests_by_word[reading.required_word]
            self._needed_by_words[words] = np.array(
                [
                    index in wanted and (cues is None or not cues.isdisjoint(reading.cue_words))
                    for index, cues in enumerate(self._cue_words)
                ]
            )
        return self._needed_by_words[words]

    def _run_test(self, index: int, reading: PreparedReading, penalties: Penalties) -> TestResult:
        fits = self._best_fits(self._tests[index], reading, penalties)
        return self._empty_results[index] if fits == self._empty_fits[index] else self._result(fits)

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
        return SlotFit(name, slot, fit, self._score(fit))

    def _score(self, fit: Fit) -> float:
        score = 0.0
        for sign, strength in fit.signs:
            score += self.weights[sign] * strength
        return score

    def _result(self, fits: Sequence[Fit]) -> TestResult:
        score = 0.0
        used = spelt_out = listed = findings = 0
        for fit in fits:
            fit_findings, is_spelt_out = summary_of(fit)
            score += self._score(fit)
            used |= fit.used
            findings |= fit_findings
            if is_spelt_out:
                spelt_out |= fit.used
                if fit_findings & _LISTED_WORD:
                    listed |= fit.used
        return TestResult(score, used, spelt_out, listed, findings)


def _slot_tests(patterns: Sequence[Pattern], lexicon: SemanticLexicon) -> list[list[SlotTest]]:
    """For each pattern, a test for each slot. Equal slots share one."""
    shared: dict[tuple[Slot, ParticipleSide | None, bool], SlotTest] = {}
    tests_by_pattern = []
    for pattern in patterns:
        tests = []
        for position, slot in enumerate(pattern.slots):
            side = _side_of(pattern, position)
            is_reciprocal = "reciprocity" in pattern.flags and _names_the_other_party(pattern, slot)
            # An index only tells two slots apart for a reader.
            slot = replace(slot, options=tuple(replace(each, index="") for each in slot.options))
            key = (slot, side, is_reciprocal)
            if key not in shared:
                shared[key] = SlotTest(slot, lexicon, side, is_reciprocal)
            tests.append(shared[key])
        tests_by_pattern.append(tests)
    return tests_by_pattern


def _names_the_other_party(pattern: Pattern, slot: Slot) -> bool:
    """Whether this is the second of two slots for one type, as in `[Human 1] meet [Human 2]`."""
    first = pattern.slots[0]
    return slot is not first and not set(slot.types).isdisjoint(first.types)


def _mentioned_words(slot_tests: Sequence[SlotTest]) -> set[str]:
    """What a pattern has of the things that a rereading may supply."""
    words = set().union(*(test.mentioned_words for test in slot_tests))
    # Its indirect object can stand alone only if the slot after it need not be a direct object.
    for test, next_test in pairwise(slot_tests):
        next_slot = next_test.slot
        has_others = any(option.function is not Function.OBJECT for option in next_slot.options)
        if test.slot.function is Function.INDIRECT_OBJECT and (next_slot.optional or has_others):
            words.add(Function.INDIRECT_OBJECT)
    return words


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
