"""Every command and its library call, on a small input and on one ten times larger.

Times are seconds of CPU, on one thread. A cold run has the models but no parses or vectors. The
library's warm call is its second in one process. `annotate` is a server, timed in workbench.py.
"""

# ruff: noqa: E501  (a job is one row)
from __future__ import annotations

import os
import shlex
import shutil
import sys
import tempfile
from contextlib import chdir
from pathlib import Path
from subprocess import CalledProcessError
from typing import NamedTuple

from common import Cost, cold_cache, command_cost, cost_of, read_arguments
from workloads import Workload, corpus, folder_with, lines, rows, sizes

import cpa

SMALL_SCALE = 1
LARGE_SCALE = 10
MOST_GROWTH = 12  # a job whose time grows more than this is shown in bold
THREAD_LIMITS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "LOKY_MAX_CPU_COUNT")
SENTENCE = "The embassy threw a banquet."
CLASSES = "cpa.VerbOptions('classes.tsv', min_uses=1)"


class Job(NamedTuple):
    """One task, with the files that it needs and both ways of asking for it."""

    workload: Workload
    command: str  # the arguments of `cpa`
    call: str  # the same in Python


# fmt: off
JOBS = {
    "init": Job(rows, "init fresh", "cpa.init('fresh')"),
    "download": Job(rows, "download", "cpa.download()"),
    "convert": Job(rows, "convert lines.xlsx -o out.tsv", "cpa.convert('lines.xlsx', 'out.tsv')"),
    "show": Job(rows, "show throw", "cpa.show('throw')"),
    "check": Job(rows, "check throw", "cpa.check('throw')"),
    "agree": Job(rows, "agree first.tsv second.tsv", "cpa.agree(['first.tsv', 'second.tsv'])"),
    "adopt": Job(rows, "adopt throw settled.tsv", "cpa.adopt('throw', 'settled.tsv')"),
    "renumber": Job(rows, "renumber throw 1 101", "cpa.renumber('throw', '1', '101')"),
    "history": Job(rows, "history throw", "cpa.history('throw')"),
    "undo": Job(rows, "undo throw", "cpa.undo('throw')"),
    "redo": Job(rows, "redo throw", "cpa.redo('throw')"),
    "coverage": Job(lines, "coverage throw", "cpa.cover('throw')"),
    "suggest": Job(lines, "suggest throw", "cpa.suggest('throw')"),
    "extract": Job(lines, "extract throw -o out.csv", "cpa.extract('throw', 'out.csv')"),
    "train": Job(lines, "train throw", "cpa.train('throw')"),
    "train T3": Job(lines, "train throw --model T3", "cpa.train('throw', options=cpa.TrainingOptions('T3'))"),
    "predict": Job(lines, "predict throw new.tsv -o out.tsv --from model.npz", "cpa.predict('throw', 'new.tsv', 'out.tsv', model='model.npz')"),
    "explain": Job(lines, f"explain throw '{SENTENCE}' --from model.npz", f"cpa.explain('throw', '{SENTENCE}', model='model.npz')"),
    "publish": Job(lines, "publish -o site", "cpa.publish('site')"),
    "tag": Job(lines, "tag new.txt -o out.tsv", "cpa.tag(['new.txt'], 'out.tsv')"),
    "frames tag": Job(lines, "frames tag new.tsv -o out.tsv", "cpa.tag_frames('new.tsv', 'out.tsv')"),
    "concordance": Job(corpus, "concordance say corpus.txt -o out.tsv", "cpa.concordance('say', ['corpus.txt'], 'out.tsv')"),
    "frames build": Job(corpus, "frames build corpus.txt -o out.json", "cpa.build_frames(['corpus.txt'], 'out.json')"),
    "frames merge": Job(corpus, "frames merge frames.json more.json -o out.json", "cpa.merge_frames(['frames.json', 'more.json'], 'out.json')"),
    "frames show": Job(corpus, "frames show say --lexicon frames.json", "cpa.show_frames('say', 'frames.json')"),
    "frames export": Job(corpus, "frames export frames.json -o out.svmlight", "cpa.export_verbs('frames.json', 'out.svmlight')"),
    "verbs evaluate": Job(corpus, "verbs evaluate frames.json --classes classes.tsv --min-uses 1", f"cpa.evaluate_verbs('frames.json', {CLASSES})"),
    "verbs classify": Job(corpus, "verbs classify frames.json --classes classes.tsv --min-uses 1", f"cpa.classify_verbs('frames.json', (), {CLASSES})"),
    "verbs cluster": Job(corpus, "verbs cluster frames.json --classes classes.tsv --min-uses 1", f"cpa.cluster_verbs('frames.json', {CLASSES})"),
}
# fmt: on

