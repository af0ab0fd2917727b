"""The accurate parser beside stock `en_core_web_trf`, which runs in an environment of its own.

python -m venv peer
peer/bin/pip install torch "spacy>=3.8,<3.9" "spacy-curated-transformers<1"
PEER_PYTHON=peer/bin/python python benchmarks/parsing.py ../shared
"""

from __future__ import annotations

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from common import cost_of, run_parts
from threadpoolctl import threadpool_limits

import cpa
from cpa.io.downloads import fetch
from cpa.support.cache import cache_folder
from cpa.support.defaults import ACCURATE_PARSER
from cpa.syntax.parsers.pipelines import PACKAGES, unpacked_pipeline

EVERY = 12  # of the BNC sentences, one in so many
FIRST_RUN_LINES = 250
# Stock spaCy pads each batch to its longest text, so it is also timed at its best: sorted by length.
STOCK = """
import json, sys, time, spacy, torch
torch.set_num_threads(1)
nlp, texts, seconds = spacy.load(sys.argv[1]), json.load(sys.stdin), []
nlp("Load the model.")
for given, size in ((sorted(texts, key=len), 16), (texts, None)):
    started = time.process_time()
    docs = list(nlp.pipe(given, batch_size=size))
    seconds.append(time.process_time() - started)
json.dump([seconds, [[t.tag_, t.head.i, t.dep_] for doc in docs for t in doc]], sys.stdout)
"""


def peer(data: Path) -> None:
    python = os.environ.get("PEER_PYTHON") or sys.exit(__doc__)
    lines = list(cpa.read_lines(data / "frames/gold.tsv"))[::EVERY]
    texts = [line.text.replace("’", "'").replace("‘", "'") for line in lines]
    with tempfile.TemporaryDirectory() as scratch:
        fetch(PACKAGES[ACCURATE_PARSER], Path(scratch) / "stock")
        command = python, "-c", STOCK, unpacked_pipeline(Path(scratch) / "stock", ACCURATE_PARSER)
        one_thread = os.environ | {"OMP_NUM_THREADS": "1"}
        printed = subprocess.check_output(command, input=json.dumps(texts).encode(), env=one_thread)
    (best, stock), theirs = json.loads(printed)
    parser = cpa.Parser(ACCURATE_PARSER, threads=1)
    parser.parse(["Load the model."])
    with threadpool_limits(1):
        started = time.process_time()
        trees = parser.parse(texts)
        own = time.process_time() - started
    ours = [token for t in trees for token in zip(t.tags, t.heads, t.labels, strict=True)]
    same = np.array(ours) == np.array(theirs)
    print(f"{len(texts)} sentences, {len(ours):,} tokens; ours {len(ours) / own:,.0f} tokens/s")
    for name, seconds in (("stock", stock), ("stock, sorted by length", best)):
        print(
            f"{name}: {len(ours) / seconds:,.0f} tokens/s; ours is {seconds / own:.1f} times as fast"
        )
    print(
        f"the same tags {same[:, 0].mean():.2%}, labelled arcs {same[:, 1:].all(axis=1).mean():.2%}"
    )


def first_run(data: Path) -> None:
    """`cpa coverage` with the models downloaded, and no tree or vector cached."""
    cpa.download()
    header, *rows = (data / "throw/throw.tsv").read_text(encoding="utf-8").splitlines(keepends=True)
    with tempfile.TemporaryDirectory() as scratch:
        lines, cache = Path(scratch) / "lines.tsv", Path(scratch) / "cache"
        lines.write_text("".join([header, *rows[-FIRST_RUN_LINES:]]), encoding="utf-8")
        cache.mkdir()
        for models in ("parsers", "encoders"):
            (cache / models).symlink_to(cache_folder() / models)
        inputs = "--entry", data / "throw/throw.entry.tsv", "--lines", lines
        print(cost_of("-m", "cpa", "coverage", "throw", *inputs, CPA_CACHE=str(cache)))


if __name__ == "__main__":
    run_parts(__doc__, {part.__name__: part for part in (peer, first_run)})
