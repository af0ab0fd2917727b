"""The experiments of chapter 4 of Sun (2007), on any lexicons."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from cpa.support.progress import log, reporting, silent, track
from cpa.verb_classes.evaluation import PROTOCOLS, Evaluation, Experiment
from cpa.verb_classes.vectors import SPLIT_FRAMES, missing_for

LEARNERS = ("knn", "maxent", "svm", "gaussian")
_METRICS = ("knn-euclidean", "knn-kl")
_SAMPLE_SIZES = (1, 2, 3, 4)


@dataclass(frozen=True, slots=True)
class Result:
    lexicon: str
    features: str
    learner: str
    protocol: str
    accuracy: float
    macro_f1: float


@dataclass(frozen=True, slots=True)
class ThesisTables:
    """The gains and the figures are for the first lexicon."""

    results: list[Result]
    class_gains: dict[str, dict[str, float]]  # comparison -> class -> change in F-score
    sample_sizes: dict[str, list[tuple[int, float]]]  # figure 4.4
    frequency: list[tuple[float, float]]  # figure 4.5: median uses of a band of verbs, accuracy


def thesis_tables(experiments: Sequence[Experiment]) -> ThesisTables:
    first = experiments[0]
    plan = [(first, "1", learner, "loo") for learner in _METRICS]
    for experiment in experiments:
        sets = [name for name in SPLIT_FRAMES if not missing_for(experiment.lexicon, name)]
        if len(sets) < len(SPLIT_FRAMES):
            log.info(f"{experiment.name} can supply only feature set(s) {', '.join(sets)}.")
        plan += [
            (experiment, *run)
            for run in product(sets, LEARNERS, PROTOCOLS)
            if run[::2] != ("3t", "resample")
        ]
    done: list[Evaluation] = []
    for experiment, features, learner, protocol in track(plan, "Experiments"):
        with reporting(silent):
            done.append(experiment.run(features, learner, protocol))
    own = {
        (e.features, e.learner): e for e in done if e.lexicon == first.name and e.protocol == "loo"
    }
    richest = "3" if ("3", "svm") in own else "1"
    sizes: dict[str, list[tuple[int, float]]] = {learner: [] for learner in LEARNERS[1:]}
    for learner, size in track(list(product(sizes, _SAMPLE_SIZES)), "Sample sizes"):
        with reporting(silent):
            sizes[learner].append(
                (size, first.run(richest, learner, "resample", held_out=size).accuracy)
            )
    results = [
        Result(e.lexicon, e.features, e.learner, e.protocol, e.accuracy, e.macro_f1) for e in done
    ]
    return ThesisTables(
        results,
        _gains(own) if richest == "3" else {},
        sizes,
        _by_frequency(first, own["1", "maxent"]),
    )


def _gains(own: dict[tuple[str, str], Evaluation]) -> dict[str, dict[str, float]]:
    def change(after: str, before: str, learners: Sequence[str]) -> dict[str, float]:
        new, old = (
            np.mean(
                [[c.f1 for c in own[features, learner].classes] for learner in learners], axis=0
            )
            for features in (after, before)
        )
        labels = (c.label for c in own[after, learners[0]].classes)
        return dict(
            sorted(zip(labels, (new - old).tolist(), strict=True), key=lambda pair: -pair[1])
        )

    return {
        "set 2 over 1, all methods": change("2", "1", LEARNERS),
        "set 2 over 1, gaussian": change("2", "1", ["gaussian"]),
        "set 3 over 2, gaussian": change("3", "2", ["gaussian"]),
    }


def _by_frequency(experiment: Experiment, result: Evaluation) -> list[tuple[float, float]]:
    rows = sorted(
        (experiment.lexicon.verbs[v].uses, v not in result.misclassified) for v in experiment.listed
    )
    bands = np.array_split(np.array(rows), min(8, len(rows)))
    return [(float(np.median(band[:, 0])), float(band[:, 1].mean())) for band in bands]
