"""A value that is made only if somebody asks for it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Generic, TypeVar

T = TypeVar("T")


class Deferred(Generic[T]):
    """A large part of a result. The results for a whole workspace could not hold all of theirs.

    Args:
        value: The part itself, or a function that makes it.
    """

    def __init__(self, value: T | Callable[[], T]) -> None:
        self._value = value

    def get(self) -> T:
        """The part, which is made at the first call."""
        if callable(self._value):
            self._value = self._value()
        return self._value
