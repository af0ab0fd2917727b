"""Progress and notices. Progress is silent unless a caller installs a reporter."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")
Advance = Callable[[float], None]
Reporter = Callable[[str, float | None], AbstractContextManager[Advance]]

log = logging.getLogger("cpa")


def silent(description: str, total: float | None) -> AbstractContextManager[Advance]:
    return nullcontext(lambda amount: None)


_reporter: ContextVar[Reporter] = ContextVar("reporter", default=silent)


@contextmanager
def reporting(reporter: Reporter) -> Iterator[None]:
    """Send the progress of all work inside the block to `reporter`."""
    token = _reporter.set(reporter)
    try:
        yield
    finally:
        _reporter.reset(token)


def stage(description: str, total: float | None = None) -> AbstractContextManager[Advance]:
    return _reporter.get()(description, total)


def track(items: Iterable[T], description: str, total: float | None = None) -> Iterator[T]:
    if total is None and isinstance(items, Sized):
        total = len(items)
    with stage(description, total) as advance:
        for item in items:
            yield item
            advance(1)
