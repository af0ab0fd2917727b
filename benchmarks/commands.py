"""Every command and its library call, on a small input and on one ten times larger.

Times are seconds of CPU, on one thread. A cold run has the models but no parses or vectors. The
library's warm call is its second in one process. `annotate` is a server, timed in workbench.py.
"""

# ruff: noqa: E501  (a job is one row)
from __future__ import annotations

import argparse
import os
import shlex
import shutil
import sys
import tempfile
from contextlib import chdir
from pathlib import Path
from subprocess import CalledProcessError
from typing import NamedTuple

from common import Cost, cold_cache, cost_of, scratch
from workloads import SIZES, corpus, lines, prepared, rows

import cpa

SMALL, LARGE = 1, 10
MOST_GROWTH = 12
SENTENCE = "The embassy threw a banquet."
CLASSES = "VerbOptions('classes.tsv', min_uses=1)"


class Job(NamedTuple):
    workload: object
    command: str
    call: str


# fmt: off
JOBS = {
    "init": Job(rows, "init fresh", "init('fresh')"),
    "download": Job(rows, "download", "download()"),
    "convert": Job(rows, "convert lines.xlsx -o out.tsv", "convert('lines.xlsx', 'out.tsv')"),
    "show": Job(rows, "show throw", "show('throw')"),
    "check": Job(rows, "check throw", "check('throw')"),
    "agree": Job(rows, "agree first.tsv second.tsv", "agree(['first.tsv', 'second.tsv'])"),
    "adopt": Job(rows, "adopt throw settled.tsv", "adopt('throw', 'settled.tsv')"),
    "renumber": Job(rows, "renumber throw 1 101", "renumber('throw', '1', '101')"),
    "history": Job(rows, "history throw", "history('throw')"),
    "undo": Job(rows, "undo throw", "undo('throw')"),
    "redo": Job(rows, "redo throw", "redo('throw')"),
    "coverage": Job(lines, "coverage throw", "cover('throw')"),
    "suggest": Job(lines, "suggest throw", "suggest('throw')"),
    "extract": Job(lines, "extract throw -o out.csv", "extract('throw', 'out.csv')"),
    "train": Job(lines, "train throw", "train('throw')"),
    "train T3": Job(lines, "train throw --model T3", "train('throw', options=TrainingOptions('T3'))"),
    "predict": Job(lines, "predict throw new.tsv -o out.tsv --from model.npz", "predict('throw', 'new.tsv', 'out.tsv', model='model.npz')"),
    "explain": Job(lines, f"explain throw '{SENTENCE}' --from model.npz", f"explain('throw', '{SENTENCE}', model='model.npz')"),
    "publish": Job(lines, "publish -o site", "publish('site')"),
    "tag": Job(lines, "tag new.txt -o out.tsv", "tag(['new.txt'], 'out.tsv')"),
    "frames tag": Job(lines, "frames tag new.tsv -o out.tsv", "tag_frames('new.tsv', 'out.tsv')"),
    "concordance": Job(corpus, "concordance say corpus.txt -o out.tsv", "concordance('say', ['corpus.txt'], 'out.tsv')"),
    "frames build": Job(corpus, "frames build corpus.txt -o out.json", "build_frames(['corpus.txt'], 'out.json')"),
    "frames merge": Job(corpus, "frames merge frames.json more.json -o out.json", "merge_frames(['frames.json', 'more.json'], 'out.json')"),
    "frames show": Job(corpus, "frames show say --lexicon frames.json", "show_frames('say', 'frames.json')"),
    "frames export": Job(corpus, "frames export frames.json -o out.svmlight", "export_verbs('frames.json', 'out.svmlight')"),
    "verbs evaluate": Job(corpus, "verbs evaluate frames.json --classes classes.tsv --min-uses 1", f"evaluate_verbs('frames.json', {CLASSES})"),
    "verbs classify": Job(corpus, "verbs classify frames.json --classes classes.tsv --min-uses 1", f"classify_verbs('frames.json', (), {CLASSES})"),
    "verbs cluster": Job(corpus, "verbs cluster frames.json --classes classes.tsv --min-uses 1", f"cluster_verbs('frames.json', {CLASSES})"),
}
# fmt: on

# Makes a call in each of some folders, and writes down the seconds and the peak memory so far.
_LIBRARY = """
import os, resource, sys, time, cpa
call, *folders = sys.argv[1:]
names = type("Names", (dict,), {"__missing__": lambda _, name: getattr(cpa, name)})()
for folder in folders:
    os.chdir(folder)
    started, cpu = time.perf_counter(), time.process_time()
    eval(call, {}, names)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(time.perf_counter() - started, time.process_time() - cpu, peak, file=open("cost", "w"))
"""


def _costs(job: Job, template: Path) -> list[Cost]:
    """Of the command, cold and warm, and then of the call. Each run has a fresh copy of the files."""
    with tempfile.TemporaryDirectory() as name:
        own, costs = Path(name), []
        folders = [shutil.copytree(template, own / str(run)) for run in range(4)]
        cache = cold_cache(own / "commands")
        for folder in folders[:2]:
            with chdir(folder):
                costs.append(cost_of("-m", "cpa", *shlex.split(job.command), **cache))
        cost_of("-c", _LIBRARY, job.call, *folders[2:], **cold_cache(own / "calls"))
        return costs + [Cost(*map(float, (f / "cost").read_text().split())) for f in folders[2:]]


def measure(name: str, data: Path) -> None:
    job = JOBS[name]
    small, large = (_costs(job, prepared(job.workload, data, s, scratch())) for s in (SMALL, LARGE))
    pairs = list(zip(small, large, strict=True))
    growth = max(big.cpu / little.cpu for little, big in pairs)
    cells = [
        f"`{name}`",
        *(f"{little.cpu:.2f} / {big.cpu:.2f}" for little, big in pairs),
        " / ".join(f"{max(cost.megabytes for cost in own):.0f}" for own in (small, large)),
        f"**{growth:.1f}**" if growth > MOST_GROWTH else f"{growth:.1f}",
    ]
    print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the folder that holds `data`")
    parser.add_argument("jobs", nargs="*", help=f"any of {', '.join(JOBS)}; by default, all")
    arguments = parser.parse_args()
    os.environ |= dict.fromkeys(
        ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "LOKY_MAX_CPU_COUNT"), "1"
    )
    cpa.download()
    print("Small inputs:", "; ".join(SIZES.values()))
    print("| Small / large | Command, cold | Warm | Library, cold | Warm | MB | Worst growth |")
    failed = []
    for name in arguments.jobs or JOBS:
        try:
            measure(name, arguments.folder.resolve() / "data")
        except CalledProcessError:
            failed.append(name)
    sys.exit(f"These failed: {', '.join(failed)}" if failed else 0)
