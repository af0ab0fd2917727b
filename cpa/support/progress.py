"""Progress and notices. Progress is silent unless a caller installs a reporter."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")
Advance = Callable[[float], None]  # takes the amount of work that has just been done
Reporter = Callable[[str, float | None], AbstractContextManager[Advance]]


class Notice(NamedTuple):
    """A message for the user, with its level in `logging`."""

    level: int
    message: str


_collected: ContextVar[list[Notice] | None] = ContextVar("collected notices", default=None)


class _NoticeLog(logging.LoggerAdapter):  # type: ignore[type-arg]
    """Passes notices on to the logger, unless they are being collected."""

    def log(self, level: int, msg: object, *args: object, **kwargs: Any) -> None:
        collected = _collected.get()
        if collected is None:
            self.logger.log(level, msg, *args, **kwargs)
        else:
            collected.append(Notice(level, str(msg)))


log = _NoticeLog(logging.getLogger("cpa"))


@contextmanager
def collecting_notices() -> Iterator[list[Notice]]:
    """A list that gets the notices of the block, whatever their level, in place of the logger."""
    notices: list[Notice] = []
    token = _collected.set(notices)
    try:
        yield notices
    finally:
        _collected.reset(token)


def silent(description: str, total: float | None) -> AbstractContextManager[Advance]:
    """The reporter that shows nothing."""
    return nullcontext(lambda amount: None)


_reporter: ContextVar[Reporter] = ContextVar("reporter", default=silent)


@contextmanager
def reporting(reporter: Reporter) -> Iterator[None]:
    """Send the progress of all work inside the block to a reporter.

    Outside such a block, the library shows no progress. Notices go to the `cpa` logger in any case.

    Args:
        reporter: It is called for each stage of the work, with a description and the total amount,
            which is None if unknown. It returns a context manager that lasts as long as the stage.
            The value of that is a function, which is called with each amount that is done.

    Returns:
        A context manager.

    Example:
        >>> import cpa
        >>> from contextlib import contextmanager
        >>> from tqdm import tqdm
        >>> @contextmanager
        ... def progress_bar(description, total):
        ...     with tqdm(desc=description, total=total) as bar:
        ...         yield bar.update
        >>> with cpa.reporting(progress_bar):  # doctest: +SKIP
        ...     coverage = cpa.cover("throw")
    """
    token = _reporter.set(reporter)
    try:
        yield
    finally:
        _reporter.reset(token)


def stage(description: str, total: float | None = None) -> AbstractContextManager[Advance]:
    """Report one stage of work, of `total` units if that is known, to the current reporter."""
    return _reporter.get()(description, total)


def track(items: Iterable[T], description: str, total: float | None = None) -> Iterator[T]:
    """The items, with progress reported after each."""
    if total is None and isinstance(items, Sized):
        total = len(items)
    with stage(description, total) as advance:
        for item in items:
            yield item
            advance(1)
