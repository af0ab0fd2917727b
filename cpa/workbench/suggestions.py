"""A suggested label for every line, always from a model that has not seen that line's label."""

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

_FEWEST_LABELS = 5  # for a classifier to be trained at all
_MOST_TRAINING_LINES = 2_000  # more would make retraining lag behind the annotator
_FOLDS = 4
_BATCH = 500  # lines between two chances to pause for a query


@dataclass(frozen=True, slots=True)
class SuggestedLabels:
    """A prediction for each line.

    Attributes:
        training_labels: How many labels the classifier learnt from; 0 if the matcher alone spoke.
    """

    predictions: list[Prediction]
    training_labels: int


class LabelSuggester:
    """Suggests labels for the lines of a sample, as often as their labels change.

    It holds for one version of the entry, since the matcher's verdicts are among its features.
    """

    def __init__(self, sample: MatchedSample) -> None:
        self._lines = sample.lines
        self._matcher = sample.matcher

    def suggest(self, labels: Sequence[str]) -> SuggestedLabels:
        """The suggestions, given each line's label without its suffix, or an empty string.

        The unlabelled lines get theirs from a classifier that is trained on the labelled ones. A
        labelled line gets its own from a classifier that is trained on the other folds.
        """
        predictions = [prediction_of(matched.match) for matched in self._lines]
        labelled_rows = [row for row, label in enumerate(labels) if label]
        if len(labelled_rows) < _FEWEST_LABELS or not self._matcher.encoder:
            return SuggestedLabels(predictions, training_labels=0)

        # In the order of their sentences' hashes, the first so many lines are a fair sample.
        labelled_rows.sort(key=self._sentence_hash)
        unlabelled_rows = [row for row, label in enumerate(labels) if not label]
        splits = [(labelled_rows, unlabelled_rows), *self._folds(labelled_rows)]
        for training_rows, target_rows in track(splits, "Training"):
            if training_rows and target_rows:
                predicted = self._predict(training_rows[:_MOST_TRAINING_LINES], labels, target_rows)
                for row, prediction in zip(target_rows, predicted, strict=True):
                    predictions[row] = prediction
        return SuggestedLabels(predictions, min(len(labelled_rows), _MOST_TRAINING_LINES))

    def _sentence_hash(self, row: int) -> int:
        return self._lines[row].prepared.sentence_hash

    def _folds(self, rows: Sequence[int]) -> list[tuple[list[int], list[int]]]:
        """For each fold, the rows outside it and inside it. Copies of a sentence stay together."""
        fold_of = {row: self._sentence_hash(row) % _FOLDS for row in rows}
        splits = []
        for fold in range(_FOLDS):
            outside = [row for row in rows if fold_of[row] != fold]
            inside = [row for row in rows if fold_of[row] == fold]
            splits.append((outside, inside))
        return splits

    def _predict(
        self, training_rows: Sequence[int], labels: Sequence[str], target_rows: Sequence[int]
    ) -> list[Prediction]:
        """The predictions for some lines, of a classifier that is trained on others."""
        descriptions = self._descriptions
        classifier = LeastSquaresClassifier(tune=False).fit(
            [descriptions[row] for row in training_rows],
            [labels[row] for row in training_rows],
            [self._lines[row].line.sentence_key for row in training_rows],
        )
        probabilities = [
            classifier.predict_proba([descriptions[row] for row in batch])
            for batch in track(list(batched(target_rows, _BATCH)), "Training")
        ]
        classes = classifier.classes_.tolist()
        return [prediction_from(classes, of_line) for of_line in np.vstack(probabilities)]

    @cached_property
    def _descriptions(self) -> list[Description]:
        """Each line's features, which no label changes."""
        lexicon = self._matcher.lexicon
        has_entry = bool(self._matcher.patterns)
        describer = ClauseDescriber(self._matcher.entry if has_entry else None, lexicon)
        descriptions = []
        for batch in track(list(batched(self._lines, _BATCH)), "Describing the lines"):
            of_clauses = describer.transform([matched.clause for matched in batch])
            for of_clause, matched in zip(of_clauses, batch, strict=True):
                match = matched.match if has_entry else None
                descriptions.append(
                    with_context_features(of_clause, matched.prepared.usage, match, lexicon)
                )
        return descriptions
