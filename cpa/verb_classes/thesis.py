"""The experiments of chapter 4 of the thesis, on any lexicons."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from cpa.support.progress import log, reporting, silent, track
from cpa.verb_classes.evaluation import VerbClassEvaluation, VerbClassEvaluator
from cpa.verb_classes.protocols import PROTOCOLS
from cpa.verb_classes.vectors import THESIS_FEATURE_SETS, missing_table

_LEARNERS = ("knn", "maxent", "svm", "gaussian")
_OTHER_KNN_METRICS = ("knn-euclidean", "knn-kl")  # tried on feature set 1 alone
_SAMPLE_SIZE_LEARNERS = ("maxent", "svm", "gaussian")
_SAMPLE_SIZES = (1, 2, 3, 4)  # verbs held out of each class
_FREQUENCY_BANDS = 8

_Experiment = tuple[VerbClassEvaluator, str, str, str]  # with a feature set, learner and protocol
_BySetAndLearner = dict[tuple[str, str], VerbClassEvaluation]


@dataclass(frozen=True, slots=True)
class ExperimentScore:
    """The scores of one of the thesis's experiments, from 0 to 1.

    Attributes:
        lexicon: The lexicon's path.
        features: The feature set.
        learner: The learner.
        protocol: `loo` (leave one out) or `resample`.
        accuracy: The share of guesses that were right.
        macro_f1: The mean F-score of the classes.
    """

    lexicon: str
    features: str
    learner: str
    protocol: str
    accuracy: float
    macro_f1: float


@dataclass(frozen=True, slots=True)
class VerbClassComparison:
    """The result tables and figures of Sun (2007). All but `results` are for the first lexicon.

    Attributes:
        results: The scores of every experiment.
        class_gains: For each comparison of two feature sets, the change in each class's F-score
            (tables 4.7 and 4.14). Empty if the lexicon has no prepositions.
        sample_sizes: For each learner, pairs of the number of verbs held out of each class and the
            accuracy (figure 4.4).
        frequency: For each band of verbs, from the rarest, their median uses and the accuracy
            (figure 4.5).
    """

    results: list[ExperimentScore]
    class_gains: dict[str, dict[str, float]]
    sample_sizes: dict[str, list[tuple[int, float]]]
    frequency: list[tuple[float, float]]


def run_thesis_experiments(evaluators: Sequence[VerbClassEvaluator]) -> VerbClassComparison:
    """The results of every experiment that the lexicons can supply the features for."""
    evaluations = []
    for evaluator, features, learner, protocol in track(_experiments(evaluators), "Experiments"):
        with reporting(silent):
            evaluations.append(evaluator.evaluate(features, learner, protocol))

    first = evaluators[0]
    first_by_loo = {
        (evaluation.features, evaluation.learner): evaluation
        for evaluation in evaluations
        if evaluation.lexicon == first.name and evaluation.protocol == "loo"
    }
    has_prepositions = not missing_table(first.lexicon, "3")
    return VerbClassComparison(
        results=[_score_of(evaluation) for evaluation in evaluations],
        class_gains=_class_gains(first_by_loo) if has_prepositions else {},
        sample_sizes=_accuracy_by_sample_size(first, "3" if has_prepositions else "1"),
        frequency=_accuracy_by_frequency(first, first_by_loo["1", "maxent"]),
    )


def _experiments(evaluators: Sequence[VerbClassEvaluator]) -> list[_Experiment]:
    experiments = [(evaluators[0], "1", learner, "loo") for learner in _OTHER_KNN_METRICS]
    for evaluator in evaluators:
        sets = [name for name in THESIS_FEATURE_SETS if not missing_table(evaluator.lexicon, name)]
        if len(sets) < len(THESIS_FEATURE_SETS):
            log.info(f"{evaluator.name} can supply only feature set(s) {', '.join(sets)}.")
        for features, learner, protocol in product(sets, _LEARNERS, PROTOCOLS):
            if features == "3t" and protocol == "resample":
                continue  # the thesis tries tenses by leave-one-out alone
            experiments.append((evaluator, features, learner, protocol))
    return experiments


def _score_of(evaluation: VerbClassEvaluation) -> ExperimentScore:
    return ExperimentScore(
        lexicon=evaluation.lexicon,
        features=evaluation.features,
        learner=evaluation.learner,
        protocol=evaluation.protocol,
        accuracy=evaluation.accuracy,
        macro_f1=evaluation.macro_f1,
    )


def _class_gains(evaluations: _BySetAndLearner) -> dict[str, dict[str, float]]:
    return {
        "set 2 over 1, all methods": _gains(evaluations, "2", "1", _LEARNERS),
        "set 2 over 1, gaussian": _gains(evaluations, "2", "1", ["gaussian"]),
        "set 3 over 2, gaussian": _gains(evaluations, "3", "2", ["gaussian"]),
    }


def _gains(
    evaluations: _BySetAndLearner, richer_set: str, poorer_set: str, learners: Sequence[str]
) -> dict[str, float]:
    """What each class's F-score gains from the richer feature set, the largest gain first."""
    richer = [evaluations[richer_set, learner] for learner in learners]
    poorer = [evaluations[poorer_set, learner] for learner in learners]
    labels = [score.label for score in richer[0].classes]
    gains = (_mean_f_scores(richer) - _mean_f_scores(poorer)).tolist()
    return dict(sorted(zip(labels, gains, strict=True), key=lambda pair: -pair[1]))


def _mean_f_scores(evaluations: Sequence[VerbClassEvaluation]) -> np.ndarray:
    """Each class's F-score, as the mean of some evaluations."""
    f_scores = [[score.f1 for score in evaluation.classes] for evaluation in evaluations]
    return np.mean(f_scores, axis=0)


def _accuracy_by_sample_size(
    evaluator: VerbClassEvaluator, features: str
) -> dict[str, list[tuple[int, float]]]:
    accuracies: dict[str, list[tuple[int, float]]] = {}
    runs = list(product(_SAMPLE_SIZE_LEARNERS, _SAMPLE_SIZES))
    for learner, size in track(runs, "Sample sizes"):
        with reporting(silent):
            evaluation = evaluator.evaluate(features, learner, "resample", held_out=size)
        accuracies.setdefault(learner, []).append((size, evaluation.accuracy))
    return accuracies


def _accuracy_by_frequency(
    evaluator: VerbClassEvaluator, evaluation: VerbClassEvaluation
) -> list[tuple[float, float]]:
    outcomes = sorted(
        (evaluator.lexicon.verbs[verb].uses, verb not in evaluation.misclassified)
        for verb in evaluator.class_of
    )
    points = []
    for band in np.array_split(np.array(outcomes), min(_FREQUENCY_BANDS, len(outcomes))):
        uses, is_correct = band.T
        points.append((float(np.median(uses)), float(is_correct.mean())))
    return points