# Makes a call in each of some folders, and leaves there the seconds and the peak memory so far.
CALLING_PROGRAM = """
import os, resource, sys, time, cpa
call, *folders = sys.argv[1:]
for folder in folders:
    os.chdir(folder)
    started = time.perf_counter()
    cpu_before = time.process_time()
    eval(call, {"cpa": cpa})
    seconds = time.perf_counter() - started
    cpu = time.process_time() - cpu_before
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    with open("cost", "w") as file:
        print(seconds, cpu, megabytes, file=file)
"""


def _command_costs(job: Job, files: Path) -> list[Cost]:
    """The costs of the command, cold and then warm. Each run has a fresh copy of the files."""
    with tempfile.TemporaryDirectory() as scratch:
        environment = cold_cache(Path(scratch, "cache"))
        costs = []
        for run in ("cold", "warm"):
            with chdir(shutil.copytree(files, Path(scratch, run))):
                costs.append(command_cost(*shlex.split(job.command), **environment))
        return costs


def _call_costs(job: Job, files: Path) -> list[Cost]:
    """The costs of the library call, cold and then warm. Each has a fresh copy of the files."""
    with tempfile.TemporaryDirectory() as scratch:
        environment = cold_cache(Path(scratch, "cache"))
        folders = [shutil.copytree(files, Path(scratch, run)) for run in ("cold", "warm")]
        cost_of("-c", CALLING_PROGRAM, job.call, *folders, **environment)
        return [Cost.from_text((folder / "cost").read_text()) for folder in folders]


def _costs(job: Job, data: Path, scale: int) -> list[Cost]:
    """A job's four costs, in the order of the table's columns."""
    files = folder_with(job.workload, data, scale)
    return _command_costs(job, files) + _call_costs(job, files)


def table_row(name: str, data: Path) -> str:
    """A job's row of the table, in Markdown."""
    small_costs = _costs(JOBS[name], data, SMALL_SCALE)
    large_costs = _costs(JOBS[name], data, LARGE_SCALE)
    pairs = list(zip(small_costs, large_costs, strict=True))
    small_peak = max(cost.megabytes for cost in small_costs)
    large_peak = max(cost.megabytes for cost in large_costs)
    growth = max(large.cpu / small.cpu for small, large in pairs)
    cells = [
        f"`{name}`",
        *(f"{small.cpu:.2f} / {large.cpu:.2f}" for small, large in pairs),
        f"{small_peak:.0f} / {large_peak:.0f}",
        f"**{growth:.1f}**" if growth > MOST_GROWTH else f"{growth:.1f}",
    ]
    return f"| {' | '.join(cells)} |"


def main() -> None:
    """Print the table for the jobs that the command line names. One that fails stops no other."""
    data, names = read_arguments(__doc__, JOBS)
    for variable in THREAD_LIMITS:
        os.environ[variable] = "1"
    cpa.download()
    print("Small inputs:", sizes())
    print("| Small / large | Command, cold | Warm | Library, cold | Warm | MB | Worst growth |")
    failed = []
    for name in names:
        try:
            print(table_row(name, data), flush=True)
        except CalledProcessError:
            failed.append(name)
    if failed:
        sys.exit(f"These failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
