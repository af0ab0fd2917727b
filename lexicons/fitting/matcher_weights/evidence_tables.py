"""The evidence for every line and pattern, found once so that many weights can be tried on it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

import cpa
from cpa.matching.evidence import OtherPart, Sign, Tally
from cpa.matching.meaning import MeaningMeasures
from cpa.matching.scores import PatternScores, ScoredLines
from cpa.matching.weights import SIGN_PARTS, Key, Question, Weights
from cpa.syntax.clause import ReadingName
from matcher_weights.labelled_verbs import (
    LEXICON,
    LabelledVerb,
    with_other_verb,
    without_implicatures,
)

NO_PATTERN = -1  # in the place of a pattern's column

# The columns of `EvidenceTable.form_evidence`. Those of OtherPart.ANY stay empty.
SIGN_KEYS = [(part, sign) for part in (OtherPart.ANY, *SIGN_PARTS) for sign in Sign]
FORM_KEYS: list[Key] = [*SIGN_KEYS, *ReadingName]
COLUMN_OF = {key: column for column, key in enumerate(FORM_KEYS)}


class EvidenceTable:
    """One verb's lines against one entry, with each slot filled as the given weights prefer.

    Attributes:
        verb: The verb.
        truth: For each line, the column of the pattern that its label names, or NO_PATTERN.
        form_evidence: A row for each pair of a line and a pattern, line after line, with the
            strength of each of FORM_KEYS.
        measures: The measures of meaning, or None if there is no sense space.
    """

    def __init__(
        self, verb: LabelledVerb, entry: cpa.Entry, weights: Weights, *, is_swapped: bool = False
    ) -> None:
        """If the entry `is_swapped` for another verb's, no line has any of its patterns."""
        matcher = cpa.Matcher(entry, LEXICON, verb.encoder, weights)
        scored = matcher.score(verb.lines)
        self.verb = verb
        self.measures = scored.scores.measures
        self.form_evidence = _form_evidence(scored)
        self._scores = scored.scores
        self._shape = scored.scores.form.shape
        self._tallies = (self.form_evidence @ _tally_matrix()).reshape(*self._shape, len(Tally))

        column_of = {pattern.number: column for column, pattern in enumerate(matcher.patterns)}
        if is_swapped:
            column_of = {}
        self.truth = np.array([column_of.get(number, NO_PATTERN) for number in verb.numbers])

    def scores(self, weights: Weights, without: int | None = None) -> PatternScores:
        """The scores by other weights, and perhaps as if the entry lacked one column's pattern."""
        _, pattern_count = self._shape
        kept = np.array([column for column in range(pattern_count) if column != without])
        pattern_weights = weights[Question.PATTERN]
        form_weights = [pattern_weights.of_sign(part, sign) for part, sign in SIGN_KEYS]
        form_weights += [pattern_weights[rereading] for rereading in ReadingName]
        form = (self.form_evidence @ np.array(form_weights)).reshape(self._shape)

        measures = None
        if self.measures:
            measures = MeaningMeasures(
                cosines=self.measures.cosines[:, kept],
                wordnet_facts=self.measures.wordnet_facts[:, kept],
            )
        return replace(
            self._scores,
            is_starred=self._scores.is_starred[kept],
            form=form[:, kept],
            measures=measures,
            weights=pattern_weights,
            tally_signs=lambda columns: self._tallies[np.arange(len(columns)), kept[columns]],
        )


def _form_evidence(scored: ScoredLines) -> sparse.csr_array:
    cells = []  # row, column and strength
    for row, (line, pattern) in enumerate(np.ndindex(scored.scores.form.shape)):
        for slot_fit in scored.slot_fits(line, pattern):
            for sign, strength in slot_fit.fit.signs:
                cells.append((row, COLUMN_OF[slot_fit.fit.part, sign], strength))
        rereading = scored.reading(line, pattern).rereading
        if rereading:
            cells.append((row, COLUMN_OF[rereading], 1.0))
    rows, columns, strengths = zip(*cells, strict=True)
    shape = scored.scores.form.size, len(FORM_KEYS)
    return sparse.csr_array((strengths, (rows, columns)), shape=shape)


def _tally_matrix() -> np.ndarray:
    """By FORM_KEYS and `Tally`: 1 where the tally counts the sign."""
    matrix = np.zeros((len(FORM_KEYS), len(Tally)))
    for part, sign in SIGN_KEYS:
        matrix[COLUMN_OF[part, sign]] = [tally.counts(part, sign) for tally in Tally]
    return matrix


@dataclass(frozen=True)
class VerbTables:
    """One verb's lines against its own entry, and against the next verb's.

    In the `bare` ones, some or all of the patterns have no implicature.
    """

    whole: EvidenceTable
    swapped: EvidenceTable
    bare: EvidenceTable
    bare_swapped: EvidenceTable


def tables_for(verbs: Sequence[LabelledVerb], weights: Weights) -> list[VerbTables]:
    """The tables of each verb, with each slot filled as the `weights` prefer."""
    all_tables = []
    for position, verb in enumerate(verbs):
        next_verb = verbs[(position + 1) % len(verbs)]
        other_entry = with_other_verb(next_verb.entry, verb.entry.verb)
        whole = EvidenceTable(verb, verb.entry, weights)
        swapped = EvidenceTable(verb, other_entry, weights, is_swapped=True)
        if whole.measures:
            step = 1 if position % 2 == 0 else 2
            bare = EvidenceTable(verb, without_implicatures(verb.entry, step), weights)
            bare_other = without_implicatures(other_entry, step)
            bare_swapped = EvidenceTable(verb, bare_other, weights, is_swapped=True)
        else:  # implicatures play no part
            bare = whole
            bare_swapped = swapped
        all_tables.append(
            VerbTables(whole=whole, swapped=swapped, bare=bare, bare_swapped=bare_swapped)
        )
    return all_tables
