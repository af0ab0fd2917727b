"""How fast the workbench answers, and how many decisions it takes to label a verb."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import cycle, islice
from pathlib import Path

import numpy as np
from common import inputs_for, run_parts
from playwright.sync_api import Page, sync_playwright

import cpa
from cpa.corpus.labels import pattern_of
from cpa.matching.weights import Weights
from cpa.workbench.advice import Adviser
from cpa.workbench.analysis import Analysis
from cpa.workbench.messages import Situation
from cpa.workbench.queue import informative_order
from cpa.workspace.files.label_file import HEADER
from cpa.workspace.labels.reconciling import reconcile
from cpa.workspace.snapshot import Snapshot, read

sys.path.insert(0, str(Path(__file__).parents[1] / "lexicons" / "fitting"))
from matcher_weights.fitting import fit_verbs
from matcher_weights.labelled_verbs import read_workspace

LINES, LABELS, PREVIEWS = 10_000, 200, 5
REPLAYED = 250  # decisions are given for so many lines
BATCH, SIZES = 10, (20, 50, 100, 200)  # lines labelled between updates; and in all, when measured
# Milliseconds from an event to the moment at which the page shows its outcome.
TIMED = """async ([event, waiting]) => {
    const started = performance.now(), target = document.activeElement;
    if (event.key) target.dispatchEvent(new KeyboardEvent("keydown", { ...event, bubbles: true }));
    else Object.assign(target, event).dispatchEvent(new Event("input"));
    do await new Promise((resume) => setTimeout(resume, 1)); while (document.querySelector(waiting));
    return performance.now() - started;
}"""


def _workspace(data: Path, root: Path) -> None:
    """The throw sample repeated, with nine lines in ten labelled."""
    cpa.init(root)
    shutil.copyfile(inputs_for(data, "throw").entry, root / "entries/throw.tsv")
    lines = list(enumerate(islice(cycle(cpa.read_lines(inputs_for(data, "throw").lines)), LINES)))
    (root / "labels").mkdir()
    for folder, rows in (
        ("concordances", [(at, "", line) for at, line in lines]),
        ("labels", [(at, line.label, line) for at, line in lines if at % 10]),
    ):
        text = "".join(f"{at}\t{label}\t{x.left}\t{x.node}\t{x.right}\t\n" for at, label, x in rows)
        (root / folder / "throw.tsv").write_text("\t".join(HEADER) + "\n" + text, "utf-8")


def latency(data: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        _workspace(data, Path(scratch))
        command = [sys.executable, "-m", "cpa", "annotate", "throw", "--no-browser"]
        path = shutil.which(os.environ.get("CPA_BROWSER", "chromium"))
        page = playwright.chromium.launch(executable_path=path).new_page()
        started = time.perf_counter()
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=scratch) as server:
            try:
                page.goto(server.stdout.readline().strip())
                page.wait_for_selector("#rows .line", timeout=0)
                print(f"opening: {time.perf_counter() - started:.0f} s")
                _measure(page, cpa.read_entry(inputs_for(data, "throw").entry))
            finally:
                server.kill()


def _measure(page: Page, entry: cpa.Entry) -> None:
    def label() -> float:
        return page.evaluate(TIMED, [{"key": "x"}, ".pending"])

    page.select_option("#group", "")
    page.select_option("#sort", "file")
    page.focus("#list")
    times, retraining = [], 0
    for _ in range(LABELS):  # each sets off retraining, which goes on meanwhile
        times.append(label())
        time.sleep(0.1)
        retraining += page.inner_text("#source").endswith("…")
    assert not page.locator(".notice").count()
    print(f"a label, {retraining} of {LABELS} while retraining: {_spread(times)}", flush=True)
    first, chosen = [], entry.patterns[:: len(entry.patterns) // PREVIEWS][:PREVIEWS]
    for pattern in chosen:
        label()
        page.get_by_label(f"Edit pattern {pattern.number}", exact=True).click()
        page.wait_for_selector("#catches")
        started, text = time.perf_counter(), f"{pattern.text} ({{at [[Location]]}})"
        first.append(page.evaluate(TIMED, [{"value": text}, "#preview.stale"]))
        if pattern is not chosen[-1]:
            page.keyboard.press("Escape")
            page.click("dialog .primary")
    print(f"a preview: {_spread(first)}", flush=True)
    page.wait_for_selector("#catches:not(:has-text('sample'))", timeout=0)
    print(f"the last one's exact counts: {time.perf_counter() - started:.0f} s")


def _spread(times: Sequence[float]) -> str:
    return (
        f"median {np.median(times):.0f} ms, 95th percentile {np.quantile(times, 0.95):.0f} ms, "
        f"worst {max(times):.0f} ms"
    )


def _analysis(snapshot: Snapshot, weights: Weights | None = None) -> Analysis:
    clauses = snapshot.parser.clauses(reconcile(snapshot).lines)
    return Analysis(
        snapshot.verb, reconcile(snapshot).lines, clauses, snapshot.lexicon, cpa.Encoder(), weights
    )


def _groups(snapshot: Snapshot, weights: Weights) -> list[list[int]]:
    """As the page opens: the gaps, and then by suggestion."""
    analysis = _analysis(snapshot, weights)
    advice = analysis.advice(
        analysis.sample(Situation(snapshot.entry, [""] * len(reconcile(snapshot).lines)))
    )
    gaps, suggested = [gap["rows"] for gap in advice["gaps"]], defaultdict(list)
    for row, (label, *_) in enumerate(advice["suggestions"]):
        if not any(row in gap for gap in gaps):
            suggested[label].append(row)
    return [*gaps, *suggested.values()]


def _decisions(groups: Sequence[list[int]], answers: Sequence[str]) -> int:
    """A group is given its commonest answer, typed if the heading has another; the rest are corrected."""
    owns = ([answers[row] for row in rows] for rows in groups)
    return sum(1 + len(own) - max(map(own.count, own)) for own in owns)


def replay(data: Path) -> None:
    """The grouping was designed on the odd verbs. Each half is judged by weights from the other."""
    verbs = read_workspace(data / "verbs", cpa.Encoder())
    found: dict[str, list[np.ndarray]] = defaultdict(list)
    for name, replayed, others in (
        ("odd", verbs[::2], verbs[1::2]),
        ("even", verbs[1::2], verbs[::2]),
    ):
        weights = fit_verbs(others)
        for verb in replayed:
            with tempfile.TemporaryDirectory() as scratch:  # reading a workspace may write in it
                lines = data / "verbs/concordances" / verb.entry.path.name
                snapshot = read(verb.entry.verb, cpa.Inputs(scratch, lines, verb.entry.path))
                groups = _groups(snapshot, weights)
            simplifiers: tuple[Callable[[str], str], ...] = (pattern_of, str)
            counts = [_decisions(groups, list(map(own, verb.labels))) for own in simplifiers]
            found[name].append(np.array([len(groups), *counts]) * REPLAYED / len(verb.labels))
    for name, rows in (*found.items(), ("all", found["odd"] + found["even"])):
        groups, patterns, suffixes = np.mean(rows, axis=0)
        print(
            f"{name} ({len(rows)} verbs): {groups:.1f} groups, {patterns:.1f} decisions, "
            f"{suffixes:.1f} with the suffixes"
        )


def queue(data: Path) -> None:
    """Label among throw's lines 1-500, and measure the suggestions for the rest."""
    snapshot = read("throw", inputs_for(data, "throw"))
    answers, pool = [pattern_of(line.label) for line in reconcile(snapshot).lines], 500
    adviser = Adviser(_analysis(snapshot).sample(Situation(snapshot.entry, [""] * len(answers))))
    for name in ("file order", "most informative first"):
        labels, right = [""] * len(answers), {}
        for size in range(0, SIZES[-1] + 1, BATCH):
            predictions = adviser.advise(labels).predictions
            right[size] = np.mean(
                [p.label == a for p, a in zip(predictions, answers, strict=True)][pool:]
            )
            order = range(pool) if name == "file order" else informative_order(predictions[:pool])
            for row in [row for row in order if not labels[row]][:BATCH]:
                labels[row] = answers[row]
        print(name, *(f"{size}: {right[size]:.1%}" for size in (0, *SIZES)))


if __name__ == "__main__":
    run_parts(__doc__, {part.__name__: part for part in (latency, replay, queue)})
