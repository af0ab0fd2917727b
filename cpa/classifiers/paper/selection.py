"""Greedy feature selection, as a scikit-learn estimator."""

from __future__ import annotations

from typing import Any

import numpy as np
from loky import cpu_count
from scipy import sparse
from sklearn.base import BaseEstimator
from sklearn.feature_selection import SelectorMixin
from sklearn.model_selection import check_cv
from sklearn.utils import Tags
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from cpa.classifiers.folds import FOLDS, assign_folds, fold_splits
from cpa.classifiers.paper.scorers import FeatureSetScorer, SvmScorer, TreeScorer
from cpa.classifiers.paper.steps import SelectionStep
from cpa.support.blas import one_blas_thread
from cpa.support.errors import choose
from cpa.support.progress import stage

SCREENED_CANDIDATES = 12
# Old estimates must not end a search, so all are renewed when it has this many steps left.
_LAST_STEPS = 2


class GreedySelector(SelectorMixin, BaseEstimator):
    """Selects binary features by adding or removing one at a time to raise held-out accuracy.

    Each step makes the change that gets the most lines right in cross-validation, even if that is
    no gain. The steps since the last kept one are all kept as soon as their net gain is clear, or,
    when removing features, as soon as they lose no line. The rest are undone when the search ends.

    Args:
        direction: `forward` starts with no features and adds them. `backward` starts with all and
            removes them, leaving at least one.
        learner: What scores a set of features: `svm`, a linear one-against-one SVM, or `tree`, a
            decision tree.
        C: The SVM's cost.
        cv: The number of folds, or a scikit-learn splitter, or pairs of training and test rows. A
            number gives folds that spread each label evenly, however rare it is.
        screen: How many candidates to score at a step: those that gained most when they were last
            scored. None scores all of them at every step, which is the exact search.
        refresh: With `screen`, all candidates are scored again after this many steps.
        patience: The search ends after this many steps in a row that are not kept.
        margin: A gain is clear if it exceeds this many standard errors of the paired difference.
        max_steps: The most steps to try. None sets no limit.
        random_state: The seed for the folds, when `cv` is a number.
        n_jobs: How many folds to score at once. None or -1 means one for each core.

    Attributes:
        support_: Whether each feature is selected.
        trace_: The steps that were tried, each with its `feature`, the `accuracy` after it, and
            whether it was `kept`.
        score_: The accuracy of the selected features on the folds that chose them. It is
            optimistic.

    Example:
        >>> import numpy as np
        >>> X = np.random.default_rng(0).integers(2, size=(100, 8))
        >>> y = 2 * X[:, 1] + X[:, 5]
        >>> GreedySelector().fit(X, y).get_support(indices=True).tolist()
        [1, 5]
    """

    def __init__(
        self,
        direction: str = "forward",
        learner: str = "svm",
        C: float = 1.0,
        cv: Any = FOLDS,
        screen: int | None = SCREENED_CANDIDATES,
        refresh: int = 15,
        patience: int = 5,
        margin: float = 1.0,
        max_steps: int | None = None,
        random_state: int = 0,
        n_jobs: int | None = None,
    ) -> None:
        self.direction = direction
        self.learner = learner
        self.C = C
        self.cv = cv
        self.screen = screen
        self.refresh = refresh
        self.patience = patience
        self.margin = margin
        self.max_steps = max_steps
        self.random_state = random_state
        self.n_jobs = n_jobs

    def fit(self, X: Any, y: Any, groups: Any = None) -> GreedySelector:
        """Select the features.

        Args:
            X: A dense or sparse matrix of zeros and ones, with a row for each line.
            y: A label for each line.
            groups: A group for each line. When `cv` is a number, the lines of one group share a
                fold. A splitter is given the groups.

        Returns:
            This selector.

        Raises:
            ValueError: If `X` is not binary, or `X` and `y` differ in length.
            CpaError: If the direction or the learner is unknown.
        """
        X, y = validate_data(self, X, y, accept_sparse="csr", ensure_min_samples=2)
        check_classification_targets(y)
        if sparse.issparse(X):
            X = X.toarray()
        if not np.isin(X, (0, 1)).all():
            raise ValueError("GreedySelector needs binary features; put a Binarizer before it.")
        forward = choose("direction", self.direction, ("forward", "backward")) == "forward"
        feature_count = X.shape[1]

        scorer = self._scorer(X, y, groups)
        with one_blas_thread():  # the folds have the threads
            self.trace_, self.score_ = self._search(scorer, feature_count, forward)

        is_changed = np.zeros(feature_count, dtype=bool)
        is_changed[[step.feature for step in self.trace_ if step.kept]] = True
        self.support_ = is_changed if forward else ~is_changed
        return self

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        tags.target_tags.required = True
        return tags

    def _get_support_mask(self) -> np.ndarray:
        check_is_fitted(self)
        return self.support_

    def _scorer(self, X: np.ndarray, y: np.ndarray, groups: Any) -> FeatureSetScorer:
        if isinstance(self.cv, int):
            splits = fold_splits(assign_folds(y, groups, self.cv, self.random_state))
        else:
            splits = check_cv(self.cv).split(X, y, groups)
        threads = self.n_jobs if self.n_jobs and self.n_jobs > 0 else cpu_count()
        if choose("learner", self.learner, ("svm", "tree")) == "tree":
            return TreeScorer(X, y, splits, threads)
        return SvmScorer(X, y, splits, threads, cost=self.C)

    def _search(
        self, scorer: FeatureSetScorer, feature_count: int, forward: bool
    ) -> tuple[list[SelectionStep], float]:
        """The steps that were tried, and the accuracy after the last one that was kept."""
        chosen = [] if forward else list(range(feature_count))
        most_steps = feature_count if forward else feature_count - 1
        if self.max_steps:
            most_steps = min(most_steps, self.max_steps)

        # For each feature that is still to try, the lines that it gained when it was last scored.
        last_gains = dict.fromkeys(range(feature_count), 0)
        right_when_kept = scorer.evaluate(chosen)[-1]
        tried: list[tuple[int, float]] = []  # each step's feature, and the accuracy after it
        kept_steps = 0
        steps_since_refresh = 0
        with stage(f"Selecting features ({self.direction})") as advance:
            while len(tried) < most_steps and len(tried) - kept_steps < self.patience:
                if not tried or self._must_score_all(len(tried) - kept_steps, steps_since_refresh):
                    candidates = sorted(last_gains)
                    steps_since_refresh = 0
                else:
                    candidates = self._most_promising(last_gains)

                right = scorer.evaluate(chosen, candidates, add=forward)
                gains = right[:-1].sum(axis=1) - right[-1].sum()
                last_gains.update(zip(candidates, gains.tolist(), strict=True))
                best = int(gains.argmax())

                feature = candidates[best]
                del last_gains[feature]
                if forward:
                    chosen.append(feature)
                else:
                    chosen.remove(feature)
                tried.append((feature, float(right[best].mean())))
                if self._is_worth_keeping(right[best], right_when_kept, forward):
                    right_when_kept = right[best]
                    kept_steps = len(tried)
                steps_since_refresh += 1
                advance(1)

        trace = [
            SelectionStep(feature=feature, accuracy=accuracy, kept=number < kept_steps)
            for number, (feature, accuracy) in enumerate(tried)
        ]
        return trace, float(right_when_kept.mean())

    def _must_score_all(self, unkept_steps: int, steps_since_refresh: int) -> bool:
        if not self.screen or steps_since_refresh >= self.refresh:
            return True
        is_about_to_end = unkept_steps == self.patience - _LAST_STEPS
        return is_about_to_end and steps_since_refresh > self.patience

    def _most_promising(self, last_gains: dict[int, int]) -> list[int]:
        """The `screen` features with the greatest gains, in the order of their columns."""
        best_first = sorted(last_gains, key=lambda feature: (-last_gains[feature], feature))
        return sorted(best_first[: self.screen])

    def _is_worth_keeping(
        self, right_now: np.ndarray, right_before: np.ndarray, forward: bool
    ) -> bool:
        """Whether a run of steps should be kept, given the lines that are right after and before."""
        gain = int(right_now.sum()) - int(right_before.sum())
        if not forward and gain >= 0:
            return True
        standard_error = np.sqrt((right_now != right_before).sum())  # as in McNemar's test
        return bool(gain > self.margin * standard_error)
