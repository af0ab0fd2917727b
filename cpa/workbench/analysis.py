"""All that the page shows of the lines beyond their text and labels, as the matcher sees them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from cpa.classifiers.entry_predictor import prediction_of
from cpa.classifiers.model import Prediction
from cpa.corpus.labels import NOT_A_VERB, UNCLASSIFIED
from cpa.corpus.lines import Line
from cpa.corpus.model_answer import ModelAnswer
from cpa.coverage.estimate import covered_share
from cpa.coverage.facets import facets
from cpa.drafting.drafts import DraftPattern, draft_parts
from cpa.drafting.gaps import find_gaps
from cpa.drafting.grouping import group_lines
from cpa.drafting.splits_and_merges import suggest_splits
from cpa.drafting.suggestions import MOST_DRAFTS
from cpa.matched_sample import MatchedLine, MatchedSample
from cpa.matching.fits import PatternFit
from cpa.matching.form.score_cache import ScoreCache
from cpa.matching.matcher import Matcher
from cpa.matching.reference import Reference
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
from cpa.sketches.building import sketch_of_sample
from cpa.support.parallel import batched
from cpa.support.progress import track
from cpa.syntax.clause import Clause
from cpa.workbench.article import described_article
from cpa.workbench.informative_order import informative_order
from cpa.workbench.messages import ArticleQuery, EntryAndLabels
from cpa.workbench.preview import Preview, compare
from cpa.workbench.sketch import described_sketch
from cpa.workbench.suggestions import LabelSuggester
from cpa.workbench.wording import fingerprints
from cpa.workspace.labels.model_answers import for_unlabelled
from cpa.workspace.numbering import number_of

# A first preview has time to hold about so many pairs of a line and a pattern against each other.
_QUICK_PREVIEW_PAIRS = 6_000
_FEWEST_QUICK_LINES = 100
_MOST_QUICK_LINES = 600
_BATCH = 200  # lines between two chances to pause for a query
_NEAREST_LINES = 3
_NO_SUGGESTION = ("", 0, "", 0)


@dataclass(frozen=True, slots=True)
class EntryMatcher:
    """The matcher for one version of the entry, with its patterns encoded.

    Attributes:
        reference: It makes a line's match the same whether few lines are matched or all.
        matches: The match of every line, once that is known. Labels do not change them.
    """

    matcher: Matcher
    reference: Reference | None
    matches: Sequence[Match] | None = None


class Analysis:
    """A verb's lines, prepared once, and the reports and answers that are made from them.

    One thread calls `sample` and the reports. Others may meanwhile call the queries, such as
    `preview`. A line is named by its row, which the page calls its position.
    """

    def __init__(
        self,
        *,
        verb: str,
        lines: Sequence[Line],
        clauses: Sequence[Clause],
        lexicon: SemanticLexicon,
        encoder: Encoder | None,
        weights: Weights | None = None,
    ) -> None:
        self._lines = lines
        self._lexicon = lexicon
        self._encoder = encoder
        self._weights = weights
        self._row_by_id = {line.id: row for row, line in enumerate(lines)}
        self._prepared = Matcher(Entry(verb, ()), lexicon, encoder, weights).prepare(clauses)
        # The reference holds how common each pattern is, which a search would distort.
        random = [self._prepared[row] for row, line in enumerate(lines) if not line.found_by]
        self._reference_lines = reference_sample(
            random or self._prepared, lambda line: (line.clause.text, line.clause.span[0])
        )
        # A quick preview always takes its sample from the start of this order.
        self._shuffled_rows: list[int] = np.random.default_rng(0).permutation(len(lines)).tolist()
        self._score_cache = self._new_score_cache()
        self._unloaded_encoders = encoders_with(encoder)

        # These are for the entry that `sample` was last called with.
        self._latest_matcher: EntryMatcher | None = None
        self._suggester: LabelSuggester | None = None
        self._pair_scores: PairScores | None = None

    def _new_score_cache(self) -> ScoreCache:
        """A cache for the lines that are scored again at every key press in the editor."""
        previewed = [self._prepared[row] for row in self._shuffled_rows[:_MOST_QUICK_LINES]]
        lines = [*self._reference_lines, *previewed]
        return ScoreCache(reading for line in lines for reading in line.readings)

    def load_encoders(self) -> None:
        """Load the encoders, which the cache may have spared so far, before a preview needs them."""
        while self._unloaded_encoders:
            encoder = replace(self._unloaded_encoders.pop(), cached=False)
            encoder.encode([EncodingRequest("go", ((0, 2),))])

    # Matching

    def matcher_for(self, entry: Entry) -> EntryMatcher:
        """The matcher for an entry. Unless it is that of the latest sample, the encoders may run."""
        latest = self._latest_matcher
        if latest and latest.matcher.entry.rows == entry.rows:
            return latest
        matcher = Matcher(
            entry, self._lexicon, self._encoder, self._weights, score_cache=self._score_cache
        )
        return EntryMatcher(matcher, matcher.reference(self._reference_lines))

    def sample(
        self,
        entry_matcher: EntryMatcher,
        labels: Sequence[str],
        answers: Mapping[str, ModelAnswer] | None = None,
    ) -> MatchedSample:
        """All the lines with their labels and matches, for the reports to be made from."""
        sample = self._sample_of(range(len(self._lines)), entry_matcher, labels, answers)
        if entry_matcher is not self._latest_matcher:
            matches = [matched.match for matched in sample.lines]
            self._latest_matcher = replace(entry_matcher, matches=matches)
            self._suggester = LabelSuggester(sample)
        return sample

    def _whole_sample(self, state: EntryAndLabels) -> MatchedSample:
        """All the lines, for a query."""
        rows = range(len(self._lines))
        return self._sample_of(rows, self.matcher_for(state.entry), state.labels, state.answers)

    def _sample_of(
        self,
        rows: Sequence[int],
        entry_matcher: EntryMatcher,
        labels: Sequence[str],
        answers: Mapping[str, ModelAnswer] | None = None,
    ) -> MatchedSample:
        """Some of the lines, matched as they would be among all the lines."""
        matcher = entry_matcher.matcher
        prepared = [self._prepared[row] for row in rows]
        if entry_matcher.matches is not None:
            matches = [entry_matcher.matches[row] for row in rows]
        else:
            matches = []
            for batch in track(list(batched(prepared, _BATCH)), "Matching"):
                matches += matcher.match_prepared(batch, entry_matcher.reference)
        lines = [replace(self._lines[row], label=labels[row]) for row in rows]
        return MatchedSample.of(
            matcher, lines, prepared, matches, for_unlabelled(answers or {}, lines)
        )

    # Reports. Each has the entry's fingerprints, by which the page knows whether it is out of date.

    def coverage(self, sample: MatchedSample) -> dict[str, Any]:
        """The share of the lines that the entry covers, and how many lines each pattern has.

        The lines that a search found are left out, since they would skew both. If that is all
        the lines, there is no share.
        """
        sampled = sample.random_lines
        covered, interval = covered_share(sample, sampled) if sampled else (None, None)
        counts = Counter(matched.label for matched in sampled)
        return {
            "fingerprints": fingerprints(sample.matcher.entry),
            "covered": covered,
            "interval": interval,
            "found_by_search": sample.found_by_search,
            "counts": {label: counts[label] for label in sample.by_label},
            "model_labelled": Counter(matched.label for matched in sampled if matched.answer),
        }

    def readings(self, sample: MatchedSample) -> dict[str, Any]:
        """Each line's slots, as its best pattern reads them. Labels do not change this report."""
        readings = []
        for batch in track(list(batched(sample.lines, _BATCH)), "Matching"):
            for matched in batch:
                fit = matched.match.best if matched.match.covered else None
                readings.append(described_reading(matched.line, matched.clause, fit))
        return {"fingerprints": fingerprints(sample.matcher.entry), "lines": readings}

    def suggestions(
        self, sample: MatchedSample, most_gaps: int | None = MOST_DRAFTS
    ) -> dict[str, Any]:
        """A label for each line of the latest sample, and the gaps and splits in its entry."""
        assert self._suggester is not None
        entry = sample.matcher.entry
        has_entry = bool(entry.patterns)
        suggested = self._suggester.suggest(_labels_to_learn(sample))
        predictions = list(suggested.predictions)
        answers: list[dict[str, Any] | None] = [None] * len(predictions)
        for matched in sample.lines:
            if matched.answer and matched.answer.overrules(predictions[matched.row].label):
                predictions[matched.row] = prediction_of(matched.suggested)
                answers[matched.row] = _described_answer(matched, matched.answer)
        self._pair_scores = sample.pair_scores
        likely_first = sorted(find_gaps(sample, most_gaps), key=lambda gap: not gap.is_likely)
        return {
            "fingerprints": fingerprints(entry),
            "training_labels": suggested.training_labels,
            "lines": [_described_prediction(prediction, has_entry) for prediction in predictions],
            "answers": answers,
            "model_labelled": sum(1 for answer in answers if answer),
            "informative_order": informative_order(predictions),
            "gaps": [
                self._described_draft(gap) | {"has_entry": has_entry, "is_likely": gap.is_likely}
                for gap in likely_first
            ],
            "splits": [split.pattern for split in suggest_splits(sample)],
        }

    def _described_draft(self, draft: DraftPattern) -> dict[str, Any]:
        """A draft, with its lines' positions in place of their ids."""
        described = json_data(draft)
        line_ids = described.pop("ids")
        return described | {"positions": [self._row_by_id[line_id] for line_id in line_ids]}

    # Queries

    def preview(
        self, state: EntryAndLabels, edited_entry: Entry, number: str, exact: bool
    ) -> Preview:
        """What pattern `number` would match in `edited_entry`: in a sample, unless `exact`.

        A language model's answers play no part, since they would hide what the wording does.
        """
        total = len(self._lines)
        rows = list(range(total))
        if not exact:
            rows = sorted(self._shuffled_rows[: _quick_preview_size(edited_entry)])
        before = self._sample_of(rows, self.matcher_for(state.entry), state.labels)
        after = self._sample_of(rows, self.matcher_for(edited_entry), state.labels)
        return compare(number, before, after, rows, total)

    def split_groups(
        self, state: EntryAndLabels, number: str, selected: Sequence[int]
    ) -> dict[str, Any]:
        """A pattern's lines in groups by meaning, each with a draft. The `selected` are the first."""
        sample = self._whole_sample(state)
        # The lines stay with their patterns, but lose the labels that would hold them together.
        unlabelled = [
            replace(matched, line=replace(matched.line, label="")) for matched in sample.lines
        ]
        sample = replace(sample, lines=unlabelled)

        pattern_rows = set(sample.by_label.get(number, ()))
        selected_rows = sorted(pattern_rows.intersection(selected))
        groups = list(group_lines(sample, sorted(pattern_rows.difference(selected_rows))))
        if selected_rows:
            groups.insert(0, selected_rows)
        return {
            "groups": [self._described_draft(draft) for draft in draft_parts(sample, groups)],
            "ungrouped": sorted(pattern_rows.difference(*groups)),
            "selected": selected_rows,
            "model_labelled": sum(1 for row in pattern_rows if sample.lines[row].answer),
        }

    def sketch(self, state: EntryAndLabels) -> dict[str, Any]:
        """The word sketch of the lines."""
        sample = self._whole_sample(state)
        return described_sketch(sketch_of_sample(sample)) | {
            "fingerprints": fingerprints(state.entry),
            "model_labelled": sum(1 for matched in sample.random_lines if matched.answer),
        }

    def article(self, state: EntryAndLabels, query: ArticleQuery) -> dict[str, Any]:
        """The entry as it would be published."""
        sample = self._whole_sample(state)
        lines = list(sample.lines)
        for row, extra in query.marked.items():
            lines[row] = replace(lines[row], line=replace(lines[row].line, extra=extra))
        return described_article(replace(sample, lines=lines), query.alternatives_for)

    def nearest(self, labels: Sequence[str], row: int) -> list[int]:
        """The rows of the labelled lines that are most like one line, the closest first."""
        labelled_rows = [other for other, label in enumerate(labels) if label and other != row]
        pair_scores = self._pair_scores
        if not labelled_rows or pair_scores is None:
            return []
        weighted_point = pair_scores.centre([row]) * pair_scores.weights
        likeness = np.einsum("ij,j->i", pair_scores.points[labelled_rows], weighted_point)
        closest_first = np.argsort(-likeness, kind="stable")
        return [labelled_rows[index] for index in closest_first[:_NEAREST_LINES]]


