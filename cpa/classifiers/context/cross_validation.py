"""Cross-validating the context model, with one inversion for as many folds as can share it.

The SVM without a fold follows exactly from the inverse of the whole kernel, and so do the left-out
predictions that calibrate it. That is fair only if the fold's labels had no part in tuning the
kernel. So the folds are put in groups, each of which leaves enough lines outside it to tune on, and
each group has a kernel. Its folds share only what no label of theirs bears on: the blocks' weights,
the mean and the spread of the vectors, and the width of the kernel. A fold that is alone in its
group is scored by an ordinary classifier. The kernel of the last group is that of the saved model.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from cpa.classifiers.context.classifier import MOST_TUNING_LINES, LeastSquaresClassifier
from cpa.classifiers.context.solving import SolvedKernel, blas_threads_for
from cpa.classifiers.evaluation import Examples, FoldScores, HeldOutScores, held_out_scores
from cpa.classifiers.folds import fold_splits, group_numbers
from cpa.support.progress import stage

# For a fold with a classifier of its own. All of 10,000 lines would add half to the whole time.
_MOST_FOLD_LINES = 5000
_FOLD_CALIBRATION_LINES = 1000  # enough to fit two numbers; the saved model uses every line


def fold_classifier(seed: int) -> LeastSquaresClassifier:
    """A new classifier that is to be scored and then thrown away."""
    return LeastSquaresClassifier(random_state=seed, calibration_lines=_FOLD_CALIBRATION_LINES)


class CrossValidatingClassifier(LeastSquaresClassifier):
    """A context classifier that can cross-validate itself while it is fitted."""

    def fit_and_cross_validate(self, examples: Examples) -> HeldOutScores:
        """Learn from all the examples, and return each one's scores when its fold is left out."""
        whole = examples.whole  # the scored lines come first, so they keep their positions
        sentences = group_numbers(whole.sentences)
        folds = examples.folds(self.random_state)
        tests = [test for _, test in fold_splits(folds)]
        *earlier_groups, last_group = _sharing_groups(tests, sentences)

        def fold_scores() -> Iterator[FoldScores]:
            for group in earlier_groups:
                if len(group) == 1:
                    yield self._score_apart(examples, group[0])
                else:  # all that this learns is replaced by the next fit
                    yield from self._fit_and_score(whole, sentences, group)
            yield from self._fit_and_score(whole, sentences, last_group)

        scored_folds = []
        with stage("Cross-validating", len(tests)) as advance, blas_threads_for(len(whole)):
            for scores in fold_scores():
                scored_folds.append(scores)
                advance(1)
        return held_out_scores(examples, folds, scored_folds)

    def _score_apart(self, examples: Examples, test: np.ndarray) -> FoldScores:
        """The scores of one fold, from a new classifier."""
        train = np.setdiff1d(np.arange(len(examples)), test)
        sample = np.sort(train[self._permutation(len(train))[:_MOST_FOLD_LINES]])
        classifier = examples.take(sample).fit(fold_classifier(self.random_state))
        return FoldScores(classifier.classes_, classifier.scores(examples.take(test).descriptions))

    def _fit_and_score(
        self, whole: Examples, sentences: np.ndarray, folds: Sequence[np.ndarray]
    ) -> Iterator[FoldScores]:
        """Fit this classifier, with no tuning on these folds, and then yield the scores of each."""
        truth, prior = self._build_blocks(whole.descriptions, whole.labels)
        tuning = _outside(folds, sentences)
        is_known = self._known_classes(whole, tuning)
        self._tune_weights(tuning, truth[:, is_known], prior[:, is_known], sentences)

        # The solver does least work if each fold's lines are together.
        left_out = [np.flatnonzero(np.isin(sentences, sentences[fold])) for fold in folds]
        order = np.concatenate([tuning, *left_out])
        place = np.argsort(order)  # of each line in that order
        kernel = self._to_kernel(self._training_likeness(order))
        svm = SolvedKernel(kernel, self._unexplained(truth, prior)[order], sentences[order])
        self.duals_ = svm.duals[place]
        self.mix_, _ = self._calibrate(svm.errors[place], truth, prior, line_count=len(whole))

        for fold, lines in zip(folds, left_out, strict=True):
            others = order[~np.isin(order, lines)]
            is_known = self._known_classes(whole, others)
            last_sentences = sentences[others[-_FOLD_CALIBRATION_LINES:]]
            sample = others[np.isin(sentences[others], last_sentences)]
            errors = np.zeros_like(self.duals_)
            errors[lines], errors[sample] = svm.errors_without(place[lines], place[sample])

            trained = np.ix_(sample, is_known)
            mix, _ = self._calibrate(errors[trained], truth[trained], prior[trained], len(others))
            scored = np.ix_(fold, is_known)
            parts = self._parts_of_scores(truth[scored] - errors[scored], prior[scored])
            yield FoldScores(self.classes_[is_known], np.tensordot(mix, parts, 1))

    def _known_classes(self, whole: Examples, rows: np.ndarray) -> np.ndarray:
        """For each class, whether a classifier would have it that had seen only these lines."""
        labels = [whole.labels[row] for row in rows]
        return np.isin(self.classes_, self._classes_for(labels, whole.descriptions[0]))


def _sharing_groups(folds: Sequence[np.ndarray], sentences: np.ndarray) -> list[list[np.ndarray]]:
    """The folds, in order, in groups that can share a kernel. With few lines, the last is empty."""
    groups: list[list[np.ndarray]] = [[]]
    for fold in reversed(folds):
        if len(_outside([fold, *groups[0]], sentences)) >= MOST_TUNING_LINES:
            groups[0].insert(0, fold)
        else:
            groups.insert(0, [fold])
    return groups


def _outside(folds: Sequence[np.ndarray], sentences: np.ndarray) -> np.ndarray:
    """The positions of the lines whose sentences are in none of these folds."""
    is_outside = np.ones(len(sentences), dtype=bool)
    for fold in folds:
        is_outside &= ~np.isin(sentences, sentences[fold])
    return np.flatnonzero(is_outside)
