"""The five feature sets of table 4 in Holub et al. (2012), selected on one set of lines."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from cpa.classifiers.folds import assign_folds, splits
from cpa.classifiers.paper.steps import Step, TraceStep
from cpa.classifiers.paper.universal import UNIVERSAL_MODELS, UniversalSets
from cpa.features.description import Description
from cpa.features.paper import LEAST_OCCURRENCES, MORPHOSYNTACTIC, binary_matrix, group_of
from cpa.support.progress import reporting, silent, track

TAILORED_MODELS = ("T1", "T2", "T3")
PAPER_MODELS = (*UNIVERSAL_MODELS, *TAILORED_MODELS)
_LINES_AN_OCCURRENCE = 10  # in a tiny sample, fewer occurrences make a feature common
_STAGES = {"U1": ["U1"], "U2": ["U1", "U2"], "T1": ["U1", "U2"], "T2": ["T2"], "T3": PAPER_MODELS}


@dataclass(frozen=True, slots=True)
class Search:
    """How features are selected. With `reselect`, the verb adds its own choices to `universal`."""

    exact: bool = False
    seed: int = 0
    jobs: int | None = None
    universal: UniversalSets = field(default_factory=UniversalSets.shipped)
    reselect: bool = False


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
        self.classes, self.labels = np.unique(labels, return_inverse=True)
        self.search = search
        self.splits = list(splits(assign_folds(labels, groups, seed=search.seed)))
        rarer = np.minimum(self.matrix.sum(axis=0), len(rows) - self.matrix.sum(axis=0))
        least = min(LEAST_OCCURRENCES, len(rows) // _LINES_AN_OCCURRENCE)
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
        return [step for stage in _STAGES[model] for step in self._traces.get(stage, ())]

    def own_choice(self, model: str, universal_u1: Collection[str]) -> set[str]:
        """This verb's part of U1, or its part of U2, which is chosen from U1 and the umbrellas."""
        if model == "U1":
            return self._forward(model, self._having(MORPHOSYNTACTIC) & self._common)
        semantic = self._having("semantic: subject", "semantic: object")
        return self._forward(model, {*universal_u1, *semantic} & self._common)

    def _having(self, *groups: str) -> set[str]:
        return {name for name in self.names if group_of(name).startswith(groups)}

    def _choose(self, model: str) -> set[str]:
        if model in UNIVERSAL_MODELS:
            universal = set(self.search.universal.choices[model])
            if not self.search.reselect:
                return universal
            return universal | self.own_choice(model, self.chosen("U1") if model == "U2" else ())
        if model == "T1":
            return {*self.chosen("U2"), *self._having("tailored")}
        if model == "T2":
            return self._forward(model, self._common | self._having("tailored"))
        names = sorted({*self.chosen("T1"), *self.chosen("T2")})
        if not self.splits:
            return set(names)
        from cpa.classifiers.paper.tuning import eliminate  # loads Numba

        steps = eliminate(self.columns(names), self.labels, self.splits, self.search.exact)
        return set(names) - self._record(model, names, steps)

    def _forward(self, model: str, candidates: set[str]) -> set[str]:
        names = sorted(candidates)
        if len(names) < 2 or not self.splits:
            return set(names)
        from cpa.classifiers.paper.selection import SCREEN, GreedySelector  # loads scikit-learn

        selector = GreedySelector(
            learner="tree" if model in UNIVERSAL_MODELS else "svm",
            cv=self.splits,
            screen=None if self.search.exact else SCREEN,
            margin=0.0,  # adding a feature on thin evidence seldom costs held-out accuracy
            n_jobs=self.search.jobs,
        )
        return self._record(model, names, selector.fit(self.columns(names), self.labels).trace_)

    def _record(self, model: str, names: list[str], steps: list[Step]) -> set[str]:
        """Note the steps, and return the features of those that were kept."""
        self._traces[model] = [
            TraceStep(model, names[s.feature], s.accuracy, s.kept) for s in steps
        ]
        return {names[step.feature] for step in steps if step.kept}


def select_universal(verbs: Mapping[str, FeatureSets]) -> UniversalSets:
    """Sections 4.3 and 4.4: each verb selects with decision trees, and the choices are united."""
    choices: dict[str, dict[str, frozenset[str]]] = {model: {} for model in UNIVERSAL_MODELS}
    for model, united in choices.items():
        for verb, sets in track(verbs.items(), f"Selecting {model}"):
            with reporting(silent):
                for name in sets.own_choice(model, choices["U1"]):
                    united[name] = united.get(name, frozenset()) | {verb}
    return UniversalSets(choices)
