"""The benchmark of the workbench still runs, on tiny inputs."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import EXAMPLE_ENTRY, write, write_example_lines, write_few_contrasts

pytestmark = pytest.mark.slow

BENCHMARKS = Path(__file__).parents[2] / "benchmarks"


def run_part(name, options):
    """What one part prints, given these Python arguments in place of its full sizes."""
    program = (
        f"import pathlib, workbench; workbench.{name}(pathlib.Path('data').resolve(), {options})"
    )
    done = subprocess.run(
        [sys.executable, "-c", program],
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"PYTHONPATH": str(BENCHMARKS), "PYTHONUTF8": "1"},
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture
def throw_sample():
    write("data/throw/throw.entry.tsv", EXAMPLE_ENTRY.read_bytes())
    write_example_lines("data/throw/throw.tsv", 0, 40)


def test_latency(throw_sample):
    if not shutil.which(os.environ.get("CPA_BROWSER", "chromium")):
        pytest.skip("the benchmark needs `chromium`, or a browser's path in CPA_BROWSER")
    printed = run_part("latency", "lines=80, labels=3, previews=2")
    assert re.search(r"a label, \d of 3 while retraining: median \d+ ms", printed)
    assert re.search(r"a preview: median \d+ ms", printed)


def test_queue(throw_sample):
    printed = run_part("queue", "pool=20, sizes=(0, 10)")
    in_file_order, informative_first = re.findall(r" 0: ([\d.]+)% 10: [\d.]+%", printed)
    assert float(in_file_order) == float(informative_first) > 50  # no line is labelled yet


def test_replay():
    """The start of the example stands for both halves: as `throw`, and as `hurl`."""
    entry = EXAMPLE_ENTRY.read_text("utf-8")
    lines = write_example_lines("data/verbs/concordances/throw.tsv", 0, 50).read_text("utf-8")
    write("data/verbs/entries/throw.tsv", entry)

    def as_hurl(text):
        text = re.sub("threw|thrown", "hurled", text, flags=re.IGNORECASE)
        return re.sub("throw", "hurl", text, flags=re.IGNORECASE)

    write("data/verbs/entries/hurl.tsv", as_hurl(entry))
    write("data/verbs/concordances/hurl.tsv", as_hurl(lines))
    write_few_contrasts("data/contrasts.tsv")

    printed = run_part("replay", "seen_lines=10")
    groups, decisions = re.search(
        r"all \(2 verbs\): (\S+) groups, (\S+) decisions", printed
    ).groups()
    assert 0 < float(groups) <= float(decisions) < 250
