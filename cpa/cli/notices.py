"""Notices and progress, which go to standard error."""

from __future__ import annotations

import logging
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from cpa.support.display import without_terminal_controls
from cpa.support.progress import Advance, log, reporting

if TYPE_CHECKING:
    from rich.progress import Progress

_SECONDS_BETWEEN_LOG_LINES = 10


def print_notice(message: str) -> None:
    """Print a message that is no part of a command's result."""
    print(without_terminal_controls(message), file=sys.stderr)


@contextmanager
def progress_and_notices() -> Iterator[None]:
    """Print the notices and the progress of all work inside the block.

    Progress is shown by bars on a terminal, and anywhere else by a line now and then.
    """
    bars = _ProgressBars()
    handler = _NoticeHandler()
    log.logger.addHandler(handler)
    log.logger.setLevel(logging.INFO)
    log.logger.propagate = False
    try:
        with reporting(bars.stage if sys.stderr.isatty() else _logged_stage):
            yield
    finally:
        bars.stop()
        log.logger.removeHandler(handler)


class _NoticeHandler(logging.Handler):
    """Prints what is logged to the `cpa` logger."""

    def emit(self, record: logging.LogRecord) -> None:
        prefix = "Warning: " if record.levelno >= logging.WARNING else ""
        print_notice(prefix + record.getMessage())


class _ProgressBars:
    """A bar for each stage of work that is running. Rich is loaded when the first one starts."""

    def __init__(self) -> None:
        self._display: Progress | None = None
        self._lock = threading.RLock()  # stages may run in several threads

    @contextmanager
    def stage(self, description: str, total: float | None) -> Iterator[Advance]:
        """Show a bar for as long as the block runs."""
        with self._lock:
            if self._display is None:
                self._display = _new_display()
            display = self._display
            task = display.add_task(description, total=total)
            display.start()
        try:
            yield lambda amount: display.advance(task, amount)
        finally:
            with self._lock:
                display.remove_task(task)
                if not display.tasks:
                    display.stop()

    def stop(self) -> None:
        """Clear any bar that is left, as one is when an error stops a stream."""
        if self._display is not None:
            self._display.stop()


def _new_display() -> Progress:
    from rich import progress
    from rich.console import Console

    return progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeRemainingColumn(),
        console=Console(stderr=True, markup=False, highlight=False),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
    )


@contextmanager
def _logged_stage(description: str, total: float | None) -> Iterator[Advance]:
    """Progress for a log file. A stage that ends soon prints nothing."""
    started = time.monotonic()
    last_printed = started
    done = 0.0

    def advance(amount: float) -> None:
        nonlocal done, last_printed
        done += amount
        now = time.monotonic()
        if done and now - last_printed > _SECONDS_BETWEEN_LOG_LINES:
            last_printed = now
            print_notice(f"{description}: {_how_far(done, total, now - started)}")

    yield advance


def _how_far(done: float, total: float | None, seconds_taken: float) -> str:
    if not total:
        return f"{done:,.0f}"
    seconds_left = max(0.0, seconds_taken * (total / done - 1))
    return f"{done / total:.0%}, about {seconds_left:.0f} s left"
