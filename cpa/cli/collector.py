"""Sparing a command the time that Python's garbage collector would take."""

from __future__ import annotations

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """A block, or a decorated command, in which no garbage is collected.

    It is for work that holds all of a verb's lines, and leaves next to no cycles. For 10,000 lines
    the collector would go through millions of objects, and free none.
    """
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
