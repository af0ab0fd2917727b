"""Selection, parsing and start-up, each beside its peer in the same run."""

from __future__ import annotations

import warnings
from functools import partial
from pathlib import Path

import numpy as np
from common import cost_of, inputs_for, run_parts, scratch, seconds
from mlxtend.feature_selection import SequentialFeatureSelector as MlxtendSelector
from sklearn.feature_selection import SequentialFeatureSelector
from sklearn.model_selection import cross_val_score
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits
from workloads import sentences

import cpa
from cpa.classifiers.folds import assign_folds, fold_splits
from cpa.classifiers.paper.scorers import SvmScorer
from cpa.corpus.labels import pattern_of
from cpa.corpus.passages import Sentence
from cpa.frames.counting import FrameCounter
from cpa.support.defaults import FAST_PARSER
from cpa.syntax.parsers.pipelines import load, locate
from cpa.syntax.parsers.speedups.pipeline import FastPipeline
from cpa.verb_classes.classes import read_classes

CORES, ROUNDS = 2, 3
CANDIDATES = 60  # in a forward step; a backward step tries every feature of the set
STOCK_PIPE = (
    "import sys, spacy; nlp = spacy.load(sys.argv[1], exclude=['ner', 'senter']);"
    "[0 for _ in nlp.pipe(map(str.strip, open(sys.argv[2])), n_process=int(sys.argv[3]))]"
)


def selection(data: Path) -> None:
    inputs = inputs_for(data, "throw")
    lines = list(cpa.read_lines(inputs.lines))
    X = cpa.FeatureExtractor(cpa.read_entry(inputs.entry)).fit_transform(
        cpa.Parser().clauses(lines)
    )
    X = X[:, X.sum(axis=0) >= 5]
    X = X[:, np.random.default_rng(0).permutation(X.shape[1])]
    y = np.unique([pattern_of(line.label) for line in lines], return_inverse=True)[1]
    folds = list(fold_splits(assign_folds(y)))
    SvmScorer(X, y, folds).evaluate([0], [1])  # compiled once, and kept on disk
    warnings.simplefilter("ignore")
    for size in (30, 150):
        for forward in (True, False):
            _one_step(X[:, : size + CANDIDATES * forward], y, folds, size, forward)


def _one_step(X: np.ndarray, y: np.ndarray, folds: list, size: int, forward: bool) -> None:
    chosen, svm = list(range(size)), SVC(kernel="linear")
    candidates = list(range(size, X.shape[1])) if forward else chosen
    picked = {}

    def ours() -> None:  # from a cold start, which a step within a search never has
        right = SvmScorer(X, y, folds, CORES).evaluate(chosen, candidates, forward)
        picked["cpa"] = candidates[right[:-1].sum(axis=1).argmax()]

    def scikit_learn() -> None:  # its step has no public entry point
        peer = SequentialFeatureSelector(
            svm, direction="forward" if forward else "backward", n_jobs=CORES
        )
        mask = np.arange(X.shape[1]) < size * forward
        picked["peer"] = peer._get_best_new_feature_score(svm, X.astype(float), y, folds, mask)[0]

    def mlxtend() -> None:
        fixed = tuple(chosen) if forward else None
        target = size + (1 if forward else -1)
        MlxtendSelector(svm, target, forward, cv=folds, n_jobs=CORES, fixed_features=fixed).fit(
            X.astype(float), y
        )

    with threadpool_limits(1):
        own, *peers = map(seconds, (ours, scikit_learn, mlxtend))
    sets = {name: sorted(set(chosen) ^ {feature}) for name, feature in picked.items()}
    score = {
        name: cross_val_score(svm, X[:, columns], y, cv=folds).mean()
        for name, columns in sets.items()
    }
    print(
        f"{'forward' if forward else 'backward'} at {size}: {own:.2f} s; scikit-learn {peers[0]:.1f} s, "
        f"mlxtend {peers[1]:.1f} s; {min(peers) / own:.0f} times; "
        f"our choice scores {100 * (score['cpa'] - score['peer']):+.2f} points",
        flush=True,
    )


def parsing(data: Path) -> None:
    texts = sentences(data, 20_000)
    stock, fast = (
        load(FAST_PARSER, False),
        FastPipeline(load(FAST_PARSER, False)),
    )
    theirs, ours = [], []
    with threadpool_limits(1):
        slow = seconds(lambda: theirs.extend(stock.pipe(texts)))
        quick = seconds(
            lambda: ours.extend(
                d for at in range(0, len(texts), 256) for d in fast(texts[at : at + 256])
            )
        )
    columns = ["TAG", "POS", "MORPH", "LEMMA", "DEP", "HEAD"]
    a, b = (np.concatenate([doc.to_array(columns) for doc in docs]) for docs in (theirs, ours))
    print(
        f"stock {len(a) / slow:,.0f} tokens/s, ours {len(b) / quick:,.0f}: {slow / quick:.2f} times"
    )
    print(f"identical annotations on {(a == b).all(axis=1).mean():.3%} of {len(a):,} tokens")


def after_parsing(data: Path) -> None:
    texts, parser = sentences(data, 20_000), cpa.Parser(FAST_PARSER, entities=False)
    parser.parse(["Load the model."])
    costs = {"parse": 0.0, "all verbs": 0.0, "204 verbs": 0.0}
    counters = {
        "all verbs": FrameCounter(parser),
        "204 verbs": FrameCounter(parser, tuple(read_classes().of_verb)),
    }
    with threadpool_limits(1):
        for at in range(0, len(texts), 1_000):
            chunk, trees = texts[at : at + 1_000], []
            costs["parse"] += seconds(lambda: trees.extend(parser.parse(chunk)))  # noqa: B023
            parsed = [(Sentence(text, ""), tree) for text, tree in zip(chunk, trees, strict=True)]
            for name, counter in counters.items():
                costs[name] += seconds(partial(counter.count, parsed))
    print(*(f"{name}: {costs[name] / costs['parse']:.1%} of the parse;" for name in counters))


def building(data: Path) -> None:
    corpus = scratch() / "corpus.txt"
    corpus.write_text("\n".join(sentences(data, 30_000)), encoding="utf-8")
    for jobs in (1, CORES):
        piping = "-c", STOCK_PIPE, locate(FAST_PARSER), corpus, jobs
        build = "-m", "cpa", "frames", "build", corpus, "-o", scratch() / "l.json", "--jobs", jobs
        rounds = [
            (cost_of(*piping, OPENBLAS_NUM_THREADS="1"), cost_of(*build)) for _ in range(ROUNDS)
        ]
        for stock, ours in sorted(rounds, key=lambda own: own[0].seconds / own[1].seconds):
            ratio = stock.seconds / ours.seconds
            print(f"{jobs} process(es): stock {stock}; build {ours}; {ratio:.2f} times", flush=True)


def start_up(data: Path) -> None:
    entry = inputs_for(data, "throw").entry
    commands = {
        "bare": ("-c", "import typer, rich"),
        "--help": ("-m", "cpa", "--help"),
        "show": ("-m", "cpa", "show", entry),
    }
    best = {
        name: min(cost_of(*command).seconds for _ in range(10))
        for name, command in commands.items()
    }
    print(*(f"{name}: {own:.3f} s ({own / best['bare']:.1f} times);" for name, own in best.items()))


if __name__ == "__main__":
    run_parts(
        __doc__,
        {part.__name__: part for part in (selection, parsing, after_parsing, building, start_up)},
    )
