"""The five models side by side, as in tables 2, 3, 5, 6 and 7 of Holub et al. (2012)."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from cpa.classifiers.evaluation import Examples
from cpa.classifiers.folds import fold_splits
from cpa.classifiers.metrics import perplexity
from cpa.classifiers.paper.classifier import SelectingClassifier
from cpa.classifiers.paper.sets import PAPER_MODELS, TAILORED_MODELS, FeatureSets, SearchSettings
from cpa.features.paper import feature_group
from cpa.support.progress import reporting, silent, track

BASELINE = "MFC"  # the most frequent class
UNIVERSAL = "U2"
BEST = "best"  # whichever tailored model scored best on the folds that chose its features
T1_AND_T2 = "T1+T2"  # the set that T3 starts from

_GROUP_MODELS = (BASELINE, UNIVERSAL, BEST)
_ALL_VERBS = "All"
# The least weights of a verb in the frequency groups of the paper's table 2.
_LEAST_WEIGHT_IN_A = 0.05
_LEAST_WEIGHT_IN_B = 0.007


@dataclass(frozen=True, slots=True)
class VerbComparison:
    """How the models do on one verb.

    The accuracies are given for `MFC` (the most frequent class), for each of the five models, and
    for `best`, which is the tailored model that did best on the folds that chose its features.

    Attributes:
        verb: The verb.
        labels_before_pooling: How many labels there were before the rare ones were pooled.
        label_counts: The number of lines in each class, largest first.
        perplexity: The perplexity of the classes.
        accuracy: Each model's accuracy in nested cross-validation.
        by_fold: Each model's accuracy in each fold.
        test_accuracy: Each model's accuracy on the test lines. It is empty if there were none.
        best_model: The tailored model that is chosen in that way from all the lines. Another may
            well have a higher `accuracy`.
        best_features: That model's features.
        sizes: The number of features of each model, and of `T1+T2`, from which T3 starts.
    """

    verb: str
    labels_before_pooling: int
    label_counts: list[int]
    perplexity: float
    accuracy: dict[str, float]
    by_fold: dict[str, list[float]]
    test_accuracy: dict[str, float]
    best_model: str
    best_features: list[str]
    sizes: dict[str, int]

    @property
    def lines(self) -> int:
        """The number of labelled lines."""
        return sum(self.label_counts)


@dataclass(frozen=True, slots=True)
class GroupComparison:
    """How the models `MFC`, `U2` and `best` do on a group of verbs, in means weighted by verb.

    Attributes:
        group: The name of the frequency group, or `All`.
        weight: The sum of its verbs' weights.
        perplexity: The mean perplexity of its verbs' classes.
        accuracy: Each model's accuracy in nested cross-validation.
        margin: Half the width of each accuracy's 95% t interval over the folds.
        improvement: Each model's gain over the baseline, as a share of the baseline's accuracy.
        error_reduction: That gain as a share of the baseline's errors.
        test_accuracy: Each model's accuracy on the test lines. It is empty if there were none.
    """

    group: str
    weight: float
    perplexity: float
    accuracy: dict[str, float]
    margin: dict[str, float]
    improvement: dict[str, float]
    error_reduction: dict[str, float]
    test_accuracy: dict[str, float]


@dataclass(frozen=True, slots=True)
class Comparison:
    """The figures of the paper's tables, for a set of verbs.

    Attributes:
        verbs: The figures for each verb.
        weights: Each verb's share of the total frequency.
        group_of_verb: Each verb's frequency group.
        groups: The figures for each group, and lastly for all the verbs.
        feature_types: How many features of each type the verbs' best models have in all.
        accuracy: Each of the five models' accuracy on held-out lines, as a weighted mean over the
            verbs, the highest first.
        close_to_highest: The other models whose distance from the highest is within its 95% paired
            t interval over the folds.
    """

    verbs: list[VerbComparison]
    weights: dict[str, float]
    group_of_verb: dict[str, str]
    groups: list[GroupComparison]
    feature_types: dict[str, int]
    accuracy: dict[str, float]
    close_to_highest: list[str]


def compare_models(
    verb: str,
    examples: Examples,
    labels_before_pooling: int,
    search: SearchSettings,
    learner: str,
    test: Examples | None,
) -> VerbComparison:
    """Cross-validate the five models on one verb, then train them on all its lines and test them."""
    right_by_fold: dict[str, list[np.ndarray]] = {}
    splits = list(fold_splits(examples.folds(search.seed)))
    for train_rows, test_rows in track(splits, f"Comparing on {verb}"):
        models = _fit_models(examples.take(train_rows), search, learner)
        held_out = examples.take(test_rows)
        for name, right in _right_answers(models, examples.commonest, held_out).items():
            right_by_fold.setdefault(name, []).append(right)

    accuracy, by_fold = {}, {}
    for name, folds in right_by_fold.items():
        accuracy[name] = float(np.concatenate(folds).mean())
        by_fold[name] = [float(right.mean()) for right in folds]

    models = _fit_models(examples, search, learner)
    test_accuracy = {}
    if test:
        for name, right in _right_answers(models, examples.commonest, test).items():
            test_accuracy[name] = float(right.mean())
    sizes = {name: len(models[name].names_) for name in PAPER_MODELS}
    sizes[T1_AND_T2] = len({*models["T1"].names_, *models["T2"].names_})

    return VerbComparison(
        verb=verb,
        labels_before_pooling=labels_before_pooling,
        label_counts=sorted(Counter(examples.labels).values(), reverse=True),
        perplexity=perplexity(examples.labels),
        accuracy=accuracy,
        by_fold=by_fold,
        test_accuracy=test_accuracy,
        best_model=models[BEST].model,
        best_features=models[BEST].names_,
        sizes=sizes,
    )


def _fit_models(
    training: Examples, search: SearchSettings, learner: str
) -> dict[str, SelectingClassifier]:
    """The five models, which share one selection of features, and the best tailored one again."""
    training = training.whole
    sets = FeatureSets(training.descriptions, training.labels, training.sentences, search)
    models = {}
    with reporting(silent):
        for name in PAPER_MODELS:
            classifier = SelectingClassifier(name, learner)
            models[name] = classifier.fit(training.descriptions, training.labels, sets=sets)
    tailored = [models[name] for name in TAILORED_MODELS]
    models[BEST] = max(tailored, key=lambda model: model.selection_accuracy_)
    return models


def _right_answers(
    models: dict[str, SelectingClassifier], commonest: str, test: Examples
) -> dict[str, np.ndarray]:
    """For the baseline and each model, whether it gets each test line right."""
    truth = np.asarray(test.labels)
    right = {BASELINE: truth == commonest}
    for name, model in models.items():
        right[name] = model.predict(test.descriptions) == truth
    return right


def summarise(
    verbs: Sequence[VerbComparison], frequencies: Mapping[str, tuple[float, str]]
) -> Comparison:
    """The figures for groups of verbs, in which each verb is weighted by its frequency.

    `frequencies` has each verb's frequency and group. If it is empty, a verb's frequency is its
    number of lines. A verb with no group goes into A, B or C, according to its weight.
    """
    if not frequencies:
        frequencies = {result.verb: (result.lines, "") for result in verbs}
    total = sum(frequencies[result.verb][0] for result in verbs)
    weights, group_of_verb = {}, {}
    for result in verbs:
        frequency, group = frequencies[result.verb]
        weights[result.verb] = frequency / total
        group_of_verb[result.verb] = group or _frequency_group(weights[result.verb])

    members = {
        group: [result for result in verbs if group_of_verb[result.verb] == group]
        for group in sorted(set(group_of_verb.values()))
    }
    members[_ALL_VERBS] = list(verbs)

    feature_types: Counter[str] = Counter()
    for result in verbs:
        feature_types.update(map(feature_group, result.best_features))

    accuracy = {
        model: sum(weights[result.verb] * result.accuracy[model] for result in verbs)
        for model in PAPER_MODELS
    }
    highest, *others = sorted(accuracy, key=lambda model: -accuracy[model])
    close_to_highest = []
    for model in others:
        lead = _fold_means(verbs, weights, highest) - _fold_means(verbs, weights, model)
        if accuracy[highest] - accuracy[model] <= _margin_of_error(lead):
            close_to_highest.append(model)

    return Comparison(
        verbs=list(verbs),
        weights=weights,
        group_of_verb=group_of_verb,
        groups=[_compare_group(group, results, weights) for group, results in members.items()],
        feature_types=dict(sorted(feature_types.items(), reverse=True)),
        accuracy={model: accuracy[model] for model in (highest, *others)},
        close_to_highest=close_to_highest,
    )


def _fold_means(
    verbs: Sequence[VerbComparison], weights: dict[str, float], model: str
) -> np.ndarray:
    """A model's accuracy in each fold that all the verbs have, as a weighted mean over them."""
    fold_count = min(len(result.by_fold[model]) for result in verbs)
    by_verb = [result.by_fold[model][:fold_count] for result in verbs]
    return np.average(by_verb, axis=0, weights=[weights[result.verb] for result in verbs])


