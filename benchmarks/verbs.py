"""Verb classification and clustering from frame lexicons. Building those takes about seven minutes."""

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
from cpa.verb_classes.classes import read_classes

MAIN_LEARNERS = ("auto", "semi", "ridge", "maxent", "svm")
KNOWN_VERBS = (3, 6, 9)  # of each class
THESIS_CLASS_SIZE = 12


def levin(data: Path) -> None:
    """The thesis's 204 verbs, with three checks that the scores are not flattered."""
    lexicon = _levin_lexicon(data)
    listed = read_classes().of_verb
    for learner in MAIN_LEARNERS:
        _print_evaluation(lexicon, learner=learner)

    print("A verb of every class left out at once, so that class sizes say nothing:")
    for learner in ("ridge", "maxent"):
        _print_evaluation(lexicon, known=THESIS_CLASS_SIZE - 1, learner=learner)

    print("A lexicon of the listed verbs alone:")
    listed_only = cpa.read_lexicon(lexicon)
    listed_only.verbs = {verb: entry for verb, entry in listed_only.verbs.items() if verb in listed}
    listed_only.save(scratch() / "listed.json")
    _print_evaluation(scratch() / "listed.json")

    print("Shuffled classes:")
    labels = np.random.default_rng(0).permutation([classes[0] for classes in listed.values()])
    rows = [f"{verb}\t{label}\n" for verb, label in zip(listed, labels, strict=True)]
    shuffled = scratch() / "shuffled.tsv"
    shuffled.write_text("verb\tclass\n" + "".join(rows))
    _print_evaluation(lexicon, classes=shuffled)


def few_known(data: Path) -> None:
    """What unlisted verbs add when only a few verbs of each class are known."""
    for known in KNOWN_VERBS:
        for learner in ("semi", "ridge"):
            _print_evaluation(_levin_lexicon(data), known=known, learner=learner)


def verbnet(data: Path) -> None:
    """The two sets of VerbNet verbs that `verb_sets.py` picks."""
    lexicon = scratch() / "both.json"
    cpa.merge_frames([_levin_lexicon(data), _lexicon_of(data / SLATE)], lexicon)
    for name, classes in write_sets(lexicon, data / "levin/verbnet", scratch()).items():
        print(f"The {name} set:")
        for learner in MAIN_LEARNERS:
            _print_evaluation(lexicon, classes=classes, learner=learner)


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
    for features in ("3", "full"):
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
    return _lexicon_of(data / "levin/sentences.txt.gz")


@cache
def _lexicon_of(corpus: Path) -> Path:
    lexicon = scratch() / f"{corpus.name}.json"
    cpa.build_frames([corpus], lexicon)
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
    parts = levin, few_known, verbnet, thesis, clusters, valex
    run_parts(__doc__, {part.__name__: part for part in parts})
