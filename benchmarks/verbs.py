"""Verb classification and clustering from frame lexicons. Building those takes about seven minutes."""

from __future__ import annotations

import logging
import time
from functools import cache
from pathlib import Path

import numpy as np
from common import run_parts, scratch
from verb_sets import write_sets

import cpa
from cpa.verb_classes.classes import read_classes

KNOWN_VERBS, CLASS_SIZE = (3, 6, 9), 12


@cache
def lexicon_of(corpus: Path) -> Path:
    cpa.build_frames([corpus], built := scratch() / f"{corpus.name}.json")
    return built


def levin_lexicon(data: Path) -> Path:
    return lexicon_of(data / "levin/sentences.txt.gz")


def report(lexicon: Path, *how: str, known: int | None = None, **options: object) -> None:
    started = time.process_time()
    found = cpa.evaluate_verbs(lexicon, cpa.VerbOptions(**options), *how, known=known)
    print(
        f"{found.features} {found.learner}, {found.protocol}" + f" from {known}" * bool(known),
        f"({found.verbs} verbs, {len(found.classes)} classes, {found.unlisted} unlisted):",
        f"{found.accuracy:.1%} in {time.process_time() - started:.0f} s of CPU",
        flush=True,
    )


def levin(data: Path) -> None:
    lexicon, listed = levin_lexicon(data), read_classes().of_verb
    for learner in ("auto", "semi", "ridge", "maxent", "svm"):
        report(lexicon, learner=learner)
    print("A verb of every class left out at once, so that class sizes say nothing:")
    for learner in ("ridge", "maxent"):
        report(lexicon, known=CLASS_SIZE - 1, learner=learner)
    print("A lexicon of the listed verbs alone:")
    narrow = cpa.read_lexicon(lexicon)
    narrow.verbs = {verb: entry for verb, entry in narrow.verbs.items() if verb in listed}
    narrow.save(path := scratch() / "listed.json")
    report(path)
    print("Shuffled classes:")
    labels = np.random.default_rng(0).permutation([own[0] for own in listed.values()])
    shuffled = scratch() / "shuffled.tsv"
    shuffled.write_text("verb\tclass\n" + "".join(map("{}\t{}\n".format, listed, labels)))
    report(lexicon, classes=shuffled)


def few_known(data: Path) -> None:
    for known in KNOWN_VERBS:
        for learner in ("semi", "ridge"):
            report(levin_lexicon(data), known=known, learner=learner)


def verbnet(data: Path) -> None:
    both = scratch() / "both.json"
    cpa.merge_frames([levin_lexicon(data), lexicon_of(data / "corpus/slate.txt.gz")], both)
    for name, classes in write_sets(both, data / "levin/verbnet", scratch()).items():
        print(f"The {name} set:")
        for learner in ("auto", "semi", "ridge", "maxent", "svm"):
            report(both, classes=classes, learner=learner)


def thesis(data: Path) -> None:
    for features in ("1", "2", "3", "3t"):
        others = ("gaussian", "knn", "ensemble", "auto") if features == "3" else ()
        for learner in ("svm", "maxent", *others):
            report(levin_lexicon(data), features=features, learner=learner)


def clusters(data: Path) -> None:
    for features in ("3", "full"):
        options = cpa.VerbOptions(data / "levin/classes.tsv", features)
        for method in ("pairwise", "spectral"):
            found = cpa.cluster_verbs(levin_lexicon(data), options, method=method)
            print(f"{features} {method}: {found.unique_purity:.1%} ± {found.deviation:.1%}")


def valex(data: Path) -> None:
    for learner in ("knn", "maxent", "svm", "gaussian"):
        for number in (1, 2, 4):
            report(data / f"levin/valex{number}.csv", features="1", learner=learner)


if __name__ == "__main__":
    logging.getLogger("cpa").setLevel(logging.ERROR)
    parts = levin, few_known, verbnet, thesis, clusters, valex
    run_parts(__doc__, {part.__name__: part for part in parts})
