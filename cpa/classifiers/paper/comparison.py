"""The five models side by side, as in tables 2, 3, 5, 6 and 7 of Holub et al. (2012)."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from cpa.classifiers.evaluation import Examples
from cpa.classifiers.folds import splits
from cpa.classifiers.metrics import perplexity
from cpa.classifiers.paper.classifier import SelectingClassifier
from cpa.classifiers.paper.sets import PAPER_MODELS, TAILORED_MODELS, FeatureSets, Search
from cpa.features.paper import group_of
from cpa.support.progress import reporting, silent, track

BASELINE, UNIVERSAL, BEST = "MFC", "U2", "best"
UNITED = "T1+T2"  # the set that T3 starts from
_LEAST_WEIGHTS = {"A": 0.05, "B": 0.007, "C": 0.0}  # these part the paper's table 2


@dataclass(frozen=True, slots=True)
class VerbComparison:
    verb: str
    labels_before_pooling: int
    label_counts: list[int]
    perplexity: float
    accuracy: dict[str, float]  # of the baseline, each model, and the best tailored one
    by_fold: dict[str, list[float]]
    test_accuracy: dict[str, float]
    best_model: str
    best_features: list[str]
    sizes: dict[str, int]  # of each model's feature set

    @property
    def lines(self) -> int:
        return sum(self.label_counts)


@dataclass(frozen=True, slots=True)
class GroupComparison:
    group: str
    weight: float
    perplexity: float
    accuracy: dict[str, float]
    margin: dict[str, float]  # half of the 95% t interval over the folds
    improvement: dict[str, float]
    error_reduction: dict[str, float]
    test_accuracy: dict[str, float]


@dataclass(frozen=True, slots=True)
class Comparison:
    verbs: list[VerbComparison]
    weights: dict[str, float]
    group_of_verb: dict[str, str]
    groups: list[GroupComparison]
    feature_types: dict[str, int]


def compare_models(
    verb: str, examples: Examples, tags: int, search: Search, learner: str, test: Examples | None
) -> VerbComparison:
    def fitted(known: Examples) -> dict[str, SelectingClassifier]:
        sets = FeatureSets(known.descriptions, known.labels, known.sentences, search)
        with reporting(silent):
            found = {
                name: SelectingClassifier(name, learner).fit(
                    known.descriptions, known.labels, sets=sets
                )
                for name in PAPER_MODELS
            }
        return found | {
            BEST: max(map(found.__getitem__, TAILORED_MODELS), key=lambda c: c.selection_accuracy_)
        }

    def right(
        known: Examples, models: dict[str, SelectingClassifier], asked: Examples
    ) -> dict[str, np.ndarray]:
        truth = np.asarray(asked.labels)
        found = {name: model.predict(asked.descriptions) == truth for name, model in models.items()}
        return {BASELINE: truth == known.commonest} | found

    folds = []
    for train, held_out in track(list(splits(examples.folds(search.seed))), f"Comparing on {verb}"):
        known = examples.take(train)
        folds.append(right(known, fitted(known), examples.take(held_out)))
    final = fitted(examples)
    sizes = {name: len(final[name].names_) for name in PAPER_MODELS}
    sizes[UNITED] = len({*final["T1"].names_, *final["T2"].names_})
    return VerbComparison(
        verb,
        tags,
        sorted(Counter(examples.labels).values(), reverse=True),
        perplexity(examples.labels),
        {name: float(np.concatenate([fold[name] for fold in folds]).mean()) for name in folds[0]},
        {name: [float(fold[name].mean()) for fold in folds] for name in folds[0]},
        {name: float(hits.mean()) for name, hits in right(examples, final, test).items()}
        if test
        else {},
        final[BEST].model,
        final[BEST].names_,
        sizes,
    )


def summarise(
    verbs: Sequence[VerbComparison], frequencies: Mapping[str, tuple[float, str]]
) -> Comparison:
    """Weigh the verbs by frequency. Without a group, a verb's share decides: A, B or C."""
    raw = {v.verb: frequencies[v.verb][0] if frequencies else v.lines for v in verbs}
    weights = {verb: weight / sum(raw.values()) for verb, weight in raw.items()}
    names = {
        verb: frequencies.get(verb, (0, ""))[1]
        or next(name for name, least in _LEAST_WEIGHTS.items() if w >= least)
        for verb, w in weights.items()
    }
    members = {
        name: [v for v in verbs if names[v.verb] == name] for name in sorted(set(names.values()))
    }
    groups = [_group(name, own, weights) for name, own in (members | {"All": list(verbs)}).items()]
    kinds = Counter(group_of(name) for verb in verbs for name in verb.best_features)
    return Comparison(
        list(verbs), weights, names, groups, dict(sorted(kinds.items(), reverse=True))
    )


def _group(name: str, verbs: list[VerbComparison], weights: dict[str, float]) -> GroupComparison:
    from scipy import stats  # slow to load, and plain training does without

    def mean(values: list[float]) -> float:
        return float(np.average(values, weights=[weights[verb.verb] for verb in verbs]))

    models = BASELINE, UNIVERSAL, BEST
    accuracy = {model: mean([verb.accuracy[model] for verb in verbs]) for model in models}
    folds = min(len(verb.by_fold[BASELINE]) for verb in verbs)
    by_fold = {
        m: [mean([verb.by_fold[m][at] for verb in verbs]) for at in range(folds)] for m in models
    }
    base = accuracy[BASELINE]
    tested = all(verb.test_accuracy for verb in verbs)
    return GroupComparison(
        name,
        sum(weights[verb.verb] for verb in verbs),
        mean([verb.perplexity for verb in verbs]),
        accuracy,
        {
            model: float(stats.t.ppf(0.975, folds - 1) * stats.sem(by_fold[model]))
            for model in models
        },
        {model: (accuracy[model] - base) / base if base else 0.0 for model in models},
        {model: (accuracy[model] - base) / (1 - base) if base < 1 else 0.0 for model in models},
        {model: mean([verb.test_accuracy[model] for verb in verbs]) for model in models if tested},
    )