def described_reading(line: Line, clause: Clause, fit: PatternFit | None) -> dict[str, Any]:
    """A line's highlighted slots, how it departs from `fit`, and the words to group it by."""
    left, right = highlighted(line, clause, fit)
    return {
        "left": left,
        "right": right,
        "pattern": fit.pattern.number if fit else "",
        "deviation": deviations(line, fit),
        **facets(clause),
    }


def _labels_to_learn(sample: MatchedSample) -> list[str]:
    """Each line's label without its suffix; empty where it has none that could be suggested."""
    entry = sample.matcher.entry
    labels = [number_of(matched.line.label, entry.numbers) for matched in sample.lines]
    if not entry.patterns:
        return labels
    possible = {*entry.numbers, UNCLASSIFIED, NOT_A_VERB}
    return [label if label in possible else "" for label in labels]


def _described_prediction(prediction: Prediction, has_entry: bool) -> tuple[str, float, str, float]:
    """The label and the runner-up, each with its probability: a list, since there are thousands."""
    if not has_entry and prediction.label == UNCLASSIFIED:
        return _NO_SUGGESTION  # with no entry, that a line has no pattern is no news
    return (
        prediction.label,
        _rounded(prediction.confidence),
        prediction.runner_up,
        _rounded(prediction.runner_up_confidence),
    )


def _rounded(probability: float) -> float:
    """To three decimals, but never down to 0, which the page takes for no probability at all."""
    return max(round(probability, 3), 0.001) if probability else 0.0


def _described_answer(matched: MatchedLine, answer: ModelAnswer) -> dict[str, Any]:
    """A language model's label for a line, beside the matcher's."""
    return {"model": answer.model, "label": answer.label, "matched": matched.match.label}


def _quick_preview_size(entry: Entry) -> int:
    """How many lines a first preview has time for."""
    lines = _QUICK_PREVIEW_PAIRS // len(entry.patterns)
    return min(max(lines, _FEWEST_QUICK_LINES), _MOST_QUICK_LINES)