def _frequency_group(weight: float) -> str:
    if weight >= _LEAST_WEIGHT_IN_A:
        return "A"
    if weight >= _LEAST_WEIGHT_IN_B:
        return "B"
    return "C"


def _compare_group(
    group: str, verbs: list[VerbComparison], weights: dict[str, float]
) -> GroupComparison:
    verb_weights = [weights[result.verb] for result in verbs]

    def weighted_mean(values: list[float]) -> float:
        return float(np.average(values, weights=verb_weights))

    were_tested = all(result.test_accuracy for result in verbs)
    accuracy, margin, test_accuracy = {}, {}, {}
    for model in _GROUP_MODELS:
        accuracy[model] = weighted_mean([result.accuracy[model] for result in verbs])
        margin[model] = _margin_of_error(_fold_means(verbs, weights, model))
        if were_tested:
            test_accuracy[model] = weighted_mean([result.test_accuracy[model] for result in verbs])

    baseline = accuracy[BASELINE]
    improvement, error_reduction = {}, {}
    for model in _GROUP_MODELS:
        gain = accuracy[model] - baseline
        improvement[model] = gain / baseline if baseline > 0 else 0.0
        error_reduction[model] = gain / (1 - baseline) if baseline < 1 else 0.0

    return GroupComparison(
        group=group,
        weight=sum(verb_weights),
        perplexity=weighted_mean([result.perplexity for result in verbs]),
        accuracy=accuracy,
        margin=margin,
        improvement=improvement,
        error_reduction=error_reduction,
        test_accuracy=test_accuracy,
    )


def _margin_of_error(values: np.ndarray) -> float:
    """Half the width of the 95% t interval of the values' mean."""
    from scipy import stats  # slow to load, and plain training does without

    return float(stats.t.ppf(0.975, len(values) - 1) * stats.sem(values))
