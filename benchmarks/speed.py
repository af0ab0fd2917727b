"""Selection, parsing and start-up, each beside its peer in the same run."""

from __future__ import annotations

import time
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import TypeVar

import numpy as np
from common import (
    command_cost,
    cost_of,
    entry_file,
    levin_sentences,
    lines_file,
    run_parts,
    scratch,
)
from sklearn.feature_selection import SequentialFeatureSelector
from sklearn.model_selection import cross_val_score
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

import cpa
from cpa.classifiers.folds import Split, assign_folds, fold_splits
from cpa.classifiers.paper.scorers import SvmScorer
from cpa.corpus.labels import pattern_of
from cpa.corpus.passages import Sentence
from cpa.frames.counting import FrameCounter
from cpa.support.defaults import FAST_PARSER
from cpa.support.parallel import batched
from cpa.syntax.parsers.pipelines import load, locate
from cpa.syntax.parsers.speedups.pipeline import FastPipeline
from cpa.verb_classes.classes import read_classes

CORES = 2
SET_SIZES = (30, 150)  # features, before a step of selection
CANDIDATES = 60  # in a forward step; a backward step tries every feature of the set
LEAST_LINES = 5  # that have a feature, for it to be used
PARSED_SENTENCES = 20_000
PARSING_BATCH = 256
COUNTING_BATCH = 1_000
BUILT_SENTENCES = 30_000
BUILDING_ROUNDS = 3
START_UP_ROUNDS = 10  # the fastest counts
ANNOTATIONS = ["TAG", "POS", "MORPH", "LEMMA", "DEP", "HEAD"]
STOCK_PROGRAM = """
import sys, spacy
model, corpus, processes = sys.argv[1:]
nlp = spacy.load(model, exclude=["ner", "senter"])
for _ in nlp.pipe(map(str.strip, open(corpus)), n_process=int(processes)):
    pass
"""

Result = TypeVar("Result")


def timed(function: Callable[..., Result], *arguments: object) -> tuple[Result, float]:
    """The result of a call, and the seconds that it took by the clock."""
    started = time.perf_counter()
    result = function(*arguments)
    return result, time.perf_counter() - started


@dataclass(frozen=True)
class SelectionStep:
    """One step of greedy feature selection with a linear SVM, as each library takes it.

    The set is the first `size` columns of the matrix. A forward step adds one of the other
    columns, and a backward step removes one of the set.
    """

    matrix: np.ndarray
    labels: np.ndarray
    splits: list[Split]
    size: int
    forward: bool

    @property
    def direction(self) -> str:
        """The direction, in scikit-learn's word."""
        return "forward" if self.forward else "backward"

    def by_cpa(self) -> int:
        """The column that cpa picks, from a cold start, which a step within a search never has."""
        chosen = list(range(self.size))
        candidates = list(range(self.size, self.matrix.shape[1])) if self.forward else chosen
        scorer = SvmScorer(self.matrix, self.labels, self.splits, threads=CORES)
        right = scorer.evaluate(chosen, candidates, add=self.forward)
        return candidates[right[:-1].sum(axis=1).argmax()]  # the last row is for no change

    def by_scikit_learn(self) -> int:
        """The column that scikit-learn picks. Its step has no public entry point."""
        svm = SVC(kernel="linear")
        selector = SequentialFeatureSelector(svm, direction=self.direction, n_jobs=CORES)
        already_picked = np.zeros(self.matrix.shape[1], dtype=bool)
        if self.forward:  # going backward, it counts the removed columns as picked
            already_picked[: self.size] = True
        column, _ = selector._get_best_new_feature_score(
            svm, self.matrix.astype(float), self.labels, self.splits, already_picked
        )
        return column

    def by_mlxtend(self, selector_class: type) -> None:
        """Take the step with mlxtend's `SequentialFeatureSelector`."""
        selector = selector_class(
            SVC(kernel="linear"),
            k_features=self.size + 1 if self.forward else self.size - 1,
            forward=self.forward,
            cv=self.splits,
            n_jobs=CORES,
            fixed_features=tuple(range(self.size)) if self.forward else None,
        )
        selector.fit(self.matrix.astype(float), self.labels)

    def accuracy_after(self, column: int) -> float:
        """scikit-learn's cross-validated accuracy for the set, with a column added or removed."""
        columns = sorted(set(range(self.size)).symmetric_difference({column}))
        svm = SVC(kernel="linear")
        return cross_val_score(svm, self.matrix[:, columns], self.labels, cv=self.splits).mean()


def selection(data: Path) -> None:
    """One exact step of feature selection on throw, beside scikit-learn and mlxtend."""
    # Only this part needs the `dev` extra. The import comes before anything is timed.
    from mlxtend.feature_selection import SequentialFeatureSelector as MlxtendSelector

    matrix, labels = _shuffled_features(data)
    splits = list(fold_splits(assign_folds(labels)))
    SvmScorer(matrix, labels, splits).evaluate([0], [1])  # compiled once, and kept on disk
    warnings.simplefilter("ignore")
    for size in SET_SIZES:
        for forward in (True, False):
            width = size + CANDIDATES if forward else size
            step = SelectionStep(
                matrix=matrix[:, :width], labels=labels, splits=splits, size=size, forward=forward
            )
            _print_step(step, MlxtendSelector)


