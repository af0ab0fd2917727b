"""Every pattern's score for each line, for form and meaning together, with each line taken alone.

Here and in the later steps, a line is a row and a pattern is a column.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from cpa.matching.evidence import Cosine
from cpa.matching.fits import PatternFit, SlotFit
from cpa.matching.form.scorer import FormScorer, FormScores
from cpa.matching.meaning import MeaningMeasures, PatternMeanings
from cpa.matching.readings import PreparedLine, PreparedReading
from cpa.matching.weights import QuestionWeights
from cpa.patterns.model import Pattern
from cpa.syntax.clause import Clause, Use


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
        self.scores = PatternScores(
            clauses=[line.clause for line in lines],
            uses=[line.clause.use_as(verb) for line in lines],
            patterns=scorer.patterns,
            form=scorer.scores([line.readings for line in lines]),
            measures=meanings.measure([line.usage for line in lines]) if meanings else {},
            weights=scorer.weights,
        )

    def reading(self, row: int, column: int) -> PreparedReading:
        """The reading of a line that suits a pattern best."""
        return self._lines[row].readings[self.scores.form.readings[row, column]]

    def slot_fits(self, row: int, column: int) -> list[SlotFit]:
        """How that reading fills the pattern's slots."""
        return self._scorer.slot_fits(column, self.reading(row, column))

    def fit(self, row: int, column: int) -> PatternFit:
        """A line's whole fit to a pattern, in form and meaning."""
        scores = self.scores
        meaning = {}
        if scores.measures:
            for cosine in Cosine:
                value = float(scores.measures[cosine][row, column])
                meaning[str(cosine)] = scores.weights[cosine] * value
        return PatternFit(
            pattern=self._scorer.patterns[column],
            score=float(scores.total[row, column]),
            slots=tuple(self.slot_fits(row, column)),
            meaning=meaning,
            reading=self.reading(row, column).rereading,
        )
