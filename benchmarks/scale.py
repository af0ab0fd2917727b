"""How the corpus commands grow with their input, and how they run on a Dask cluster."""

from __future__ import annotations

import gzip
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from common import SLATE, Cost, cold_cache, command_cost, run_parts, scratch
from dictionary import copied_workspace

from cpa.support.defaults import FAST_PARSER
from cpa.syntax.parsers.pipelines import load

if TYPE_CHECKING:
    from distributed import Client

SAMPLE_LINES = 250
ROUNDS = 3  # of sampling; the fastest counts
STOCK_EVERY = 10  # stock spaCy parses one paragraph in so many
GROWTH = 10  # a large input is so many times a small one
CLUSTER_PARAGRAPHS = 3_000  # of Slate, for each command on the cluster
TASKS_BEFORE_THE_KILL = 3
POLL_SECONDS = 0.02
START_SECONDS = 120  # to wait for the cluster


def sampling(data: Path) -> None:
    """Drawing a sample, against parsing the corpus with stock spaCy."""
    stock_cpu = _stock_parsing_cpu(_paragraphs(data))
    costs = [_sampling_cost(data / SLATE) for _ in range(ROUNDS)]
    ours = min(costs, key=lambda cost: cost.cpu)
    print(f"stock {stock_cpu:.0f} s CPU; {SAMPLE_LINES} lines {ours}; 1/{stock_cpu / ours.cpu:.0f}")


def _stock_parsing_cpu(paragraphs: list[str]) -> float:
    """Stock spaCy's CPU seconds, timed on some of the paragraphs and scaled by their characters."""
    nlp = load(FAST_PARSER, entities=False)
    started = time.process_time()
    parsed_characters = sum(len(doc.text) for doc in nlp.pipe(paragraphs[::STOCK_EVERY]))
    seconds = time.process_time() - started
    return seconds * sum(map(len, paragraphs)) / parsed_characters


def growth(data: Path) -> None:
    """A lexicon from a tenth of the corpus and from all; a sample from it and from ten copies."""
    paragraphs = _paragraphs(data)
    corpus = scratch() / "corpus.txt"
    lexicon = scratch() / "out.json"
    for scale in (1, GROWTH):
        text = "\n\n".join(paragraphs[: len(paragraphs) * scale // GROWTH])
        corpus.write_text(text, encoding="utf-8")
        cost = command_cost("frames", "build", corpus, "-o", lexicon)
        megabytes = lexicon.stat().st_size / 1e6
        print(f"frames build, {len(text.split()):,} words: {cost}; lexicon {megabytes:.1f} MB")

        corpus.write_text("\n\n".join(paragraphs * scale), encoding="utf-8")
        cost = _sampling_cost(corpus)
        print(f"concordance of {SAMPLE_LINES}, the corpus {scale} time(s): {cost}", flush=True)


def cluster(data: Path) -> None:
    """Three commands on a cluster that loses a worker midway, each beside a run in one process."""
    corpus = scratch() / "corpus.txt"
    corpus.write_text("\n\n".join(_paragraphs(data)[:CLUSTER_PARAGRAPHS]), encoding="utf-8")
    with copied_workspace(data) as workspace:
        commands = {
            "sketch.tsv": ["sketch", "be", corpus],
            "tags.tsv": ["tag", corpus, "--workspace", workspace],
            "frames.json": ["frames", "build", corpus],
        }
        for output, command in commands.items():
            print(command[0], _with_a_lost_worker(command, output), flush=True)


def _with_a_lost_worker(command: Sequence[object], output: str) -> str:
    """Check that a command writes the same bytes in one process and on the cluster."""
    local = scratch() / f"local.{output}"
    spread = scratch() / f"spread.{output}"
    command_cost(*command, "-o", local, "--jobs", 1)
    with _dask_cluster() as (client, workers), tempfile.TemporaryDirectory() as folder:
        # A sketch would otherwise come from the cache.
        environment = cold_cache(Path(folder, "cache")) if command[0] == "sketch" else {}
        arguments = [*command, "-o", spread, "--scheduler", client.scheduler.address]
        with _running("cpa", *arguments, **environment) as run:
            done, lost = _kill_a_worker_midway(client, workers, run)
            assert run.wait() == 0
    assert spread.read_bytes() == local.read_bytes()
    return (
        f"a worker was killed after {done} task(s), with {lost} in hand; "
        f"the same {local.stat().st_size:,} bytes"
    )


@contextmanager
def _running(*arguments: object, **environment: str) -> Iterator[subprocess.Popen[bytes]]:
    """A process that runs a Python module, and that does not outlast the block."""
    command = [sys.executable, "-P", "-m", *map(str, arguments)]
    environment = os.environ | {"DASK_LOGGING__DISTRIBUTED": "error"} | environment
    with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def _dask_cluster() -> Iterator[tuple[Client, dict[str, subprocess.Popen[bytes]]]]:
    """A client of `dask scheduler`, and two processes of `dask worker` by their addresses."""
    from distributed import Client  # only this part needs the `cluster` extra

    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        file = folder / "scheduler.json"
        options = "--host", "127.0.0.1", "--no-dashboard", "--scheduler-file", file
        options += "--dashboard-address", "127.0.0.1:0"  # it serves some pages even so
        stack.enter_context(_running("dask", "scheduler", *options, "--port", 0))
        # Without a nanny, a worker that is killed stays dead.
        options += "--no-nanny", "--nthreads", 1, "--local-directory", folder
        by_name = {
            name: stack.enter_context(_running("dask", "worker", *options, "--name", name))
            for name in ("first", "second")
        }
        client = stack.enter_context(Client(scheduler_file=file, set_as_default=False))
        client.wait_for_workers(len(by_name), START_SECONDS)
        workers = client.scheduler_info()["workers"]
        yield client, {address: by_name[worker["name"]] for address, worker in workers.items()}


def _kill_a_worker_midway(
    client: Client, workers: dict[str, subprocess.Popen[bytes]], run: subprocess.Popen[bytes]
) -> tuple[int, int]:
    """Kill a worker that has several tasks, once some others are done.

    Returns how many tasks were done, and how many the scheduler says that the worker lost.
    """
    seen: set[str] = set()
    while True:
        assert run.poll() is None, "the run ended before a worker could be killed"
        tasks_by_worker = client.processing()
        in_hand = {task for tasks in tasks_by_worker.values() for task in tasks}
        seen |= in_hand
        busiest = max(tasks_by_worker, key=lambda address: len(tasks_by_worker[address]))
        if len(seen - in_hand) >= TASKS_BEFORE_THE_KILL and len(tasks_by_worker[busiest]) > 1:
            break
        time.sleep(POLL_SECONDS)
    workers[busiest].kill()
    while busiest in client.nthreads():
        time.sleep(POLL_SECONDS)
    events = [event for _, event in client.get_events(busiest)]
    (removal,) = (event for event in events if event["action"] == "remove-worker")
    assert removal["processing-tasks"], "the worker had no work left when it died"
    return len(seen - in_hand), len(removal["processing-tasks"])


def _paragraphs(data: Path) -> list[str]:
    text = gzip.decompress((data / SLATE).read_bytes()).decode()
    return [line for line in text.splitlines() if line.strip()]


def _sampling_cost(corpus: Path) -> Cost:
    return command_cost("concordance", "throw", corpus, "--sample", SAMPLE_LINES)


if __name__ == "__main__":
    run_parts(__doc__, {part.__name__: part for part in (sampling, growth, cluster)})
