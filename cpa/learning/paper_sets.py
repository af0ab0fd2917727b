"""The five feature sets of table 4 in Holub et al. (2012), selected on one set of lines."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from cpa.features.description import Description
from cpa.features.extractor import LEAST_OCCURRENCES, MORPHOSYNTACTIC, binary_matrix, group_of
from cpa.learning.folds import assign_folds, splits
from cpa.learning.selection import GreedySelector

PAPER_MODELS = ("U1", "U2", "T1", "T2", "T3")
TAILORED_MODELS = PAPER_MODELS[2:]


@dataclass(frozen=True, slots=True)
class Search:
    """How features are selected. `shared` holds the U1 and U2 choices of the other verbs."""

    exact: bool = False
    seed: int = 0
    jobs: int | None = None
    shared: tuple[frozenset[str], frozenset[str]] = (frozenset(), frozenset())


@dataclass(frozen=True, slots=True)
class TraceStep:
    stage: str
    feature: str
    accuracy: float
    kept: bool


class FeatureSets:
    """Each set is selected when first asked for, and the later models reuse the earlier ones."""

    def __init__(
        self,
        descriptions: Sequence[Description],
        labels: Sequence[str],
        groups: Sequence[str] | None,
        search: Search,
    ) -> None:
        rows = [description.paper for description in descriptions]
        self.names = sorted({name for row in rows for name in row})
        self.matrix = binary_matrix(rows, self.names)
        self.labels, self.search = np.asarray(labels), search
        self.splits = list(splits(assign_folds(labels, groups, seed=search.seed)))
        rarer = np.minimum(self.matrix.sum(axis=0), len(rows) - self.matrix.sum(axis=0))
        least = min(LEAST_OCCURRENCES, len(rows) // 10)  # a tiny sample would have nothing left
        self._common = {
            name for name, count in zip(self.names, rarer, strict=True) if count >= least
        }
        self._sets: dict[str, set[str]] = {}
        self._traces: dict[str, list[TraceStep]] = {}

    def columns(self, names: Sequence[str]) -> np.ndarray:
        return self.matrix[:, np.searchsorted(self.names, names)] if names else self.matrix[:, :0]

    def chosen(self, model: str) -> list[str]:
        if model not in self._sets:
            self._sets[model] = self._choose(model) & set(self.names)
        return sorted(self._sets[model])

    def trace(self, model: str) -> list[TraceStep]:
        stages = {"U1": ["U1"], "T2": ["T2"], "T3": ["U1", "U2", "T2", "T3"]}.get(
            model, ["U1", "U2"]
        )
        return [step for stage in stages for step in self._traces.get(stage, ())]

    def _choose(self, model: str) -> set[str]:
        def having(*groups: str) -> set[str]:
            return {name for name in self.names if group_of(name).startswith(groups)}

        if model == "U1":
            return (
                self._select(model, having(MORPHOSYNTACTIC) & self._common) | self.search.shared[0]
            )
        if model == "U2":
            semantic = having("semantic: subject", "semantic: object") & self._common
            return self._select(model, {*self.chosen("U1"), *semantic}) | self.search.shared[1]
        if model == "T1":
            return {*self.chosen("U2"), *having("tailored")}
        if model == "T2":
            return self._select(model, self._common | having("tailored"))
        return self._select(model, {*self.chosen("T1"), *self.chosen("T2")})

    def _select(self, model: str, candidates: set[str]) -> set[str]:
        names = sorted(candidates)
        if len(names) < 2 or not self.splits:
            return set(names)
        selector = GreedySelector(
            "backward" if model == "T3" else "forward",
            "svm" if model in TAILORED_MODELS else "tree",
            cv=self.splits,
            screen=None if self.search.exact else 12,
            # Dropping a feature on thin evidence costs held-out accuracy; adding one seldom does.
            margin=2.0 if model == "T3" else 0.0,
            n_jobs=self.search.jobs,
        ).fit(self.columns(names), self.labels)
        self._traces[model] = [
            TraceStep(model, names[step.feature], step.accuracy, step.kept)
            for step in selector.trace_
        ]
        return {name for name, kept in zip(names, selector.support_, strict=True) if kept}
