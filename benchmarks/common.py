"""What the benchmark scripts share: their arguments, the data's layout, and timing."""

from __future__ import annotations

import argparse
import os
import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

import cpa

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


def cost_of(*arguments: object, **environment: str) -> Cost:
    """Run Python with these arguments in a process of its own."""
    started = time.perf_counter()
    command = [sys.executable, *map(str, arguments)]
    process = subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, env=os.environ | environment
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"failed: {' '.join(command)}")
    return Cost(
        time.perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024
    )


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started
