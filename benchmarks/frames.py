"""Frame tagging, and verb classification from frame lexicons."""

from __future__ import annotations

import re
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
from common import run_parts

import cpa
from cpa.corpus.corpora import Corpus, sentences_of
from cpa.syntax.building import clause_at, verb_tokens
from cpa.syntax.parsers.universal import tree_from_universal
from cpa.verbs.classes import read_classes

DEVELOPMENT_VERBS = ("allow", "continue", "find", "happen", "make", "provide", "say", "take")


def tagging(data: Path) -> None:
    lines = list(cpa.read_lines(data / "frames/gold.tsv"))
    frames = map(cpa.frame_of, cpa.Parser().clauses(lines))
    right = np.array(
        [
            bool(frame)
            and frame.number in re.findall(r"\d+", f"{line.extra['scf']} {line.extra['also']}")
            for line, frame in zip(lines, frames, strict=True)
        ]
    )
    seen = np.isin([line.extra["verb"] for line in lines], DEVELOPMENT_VERBS)
    print(
        f"all {right.mean():.1%}; development verbs {right[seen].mean():.1%}; the others {right[~seen].mean():.1%}"
    )


def treebank(data: Path) -> None:
    passages = Corpus([data / "treebank/en_ewt-ud-dev.conllu"]).passages("Reading")
    sentences = [sentence for passage in passages for sentence in sentences_of(passage, [])]
    parsed, same = cpa.Parser(entities=False).parse([sentence.text for sentence in sentences]), []
    for sentence, tree in zip(sentences, parsed, strict=True):
        gold = tree_from_universal(sentence.words)
        for token in verb_tokens(gold):
            frame = cpa.frame_of(clause_at(gold, token, sentence.text))
            if frame and sentence.words[token].upos == "VERB":
                other = cpa.frame_of(
                    clause_at(tree, tree.token_at(gold.starts[token]), sentence.text)
                )
                same.append(bool(other) and other.number == frame.number)
    print(f"the same frame for {np.mean(same):.1%} of {len(same)} verbs")


def levin(data: Path) -> None:
    classes = data / "levin/classes.tsv"
    options = cpa.VerbOptions(classes)
    with tempfile.TemporaryDirectory() as scratch:
        lexicon, started = Path(scratch) / "levin.json", time.perf_counter()
        built = cpa.build_frames([data / "levin/sentences.txt.gz"], lexicon, verbs=classes)
        print(
            f"{built.uses:,} uses of {built.verbs} verbs in {time.perf_counter() - started:.0f} s"
        )
        for features in ("full", "1", "2", "3", "3t"):
            others = ("gaussian", "knn", "ensemble") if features == "3" else ()
            for learner in ("svm", "maxent", *others):
                started = time.perf_counter()
                found = cpa.evaluate_verbs(
                    lexicon, replace(options, features=features, learner=learner)
                )
                print(
                    f"{features} {learner}: {found.accuracy:.1%} ({time.perf_counter() - started:.0f} s)",
                    flush=True,
                )
        print(
            f"full svm, resampled: {cpa.evaluate_verbs(lexicon, options, 'resample').accuracy:.1%}"
        )
        listed, shuffled = read_classes(classes).of_verb, Path(scratch) / "shuffled.tsv"
        labels = np.random.default_rng(0).permutation([own[0] for own in listed.values()])
        shuffled.write_text("verb\tclass\n" + "".join(map("{}\t{}\n".format, listed, labels)))
        print(
            f"shuffled classes: {cpa.evaluate_verbs(lexicon, cpa.VerbOptions(shuffled)).accuracy:.1%}"
        )
        for features in ("3", "full"):
            for method in ("pairwise", "spectral"):
                clusters = cpa.cluster_verbs(
                    lexicon, replace(options, features=features), method=method
                )
                print(
                    f"{features} {method}: unique purity {clusters.unique_purity:.1%} ± {clusters.deviation:.1%}"
                )


def valex(data: Path) -> None:
    for learner in ("knn", "maxent", "svm", "gaussian"):
        options = cpa.VerbOptions(data / "levin/classes.tsv", "1", learner)
        found = [
            cpa.evaluate_verbs(data / f"levin/valex{number}.csv", options) for number in (1, 2, 4)
        ]
        print(learner, *(f"{own.accuracy:.1%} ({own.verbs} verbs)" for own in found))


if __name__ == "__main__":
    run_parts(__doc__, {part.__name__: part for part in (tagging, treebank, levin, valex)})
