"""Suggestions for the page, kept up to date in the background."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from cpa.corpus.labels import pattern_of
from cpa.corpus.lines import Line
from cpa.coverage.matched import MatchedSample
from cpa.encoder.vectors import Encoder
from cpa.features.description import Describer, Description, described
from cpa.features.lexical import word_features
from cpa.learning.context.classifier import ContextClassifier
from cpa.learning.model import Prediction, ranked
from cpa.learning.queue import informative_order
from cpa.matching.matcher import Matcher
from cpa.patterns.model import Entry
from cpa.semantics.lexicon import SemanticLexicon
from cpa.support.errors import CpaError
from cpa.support.parallel import batched
from cpa.support.progress import log
from cpa.syntax.clause import Clause
from cpa.tasks.predictors import prediction_of

_LEAST_LABELS = 5
_TRAINING_LINES = 3_000  # more would make retraining lag behind the annotator
_NEAREST = 5
_BATCH = 64


@dataclass(frozen=True, slots=True)
class Advice:
    entry: Entry
    sample: MatchedSample
    predictions: list[Prediction] = field(default_factory=list)
    queue: list[int] = field(default_factory=list)
    source: str = "the entry"


class Assistant:
    def __init__(
        self,
        lines: Sequence[Line],
        clauses: Sequence[Clause],
        entry: Entry,
        lexicon: SemanticLexicon,
        encoder: Encoder | None,
    ) -> None:
        self.lines, self.clauses, self.lexicon, self.encoder = lines, clauses, lexicon, encoder
        self.cases = Matcher(entry, lexicon, encoder).cases(clauses)
        self.words = [word_features(clause) for clause in clauses]
        self.advice, self.activity = self._from_entry(entry), ""
        self.revision = self.matchings = 0
        self._entry, self._labels = entry, [""] * len(lines)
        self._descriptions: list[Description] = []
        self._described_for = entry
        self._is_stale = self._is_closed = False
        self._changed = threading.Condition()
        threading.Thread(target=self._work, daemon=True).start()

    def update(self, entry: Entry, labels: list[str]) -> None:
        with self._changed:
            self._entry, self._labels, self._is_stale = entry, labels, True
            self._changed.notify_all()

    def close(self) -> None:
        with self._changed:
            self._is_closed = True
            self._changed.notify_all()

    def current_advice(self) -> Advice:
        """Waits, if the entry has just changed, until the lines have been matched against it."""
        with self._changed:
            self._changed.wait_for(lambda: self.advice.entry is self._entry or self._is_closed)
            return self.advice

    def nearest(self, at: int, labels: Sequence[str]) -> list[int]:
        """The labelled lines most like this one: by their words, and their vectors once there."""
        others = [row for row, label in enumerate(labels) if label and row != at]
        own = self.words[at]
        scores = np.array(
            [sum(own[key] for key in own.keys() & self.words[row].keys()) for row in others]
        )
        if others and len(self._descriptions) == len(self.lines):
            described = (self._descriptions[row].vectors for row in (at, *others))
            vectors = np.array([own[0] for own in described if own is not None], dtype=np.float32)
            vectors -= vectors.mean(axis=0)
            vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9
            scores = scores + 6 * vectors[1:] @ vectors[0]
        return [others[row] for row in np.argsort(-scores, kind="stable")[:_NEAREST]]

    def _from_entry(self, entry: Entry) -> Advice:
        sample = MatchedSample.of(
            Matcher(entry, self.lexicon, self.encoder), self.lines, self.cases
        )
        if not entry.patterns:
            return Advice(entry, sample, queue=list(range(len(self.lines))), source="nothing yet")
        matches = [item.match for item in sample.lines]
        order = informative_order(
            np.array([list(match.probabilities.values()) for match in matches])
        )
        return Advice(entry, sample, list(map(prediction_of, matches)), order.tolist())

    def _publish(self, advice: Advice) -> None:
        with self._changed:
            self.matchings += advice.sample is not self.advice.sample
            self.advice, self.revision = advice, self.revision + 1
            self._changed.notify_all()

    def _work(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._is_stale or self._is_closed)
                if self._is_closed:
                    return
                entry, labels, self._is_stale = self._entry, self._labels, False
            if entry is not self.advice.entry:
                self.activity = "matching"
                self._publish(self._from_entry(entry))
            try:
                if (
                    self.encoder
                    and sum(map(bool, labels)) >= _LEAST_LABELS
                    and self._describe(entry)
                ):
                    self._retrain(labels)
                self.activity = self.activity if self.activity.startswith("no classifier") else ""
            except CpaError as error:
                self.encoder, self.activity = None, f"no classifier: {error.problem}"
                log.warning(f"Suggestions will come from the entry alone: {error.problem}.")

    def _describe(self, entry: Entry) -> bool:
        """Encode the lines, giving way as soon as the entry changes again."""
        if entry is not self._described_for:
            self._descriptions, self._described_for = [], entry
        describer = Describer(entry if entry.patterns else None, self.lexicon)
        for batch in batched(self.advice.sample.lines[len(self._descriptions) :], _BATCH):
            if entry is not self._entry or self._is_closed:
                return False
            self.activity = (
                f"preparing the classifier ({len(self._descriptions)} of {len(self.lines)} lines)"
            )
            self._descriptions += [
                described(
                    plain,
                    item.case.usage,
                    item.match.probabilities if entry.patterns else {},
                    self.lexicon,
                )
                for plain, item in zip(
                    describer.transform([x.clause for x in batch]), batch, strict=True
                )
            ]
        return True

    def _retrain(self, labels: list[str]) -> None:
        self.activity = "training"
        rows = [row for row, label in enumerate(labels) if label][-_TRAINING_LINES:]
        classifier = ContextClassifier(tune=False).fit(
            [self._descriptions[row] for row in rows],
            [pattern_of(labels[row]) for row in rows],
            [self.lines[row].sentence_key for row in rows],
        )
        parts = [classifier.predict_proba(batch) for batch in batched(self._descriptions, 2_000)]
        advice = replace(self.advice, source=f"the classifier ({len(rows)} labels)")
        self._publish(_advised(advice, classifier.classes_.tolist(), np.vstack(parts)))


def _advised(advice: Advice, classes: list[str], probabilities: np.ndarray) -> Advice:
    predictions = [ranked(classes, row) for row in probabilities]
    return replace(advice, predictions=predictions, queue=informative_order(probabilities).tolist())
