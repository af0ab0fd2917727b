"""Compiling a function with Numba, wherever the package is installed."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Any

from numba import njit

from cpa.support.progress import log


def compiled(**options: Any) -> Callable[[Any], Any]:
    """`numba.njit` for a function that threads may run. Its code is kept for later runs."""

    def decorate(function: Any) -> Any:
        try:
            return njit(cache=True, nogil=True, **options)(function)
        except RuntimeError:  # neither the package's folder nor the user's home can be written to
            _tell_of_no_cache()
            return njit(nogil=True, **options)(function)

    return decorate


@cache
def _tell_of_no_cache() -> None:
    log.info(
        "Compiled code cannot be kept, so each run is slower. Set NUMBA_CACHE_DIR to a folder."
    )
