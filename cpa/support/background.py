"""Work that runs in other threads, and stops when the work beside it fails or is interrupted."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from threading import Event
from typing import Any

_SECONDS_BETWEEN_LOOKS = 0.2  # on Windows, Ctrl+C cannot end a wait that has no limit

_cancelled: ContextVar[Event | None] = ContextVar("cancelled", default=None)


@contextmanager
def in_background(jobs: Sequence[Callable[[], object]]) -> Iterator[None]:
    """Run each job in a thread while the block runs. Then wait for them, and raise any error.

    After an error or Ctrl+C, each job ends at its next call of `stop_if_cancelled`. So no job
    outlives the block. The jobs report their progress as the block does.
    """
    cancelled = Event()

    def run(job: Callable[[], object]) -> None:
        _cancelled.set(cancelled)
        job()

    with ThreadPoolExecutor(max(1, len(jobs))) as threads:
        try:
            running = [threads.submit(copy_context().run, run, job) for job in jobs]
            yield
            for future in running:
                wait_for(future)
        finally:
            cancelled.set()


def stop_if_cancelled() -> None:
    """End the background job that calls this, if it is no longer wanted. Elsewhere, do nothing."""
    cancelled = _cancelled.get()
    if cancelled and cancelled.is_set():
        raise CancelledError


def wait_for(future: Future[Any]) -> None:
    """Wait for another thread's work, and raise its error. Ctrl+C or cancelling ends the wait."""
    while not future.done():
        stop_if_cancelled()
        wait([future], _SECONDS_BETWEEN_LOOKS)
    future.result()
