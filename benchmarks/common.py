"""What the benchmark scripts share: their arguments, the data's layout, and timing."""

from __future__ import annotations

import argparse
import atexit
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cpa
from cpa.support.cache import cache_folder

ENTRY_VERBS = {"throw": "throw/throw", "abandon": "pdev/abandon", "answer": "pdev/answer"}
DEVELOPMENT_LINES = 300  # of throw: its entry was written from them


def run_parts(description: str | None, parts: Mapping[str, Callable[[Path], None]]) -> None:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("folder", type=Path, help="the folder that holds `data`")
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)}; by default, all")
    arguments = parser.parse_args()
    folder = arguments.folder.resolve()
    for name in arguments.parts or parts:
        print(f"\n## {name}", flush=True)
        parts[name](folder / "data" if (folder / "data").is_dir() else folder)


@cache
def scratch() -> Path:
    folder = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, folder)
    return Path(folder)


def inputs_for(data: Path, verb: str) -> cpa.Inputs:
    if verb not in ENTRY_VERBS:
        return cpa.Inputs(data, lines=data / "senses" / f"{verb}.tsv")
    stem = data / ENTRY_VERBS[verb]
    return cpa.Inputs(data, lines=f"{stem}.tsv", entry=f"{stem}.entry.tsv")


def throw_lines(data: Path, target: Path, first: int, last: int) -> Path:
    """Write lines `first` to `last` of the throw sample to `target`."""
    header, *rows = (data / "throw/throw.tsv").read_text(encoding="utf-8").splitlines(keepends=True)
    target.write_text("".join([header, *rows[first - 1 : last]]), encoding="utf-8")
    return target


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu: float
    megabytes: float  # the peak of the largest process

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.cpu:.2f} s CPU, {self.megabytes:.0f} MB"


# A process inherits its parent's peak memory, so a small one stands between it and the benchmark.
_MEASURE = """
import os, subprocess, sys, time
started = time.perf_counter()
process = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
_, status, usage = os.wait4(process.pid, 0)
print(time.perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
sys.exit(bool(status))
"""


def cost_of(*arguments: object, **environment: str) -> Cost:
    """Run Python with these arguments in a process of its own."""
    command = [sys.executable, "-c", _MEASURE, sys.executable, *map(str, arguments)]
    printed = subprocess.check_output(command, env=os.environ | environment)
    return Cost(*map(float, printed.split()))


def cold_cache(folder: Path) -> dict[str, str]:
    """The environment for a cache that has the models, but no parses or vectors."""
    folder.mkdir()
    for models in ("parsers", "encoders"):
        (folder / models).symlink_to(cache_folder() / models)
    return {"CPA_CACHE": str(folder)}


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started
