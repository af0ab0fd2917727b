"""Keeping BLAS, which multiplies NumPy's matrices, to one thread.

Its rounding depends on how many threads share a product. With one, a result is the same in a
worker process, in a notebook and on the command line.
"""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from threading import Lock


class _SharedLimit:
    """The limit is the whole process's, so it lasts until the last block in any thread has ended."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._open_blocks = 0
        self._limits = ExitStack()
        self._module_count = 0

    def enter(self) -> None:
        import numpy  # noqa: F401  (the limit reaches only libraries that are loaded)
        from threadpoolctl import ThreadpoolController

        with self._lock:
            # The search for libraries is slow, and only an import can add one.
            has_new_modules = self._module_count != len(sys.modules)
            if has_new_modules:
                self._libraries = ThreadpoolController().select(user_api="blas")
                self._module_count = len(sys.modules)
            if has_new_modules or not self._open_blocks:
                self._limits.enter_context(self._libraries.limit(limits=1))
            self._open_blocks += 1

    def leave(self) -> None:
        with self._lock:
            self._open_blocks -= 1
            if not self._open_blocks:
                self._limits.close()


_limit = _SharedLimit()


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """A block, or a decorated function, in which BLAS has one thread."""
    _limit.enter()
    try:
        yield
    finally:
        _limit.leave()
