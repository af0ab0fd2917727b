"""How fast the workbench answers, and how much correcting its suggestions need."""

from __future__ import annotations

import shutil
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import httpx
import numpy as np
from common import inputs_for, run_parts, seconds

import cpa
from cpa.corpus.labels import pattern_of
from cpa.learning.evaluation import Examples
from cpa.learning.folds import splits
from cpa.learning.queue import informative_order
from cpa.tasks.examples import Material
from cpa.workspace.verb_files import VerbFiles

LINES = 10_000
BATCH = 10  # lines labelled while the model retrains


def _workspace(data: Path, root: Path) -> None:
    """The throw sample repeated, with nine lines in ten labelled."""
    cpa.init(root)
    shutil.copyfile(inputs_for(data, "throw").entry, root / "entries/throw.tsv")
    lines = list(cpa.read_lines(inputs_for(data, "throw").lines))
    rows = [
        f"{at}\t{line.label * (at % 10 > 0)}\t{line.left}\t{line.node}\t{line.right}\n"
        for at, line in zip(range(LINES), lines * LINES, strict=False)
    ]
    (root / "labels").mkdir()
    (root / "labels/throw.tsv").write_text(
        "id\tlabel\tleft\tnode\tright\n" + "".join(rows), encoding="utf-8"
    )
    bare = ("\t".join(cells[:1] + cells[2:]) for cells in (row.split("\t") for row in rows))
    (root / "concordances/throw.tsv").write_text(
        "id\tleft\tnode\tright\n" + "".join(bare), encoding="utf-8"
    )


def latency(data: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        _workspace(data, Path(scratch))
        command = [
            sys.executable,
            "-m",
            "cpa",
            "annotate",
            "throw",
            "--no-browser",
            "--workspace",
            scratch,
        ]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                base, _, token = server.stdout.readline().strip().partition("/?token=")
                _measure(
                    httpx.Client(base_url=f"{base}/api/", headers={"X-Token": token}, timeout=120)
                )
            finally:
                server.kill()


def _measure(client: httpx.Client) -> None:
    def post(path: str, body: object) -> None:
        client.post(path, json=body).raise_for_status()

    while "classifier" not in client.get("advice").json()["source"]:
        time.sleep(2)
    times = []
    for at in range(0, 2_000, 10):  # each label sets off retraining, which goes on meanwhile
        times.append(
            seconds(partial(post, "changes", [{"id": str(at), "value": "1", "previous": ""}]))
        )
        time.sleep(0.1)
    print(
        f"labelling: median {1e3 * np.median(times):.0f} ms, "
        f"95th percentile {1e3 * np.quantile(times, 0.95):.0f} ms, worst {1e3 * max(times):.0f} ms"
    )
    patterns = client.get("entry").json()["patterns"]
    for state in ("while retraining", "at rest"):
        chosen = patterns[:1] if state == "while retraining" else patterns
        times = [
            seconds(partial(post, "preview", {"number": p["number"], "text": p["text"]}))
            for p in chosen
        ]
        print(f"preview {state}: median {np.median(times):.2f} s, worst {max(times):.2f} s")
        while client.get("status").json()["activity"]:
            time.sleep(1)


def _throw(data: Path) -> Material:
    return Material(VerbFiles("throw", inputs_for(data, "throw")), cpa.TrainingOptions())


def _suggestions(
    examples: Examples, done: list[int], rows: list[int]
) -> tuple[np.ndarray, np.ndarray]:
    descriptions = examples.take(rows).descriptions
    if not done:
        return np.array(list(descriptions[0].belief)), np.array(
            [list(d.belief.values()) for d in descriptions]
        )
    classifier = examples.take(done).fit(cpa.ContextClassifier(tune=False))
    return classifier.classes_, classifier.predict_proba(descriptions)


def _labelling(
    examples: Examples, rows: list[int], by_queue: bool, most: int
) -> tuple[list[int], list[str]]:
    """The order in which lines get labelled, and what was suggested for each at the time."""
    done, suggested = [], []
    while rows and len(done) < most:
        classes, probabilities = _suggestions(examples, done, rows if by_queue else rows[:BATCH])
        batch = (
            informative_order(probabilities)[:BATCH] if by_queue else np.arange(len(probabilities))
        )
        done += [rows[at] for at in batch]
        suggested += classes[probabilities[batch].argmax(axis=1)].tolist()
        rows = [row for row in rows if row not in done[-BATCH:]]
    return done, suggested


def replay(data: Path) -> None:
    material = _throw(data)
    for name, by_queue in (("file order", False), ("queue order", True)):
        done, suggested = _labelling(
            material.examples, list(range(len(material.lines))), by_queue, LINES
        )
        labels = [material.lines[row].label for row in done]
        wrong = sum(
            pattern_of(label) != guess for label, guess in zip(labels, suggested, strict=True)
        )
        typed = sum(label != guess for label, guess in zip(labels, suggested, strict=True))
        print(f"{name}: {wrong} patterns corrected; {typed} lines with suffixes counted too")


def queue(data: Path) -> None:
    examples, sizes = _throw(data).examples, (20, 50, 100, 200, 300)
    for name, by_queue in (("random", False), ("queue", True)):
        right = np.zeros(len(sizes))
        for pool, test in splits(examples.folds(0)):
            rows = np.random.default_rng(0).permutation(pool).tolist()
            done, _ = _labelling(examples, rows, by_queue, sizes[-1])
            for at, size in enumerate(sizes):
                classes, probabilities = _suggestions(examples, done[:size], test.tolist())
                right[at] += (
                    classes[probabilities.argmax(axis=1)] == examples.take(test).labels
                ).sum()
        print(
            name,
            *(
                f"{size}: {hits / len(examples):.1%}"
                for size, hits in zip(sizes, right, strict=True)
            ),
        )


if __name__ == "__main__":
    run_parts(__doc__, {part.__name__: part for part in (latency, replay, queue)})
