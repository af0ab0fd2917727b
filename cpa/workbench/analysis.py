"""All that the page shows of the lines beyond their text and labels, by the one judge."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from cpa.corpus.labels import NOT_A_VERB, UNCLASSIFIED
from cpa.corpus.lines import Line
from cpa.coverage.estimate import covered_share
from cpa.coverage.facets import facets
from cpa.drafting.drafts import DraftPattern, draft_pattern
from cpa.drafting.gaps import find_gaps
from cpa.drafting.grouping import group_lines
from cpa.drafting.splits_and_merges import suggest_splits
from cpa.drafting.suggestions import MOST_DRAFTS
from cpa.matched_sample import MatchedSample
from cpa.matching.fits import PatternFit
from cpa.matching.form.score_cache import ScoreCache
from cpa.matching.matcher import Matcher
from cpa.matching.readings import PreparedLine
from cpa.matching.verdict import Match
from cpa.matching.weights import Weights
from cpa.patterns.model import Entry
from cpa.reports.highlighting import deviations, highlighted
from cpa.reports.json_data import json_data
from cpa.semantics.lexicon import SemanticLexicon
from cpa.senses.encoder import Encoder, EncodingRequest
from cpa.senses.groups import PairScores
from cpa.senses.reference_sample import reference_sample
from cpa.senses.space import encoders_with
from cpa.support.parallel import batched
from cpa.support.progress import track
from cpa.syntax.clause import Clause
from cpa.workbench.advice import Adviser
from cpa.workbench.messages import Situation
from cpa.workbench.preview import Preview, compare
from cpa.workbench.queue import informative_order
from cpa.workbench.wording import meanings
from cpa.workspace.numbering import number_of

_QUICK_FITS, _QUICK_LINES = 6_000, (100, 600)
_BATCH = 200  # lines between two chances to give way to a question
_NEAREST = 3


def _quick_lines(patterns: int) -> int:
    """How many lines a first preview has time to hold against so many patterns."""
    return int(np.clip(_QUICK_FITS // patterns, *_QUICK_LINES))


def reading(line: Line, clause: Clause, fit: PatternFit | None) -> dict[str, Any]:
    left, right = highlighted(line, clause, fit)
    fitted = {"pattern": fit.pattern.number if fit else "", "deviation": deviations(line, fit)}
    return {"left": left, "right": right} | fitted | facets(clause)


class Analysis:
    """One thread may ask questions while another brings the reports up to date."""

    def __init__(
        self,
        verb: str,
        lines: Sequence[Line],
        clauses: Sequence[Clause],
        lexicon: SemanticLexicon,
        encoder: Encoder | None,
        weights: Weights | None = None,
    ) -> None:
        self.lines, self.lexicon, self.encoder, self.weights = lines, lexicon, encoder, weights
        self.cases = Matcher(Entry(verb, ()), lexicon, encoder, weights).prepare(clauses)
        self._shuffled: list[int] = np.random.default_rng(0).permutation(len(lines)).tolist()
        previewed = (self.cases[row] for row in self._shuffled[: max(_QUICK_LINES)])
        self._memory = ScoreCache(
            own for case in (*self._reference_cases, *previewed) for own in case.readings
        )
        self._positions = {line.id: at for at, line in enumerate(lines)}
        self._adviser: Adviser | None = None
        self._cold = encoders_with(encoder)
        self._kinship: PairScores | None = None

    def _matcher(self, entry: Entry) -> Matcher:
        return Matcher(entry, self.lexicon, self.encoder, self.weights, score_cache=self._memory)

    @cached_property
    def _reference_cases(self) -> list[PreparedLine]:
        return reference_sample(self.cases, lambda case: (case.clause.text, case.clause.span[0]))

    def _known(self, entry: Entry) -> Adviser | None:
        adviser = self._adviser
        return adviser if adviser and adviser.sample.matcher.entry.rows == entry.rows else None

    def _sample(self, situation: Situation, rows: Sequence[int]) -> MatchedSample:
        """Those lines, judged as they would be among all the lines."""
        cases = [self.cases[row] for row in rows]
        matches: list[Match] = []
        if known := self._known(situation.entry):
            matcher, matches = known.sample.matcher, [known.sample.lines[r].match for r in rows]
        else:
            matcher = self._matcher(situation.entry)
            reference = matcher.reference(self._reference_cases)
            for batch in track(list(batched(cases, _BATCH)), "Matching"):
                matches += matcher.match_prepared(batch, reference)
        lines = [replace(self.lines[row], label=situation.labels[row]) for row in rows]
        return MatchedSample.of(matcher, lines, cases, matches)

    def sample(self, situation: Situation) -> MatchedSample:
        sample = self._sample(situation, range(len(self.lines)))
        self._adviser = self._known(situation.entry) or Adviser(sample)
        return sample

    def readings(self, sample: MatchedSample) -> dict[str, Any]:
        lines = [
            reading(item.line, item.clause, item.match.best if item.match.covered else None)
            for batch in track(list(batched(sample.lines, _BATCH)), "Matching")
            for item in batch
        ]
        return {"meanings": meanings(sample.matcher.entry), "lines": lines}

    def coverage(self, sample: MatchedSample) -> dict[str, Any]:
        covered, interval = covered_share(sample, sample.lines)
        return {
            "meanings": meanings(sample.matcher.entry),
            "covered": covered,
            "interval": interval,
            "counts": {label: len(rows) for label, rows in sample.by_label.items()},
        }

    def advice(self, sample: MatchedSample) -> dict[str, Any]:
        entry, adviser = sample.matcher.entry, self._known(sample.matcher.entry) or Adviser(sample)
        labels = [number_of(item.line.label, entry.numbers) for item in sample.lines]
        if entry.patterns:  # a label with no pattern is no answer to offer
            classes = {*entry.numbers, UNCLASSIFIED, NOT_A_VERB}
            labels = [label if label in classes else "" for label in labels]
        advice = adviser.advise(labels)
        self._kinship = sample.pair_scores
        return {
            "meanings": meanings(entry),
            "labels": advice.labels,
            "suggestions": [
                # With no entry, that a line has no pattern is no news.
                (p.label, round(p.confidence, 3), p.runner_up, round(p.runner_up_confidence, 3))
                if entry.patterns or p.label != UNCLASSIFIED
                else ("", 0, "", 0)
                for p in advice.predictions
            ],
            "queue": informative_order(advice.predictions),
            "gaps": [
                self._draft(gap) | {"has_entry": bool(entry.patterns), "is_likely": gap.is_likely}
                for gap in sorted(find_gaps(sample, MOST_DRAFTS), key=lambda gap: not gap.is_likely)
            ],
            "splits": [own.pattern for own in suggest_splits(sample)],
        }

    def _draft(self, draft: DraftPattern) -> dict[str, Any]:
        found = json_data(draft)
        return found | {"rows": [self._positions[own] for own in found.pop("ids")]}

    def preview(self, now: Situation, changed: Entry, number: str, exact: bool) -> Preview:
        total = len(self.lines)
        rows, most = list(range(total)), _quick_lines(len(changed.patterns))
        if not exact and total > most:
            rows = sorted(self._shuffled[:most])
        before, after = (self._sample(own, rows) for own in (now, replace(now, entry=changed)))
        return compare(number, before, after, rows, total)

    def warm_up(self) -> None:
        """Load the encoders, which a cache may have spared so far, before a preview needs them."""
        while self._cold:
            encoder = self._cold.pop()
            replace(encoder, cached=False).encode([EncodingRequest("go", ((0, 2),))])

    def parts(self, now: Situation, number: str, chosen: Sequence[int]) -> dict[str, Any]:
        """A pattern's lines in groups by meaning, for a split; the `chosen` lines are one group."""
        sample = self._sample(now, range(len(self.lines)))
        unlabelled = [replace(item, line=replace(item.line, label="")) for item in sample.lines]
        sample = replace(sample, lines=unlabelled)  # or the labels would hold the lines together
        own = set(sample.by_label.get(number, ()))
        first = sorted(own.intersection(chosen))
        groups = [*[first] * bool(first), *group_lines(sample, sorted(own.difference(first)))]
        return {
            "parts": [self._draft(draft_pattern(sample, group)) for group in groups],
            "others": sorted(own.difference(*groups)),
            "chosen": first,
        }

    def nearest(self, now: Situation, row: int) -> list[int]:
        """The labelled lines that are most like this one."""
        others = [at for at, label in enumerate(now.labels) if label and at != row]
        if not (others and (kinship := self._kinship)):
            return []
        likeness = np.einsum(
            "ij,j->i", kinship.points[others], kinship.centre([row]) * kinship.weights
        )
        return [others[at] for at in np.argsort(-likeness, kind="stable")[:_NEAREST]]
