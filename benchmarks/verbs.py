"""Verb classification and clustering from frame lexicons. Building those takes about half an hour."""

from __future__ import annotations

import logging
import time
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from common import SLATE, run_parts, scratch
from verb_sets import write_sets

import cpa
from cpa.classifiers.folds import assign_folds
from cpa.verb_classes.classes import VerbClasses, read_classes
from cpa.verb_classes.methods import choose_method
from cpa.verb_classes.ranking import ClassRanking, rank_classes
from cpa.verb_classes.usable_verbs import listed_in_lexicon

LEVIN = "levin/sentences.txt.gz"
MAIN_LEARNERS = ("auto", "semi", "ridge", "maxent", "svm")
KNOWN_VERBS = (3, 6, 9)  # of each class
THESIS_CLASS_SIZE = 12
CALIBRATION_BANDS = (0.5, 0.7, 0.9)  # the edges between bands of probability


def levin(data: Path) -> None:
    """The thesis's 204 verbs, with three checks that the scores are not flattered."""
    lexicon = _levin_lexicon(data)
    listed = read_classes().of_verb
    _print_evaluation(lexicon)
    for learner in MAIN_LEARNERS:
        _print_evaluation(lexicon, features="full", learner=learner)

    print("A verb of every class left out at once, so that class sizes say nothing:")
    _print_evaluation(lexicon, known=THESIS_CLASS_SIZE - 1)
    for learner in ("ridge", "maxent"):
        _print_evaluation(lexicon, known=THESIS_CLASS_SIZE - 1, features="full", learner=learner)

    print("A lexicon of the listed verbs alone:")
    listed_only = cpa.read_lexicon(lexicon)
    listed_only.verbs = {verb: entry for verb, entry in listed_only.verbs.items() if verb in listed}
    listed_only.save(scratch() / "listed.json")
    _print_evaluation(scratch() / "listed.json", features="full")

    print("Shuffled classes:")
    labels = np.random.default_rng(0).permutation([classes[0] for classes in listed.values()])
    rows = [f"{verb}\t{label}\n" for verb, label in zip(listed, labels, strict=True)]
    shuffled = scratch() / "shuffled.tsv"
    shuffled.write_text("verb\tclass\n" + "".join(rows))
    for features in ("vectors", "full"):
        _print_evaluation(lexicon, classes=shuffled, features=features)


def few_known(data: Path) -> None:
    """What unlisted verbs add when only a few verbs of each class are known."""
    for known in KNOWN_VERBS:
        for learner in ("semi", "ridge"):
            _print_evaluation(_levin_lexicon(data), known=known, features="full", learner=learner)
        _print_evaluation(_levin_lexicon(data), known=known)


def verbnet(data: Path) -> None:
    """The two sets of VerbNet verbs that `verb_sets.py` picks."""
    lexicon = _lexicon_of(data / LEVIN, data / SLATE)
    for name, classes in write_sets(lexicon, data / "levin/verbnet", scratch()).items():
        print(f"The {name} set:")
        _print_evaluation(lexicon, classes=classes)
        for learner in MAIN_LEARNERS:
            _print_evaluation(lexicon, classes=classes, features="full", learner=learner)


def left_out(data: Path) -> None:
    """How often the answer is "none of these classes", and how sound the probabilities are."""
    both = _lexicon_of(data / LEVIN, data / SLATE)
    second = write_sets(both, data / "levin/verbnet", scratch())["second"]
    for name, lexicon, classes in (("204", _levin_lexicon(data), None), ("second", both, second)):
        for features in ("vectors", "full"):
            print(f"{name}, {features}:")
            print_left_out(cpa.read_lexicon(lexicon), read_classes(classes), features)


