"""A suggestion for every line, always from a model that has not seen that line's label."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from cpa.classifiers.context.classifier import LeastSquaresClassifier
from cpa.classifiers.entry_predictor import prediction_of
from cpa.classifiers.model import Prediction, prediction_from
from cpa.features.description import ClauseDescriber, Description, with_context_features
from cpa.matched_sample import MatchedSample
from cpa.support.parallel import batched
from cpa.support.progress import track

_LEAST_LABELS = 5
_TRAINING_LINES = 2_000  # more would make retraining lag behind the annotator
_FOLDS = 4
_BATCH = 500


@dataclass(frozen=True, slots=True)
class Advice:
    predictions: list[Prediction]
    labels: int  # that the classifier learnt from; with none, the entry alone has spoken


class Adviser:
    """For one entry's judgement of the lines, whatever their labels come to be."""

    def __init__(self, sample: MatchedSample) -> None:
        self.sample = sample

    @cached_property
    def _descriptions(self) -> list[Description]:
        matcher, found = self.sample.matcher, []
        describer = ClauseDescriber(matcher.entry if matcher.patterns else None, matcher.lexicon)
        for batch in track(list(batched(self.sample.lines, _BATCH)), "Describing the lines"):
            plain = describer.transform([item.clause for item in batch])
            for own, item in zip(plain, batch, strict=True):
                belief = item.match.probabilities if matcher.patterns else {}
                found.append(
                    with_context_features(own, item.prepared.usage, belief, matcher.lexicon)
                )
        return found

    def advise(self, labels: Sequence[str]) -> Advice:
        """`labels` has each line's pattern, or nothing."""
        lines = self.sample.lines
        found = [prediction_of(item.match) for item in lines]
        # In the order of the sentences' hashes: a fair sample, whose folds keep copies together.
        known = sorted(
            (row for row, label in enumerate(labels) if label),
            key=lambda r: lines[r].prepared.sentence_hash,
        )
        if len(known) < _LEAST_LABELS or not self.sample.matcher.encoder:
            return Advice(found, 0)
        fold = {row: lines[row].prepared.sentence_hash % _FOLDS for row in known}
        tasks = [(known, [row for row, label in enumerate(labels) if not label])] + [
            ([row for row in known if fold[row] != at], [row for row in known if fold[row] == at])
            for at in range(_FOLDS)
        ]
        for taught, asked in track(tasks, "Training"):
            if taught and asked:
                own = self._predicted(taught[:_TRAINING_LINES], labels, asked)
                for row, prediction in zip(asked, own, strict=True):
                    found[row] = prediction
        return Advice(found, min(len(known), _TRAINING_LINES))

    def _predicted(
        self, taught: list[int], labels: Sequence[str], asked: list[int]
    ) -> list[Prediction]:
        descriptions = self._descriptions
        classifier = LeastSquaresClassifier(tune=False).fit(
            [descriptions[row] for row in taught],
            [labels[row] for row in taught],
            [self.sample.lines[row].line.sentence_key for row in taught],
        )
        batches = track(list(batched(asked, _BATCH)), "Training")
        parts = [classifier.predict_proba([descriptions[row] for row in own]) for own in batches]
        classes = classifier.classes_.tolist()
        return [prediction_from(classes, row) for row in np.vstack(parts)]
