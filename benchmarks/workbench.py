"""How fast the workbench answers, and how many decisions it takes to label a verb."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import cycle, islice
from pathlib import Path

import numpy as np
from common import inputs_for, run_parts
from playwright.sync_api import Page, sync_playwright

import cpa
from cpa.corpus.labels import pattern_of
from cpa.matched_sample import MatchedSample
from cpa.matching.weights import Weights
from cpa.workbench.analysis import Analysis
from cpa.workbench.informative_order import informative_order
from cpa.workbench.suggestions import LabelSuggester
from cpa.workspace.labels.reconciling import reconcile
from cpa.workspace.snapshot import Snapshot, read

sys.path.insert(0, str(Path(__file__).parents[1] / "lexicons" / "fitting"))
from matcher_weights.fitting import fit_verbs
from matcher_weights.labelled_verbs import SEEN_LINES, read_workspace

REPLAYED_LINES = 250  # a verb's decisions are scaled to so many lines
LABELS_BETWEEN_UPDATES = 10

# Sends a key press or some text to the element that has the focus. Returns the milliseconds until
# nothing on the page matches `whileWaiting` any more.
TIME_EVENT = """async ({ key, text, whileWaiting }) => {
    const started = performance.now();
    const target = document.activeElement;
    if (key) {
        target.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    } else {
        target.value = text;
        target.dispatchEvent(new Event("input"));
    }
    do {
        await new Promise((resume) => setTimeout(resume, 1));
    } while (document.querySelector(whileWaiting));
    return performance.now() - started;
}"""


def latency(data: Path, lines: int = 10_000, labels: int = 200, previews: int = 5) -> None:
    """Time the opening of the page, and then labels and previews while the classifier retrains."""
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        _write_workspace(data, Path(folder), lines)
        browser_path = shutil.which(os.environ.get("CPA_BROWSER", "chromium"))
        page = playwright.chromium.launch(executable_path=browser_path).new_page()
        command = [sys.executable, "-m", "cpa", "annotate", "throw", "--no-browser"]
        started = time.perf_counter()
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=folder) as server:
            try:
                page.goto(server.stdout.readline().strip())
                page.wait_for_selector("#rows .line", timeout=0)
                print(f"opening: {time.perf_counter() - started:.0f} s")
                _time_labels(page, labels)
                patterns = cpa.read_entry(inputs_for(data, "throw").entry).patterns
                _time_previews(page, patterns[:: len(patterns) // previews][:previews])
            finally:
                server.kill()


def _write_workspace(data: Path, root: Path, line_count: int) -> None:
    """The throw sample repeated, with nine lines in ten labelled."""
    inputs = inputs_for(data, "throw")
    cpa.init(root)
    shutil.copyfile(inputs.entry, root / "entries/throw.tsv")
    header = "id\tlabel\tleft\tnode\tright\n"
    concordance = [header]
    labels = [header]
    for number, line in enumerate(islice(cycle(cpa.read_lines(inputs.lines)), line_count)):
        sentence = f"{line.left}\t{line.node}\t{line.right}\n"
        concordance.append(f"{number}\t\t{sentence}")
        if number % 10 != 0:
            labels.append(f"{number}\t{line.label}\t{sentence}")
    (root / "labels").mkdir()
    (root / "concordances/throw.tsv").write_text("".join(concordance), "utf-8")
    (root / "labels/throw.tsv").write_text("".join(labels), "utf-8")


def _label_a_line(page: Page) -> float:
    """The milliseconds until a label is confirmed. It also sets off retraining."""
    return page.evaluate(TIME_EVENT, {"key": "x", "whileWaiting": ".pending"})


def _time_labels(page: Page, count: int) -> None:
    page.select_option("#group", "")
    page.select_option("#sort", "file")
    page.focus("#list")
    times = []
    while_retraining = 0
    for _ in range(count):
        times.append(_label_a_line(page))
        time.sleep(0.1)
        if page.inner_text("#source").endswith("…"):
            while_retraining += 1
    assert not page.locator(".notice").count()
    print(f"a label, {while_retraining} of {count} while retraining: {_spread(times)}", flush=True)


def _time_previews(page: Page, patterns: Sequence[cpa.Pattern]) -> None:
    times = []
    for pattern in patterns:
        _label_a_line(page)
        page.get_by_label(f"Edit pattern {pattern.number}", exact=True).click()
        page.wait_for_selector("#catches")
        started = time.perf_counter()
        edited = pattern.text + " ({at [[Location]]})"
        times.append(page.evaluate(TIME_EVENT, {"text": edited, "whileWaiting": "#preview.stale"}))
        if pattern is not patterns[-1]:
            page.keyboard.press("Escape")
            page.click("dialog .primary")  # Discard
    print(f"a preview: {_spread(times)}", flush=True)
    page.wait_for_selector("#catches:not(:has-text('sample'))", timeout=0)
    print(f"the last one's exact counts: {time.perf_counter() - started:.0f} s")


def _spread(times: Sequence[float]) -> str:
    return (
        f"median {np.median(times):.0f} ms, 95th percentile {np.quantile(times, 0.95):.0f} ms, "
        f"worst {max(times):.0f} ms"
    )


def replay(data: Path, seen_lines: int = SEEN_LINES) -> None:
    """Count the decisions that give each verb its labels, in the groups on which the page opens.

    The grouping was designed on the odd verbs. Each half is judged by weights from the other.
    """
    verbs = read_workspace(data / "verbs", cpa.Encoder(), seen_lines=seen_lines)
    odd_verbs = verbs[::2]
    even_verbs = verbs[1::2]
    counts_by_half: dict[str, list[np.ndarray]] = {"odd": [], "even": []}
    for half, replayed, others in (("odd", odd_verbs, even_verbs), ("even", even_verbs, odd_verbs)):
        weights = fit_verbs(others)
        for verb in replayed:
            lines_path = data / "verbs/concordances" / verb.entry.path.name
            with tempfile.TemporaryDirectory() as empty_workspace:
                inputs = cpa.Inputs(empty_workspace, lines=lines_path, entry=verb.entry.path)
                groups = _opening_groups(read(verb.entry.verb, inputs), weights)
            numbers = [pattern_of(label) for label in verb.labels]
            counts = [len(groups), _decisions(groups, numbers), _decisions(groups, verb.labels)]
            counts_by_half[half].append(np.array(counts) * REPLAYED_LINES / len(verb.labels))

    counts_by_half["all"] = counts_by_half["odd"] + counts_by_half["even"]
    for half, counts_by_verb in counts_by_half.items():
        group_count, decisions, with_suffixes = np.mean(counts_by_verb, axis=0)
        print(
            f"{half} ({len(counts_by_verb)} verbs): {group_count:.1f} groups, "
            f"{decisions:.1f} decisions, {with_suffixes:.1f} with the suffixes"
        )


def _unlabelled_sample(
    snapshot: Snapshot, weights: Weights | None = None
) -> tuple[Analysis, MatchedSample]:
    """The workbench's analysis of a verb, and its sample before any line is labelled."""
    lines = reconcile(snapshot).lines
    analysis = Analysis(
        verb=snapshot.verb,
        lines=lines,
        clauses=snapshot.parser.clauses(lines),
        lexicon=snapshot.lexicon,
        encoder=cpa.Encoder(),
        weights=weights,
    )
    return analysis, analysis.sample(analysis.matcher_for(snapshot.entry), [""] * len(lines))


