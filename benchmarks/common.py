"""What the benchmark scripts share: their arguments, the data's layout, and timing."""

from __future__ import annotations

import argparse
import atexit
import gzip
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import islice
from pathlib import Path

import cpa
from cpa.support.cache import cache_folder
from cpa.support.resources import wordnet_table

# The verbs that have an entry but played no part in fitting, each with its folder in the data.
ENTRY_VERBS = {"throw": "throw", "abandon": "pdev", "answer": "pdev"}
DEVELOPMENT_LINES = 300  # of throw: its entry was written from them
SLATE = "corpus/slate.txt.gz"


def read_arguments(description: str | None, parts: Iterable[str]) -> tuple[Path, list[str]]:
    """The data folder and the parts that the command line names; by default, all the parts."""
    names = list(parts)
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("folder", type=Path, help="the data, or a folder that holds it as `data`")
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(names)}; by default, all")
    arguments = parser.parse_args()
    data = arguments.folder.resolve()
    if (data / "data").is_dir():
        data = data / "data"
    return data, arguments.parts or names


def run_parts(description: str | None, parts: Mapping[str, Callable[[Path], None]]) -> None:
    """Run the parts that the command line names, each under a heading and given the data folder."""
    data, names = read_arguments(description, parts)
    for name in names:
        print(f"\n## {name}", flush=True)
        parts[name](data)


@cache
def scratch() -> Path:
    """A temporary folder that lasts as long as the process."""
    folder = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, folder)
    return Path(folder)


def lines_file(data: Path, verb: str) -> Path:
    """The labelled lines of one of `ENTRY_VERBS`, or of a verb that is labelled with senses."""
    return data / ENTRY_VERBS.get(verb, "senses") / f"{verb}.tsv"


def entry_file(data: Path, verb: str) -> Path:
    """The entry of one of `ENTRY_VERBS`."""
    return data / ENTRY_VERBS[verb] / f"{verb}.entry.tsv"


def inputs_for(data: Path, verb: str) -> cpa.Inputs:
    """A verb's lines, and its entry if it has one, as the library takes them."""
    entry = entry_file(data, verb) if verb in ENTRY_VERBS else None
    return cpa.Inputs(data, lines=lines_file(data, verb), entry=entry)


def copy_rows(source: Path, target: Path, start: int, stop: int | None = None) -> None:
    """Copy a table's header, and the slice of its rows from `start` to `stop`."""
    header, *rows = source.read_text(encoding="utf-8").splitlines(keepends=True)
    target.write_text("".join([header, *rows[start:stop]]), encoding="utf-8")


def levin_sentences(data: Path, count: int) -> list[str]:
    """The first sentences of the corpus for the thesis's verbs."""
    with gzip.open(data / "levin/sentences.txt.gz", "rt", encoding="utf-8") as file:
        return [line.strip() for line in islice(file, count)]


def verbs_by_frequency() -> list[str]:
    """WordNet's verbs of one word, the commonest first. Each of its rows begins with a frequency."""
    rows = wordnet_table("verbs")
    verbs = [verb for verb in rows if verb.isalpha()]
    return sorted(verbs, key=lambda verb: -int(rows[verb].split()[0]))


@dataclass(frozen=True)
class Cost:
    """What a process took, together with its children."""

    seconds: float  # by the clock
    cpu: float  # seconds, over all cores
    megabytes: float  # the peak of the largest process

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.cpu:.2f} s CPU, {self.megabytes:.0f} MB"

    @classmethod
    def from_text(cls, text: str) -> Cost:
        """The cost that a measuring program has printed as three numbers."""
        seconds, cpu, megabytes = map(float, text.split())
        return cls(seconds, cpu, megabytes)


# A process inherits its parent's peak memory, so a small one stands between it and the benchmark.
_MEASURING_PROGRAM = """
import os, subprocess, sys, time
started = time.perf_counter()
process = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL)
_, status, usage = os.wait4(process.pid, 0)
print(time.perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
sys.exit(bool(status))
"""


def cost_of(*arguments: object, python: str = sys.executable, **environment: str) -> Cost:
    """The cost of running Python with these arguments. Its notices are shown only if it fails."""
    # With -P, a checkout in the current folder is not taken for the installed package.
    command = [sys.executable, "-c", _MEASURING_PROGRAM, python, "-P", *map(str, arguments)]
    done = subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)
    if done.returncode != 0:
        print(done.stderr, file=sys.stderr)
    done.check_returncode()
    return Cost.from_text(done.stdout)


def command_cost(*arguments: object, python: str = sys.executable, **environment: str) -> Cost:
    """The cost of running the command `cpa` with these arguments."""
    return cost_of("-m", "cpa", *arguments, python=python, **environment)


def compare_releases(name: str, measure: Callable[[str], Cost]) -> None:
    """Print a job's cost, and also under the release whose Python `CPA_EARLIER_PYTHON` names.

    `measure` is given each Python in turn.
    """
    cost = measure(sys.executable)
    print(f"{name}: {cost}", flush=True)
    if earlier_python := os.environ.get("CPA_EARLIER_PYTHON"):
        earlier = measure(earlier_python)
        print(
            f"  the earlier release: {earlier}; {earlier.seconds / cost.seconds:.1f} times as "
            f"long, {earlier.cpu / cost.cpu:.1f} times the CPU",
            flush=True,
        )


def cold_cache(folder: Path) -> dict[str, str]:
    """Make a cache that has the models, but no parses or vectors, and return the environment for it."""
    folder.mkdir()
    for models in ("parsers", "encoders"):
        (folder / models).symlink_to(cache_folder() / models)
    return {"CPA_CACHE": str(folder)}
