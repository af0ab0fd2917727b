"""Every pattern's score for each line, for form and meaning together, with each line taken alone.

Here and in the later steps, a line is a row and a pattern is a column.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np

from cpa.matching.evidence import Cosine
from cpa.matching.fits import PatternFit, SlotFit
from cpa.matching.form.scorer import FormScorer, FormScores
from cpa.matching.meaning import MeaningMeasures, PatternMeanings
from cpa.matching.readings import PreparedLine, PreparedReading
from cpa.matching.weights import QuestionWeights
from cpa.patterns.formatting import format_pattern
from cpa.patterns.model import Pattern
from cpa.syntax.clause import Clause, Use

BATCH = 250  # lines that are worked on at once, which bounds the size of the arrays
# The number of the pattern that stands in for an empty entry. No real number has a space in it.
BARE_VERB = "bare verb"
_COSINE_WORDINGS = {cosine: str(cosine) for cosine in Cosine}


def column_order(pattern: Pattern) -> tuple[str, str]:
    """The key by which patterns are sorted, so that the entry's order cannot break a tie."""
    return format_pattern(pattern), pattern.implicature


@dataclass(kw_only=True)
class PatternScores:
    """Every pattern's score for each line, and all else that the later steps need to know.

    It holds no fits, so that the script that fits the weights can make one from its own arrays,
    and then run the very same later steps.
    """

    clauses: Sequence[Clause]  # by line
    uses: Sequence[Use]  # by line: how the word is used, as an instance of the entry's verb
    patterns: Sequence[Pattern]
    form: FormScores
    measures: MeaningMeasures  # empty if there is no sense space
    weights: QuestionWeights  # those of `Question.PATTERN`

    def __post_init__(self) -> None:
        self.total = self.form.totals
        if self.measures:
            cosines = {cosine: self.measures[cosine] for cosine in Cosine}
            self.total = self.total + self.weights.dot(cosines)


class _Source(NamedTuple):
    """The scorer that scored a pattern, and the pattern's position among that scorer's."""

    scorer: FormScorer
    column: int


@dataclass(frozen=True, kw_only=True)
class ScoredLines:
    """Some lines with their `scores`. A fit is spelt out slot by slot only when it is asked for.

    A score depends on one line and one pattern alone, so rows and columns can be taken apart and
    put together without scoring anything again.
    """

    lines: Sequence[PreparedLine]
    scores: PatternScores
    _sources: Sequence[_Source]  # by column
    # Those that were asked for. It is shared with the parts that are taken of these scores.
    _fits: dict[tuple[PreparedLine, _Source], PatternFit] = field(default_factory=dict)

    @classmethod
    def of(
        cls,
        verb: str,
        lines: Sequence[PreparedLine],
        scorer: FormScorer,
        meanings: PatternMeanings | None,
    ) -> ScoredLines:
        """The scores of the scorer's patterns for the lines."""
        scores = PatternScores(
            clauses=[line.clause for line in lines],
            uses=[line.clause.use_as(verb) for line in lines],
            patterns=scorer.patterns,
            form=scorer.scores([line.readings for line in lines]),
            measures=meanings.measure([line.usage for line in lines]) if meanings else {},
            weights=scorer.weights,
        )
        sources = [_Source(scorer, column) for column in range(len(scorer.patterns))]
        return cls(lines=lines, scores=scores, _sources=sources)

    @classmethod
    def one_below_another(cls, parts: Sequence[ScoredLines]) -> ScoredLines:
        """The rows of all the parts, which have the same patterns."""
        scores = _combined(
            [part.scores for part in parts],
            np.vstack,
            clauses=[clause for part in parts for clause in part.scores.clauses],
            uses=[use for part in parts for use in part.scores.uses],
        )
        lines = [line for part in parts for line in part.lines]
        return cls(lines=lines, scores=scores, _sources=parts[0]._sources)

    def beside(self, other: ScoredLines) -> ScoredLines:
        """The columns of both, which have the same lines, in the order that one matcher would give."""
        patterns = [*self.scores.patterns, *other.scores.patterns]
        both = ScoredLines(
            lines=self.lines,
            scores=_combined([self.scores, other.scores], np.hstack, patterns=patterns),
            _sources=[*self._sources, *other._sources],
        )
        columns = sorted(range(len(patterns)), key=lambda column: column_order(patterns[column]))
        return both.of_columns(columns)

    def of_rows(self, rows: Sequence[int]) -> ScoredLines:
        """The scores of some of the lines."""
        positions = np.array(rows)
        scores = _combined(
            [self.scores],
            lambda arrays: arrays[0][positions],
            clauses=[self.scores.clauses[row] for row in rows],
            uses=[self.scores.uses[row] for row in rows],
        )
        return replace(self, lines=[self.lines[row] for row in rows], scores=scores)

    def of_columns(self, columns: Sequence[int]) -> ScoredLines:
        """The scores of some of the patterns."""
        scores = _combined(
            [self.scores],
            lambda arrays: arrays[0].take(columns, axis=1),
            patterns=[self.scores.patterns[column] for column in columns],
        )
        return replace(self, scores=scores, _sources=[self._sources[column] for column in columns])

    def reading(self, row: int, column: int) -> PreparedReading:
        """The reading of a line that suits a pattern best."""
        return self.lines[row].readings[self.scores.form.readings.item(row, column)]

    def slot_fits(self, row: int, column: int) -> list[SlotFit]:
        """How that reading fills the pattern's slots."""
        source = self._sources[column]
        return source.scorer.slot_fits(source.column, self.reading(row, column))

    def fit(self, row: int, column: int) -> PatternFit:
        """A line's whole fit to a pattern, in form and meaning."""
        key = self.lines[row], self._sources[column]
        if key not in self._fits:
            self._fits[key] = self._new_fit(row, column)
        return self._fits[key]

    def fits_to(self, numbers: Sequence[str]) -> list[PatternFit]:
        """Each line's fit to the pattern whose number is given for it."""
        column_of = {pattern.number: column for column, pattern in enumerate(self.scores.patterns)}
        return [self.fit(row, column_of[number]) for row, number in enumerate(numbers)]

    def _new_fit(self, row: int, column: int) -> PatternFit:
        scores = self.scores
        meaning = {}
        if scores.measures:
            for cosine, wording in _COSINE_WORDINGS.items():
                value = scores.measures[cosine].item(row, column)
                meaning[wording] = scores.weights[cosine] * value
        return PatternFit(
            pattern=scores.patterns[column],
            score=scores.total.item(row, column),
            slots=tuple(self.slot_fits(row, column)),
            meaning=meaning,
            reading=self.reading(row, column).rereading,
        )


def _combined(
    parts: Sequence[PatternScores],
    combine: Callable[[Sequence[np.ndarray]], np.ndarray],
    **other_fields: Any,
) -> PatternScores:
    """Scores each of whose arrays is made from the parts' arrays of the same kind."""
    form = FormScores(*map(combine, zip(*(part.form for part in parts), strict=True)))
    measures = {key: combine([part.measures[key] for part in parts]) for key in parts[0].measures}
    return replace(parts[0], form=form, measures=measures, **other_fields)
