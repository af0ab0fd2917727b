"""Greedy feature selection, as a scikit-learn estimator."""

from __future__ import annotations

from typing import Any

import numpy as np
from loky import cpu_count
from sklearn.base import BaseEstimator
from sklearn.feature_selection import SelectorMixin
from sklearn.model_selection import check_cv
from sklearn.utils.validation import check_is_fitted, validate_data
from threadpoolctl import threadpool_limits

from cpa.classifiers.folds import FOLDS, assign_folds, splits
from cpa.classifiers.paper.scorers import Scorer, SvmScorer, TreeScorer
from cpa.classifiers.paper.steps import Step
from cpa.support.errors import choose
from cpa.support.progress import stage

SCREEN = 12


class GreedySelector(SelectorMixin, BaseEstimator):
    """Adds or removes one binary feature at a time to raise cross-validated accuracy.

    A run of steps is kept only once its net gain in lines exceeds `margin` standard errors of the
    paired difference, or if it removes features and loses no line; the search ends after `patience`
    steps that are not. With `screen`, only that many of the most promising candidates are rescored
    at a step, and all of them every `refresh` steps; `screen=None` is the exact search. `trace_`
    lists the steps tried.
    """

    def __init__(
        self,
        direction: str = "forward",
        learner: str = "svm",
        C: float = 1.0,
        cv: Any = FOLDS,
        screen: int | None = SCREEN,
        refresh: int = 15,
        patience: int = 5,
        margin: float = 1.0,
        max_steps: int | None = None,
        random_state: int = 0,
        n_jobs: int | None = None,
    ) -> None:
        self.direction, self.learner, self.C, self.cv = direction, learner, C, cv
        self.screen, self.refresh, self.patience, self.margin = screen, refresh, patience, margin
        self.max_steps, self.random_state, self.n_jobs = max_steps, random_state, n_jobs

    def fit(self, X: Any, y: Any, groups: Any = None) -> GreedySelector:
        X, y = validate_data(self, X, y, accept_sparse="csr")
        X = X.toarray() if hasattr(X, "toarray") else X
        if not np.isin(X, (0, 1)).all():
            raise ValueError("GreedySelector needs binary features; put a Binarizer before it.")
        forward = choose("direction", self.direction, ("forward", "backward")) == "forward"
        with threadpool_limits(1, user_api="blas"):
            self.trace_, self.score_ = self._search(self._scorer(X, y, groups), X.shape[1], forward)
        changed = np.isin(
            np.arange(X.shape[1]), [step.feature for step in self.trace_ if step.kept]
        )
        self.support_ = changed if forward else ~changed
        return self

    def _get_support_mask(self) -> np.ndarray:
        check_is_fitted(self)
        return self.support_

    def _scorer(self, X: np.ndarray, y: np.ndarray, groups: Any) -> Scorer:
        if isinstance(self.cv, int):
            folds = splits(assign_folds(y, groups, self.cv, self.random_state))
        else:
            folds = check_cv(self.cv).split(X, y, groups)
        threads = self.n_jobs if self.n_jobs and self.n_jobs > 0 else cpu_count()
        if choose("learner", self.learner, ("svm", "tree")) == "tree":
            return TreeScorer(X, y, folds, threads)
        scorer = SvmScorer(X, y, folds, threads)
        scorer.cost = self.C
        return scorer

    def _search(self, scorer: Scorer, width: int, forward: bool) -> tuple[list[Step], float]:
        chosen = [] if forward else list(range(width))
        promise = dict.fromkeys(range(width), 0)
        accepted = scorer.judge(chosen)[-1]
        tried: list[tuple[int, float]] = []
        kept = since_refresh = 0
        limit = min(width - (not forward), self.max_steps or width)
        with stage(f"Selecting features ({self.direction})") as advance:
            while len(tried) < limit and len(tried) - kept < self.patience:
                candidates = sorted(promise, key=lambda feature: (-promise[feature], feature))
                # Stale estimates get one fresh look before they are allowed to end the search.
                stalled = len(tried) - kept == self.patience - 2 and since_refresh > self.patience
                if self.screen and tried and since_refresh < self.refresh and not stalled:
                    candidates = candidates[: self.screen]
                else:
                    since_refresh = 0
                candidates.sort()
                right = scorer.judge(chosen, candidates, forward)
                gains = right[:-1].sum(axis=1) - right[-1].sum()
                promise.update(zip(candidates, gains.tolist(), strict=True))
                best = int(gains.argmax())
                feature = candidates[best]
                del promise[feature]
                chosen = [*chosen, feature] if forward else [f for f in chosen if f != feature]
                tried.append((feature, float(right[best].mean())))
                gain = int(right[best].sum()) - int(accepted.sum())
                is_clear = gain > self.margin * np.sqrt((right[best] != accepted).sum())
                if is_clear or (gain >= 0 and not forward):
                    accepted, kept = right[best], len(tried)
                since_refresh += 1
                advance(1)
        trace = [Step(feature, accuracy, at < kept) for at, (feature, accuracy) in enumerate(tried)]
        return trace, float(accepted.mean())