def _opening_groups(snapshot: Snapshot, weights: Weights) -> list[list[int]]:
    """The rows of each group, as the page opens: the gaps, and then the rest by suggestion."""
    analysis, sample = _unlabelled_sample(snapshot, weights)
    report = analysis.suggestions(sample)
    gaps = [gap["positions"] for gap in report["gaps"]]
    in_gaps = set().union(*gaps)
    rows_by_suggestion = defaultdict(list)
    for row, (label, *_) in enumerate(report["lines"]):
        if row not in in_gaps:
            rows_by_suggestion[label].append(row)
    return [*gaps, *rows_by_suggestion.values()]


def _decisions(groups: Sequence[list[int]], answers: Sequence[str]) -> int:
    """One decision gives a group its commonest answer, and one more corrects each other line."""
    decisions = 0
    for rows in groups:
        with_commonest = max(Counter(answers[row] for row in rows).values())
        decisions += 1 + len(rows) - with_commonest
    return decisions


def queue(data: Path, pool: int = 500, sizes: Sequence[int] = (0, 20, 50, 100, 200)) -> None:
    """Label among throw's first `pool` lines, and score the suggestions for the rest at each size."""
    snapshot = read("throw", inputs_for(data, "throw"))
    answers = [pattern_of(line.label) for line in reconcile(snapshot).lines]
    _, sample = _unlabelled_sample(snapshot)
    suggester = LabelSuggester(sample)
    for name, is_informative in (("file order", False), ("most informative first", True)):
        labels = [""] * len(answers)
        accuracy_by_size = {}
        for size in range(0, sizes[-1] + 1, LABELS_BETWEEN_UPDATES):
            predictions = suggester.suggest(labels).predictions
            is_right = [predictions[row].label == answers[row] for row in range(pool, len(answers))]
            accuracy_by_size[size] = np.mean(is_right)
            order = informative_order(predictions[:pool]) if is_informative else range(pool)
            unlabelled = [row for row in order if not labels[row]]
            for row in unlabelled[:LABELS_BETWEEN_UPDATES]:
                labels[row] = answers[row]
        print(name, *(f"{size}: {accuracy_by_size[size]:.1%}" for size in sizes))


if __name__ == "__main__":
    run_parts(__doc__, {"latency": latency, "replay": replay, "queue": queue})
