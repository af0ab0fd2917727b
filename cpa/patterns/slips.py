"""The record of the slips that are met while a pattern is read."""

from __future__ import annotations

from cpa.patterns.model import Problem


class Slips:
    """The slips in one pattern's text. Each step of reading mends what it can, and notes it here.

    Attributes:
        respelt: What each shortened or misspelt name is read as, by its start and end in the text.
    """

    def __init__(self, text: str = "") -> None:
        self._text = text
        self._by_offset: dict[int, Problem] = {}
        self.respelt: dict[tuple[int, int], str] = {}

    def add(self, offset: int, code: str, message: str, *, warning: bool = False) -> None:
        """Note a slip, unless there is one at this offset already, from which it would follow."""
        problem = Problem(code, message, text=self._text, column=offset + 1, warning=warning)
        self._by_offset.setdefault(offset, problem)

    def has_one_at(self, offset: int) -> bool:
        """Whether a slip has been noted at this offset in the text."""
        return offset in self._by_offset

    @property
    def problems(self) -> tuple[Problem, ...]:
        """The slips, from left to right."""
        return tuple(self._by_offset[offset] for offset in sorted(self._by_offset))
