"""Every pattern's score for each line, for form and meaning together, with each line taken alone.

Here and in the later steps, a line is a row and a pattern is a column.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from cpa.matching.evidence import Cosine, Part, Sign, Tally
from cpa.matching.fits import PatternFit, SlotFit
from cpa.matching.form.scorer import FormScorer
from cpa.matching.meaning import MeaningMeasures, PatternMeanings
from cpa.matching.readings import PreparedLine, PreparedReading
from cpa.matching.weights import QuestionWeights
from cpa.syntax.clause import Clause, Use


@dataclass(kw_only=True)
class PatternScores:
    """Every pattern's score for each line, and all else that the later steps need to know.

    It holds no patterns and no fits, so that the script that fits the weights can make one from
    its own arrays, and then run the very same later steps.
    """

    clauses: Sequence[Clause]  # by line
    uses: Sequence[Use]  # by line: how the word is used, as an instance of the entry's verb
    is_starred: np.ndarray  # by pattern
    form: np.ndarray  # the score for form, by line and pattern
    measures: MeaningMeasures | None  # None if there is no sense space
    weights: QuestionWeights  # those of `Question.PATTERN`
    # Given a column for each line, the sums by line and `Tally`. It is too slow to do for all.
    tally_signs: Callable[[np.ndarray], np.ndarray]

    def __post_init__(self) -> None:
        self.meaning = (
            self.measures.scores(self.weights) if self.measures else np.zeros_like(self.form)
        )
        self.total = self.form + self.meaning


class ScoredLines:
    """Some lines with their `scores`. A fit is spelt out slot by slot only when it is asked for."""

    def __init__(
        self,
        verb: str,
        lines: Sequence[PreparedLine],
        scorer: FormScorer,
        meanings: PatternMeanings | None,
    ) -> None:
        self._lines = lines
        self._scorer = scorer
        self._slot_fits: dict[tuple[int, int], list[SlotFit]] = {}
        form_scores = scorer.scores([line.readings for line in lines])
        self._best_readings = form_scores.best_readings
        self.scores = PatternScores(
            clauses=[line.clause for line in lines],
            uses=[line.clause.use_as(verb) for line in lines],
            is_starred=np.array([pattern.verb.starred for pattern in scorer.patterns]),
            form=form_scores.totals,
            measures=meanings.measure([line.usage for line in lines]) if meanings else None,
            weights=scorer.weights,
            tally_signs=self._tally_signs,
        )

    def reading(self, row: int, column: int) -> PreparedReading:
        """The reading of a line that suits a pattern best."""
        return self._lines[row].readings[self._best_readings[row, column]]

    def slot_fits(self, row: int, column: int) -> list[SlotFit]:
        """How that reading fills the pattern's slots."""
        if (row, column) not in self._slot_fits:
            reading = self.reading(row, column)
            self._slot_fits[row, column] = self._scorer.slot_fits(column, reading)
        return self._slot_fits[row, column]

    def fit(self, row: int, column: int) -> PatternFit:
        """A line's whole fit to a pattern, in form and meaning."""
        scores = self.scores
        meaning = {}
        if scores.measures:
            values = scores.measures.cosines[row, column].tolist()
            for cosine, value in zip(Cosine, values, strict=True):
                meaning[str(cosine)] = scores.weights[cosine] * value
        return PatternFit(
            pattern=self._scorer.patterns[column],
            score=float(scores.total[row, column]),
            slots=tuple(self.slot_fits(row, column)),
            meaning=meaning,
            reading=self.reading(row, column).rereading,
        )

    def _tally_signs(self, columns: np.ndarray) -> np.ndarray:
        sums = np.zeros((len(columns), len(Tally)))
        for row, column in enumerate(columns.tolist()):
            for slot_fit in self.slot_fits(row, column):
                for sign, strength in slot_fit.fit.signs:
                    for position in _tally_positions(slot_fit.fit.part, sign):
                        sums[row, position] += strength
        return sums


@cache
def _tally_positions(part: Part, sign: Sign) -> list[int]:
    """The positions in `Tally` of those that count this sign on this part."""
    return [position for position, tally in enumerate(Tally) if tally.counts(part, sign)]
