"""The one judge: coverage, drafts, prediction, explanation and the workbench all ask it."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from cpa.matching.beliefs import Weighing
from cpa.matching.hearing import Case, Hearing, cases_of
from cpa.matching.meaning import Meanings
from cpa.matching.memory import Memory
from cpa.matching.reference import Reference, company
from cpa.matching.scoring import Scorer
from cpa.matching.verdict import Match, PatternFit, passed
from cpa.matching.weights import FORM_ONLY, WITH_MEANING, Question, Weights, shipped_weights
from cpa.patterns.formatting import format_pattern
from cpa.patterns.model import Entry, Pattern, VerbForm
from cpa.semantics.lexicon import SemanticLexicon
from cpa.senses.encoder import Encoder
from cpa.senses.likeness import Likeness
from cpa.senses.neighbours import reference_sample
from cpa.senses.space import has_sense_space
from cpa.senses.usages import usages_of
from cpa.support.arguments import checked
from cpa.support.parallel import batched
from cpa.support.progress import stage
from cpa.syntax.clause import Clause

_DEFAULT_ENCODER = Encoder()
_BATCH = 1_000


class Matcher:
    """Judges clauses by their form and, with the default `encoder`, by their meaning.

    With another encoder, its vectors only find each line's neighbours; with None, words do.
    """

    @checked
    def __init__(
        self,
        entry: Entry,
        lexicon: SemanticLexicon | None = None,
        encoder: Encoder | None = _DEFAULT_ENCODER,
        weights: Weights | None = None,
        *,
        memory: Memory | None = None,
    ) -> None:
        self.entry, self.lexicon, self.encoder = entry, lexicon or SemanticLexicon(), encoder
        self.has_space = has_sense_space(encoder)
        self.weights = weights or shipped_weights(WITH_MEANING if self.has_space else FORM_ONLY)
        # In an order of their own, so that the entry's order and numbers cannot break a tie.
        self.patterns = sorted(entry.patterns, key=lambda p: (format_pattern(p), p.implicature))
        # An empty entry is judged as one that fits nothing, so that non-verbs are still found.
        columns = self.patterns or [Pattern(VerbForm(entry.verb, entry.verb), (), 0)]
        self._scorer = Scorer(
            columns, self.lexicon, self.weights[Question.PATTERN], memory or Memory()
        )

    @cached_property
    def _meanings(self) -> Meanings | None:
        if not (self.has_space and self.encoder):
            return None
        return Meanings(self._scorer.patterns, self.lexicon, self.encoder)

    @checked
    def match(self, clause: Clause, reference: Reference | None = None) -> Match:
        """One line, alone or among the lines of a `reference`."""
        return self.judge(self.cases([clause]), reference)[0]

    @checked
    def match_all(self, clauses: Sequence[Clause]) -> list[Match]:
        """Lines of one verb, among which like lines inform each other."""
        cases = self.cases(clauses)
        return self.judge(cases, self.reference(cases))

    def cases(self, clauses: Sequence[Clause]) -> list[Case]:
        return cases_of(usages_of(clauses, self.encoder), self.lexicon, self.has_space)

    def reference(self, cases: Sequence[Case]) -> Reference | None:
        """From a bounded sample of the cases, which does not depend on their order."""
        sample = reference_sample(cases, lambda case: (case.clause.text, case.clause.span[0]))
        usages, sentences = (
            [case.usage for case in sample],
            np.array([case.sentence for case in sample]),
        )
        if len(set(sentences.tolist())) < 2:
            return None
        likeness = Likeness.fit(usages, self.lexicon, self.has_space)
        points = likeness.points(usages, self.lexicon)
        weighing = Weighing(
            self.hear(sample).measures, self.weights, company(points, sentences, points, sentences)
        )
        return Reference(likeness, points, sentences, weighing.crowd)

    def judge(self, cases: Sequence[Case], reference: Reference | None = None) -> list[Match]:
        matches: list[Match] = []
        with stage("Matching", len(cases)) as advance:
            for batch in batched(cases, _BATCH):
                matches += self._judged(batch, reference)
                advance(len(batch))
        return matches

    def _judged(self, cases: Sequence[Case], reference: Reference | None) -> list[Match]:
        hearing, among = self.hear(cases), None
        if reference:
            points = reference.likeness.points([case.usage for case in cases], self.lexicon)
            among = company(
                points,
                np.array([case.sentence for case in cases]),
                reference.points,
                reference.sentences,
            )
        weighing = Weighing(
            hearing.measures, self.weights, among, reference.crowd if reference else None
        )
        beliefs, numbers = weighing.beliefs(), [pattern.number for pattern in self.patterns]
        no_pattern = beliefs.no_pattern if self.patterns else np.ones(len(cases))
        doubts = np.array([no_pattern, beliefs.not_a_verb, beliefs.exploitation]).T.tolist()
        return [
            passed(
                hearing.fit(row, best, beliefs.scores[row, best]) if self.patterns else None,
                list(zip(numbers, shares, strict=False)),
                doubts[row],
                self.weights[Question.THRESHOLD],
            )
            for row, (best, shares) in enumerate(
                zip(weighing.best.tolist(), beliefs.patterns.tolist(), strict=True)
            )
        ]

    def fits(self, case: Case) -> list[PatternFit]:
        """Every pattern's fit to one line, slot by slot, the best first."""
        hearing = self.hear([case])
        scores = (hearing.measures.form + hearing.measures.meaning(self.weights))[0]
        found = (hearing.fit(0, at, scores[at]) for at in range(len(self.patterns)))
        return sorted(found, key=lambda fit: -fit.score)

    def fits_to(self, cases: Sequence[Case], numbers: Sequence[str]) -> list[PatternFit]:
        """Each line's fit to the pattern with the given number."""
        if not cases:
            return []
        hearing, column = self.hear(cases), {p.number: at for at, p in enumerate(self.patterns)}
        scores = hearing.measures.form + hearing.measures.meaning(self.weights)
        return [
            hearing.fit(row, column[n], scores[row, column[n]]) for row, n in enumerate(numbers)
        ]

    def hear(self, cases: Sequence[Case]) -> Hearing:
        return Hearing(self.entry.verb, self._scorer, self._meanings, cases)
