"""The evidence for every line and pattern, found once so that many weights can be tried on it."""

from __future__ import annotations

import copy
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

import cpa
from cpa.matching.evidence import Sign, WordNetFact
from cpa.matching.scores import PatternScores, ScoredLines
from cpa.matching.weights import Question, Weights
from cpa.syntax.clause import ReadingName
from matcher_weights.degrading import in_other_dialect, terse, with_other_verb, without_implicatures
from matcher_weights.labelled_verbs import LEXICON, LabelledVerb

NO_PATTERN = -1  # in the place of a pattern's column
FORM_EVIDENCE = [*Sign, *ReadingName]  # the columns of `EvidenceTable.form_evidence`
_COLUMN_OF = {evidence: column for column, evidence in enumerate(FORM_EVIDENCE)}


class EvidenceTable:
    """One verb's lines against one entry, with each slot filled as the given weights prefer.

    Attributes:
        verb: The verb.
        truth: For each line, the column of the pattern that its label names, or NO_PATTERN.
        form_evidence: A row for each pair of a line and a pattern, line after line, with the
            strength of each of FORM_EVIDENCE.
        measures: The measures of meaning, which are none if there is no sense space.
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

        column_of = {pattern.number: column for column, pattern in enumerate(matcher.patterns)}
        if is_swapped:
            column_of = {}
        self.truth = np.array([column_of.get(number, NO_PATTERN) for number in verb.numbers])

    def scores(self, weights: Weights) -> PatternScores:
        """The scores by other weights."""
        pattern_weights = weights[Question.PATTERN]
        totals = self.form_evidence @ np.array([pattern_weights[each] for each in FORM_EVIDENCE])
        form = self._scores.form._replace(totals=totals.reshape(len(self.truth), -1))
        return replace(self._scores, form=form, measures=self.measures, weights=pattern_weights)

    def without_wordnet(self) -> EvidenceTable:
        """This table as it would be if WordNet lacked the verb."""
        table = copy.copy(self)
        if self.measures:
            zeros = np.zeros_like(self.measures[WordNetFact.NOT_IN_WORDNET])
            hidden = dict.fromkeys(WordNetFact, zeros) | {WordNetFact.NOT_IN_WORDNET: zeros + 1}
            table.measures = self.measures | hidden
        return table


def _form_evidence(scored: ScoredLines) -> sparse.csr_array:
    cells = []  # row, column and strength
    for row, (line, pattern) in enumerate(np.ndindex(scored.scores.total.shape)):
        for slot_fit in scored.slot_fits(line, pattern):
            for sign, strength in slot_fit.fit.signs:
                cells.append((row, _COLUMN_OF[sign], strength))
        rereading = scored.reading(line, pattern).rereading
        if rereading:
            cells.append((row, _COLUMN_OF[rereading], 1.0))
    rows, columns, strengths = zip(*cells, strict=True)
    shape = scored.scores.total.size, len(FORM_EVIDENCE)
    return sparse.csr_array((strengths, (rows, columns)), shape=shape)


@dataclass(frozen=True)
class VerbTables:
    """One verb's lines against its own entry, and against the next verb's.

    Attributes:
        whole: Its entry as it is.
        degraded: Worse copies of its entry or its lines.
        swapped: The next verb's entry, as it is and terse.
    """

    whole: EvidenceTable
    degraded: list[EvidenceTable]
    swapped: list[EvidenceTable]


def tables_for(verbs: Sequence[LabelledVerb], weights: Weights) -> list[VerbTables]:
    """The tables of each verb, with each slot filled as the `weights` prefer."""
    all_tables = []
    for position, verb in enumerate(verbs):
        entry = verb.entry
        # Every other verb keeps half of its implicatures, so that patterns with and without compete.
        copies = [without_implicatures(entry, step=1 + position % 2), terse(entry)]
        copies.append(in_other_dialect(entry))
        degraded = [EvidenceTable(verb, degraded_entry, weights) for degraded_entry in copies]
        if verb.unpunctuated:
            degraded.append(EvidenceTable(verb.unpunctuated, entry, weights))

        other_entry = with_other_verb(verbs[(position + 1) % len(verbs)].entry, entry.verb)
        swapped = [
            EvidenceTable(verb, swapped_entry, weights, is_swapped=True)
            for swapped_entry in (other_entry, terse(other_entry))
        ]
        all_tables.append(VerbTables(EvidenceTable(verb, entry, weights), degraded, swapped))
    return all_tables