def _shuffled_features(data: Path) -> tuple[np.ndarray, np.ndarray]:
    """The paper's features for throw's lines, in random order, and the lines' patterns as numbers."""
    lines = list(cpa.read_lines(lines_file(data, "throw")))
    extractor = cpa.FeatureExtractor(cpa.read_entry(entry_file(data, "throw")))
    matrix = extractor.fit_transform(cpa.Parser().clauses(lines))
    matrix = matrix[:, matrix.sum(axis=0) >= LEAST_LINES]
    matrix = matrix[:, np.random.default_rng(0).permutation(matrix.shape[1])]
    _, labels = np.unique([pattern_of(line.label) for line in lines], return_inverse=True)
    return matrix, labels


def _print_step(step: SelectionStep, mlxtend_selector: type) -> None:
    with threadpool_limits(1):
        our_column, our_seconds = timed(step.by_cpa)
        their_column, scikit_learn_seconds = timed(step.by_scikit_learn)
        _, mlxtend_seconds = timed(step.by_mlxtend, mlxtend_selector)
    times = min(scikit_learn_seconds, mlxtend_seconds) / our_seconds
    gain = step.accuracy_after(our_column) - step.accuracy_after(their_column)
    print(
        f"{step.direction} at {step.size}: {our_seconds:.2f} s;",
        f"scikit-learn {scikit_learn_seconds:.1f} s, mlxtend {mlxtend_seconds:.1f} s;",
        f"{times:.0f} times; our choice scores {100 * gain:+.2f} points",
        flush=True,
    )


def parsing(data: Path) -> None:
    """The fast parser beside the same model in stock spaCy, on one core."""
    texts = levin_sentences(data, PARSED_SENTENCES)
    stock = load(FAST_PARSER, entities=False)
    fast = FastPipeline(load(FAST_PARSER, entities=False))
    with threadpool_limits(1):
        stock_docs, stock_seconds = timed(lambda: list(stock.pipe(texts)))
        our_batches, our_seconds = timed(lambda: list(map(fast, batched(texts, PARSING_BATCH))))
    our_docs = chain.from_iterable(our_batches)

    theirs = np.concatenate([doc.to_array(ANNOTATIONS) for doc in stock_docs])
    ours = np.concatenate([doc.to_array(ANNOTATIONS) for doc in our_docs])
    print(
        f"stock {len(theirs) / stock_seconds:,.0f} tokens/s,",
        f"ours {len(ours) / our_seconds:,.0f}: {stock_seconds / our_seconds:.2f} times",
    )
    identical = (theirs == ours).all(axis=1).mean()
    print(f"identical annotations on {identical:.3%} of {len(theirs):,} tokens")


def after_parsing(data: Path) -> None:
    """The time for clauses, frames and counts, as a share of the time for parsing."""
    parser = cpa.Parser(FAST_PARSER, entities=False)
    parser.parse(["Load the model."])
    counters = {
        "all verbs": FrameCounter(parser),
        "204 verbs": FrameCounter(parser, verbs=tuple(read_classes().of_verb)),
    }
    parsing_seconds = 0.0
    counting_seconds = dict.fromkeys(counters, 0.0)
    with threadpool_limits(1):
        for texts in batched(levin_sentences(data, PARSED_SENTENCES), COUNTING_BATCH):
            trees, seconds = timed(parser.parse, texts)
            parsing_seconds += seconds
            parsed = [(Sentence(text, ""), tree) for text, tree in zip(texts, trees, strict=True)]
            for name, counter in counters.items():
                _, seconds = timed(counter.count, parsed)
                counting_seconds[name] += seconds
    for name, seconds in counting_seconds.items():
        print(f"{name}: {seconds / parsing_seconds:.1%} of the parse")


def building(data: Path) -> None:
    """All of `cpa frames build` beside stock spaCy's parsing alone. Rounds are sorted by ratio."""
    corpus = scratch() / "corpus.txt"
    corpus.write_text("\n".join(levin_sentences(data, BUILT_SENTENCES)), encoding="utf-8")
    lexicon = scratch() / "lexicon.json"
    for processes in (1, CORES):
        stock_arguments = "-c", STOCK_PROGRAM, locate(FAST_PARSER), corpus, processes
        rounds = []
        for _ in range(BUILDING_ROUNDS):
            stock = cost_of(*stock_arguments, OPENBLAS_NUM_THREADS="1")
            ours = command_cost("frames", "build", corpus, "-o", lexicon, "--jobs", processes)
            rounds.append((stock.seconds / ours.seconds, f"stock {stock}; build {ours}"))
        for ratio, costs in sorted(rounds):
            print(f"{processes} process(es): {costs}; {ratio:.2f} times", flush=True)


def start_up(data: Path) -> None:
    """Two light commands, beside importing the libraries that any such command needs."""
    programs = {
        "bare": ("-c", "import typer, rich"),
        "--help": ("-m", "cpa", "--help"),
        "show": ("-m", "cpa", "show", entry_file(data, "throw")),
    }
    fastest = {}
    for name, arguments in programs.items():
        fastest[name] = min(cost_of(*arguments).seconds for _ in range(START_UP_ROUNDS))
    for name, seconds in fastest.items():
        print(f"{name}: {seconds:.3f} s ({seconds / fastest['bare']:.1f} times)")


if __name__ == "__main__":
    parts = selection, parsing, after_parsing, building, start_up
    run_parts(__doc__, {part.__name__: part for part in parts})
