"""The five feature sets of table 4 in Holub et al. (2012), selected on one set of lines.

| Model | Features |
|---|---|
| U1 | Morpho-syntactic features: the union of what many verbs select with decision trees |
| U2 | A like union, selected from U1 and the semantic features of subject and object |
| T1 | U2 and all tailored features |
| T2 | Forward selection from all features, with an SVM |
| T3 | Backward elimination from T1 and T2 |
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from cpa.classifiers.folds import assign_folds, fold_splits
from cpa.classifiers.paper.steps import SelectionStep, TraceStep
from cpa.classifiers.paper.universal import UNIVERSAL_MODELS, Choices, UniversalSets
from cpa.features.description import Description
from cpa.features.paper import LEAST_OCCURRENCES, MORPHOSYNTACTIC, binary_matrix, feature_group
from cpa.support.progress import reporting, silent, track

TAILORED_MODELS = ("T1", "T2", "T3")
PAPER_MODELS = (*UNIVERSAL_MODELS, *TAILORED_MODELS)

_LINES_PER_OCCURRENCE = 10  # in a tiny sample, a feature of one line in so many is common enough
# The searches that may have a part in each model's set.
_SEARCHES_OF_MODEL = {
    "U1": ("U1",),
    "U2": ("U1", "U2"),
    "T1": ("U1", "U2"),
    "T2": ("T2",),
    "T3": ("U1", "U2", "T2", "T3"),
}


@dataclass(frozen=True, slots=True)
class SearchSettings:
    """How features are selected.

    Attributes:
        exact: Whether to score every candidate at every step, and remove features one at a time.
        seed: The seed for the folds.
        jobs: How many folds to score at once. None means one for each core.
        universal: The sets U1 and U2.
        reselect: Whether the verb adds its own choices to `universal`.
    """

    exact: bool = False
    seed: int = 0
    jobs: int | None = None
    universal: UniversalSets = field(default_factory=UniversalSets.shipped)
    reselect: bool = False


class FeatureSets:
    """The five models' feature sets for one set of labelled lines.

    Each set is selected when it is first asked for, and the later models reuse the earlier ones.

    Attributes:
        names: Every feature that some line has, sorted.
        matrix: A row for each line, and a column for each of `names`.
        classes: The distinct labels, sorted.
        labels: Each line's label, as its position in `classes`.
        splits: The folds on which features are selected and learners are tuned.
        search: How features are selected.
    """

    def __init__(
        self,
        descriptions: Sequence[Description],
        labels: Sequence[str],
        groups: Sequence[str] | None,
        search: SearchSettings,
    ) -> None:
        rows = [description.paper for description in descriptions]
        self.names = sorted({name for row in rows for name in row})
        self.matrix = binary_matrix(rows, self.names)
        self.classes, self.labels = np.unique(labels, return_inverse=True)
        self.splits = list(fold_splits(assign_folds(labels, groups, seed=search.seed)))
        self.search = search
        self._candidates = self._varying_features()
        self._sets: dict[str, set[str]] = {}
        self._traces: dict[str, list[TraceStep]] = {}

    def columns(self, names: Sequence[str]) -> np.ndarray:
        """The columns of `matrix` for these features."""
        if not names:
            return self.matrix[:, :0]
        return self.matrix[:, np.searchsorted(self.names, names)]

    def chosen(self, model: str) -> list[str]:
        """A model's features, sorted. Those that none of these lines has are left out."""
        if model not in self._sets:
            self._sets[model] = self._select(model) & set(self.names)
        return sorted(self._sets[model])

    def trace(self, model: str) -> list[TraceStep]:
        """The steps of the searches that have been run for a model's set."""
        steps = []
        for search in _SEARCHES_OF_MODEL[model]:
            steps.extend(self._traces.get(search, []))
        return steps

    def select_for_u1(self) -> set[str]:
        """This verb's part of U1, which it selects from the morpho-syntactic features."""
        return self._select_forward("U1", self._in_groups(MORPHOSYNTACTIC) & self._candidates)

    def select_for_u2(self, u1: Collection[str]) -> set[str]:
        """This verb's part of U2, which it selects from U1 and its arguments' semantic features."""
        semantic = self._in_groups("semantic: subject", "semantic: object")
        return self._select_forward("U2", {*u1, *semantic} & self._candidates)

    def _varying_features(self) -> set[str]:
        """The features that enough lines have, and enough lack, for a search to judge them."""
        line_count = len(self.matrix)
        least = min(LEAST_OCCURRENCES, line_count // _LINES_PER_OCCURRENCE)
        counts = self.matrix.sum(axis=0).tolist()
        return {
            name
            for name, count in zip(self.names, counts, strict=True)
            if least <= count <= line_count - least
        }

    def _in_groups(self, *prefixes: str) -> set[str]:
        """The features whose `feature_group` starts with one of these prefixes."""
        return {name for name in self.names if feature_group(name).startswith(prefixes)}

    def _select(self, model: str) -> set[str]:
        if model in UNIVERSAL_MODELS:
            return self._universal_set(model)
        if model == "T1":
            return set(self.chosen("U2")) | self._in_groups("tailored")
        if model == "T2":
            return self._select_forward(model, self._candidates | self._in_groups("tailored"))
        return self._select_backward(model, {*self.chosen("T1"), *self.chosen("T2")})

    def _universal_set(self, model: str) -> set[str]:
        universal = set(self.search.universal.choices[model])
        if not self.search.reselect:
            return universal
        if model == "U1":
            return universal | self.select_for_u1()
        return universal | self.select_for_u2(self.chosen("U1"))

    def _select_forward(self, model: str, candidates: set[str]) -> set[str]:
        """The candidates that a forward search adds."""
        if len(candidates) < 2 or not self.splits:
            return candidates
        # scikit-learn is slow to load, and a saved model does not need it.
        from cpa.classifiers.paper.selection import SCREENED_CANDIDATES, GreedySelector

        selector = GreedySelector(
            learner="tree" if model in UNIVERSAL_MODELS else "svm",
            cv=self.splits,
            screen=None if self.search.exact else SCREENED_CANDIDATES,
            margin=0.0,  # adding a feature on thin evidence seldom costs held-out accuracy
            n_jobs=self.search.jobs,
        )
        names = sorted(candidates)
        selector.fit(self.columns(names), self.labels)
        self._record(model, names, selector.trace_)
        return {names[step.feature] for step in selector.trace_ if step.kept}

    def _select_backward(self, model: str, candidates: set[str]) -> set[str]:
        """The candidates that backward elimination leaves."""
        if not self.splits:
            return candidates
        from cpa.classifiers.paper.tuning import eliminate  # loads Numba

        names = sorted(candidates)
        steps = eliminate(self.columns(names), self.labels, self.splits, singly=self.search.exact)
        self._record(model, names, steps)
        return candidates - {names[step.feature] for step in steps if step.kept}

    def _record(self, model: str, names: list[str], steps: list[SelectionStep]) -> None:
        self._traces[model] = [
            TraceStep(
                stage=model, feature=names[step.feature], accuracy=step.accuracy, kept=step.kept
            )
            for step in steps
        ]


def select_universal(verbs: Mapping[str, FeatureSets]) -> UniversalSets:
    """U1 and U2 as these verbs select them, by sections 4.3 and 4.4 of the paper."""
    u1 = _united("U1", verbs, FeatureSets.select_for_u1)
    u2 = _united("U2", verbs, lambda sets: sets.select_for_u2(u1))
    return UniversalSets({"U1": u1, "U2": u2})


def _united(
    model: str, verbs: Mapping[str, FeatureSets], select: Callable[[FeatureSets], set[str]]
) -> Choices:
    """Each feature that some verb selects, with the verbs that select it."""
    choices: dict[str, frozenset[str]] = {}
    for verb, sets in track(verbs.items(), f"Selecting {model}"):
        with reporting(silent):
            for name in select(sets):
                choices[name] = choices.get(name, frozenset()) | {verb}
    return choices
