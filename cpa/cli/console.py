"""Results on standard output; progress and notices on standard error."""

from __future__ import annotations

import json
import logging
import os
import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from cpa.support.progress import Advance, log, reporting

if TYPE_CHECKING:
    from cpa.reports.layout import Grid, Report

T = TypeVar("T")
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")  # a corpus must not drive the terminal
_SECONDS_BETWEEN_LOG_LINES = 10
_PIPED_WIDTH = 160


def say(message: str) -> None:
    print(_CONTROLS.sub(" ", message), file=sys.stderr)


def drop_output() -> None:
    """Send the rest of standard output nowhere, once its reader has left, as `| head` does."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _show(text: str = "") -> None:
    try:
        print(text, flush=True)
    except BrokenPipeError:  # the command still finishes, with its own exit status
        drop_output()


def print_json(result: object) -> None:
    from cpa.reports.data import plain

    _show(json.dumps(plain(result), ensure_ascii=False, indent=1))


def print_report(report: Report) -> None:
    from cpa.reports.layout import Grid

    for at, part in enumerate(report):
        if at:
            _show()
        if isinstance(part, str):
            _show(_CONTROLS.sub(" ", part))
            continue
        from rich.console import Console

        width = None if sys.stdout.isatty() else _PIPED_WIDTH
        console = Console(markup=False, highlight=False, emoji=False, width=width)
        with console.capture() as captured:
            if isinstance(part, Grid):
                console.print(_styled(part.title), style="bold")
                console.print(_table(part))
            else:
                console.print(_styled(*part.pieces), soft_wrap=True)
        _show("\n".join(line.rstrip() for line in captured.get().removesuffix("\n").split("\n")))


def _styled(*pieces: object) -> Any:
    from rich.text import Text

    from cpa.reports.layout import Example

    text = Text()
    for piece in pieces:
        parts = (
            (piece.left, piece.node, piece.right) if isinstance(piece, Example) else (str(piece),)
        )
        for at, part in enumerate(parts):
            text.append(_CONTROLS.sub(" ", part), "bold underline" * (at == 1))
    return text


def _table(part: Grid) -> Any:
    from rich import box
    from rich.table import Table

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for column, name in enumerate(part.header):
        is_numeric = part.is_numeric(column)
        table.add_column(_styled(name), justify="right" if is_numeric else "left", overflow="fold")
    for row in part.rows:
        table.add_row(*map(_styled, row))
    return table


class _Notices(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        say("Warning: " * (record.levelno >= logging.WARNING) + record.getMessage())


class _Bars:
    """Rich's progress bars, shown only while some stage is running."""

    def __init__(self) -> None:
        self.progress: Any = None

    @contextmanager
    def __call__(self, description: str, total: float | None) -> Iterator[Advance]:
        from rich import progress
        from rich.console import Console

        if self.progress is None:
            self.progress = progress.Progress(
                progress.TextColumn("{task.description}", markup=False),
                progress.BarColumn(),
                progress.TaskProgressColumn(),
                progress.TimeRemainingColumn(),
                console=Console(stderr=True, markup=False, highlight=False),
                transient=True,
                redirect_stdout=sys.stdout.isatty(),
            )
        task = self.progress.add_task(description, total=total)
        self.progress.start()
        try:
            yield lambda amount: self.progress.advance(task, amount)
        finally:
            self.progress.remove_task(task)
            if not self.progress.tasks:
                self.progress.stop()


@contextmanager
def _log_lines(description: str, total: float | None) -> Iterator[Advance]:
    """Progress for a log file: a line now and then."""
    started = last = time.monotonic()
    done = 0.0
    if description.startswith("Downloading"):
        say(description)

    def advance(amount: float) -> None:
        nonlocal done, last
        done += amount
        if done and time.monotonic() - last > _SECONDS_BETWEEN_LOG_LINES:
            last = time.monotonic()
            left = max(0.0, (last - started) * ((total or 0) / done - 1))
            say(
                f"{description}: {done / total:.0%}, about {left:.0f} s left"
                if total
                else f"{description}: {done:,.0f}"
            )

    yield advance


@contextmanager
def talking() -> Iterator[None]:
    bars, handler = _Bars(), _Notices()
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    log.propagate = False
    try:
        with reporting(bars if sys.stderr.isatty() else _log_lines):
            yield
    finally:
        if bars.progress:
            bars.progress.stop()
        log.removeHandler(handler)


def finish(result: T, report: Callable[[T], Report], as_json: bool) -> None:
    if as_json:
        print_json(result)
    else:
        print_report(report(result))


def finish_table(result: object, what: str, output: Path | None, as_json: bool) -> None:
    if as_json:
        print_json(result)
    elif output:
        say(f"Wrote {what} to {output}.")