def print_left_out(lexicon: cpa.FrameLexicon, classes: VerbClasses, features: str) -> None:
    """Classify each verb twice as a new one: with its whole class left out, and with it listed."""
    class_of = listed_in_lexicon(lexicon, classes).class_of
    labels = sorted(set(class_of.values()))
    fold_of = dict(
        zip(class_of, assign_folds(list(class_of.values()), count=len(labels)), strict=True)
    )
    outsiders: list[ClassRanking] = []
    members: list[ClassRanking] = []
    for fold, label in enumerate(labels):
        asked = [verb for verb in class_of if class_of[verb] == label or fold_of[verb] == fold]
        rankings = rank_classes(
            lexicon,
            asked,
            class_of={verb: known for verb, known in class_of.items() if verb not in asked},
            class_names={},
            features=features,
            method=choose_method("ridge"),  # "none" is the same with any learner
            seed=0,
        )
        for ranking in rankings:
            (outsiders if class_of[ranking.verb] == label else members).append(ranking)
    for name, rankings in (("outsiders", outsiders), ("members", members)):
        refused = np.mean([not ranking.has_class for ranking in rankings])
        divided = np.mean([each.has_class and each.classes[1].proposed for each in rankings])
        print(f"  {len(rankings)} {name}: none for {refused:.1%}, two classes for {divided:.1%}")
    _print_calibration(
        [_answer(ranking, None) for ranking in outsiders]
        + [_answer(ranking, class_of[ranking.verb]) for ranking in members]
    )


def _answer(ranking: ClassRanking, true_class: str | None) -> tuple[float, bool]:
    """The probability that is given for the answer, and whether that is right."""
    if not ranking.has_class:
        return ranking.none_probability, true_class is None
    return ranking.classes[0].probability, ranking.classes[0].label == true_class


def _print_calibration(answers: list[tuple[float, bool]]) -> None:
    probabilities, is_right = np.array(answers).T
    bands = np.digitize(probabilities, CALIBRATION_BANDS)
    error = 0.0
    for band in np.unique(bands):
        in_band = bands == band
        said, right = probabilities[in_band].mean(), is_right[in_band].mean()
        error += in_band.mean() * abs(said - right)
        print(f"  {in_band.sum()} answers with a mean of {said:.1%}: {right:.1%} right")
    print(f"  calibration error {100 * error:.1f} points", flush=True)


def thesis(data: Path) -> None:
    """The thesis's feature sets and learners, on a lexicon that cpa has built."""
    for features in ("1", "2", "3", "3t"):
        learners = ["svm", "maxent"]
        if features == "3":
            learners += ["gaussian", "knn", "ensemble", "auto"]
        for learner in learners:
            _print_evaluation(_levin_lexicon(data), features=features, learner=learner)


def clusters(data: Path) -> None:
    """The unique purity of both ways of clustering."""
    for features in ("3", "full", "vectors"):
        options = cpa.VerbOptions(classes=data / "levin/classes.tsv", features=features)
        for method in ("pairwise", "spectral"):
            result = cpa.cluster_verbs(_levin_lexicon(data), options, method=method)
            print(f"{features} {method}: {result.unique_purity:.1%} ± {result.deviation:.1%}")


def valex(data: Path) -> None:
    """The thesis's learners on VALEX 1, 2 and 4."""
    for learner in ("knn", "maxent", "svm", "gaussian"):
        for number in (1, 2, 4):
            _print_evaluation(data / f"levin/valex{number}.csv", features="1", learner=learner)


def _levin_lexicon(data: Path) -> Path:
    return _lexicon_of(data / LEVIN)


@cache
def _lexicon_of(*corpora: Path) -> Path:
    lexicon = scratch() / f"{corpora[-1].name}.json"
    cpa.build_frames(corpora, lexicon, vectors=True)
    return lexicon


def _print_evaluation(lexicon: Path, known: int | None = None, **options: Any) -> None:
    """Evaluate with these `VerbOptions`, and print the accuracy and the time taken."""
    started = time.process_time()
    result = cpa.evaluate_verbs(lexicon, cpa.VerbOptions(**options), known=known)
    seconds = time.process_time() - started
    protocol = f"{result.protocol} from {known}" if known else result.protocol
    print(
        f"{result.features} {result.learner}, {protocol}",
        f"({result.verbs} verbs, {len(result.classes)} classes, {result.unlisted} unlisted):",
        f"{result.accuracy:.1%} in {seconds:.0f} s of CPU",
        flush=True,
    )


if __name__ == "__main__":
    logging.getLogger("cpa").setLevel(logging.ERROR)
    parts = levin, few_known, verbnet, left_out, thesis, clusters, valex
    run_parts(__doc__, {part.__name__: part for part in parts})
