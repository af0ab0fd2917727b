"""The accurate parser's speed, and the cost of the first runs, which parse and encode.

The part `peer` runs stock `en_core_web_trf` in an environment of its own:

python -m venv peer
peer/bin/pip install torch "spacy>=3.8,<3.9" "spacy-curated-transformers<1"
PEER_PYTHON=peer/bin/python python benchmarks/parsing.py FOLDER
"""

from __future__ import annotations

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from contextlib import chdir
from dataclasses import astuple
from functools import partial
from pathlib import Path

import numpy as np
from common import (
    Cost,
    cold_cache,
    command_cost,
    compare_releases,
    copy_rows,
    entry_file,
    lines_file,
    run_parts,
    scratch,
)
from threadpoolctl import threadpool_limits

import cpa
from cpa.io.downloads import fetch
from cpa.support.defaults import ACCURATE_PARSER
from cpa.syntax.parsers.pipelines import PACKAGES, unpacked_pipeline

EVERY = 12  # of the BNC sentences, one in so many
FIRST_RUN_LINES = 250
TRAINING_LINES = 200
RUNS = 3
# A verb with a large entry and one with a small one, each with a sentence to explain.
VERBS = {"throw": "The embassy threw a banquet.", "abandon": "The crew abandoned the trawler."}
# Stock spaCy pads each batch to its longest text, so it is also timed at its best: sorted by length.
STOCK_PROGRAM = """
import json, sys, time, spacy, torch

def timed_parse(texts, batch_size):
    started = time.process_time()
    docs = list(nlp.pipe(texts, batch_size=batch_size))
    return docs, time.process_time() - started

torch.set_num_threads(1)
nlp = spacy.load(sys.argv[1])
nlp("Load the model.")
texts = json.load(sys.stdin)
_, sorted_seconds = timed_parse(sorted(texts, key=len), 16)
docs, seconds = timed_parse(texts, None)
tokens = [[token.tag_, token.head.i, token.dep_] for doc in docs for token in doc]
json.dump([{"stock": seconds, "stock, sorted by length": sorted_seconds}, tokens], sys.stdout)
"""

Token = tuple[str, int, str]  # a tag, a head and a label


def parse_with_stock(python: str, texts: list[str]) -> tuple[dict[str, float], list[Token]]:
    """The stock model's seconds on one core, for each way of running it, and its tokens."""
    with tempfile.TemporaryDirectory() as folder:
        package = Path(folder) / "stock"
        fetch(PACKAGES[ACCURATE_PARSER], package)
        command = python, "-P", "-c", STOCK_PROGRAM, unpacked_pipeline(package, ACCURATE_PARSER)
        one_thread = os.environ | {"OMP_NUM_THREADS": "1"}
        printed = subprocess.check_output(command, input=json.dumps(texts).encode(), env=one_thread)
    seconds, tokens = json.loads(printed)
    return seconds, tokens


def parse_with_ours(texts: list[str]) -> tuple[float, list[Token]]:
    """The converted model's seconds on one core, and its tokens."""
    parser = cpa.Parser(ACCURATE_PARSER, threads=1)
    parser.parse(["Load the model."])
    with threadpool_limits(1):
        started = time.process_time()
        trees = parser.parse(texts)
        seconds = time.process_time() - started
    tokens: list[Token] = []
    for tree in trees:
        tokens += zip(tree.tags, tree.heads, tree.labels, strict=True)
    return seconds, tokens


def peer(data: Path) -> None:
    """The speed of the accurate parser and of the stock model, and how often they agree."""
    python = os.environ.get("PEER_PYTHON")
    if not python:
        sys.exit(__doc__)
    lines = list(cpa.read_lines(data / "frames/gold.tsv"))[::EVERY]
    texts = [line.text.replace("’", "'").replace("‘", "'") for line in lines]
    stock_seconds, stock_tokens = parse_with_stock(python, texts)
    our_seconds, our_tokens = parse_with_ours(texts)

    count = len(our_tokens)
    print(f"{len(texts)} sentences, {count:,} tokens; ours {count / our_seconds:,.0f} tokens/s")
    for name, seconds in stock_seconds.items():
        times = seconds / our_seconds
        print(f"{name}: {count / seconds:,.0f} tokens/s; ours is {times:.1f} times as fast")
    same = np.array(our_tokens) == np.array(stock_tokens)
    same_tags = same[:, 0].mean()
    same_arcs = same[:, 1:].all(axis=1).mean()
    print(f"the same tags {same_tags:.2%}, labelled arcs {same_arcs:.2%}")


def _cold_cost(python: str, *arguments: object) -> Cost:
    """The cost of a command with the models downloaded, and no tree or vector cached."""
    with tempfile.TemporaryDirectory() as folder:
        return command_cost(*arguments, python=python, **cold_cache(Path(folder, "cache")))


def _median(costs: Iterable[Cost]) -> Cost:
    return Cost(*np.median([astuple(cost) for cost in costs], axis=0).tolist())


def _inputs(data: Path, verb: str, line_count: int) -> list[object]:
    """The options that give a command the verb's entry, and its last lines."""
    lines = scratch() / f"{verb}.tsv"
    copy_rows(lines_file(data, verb), lines, -line_count)
    return ["--entry", entry_file(data, verb), "--lines", lines]


def first_run(data: Path) -> None:
    """A first `cpa coverage`, on every core. Each figure is the median of some runs."""
    cpa.download()

    def measure(verb: str, python: str) -> Cost:
        inputs = _inputs(data, verb, FIRST_RUN_LINES)
        return _median(_cold_cost(python, "coverage", verb, *inputs) for _ in range(RUNS))

    for verb in VERBS:
        compare_releases(f"{verb}, {FIRST_RUN_LINES} lines", partial(measure, verb))


def explain(data: Path) -> None:
    """`cpa explain` with nothing cached, and a model that the same release has trained."""
    cpa.download()

    def measure(verb: str, python: str) -> Cost:
        inputs = _inputs(data, verb, TRAINING_LINES)
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            command_cost("train", verb, *inputs, "-o", "model.npz", python=python)
            command = "explain", verb, VERBS[verb], *inputs, "--from", "model.npz"
            return _median(_cold_cost(python, *command) for _ in range(RUNS))

    for verb in VERBS:
        compare_releases(verb, partial(measure, verb))


def downloads(data: Path) -> None:
    """The very first `cpa coverage`, which fetches its models, and what it leaves on the disk."""
    inputs = _inputs(data, "throw", FIRST_RUN_LINES)

    def measure(python: str) -> Cost:
        with tempfile.TemporaryDirectory() as folder:
            places = {name: Path(folder, name) for name in ("CPA_CACHE", "HF_HOME", "TMPDIR")}
            for place in places.values():
                place.mkdir()
            environment = {name: str(place) for name, place in places.items()}
            cost = command_cost("coverage", "throw", *inputs, python=python, **environment)
            left = [f"{_megabytes_in(place):.0f} MB in {name}" for name, place in places.items()]
        print("left:", ", ".join(left))
        return cost

    compare_releases("download, conversion and coverage", measure)


def _megabytes_in(folder: Path) -> float:
    return sum(path.lstat().st_size for path in folder.rglob("*") if path.is_file()) / 1e6


if __name__ == "__main__":
    run_parts(__doc__, {part.__name__: part for part in (peer, first_run, explain, downloads)})
