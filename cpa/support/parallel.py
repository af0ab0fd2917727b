"""An ordered map over chunks: in this process, on every core, or on a Dask cluster."""

from __future__ import annotations

import gc
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any, TypeVar

from cpa.support.errors import CpaError
from cpa.support.journal import Journal
from cpa.support.progress import log, reporting, silent

T = TypeVar("T")
_WORKER_SETTINGS = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "LOKY_MAX_MEMORY_LEAK_SIZE": "3e9",  # or a worker that loads a model is taken to be leaking
}


@dataclass(frozen=True, slots=True)
class Workers:
    """Where work runs: `jobs` local processes (every core by default), or a Dask scheduler."""

    jobs: int | None = None
    scheduler: str | None = None

    @property
    def count(self) -> int:
        from loky import cpu_count

        return self.jobs or cpu_count()


def collect_seldom() -> None:
    """For our own processes: imports and parses make many objects, and next to no cycles."""
    gc.set_threshold(300_000)


def batched(items: Iterable[T], size: int) -> Iterator[list[T]]:
    iterator = iter(items)
    return iter(lambda: list(islice(iterator, size)), [])


def map_chunks(
    work: Callable[[T], Any], chunks: Iterable[T], workers: Workers, job: str | None = None
) -> Generator[tuple[T, Any], None, None]:
    """Each chunk with its result, in order, holding only a few chunks at a time.

    With `job`, a key for the whole input and its settings, results (which must be JSON data) are
    journalled as they arrive, so that a killed run resumes where it stopped.
    """
    remaining = iter(chunks)
    if not job:
        yield from _run(work, remaining, workers)
        return
    journal, is_over = Journal(job), False
    try:
        for at, chunk in enumerate(remaining):
            if not (saved := journal.recall(chunk)):
                remaining = chain([chunk], remaining)
                break
            if not at:
                log.info("Resuming an interrupted run.")
            yield chunk, saved[0]
        for chunk, result in _run(work, remaining, workers):
            journal.add(chunk, result)
            yield chunk, result
        is_over = True
    finally:
        journal.close(keep=not is_over)


def _run(
    work: Callable[[T], Any], chunks: Iterator[T], workers: Workers
) -> Iterator[tuple[T, Any]]:
    first = list(islice(chunks, 2))
    chunks = chain(first, chunks)
    if not workers.scheduler and (len(first) < 2 or workers.count == 1):
        yield from ((chunk, _on_one_thread(work, chunk)) for chunk in chunks)
        return
    with _executor(workers) as (executor, width):
        pending: deque[tuple[T, Future[Any]]] = deque()
        try:
            for chunk in chunks:
                pending.append((chunk, executor.submit(_on_one_thread, work, chunk)))
                if len(pending) > 2 * width:
                    oldest, future = pending.popleft()
                    yield oldest, future.result()
            while pending:
                oldest, future = pending.popleft()
                yield oldest, future.result()
        finally:
            for _, future in pending:
                future.cancel()


def _on_one_thread(work: Callable[[T], Any], chunk: T) -> Any:
    # One BLAS thread everywhere keeps results the same however the work is spread.
    import numpy  # noqa: F401  (the limit reaches only libraries that are loaded)
    from threadpoolctl import threadpool_limits

    with threadpool_limits(1, user_api="blas"), reporting(silent):
        return work(chunk)


@contextmanager
def _executor(workers: Workers) -> Iterator[tuple[Executor, int]]:
    if not workers.scheduler:
        from loky import get_reusable_executor

        pool = get_reusable_executor(
            workers.count, timeout=20, env=_WORKER_SETTINGS, initializer=collect_seldom
        )
        yield pool, workers.count
        return
    try:
        from distributed import Client
    except ImportError:
        fix = 'Run `pip install ".[cluster]"` in the project folder.'
        raise CpaError("--scheduler needs Dask", fix) from None
    try:
        client = Client(workers.scheduler, timeout=10, set_as_default=False)
    except (OSError, ValueError):
        fix = "Check the address that `dask scheduler` printed."
        raise CpaError(f"no Dask scheduler answers at {workers.scheduler}", fix) from None
    with client:
        yield client.get_executor(pure=False), max(2, sum(client.nthreads().values()))
