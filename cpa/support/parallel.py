"""An ordered map over chunks: in this process, on every core, or on a Dask cluster."""

from __future__ import annotations

import gc
import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import CancelledError, Executor, Future
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any, TypeVar

from cpa.support.blas import one_blas_thread
from cpa.support.errors import CpaError
from cpa.support.journal import Journal, NotInJournal
from cpa.support.progress import log, reporting, silent

T = TypeVar("T")
_WORKER_SETTINGS = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "LOKY_MAX_CPU_COUNT": "1",  # so that a worker does not spread its own work over every core
    "LOKY_MAX_MEMORY_LEAK_SIZE": "3e9",  # or a worker that loads a model is taken to be leaking
}
_IDLE_SECONDS = 20  # after which a worker process ends, and frees its models
_CONNECT_SECONDS = 10  # to wait for a Dask scheduler
_CHUNKS_PER_WORKER = 2  # that are handed out ahead, so that no worker waits for its next
_OBJECTS_PER_COLLECTION = 500_000  # Python's own threshold is some hundred times lower


@dataclass(frozen=True, slots=True)
class Workers:
    """Where a long job runs: in processes on this machine, or on a Dask cluster.

    The results are the same wherever it runs.

    Attributes:
        jobs: How many local processes to use. By default there is one for each core. With 1, the
            work stays in the calling process.
        scheduler: The address of a Dask scheduler, whose workers are then used instead. This
            needs the `cluster` extra.

    Example:
        >>> import cpa
        >>> cpa.Workers(jobs=4).count
        4
    """

    jobs: int | None = None
    scheduler: str | None = None

    @property
    def count(self) -> int:
        """How many local processes that makes."""
        from loky import cpu_count

        return self.jobs or cpu_count()


def collect_seldom() -> None:
    """Make the garbage collector run seldom, in a process that is ours and not a caller's.

    Imports and parses make many objects, and next to no cycles.
    """
    gc.set_threshold(_OBJECTS_PER_COLLECTION)


def batched(items: Iterable[T], size: int) -> Iterator[list[T]]:
    """The items in lists of `size`, of which the last may be shorter."""
    iterator = iter(items)
    while batch := list(islice(iterator, size)):
        yield batch


def map_chunks(
    work: Callable[[T], Any], chunks: Iterable[T], workers: Workers, job: str | None = None
) -> Generator[tuple[T, Any], None, None]:
    """Each chunk with its result, in order, holding only a few chunks at a time.

    With `job`, a key for the whole input and its settings, results (which must be JSON data) are
    journalled as they arrive, so that a killed run resumes where it stopped.
    """
    if job:
        yield from resumable(lambda remaining: _run(work, remaining, workers), chunks, job)
    else:
        yield from _run(work, iter(chunks), workers)


def resumable(
    run: Callable[[Iterator[T]], Iterator[tuple[T, Any]]], chunks: Iterable[T], job: str
) -> Iterator[tuple[T, Any]]:
    """Each chunk with its result: from the journal of `job` at first, and then from `run`."""
    remaining = iter(chunks)
    journal = Journal(job)
    is_finished = False
    try:
        for position, chunk in enumerate(remaining):
            try:
                result = journal.recall(chunk)
            except NotInJournal:
                remaining = chain([chunk], remaining)
                break
            if position == 0:
                log.info("Resuming an interrupted run.")
            yield chunk, result
        for chunk, result in run(remaining):
            journal.add(chunk, result)
            yield chunk, result
        is_finished = True
    finally:
        journal.close(keep=not is_finished)


def _run(
    work: Callable[[T], Any], chunks: Iterator[T], workers: Workers
) -> Iterator[tuple[T, Any]]:
    """Each chunk with its result. A single chunk is not worth starting processes for."""
    first_two = list(islice(chunks, 2))
    chunks = chain(first_two, chunks)
    if workers.scheduler or (len(first_two) == 2 and workers.count != 1):
        yield from _run_in_parallel(work, chunks, workers)
    else:
        for chunk in chunks:
            yield chunk, _on_one_thread(work, chunk)


def _run_in_parallel(
    work: Callable[[T], Any], chunks: Iterator[T], workers: Workers
) -> Iterator[tuple[T, Any]]:
    with _executor(workers) as (executor, worker_count):
        pending: deque[tuple[T, Future[Any]]] = deque()
        try:
            for chunk in chunks:
                pending.append((chunk, executor.submit(_on_one_thread, work, chunk)))
                if len(pending) > _CHUNKS_PER_WORKER * worker_count:
                    oldest, future = pending.popleft()
                    yield oldest, future.result()
            while pending:
                oldest, future = pending.popleft()
                yield oldest, future.result()
        finally:
            for _, future in pending:
                future.cancel()


def _on_one_thread(work: Callable[[T], Any], chunk: T) -> Any:
    with one_blas_thread(), reporting(silent):
        return work(chunk)


@contextmanager
def _executor(workers: Workers) -> Iterator[tuple[Executor, int]]:
    """An executor for the workers, and how many chunks it can work on at once."""
    if not workers.scheduler:
        from loky import get_reusable_executor

        # If one of our own variables has changed, this replaces the workers of an earlier job.
        ours = {name: value for name, value in os.environ.items() if name.startswith("CPA_")}
        pool = get_reusable_executor(
            workers.count,
            timeout=_IDLE_SECONDS,
            env=_WORKER_SETTINGS | ours,
            initializer=collect_seldom,
        )
        yield pool, workers.count
        return
    try:
        import dask
        from distributed import Client, KilledWorker
    except ImportError:
        fix = 'Run `pip install ".[cluster]"` in the project folder.'
        raise CpaError("--scheduler needs Dask", fix) from None
    try:
        client = Client(workers.scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        fix = "Check the address that `dask scheduler` printed."
        raise CpaError(f"no Dask scheduler answers at {workers.scheduler}", fix) from None
    # Dask would advise against sending a model with a task, but its workers may share no disk.
    with client, dask.config.set({"distributed.admin.large-graph-warning-threshold": "1 GB"}):
        threads = sum(client.nthreads().values())
        if not threads:
            log.warning(f"Waiting for a worker: start one with `dask worker {workers.scheduler}`.")
        try:
            yield client.get_executor(pure=False), max(2, threads)
        except KilledWorker:
            problem = "several Dask workers died on the same piece of work"
            fix = "See their logs. If they ran out of memory, give each more, and run this again."
            raise CpaError(problem, fix) from None
        except Exception as error:
            if client.status == "running" and not isinstance(error, CancelledError):
                raise
            problem = f"the Dask scheduler at {workers.scheduler} has dropped the work"
            raise CpaError(problem, "See that it is running, and run this again.") from None
