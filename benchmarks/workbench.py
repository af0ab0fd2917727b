"""How fast the workbench answers, and how many decisions it takes to label a verb."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import cycle, islice
from pathlib import Path

import numpy as np
from common import inputs_for, run_parts
from matching import contrasts_file
from playwright.sync_api import Browser, Page, sync_playwright

import cpa
from cpa.corpus.labels import pattern_of
from cpa.matched_sample import MatchedSample
from cpa.matching.weights import Weights
from cpa.workbench.analysis import Analysis
from cpa.workbench.informative_order import informative_order
from cpa.workbench.suggestions import LabelSuggester
from cpa.workspace.labels.reconciling import reconcile
from cpa.workspace.reading import read
from cpa.workspace.snapshot import Snapshot

sys.path.insert(0, str(Path(__file__).parents[1] / "lexicons" / "fitting"))
from matcher_weights.fitting import fit_verbs
from matcher_weights.labelled_verbs import SEEN_LINES, read_contrast_verbs, read_workspace

REPLAYED_LINES = 250  # a verb's decisions are scaled to so many lines
LABELS_BETWEEN_UPDATES = 10

# Has `window.waited` resolve to the milliseconds from the next key press until nothing on the page
# matches `whileWaiting` any more. The page's own clock leaves out the time of driving the browser.
TIME_NEXT_KEY = """(whileWaiting) => {
    window.waited = new Promise((resolve) => {
        const onKey = async (event) => {
            do {
                await new Promise((resume) => setTimeout(resume, 1));
            } while (document.querySelector(whileWaiting));
            resolve(performance.now() - event.timeStamp);
        };
        // A text box changes after the key, and a label's key changes no text box.
        const type = document.activeElement.matches("textarea") ? "input" : "keydown";
        addEventListener(type, onKey, { capture: true, once: true });
    });
}"""
DISTINCT_LINES = 800  # of the throw sample


def latency(data: Path, lines: int = 10_000, labels: int = 200, previews: int = 5) -> None:
    """Time the first label, and then labels and previews while the classifier retrains.

    If `CPA_EARLIER_PYTHON` names a Python that has an earlier release, that is timed first.
    """
    with sync_playwright() as playwright:
        browser_path = shutil.which(os.environ.get("CPA_BROWSER", "chromium"))
        browser = playwright.chromium.launch(executable_path=browser_path)
        if earlier_python := os.environ.get("CPA_EARLIER_PYTHON"):
            print("the earlier release")
            with _workbench(browser, earlier_python, data, lines) as page:
                _time_labels(page, labels, "while retraining")

        print("this release")
        with _workbench(browser, sys.executable, data, lines) as page:
            if page.locator("#source:not(:has-text('Suggestions from'))").count():
                _time_labels(page, labels // 2, "while the first suggestions are made")
                page.wait_for_selector("#news:has-text('ready')", timeout=0)
                page.keyboard.press("r")
            _time_labels(page, labels, "while retraining")
            patterns = cpa.read_entry(inputs_for(data, "throw").entry).patterns
            _time_previews(page, patterns[:: len(patterns) // previews][:previews])


@contextmanager
def _workbench(browser: Browser, python: str, data: Path, line_count: int) -> Iterator[Page]:
    """The page of a new server, after timing its first label. The parses and vectors are cached."""
    with tempfile.TemporaryDirectory() as folder, browser.new_page() as page:
        warming, root = Path(folder, "warming"), Path(folder, "timed")
        _write_workspace(data, warming, min(line_count, DISTINCT_LINES))
        command = [python, "-m", "cpa", "coverage", "throw"]
        subprocess.run(command, cwd=warming, capture_output=True, check=True)

        _write_workspace(data, root, line_count)
        command = [python, "-m", "cpa", "annotate", "throw", "--no-browser"]
        started = time.perf_counter()
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=root) as server:
            try:
                page.goto(server.stdout.readline().strip())
                page.wait_for_selector("#rows .line", timeout=0)
                _label_a_line(page, "u")
                page.wait_for_selector("#message:has-text('Labelled')")
                print(f"from the command to the first label: {time.perf_counter() - started:.1f} s")
                yield page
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


def _time_key(page: Page, key: str, while_waiting: str) -> float:
    page.evaluate(TIME_NEXT_KEY, while_waiting)
    page.keyboard.press(key)
    return page.evaluate("window.waited")


def _label_a_line(page: Page, key: str = "x") -> float:
    """The milliseconds until a label is confirmed. It also sets off retraining."""
    return _time_key(page, key, ".pending")


def _time_labels(page: Page, count: int, when: str) -> None:
    page.select_option("#group", "")
    page.select_option("#sort", "file")
    page.focus("#list")
    times = []
    while_busy = 0
    for _ in range(count):
        times.append(_label_a_line(page))
        time.sleep(0.1)
        if page.inner_text("#source").endswith("…"):
            while_busy += 1
    assert not page.locator(".refused").count()
    print(f"a label, {while_busy} of {count} {when}: {_spread(times)}", flush=True)


def _time_previews(page: Page, patterns: Sequence[cpa.Pattern]) -> None:
    times = []
    for pattern in patterns:
        _label_a_line(page)
        page.get_by_label(f"Edit pattern {pattern.number}", exact=True).click()
        page.wait_for_selector("#catches")
        page.keyboard.insert_text(" ({at [[Location]]}")
        started = time.perf_counter()
        times.append(_time_key(page, ")", "#preview.stale"))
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
    encoder = cpa.Encoder()
    parser = cpa.Parser()
    verbs = read_workspace(data / "verbs", encoder, parser, seen_lines)
    contrast_verbs = read_contrast_verbs(contrasts_file(data), encoder, parser)
    odd_verbs = verbs[::2]
    even_verbs = verbs[1::2]
    counts_by_half: dict[str, list[np.ndarray]] = {"odd": [], "even": []}
    for half, replayed, others in (("odd", odd_verbs, even_verbs), ("even", even_verbs, odd_verbs)):
        weights = fit_verbs(others, contrast_verbs)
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
