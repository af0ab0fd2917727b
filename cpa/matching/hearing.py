"""Lines held against every pattern of an entry, each line alone."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np

from cpa.matching.beliefs import TALLIES, Measures, tallies_of
from cpa.matching.meaning import COSINES, MEANING, Meanings
from cpa.matching.readings import Filler, Reading, readings
from cpa.matching.scoring import Scorer, SlotFit
from cpa.matching.verdict import PatternFit
from cpa.semantics.lexicon import SemanticLexicon
from cpa.senses.neighbours import sentence_hash
from cpa.senses.usages import Usage
from cpa.syntax.clause import Clause, Phrase


@dataclass(frozen=True, slots=True, eq=False)
class Case:
    """A line made ready for any entry of its verb."""

    usage: Usage
    readings: list[Reading] = field(repr=False)
    sentence: int

    @property
    def clause(self) -> Clause:
        return self.usage.clause

    def filler(self, phrase: Phrase | None) -> Filler | None:
        found = (filler for reading in self.readings for filler in reading.fillers())
        return next(
            (filler for filler in found if phrase and filler.phrase.span == phrase.span), None
        )


def cases_of(usages: Iterable[Usage], lexicon: SemanticLexicon, has_space: bool) -> list[Case]:
    return [Case(u, readings(u, lexicon, has_space), sentence_hash(u.clause.text)) for u in usages]


class Hearing:
    """Some lines held against every pattern. Only the fits that are asked for are spelt out."""

    def __init__(
        self, verb: str, scorer: Scorer, meanings: Meanings | None, cases: Sequence[Case]
    ) -> None:
        self.scorer, self.cases = scorer, cases
        self.scores = scorer.scores([case.readings for case in cases])
        self._slots: dict[tuple[int, int], list[SlotFit]] = {}
        cosines = rivals = np.zeros((*self.scores.totals.shape, 0))
        if meanings:
            usages = [case.usage for case in cases]
            cosines, rivals = meanings.cosines(usages), meanings.rivals(usages)
        clauses = [case.clause for case in cases]
        self.measures = Measures(
            clauses,
            [clause.use_as(verb) for clause in clauses],
            self.scores.totals,
            cosines,
            self._tallies,
            np.array([pattern.verb.starred for pattern in scorer.patterns]),
            rivals,
        )

    def reading(self, row: int, column: int) -> Reading:
        return self.cases[row].readings[self.scores.readings[row, column]]

    def slots(self, row: int, column: int) -> list[SlotFit]:
        if (row, column) not in self._slots:
            self._slots[row, column] = self.scorer.slots(column, self.reading(row, column))
        return self._slots[row, column]

    def fit(self, row: int, column: int, score: float) -> PatternFit:
        cosines = zip(COSINES, self.measures.cosines[row, column].tolist(), strict=False)
        meaning = {name: self.scorer.weights[MEANING, name] * cosine for name, cosine in cosines}
        return PatternFit(
            self.scorer.patterns[column], float(score), tuple(self.slots(row, column)), meaning
        )

    def _tallies(self, columns: np.ndarray) -> np.ndarray:
        found = np.zeros((len(columns), len(TALLIES)))
        for row, column in enumerate(columns.tolist()):
            for slot in self.slots(row, column):
                for sign, strength in slot.fit.signs:
                    for at in tallies_of(slot.fit.part, sign):
                        found[row, at] += strength
        return found
