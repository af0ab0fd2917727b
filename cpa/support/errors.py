"""The one error that users are meant to see."""

from __future__ import annotations

from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path


class CpaError(Exception):
    """Bad input or a missing resource: what is wrong, where, and how to put it right."""

    def __init__(
        self, problem: str, fix: str = "", path: Path | str | None = None, line: int | None = None
    ) -> None:
        super().__init__(problem, fix, path, line)  # all in args, so that it crosses processes
        self.problem, self.fix, self.path, self.line = problem, fix, path, line

    def at(self, path: Path | str | None, line: int | None = None) -> CpaError:
        """The same error, placed in a file unless it already has a place."""
        return CpaError(self.problem, self.fix, self.path or path, self.line or line)

    def __str__(self) -> str:
        where = place(self.path, self.line)
        message = f"{where}: {self.problem}" if where else self.problem
        return f"{message}. {self.fix}" if self.fix else f"{message}."


def place(path: Path | str | None, line: int | None = None) -> str:
    return ", ".join(filter(None, (str(path or ""), f"line {line}" if line else "")))


def choose(what: str, given: str, choices: Iterable[str]) -> str:
    """The choice that `given` names, in any letter case."""
    known = {choice.lower(): choice for choice in choices}
    if given.lower() not in known:
        raise CpaError(f"unknown {what} '{given}'", f"Choose from: {', '.join(known.values())}.")
    return known[given.lower()]


def nearest(name: str, known: Iterable[str]) -> str | None:
    by_lower = {candidate.lower(): candidate for candidate in known}
    close = get_close_matches(name.lower(), by_lower, n=1, cutoff=0.6)
    return by_lower[close[0]] if close else None


def some(items: Iterable[object], shown: int = 5) -> str:
    """The first few items of a list that may be long, for a message."""
    names = [str(item) for item in items]
    rest = f" and {len(names) - shown} more" if len(names) > shown else ""
    return ", ".join(names[:shown]) + rest


def write_failure(error: OSError, path: Path) -> CpaError:
    """The error to show when `path` cannot be written."""
    cause = (
        "Close it in Excel or any other program, and check its permissions"
        if isinstance(error, PermissionError)
        else "Check the free space and the permissions"
    )
    return CpaError(
        f"cannot write it ({error.strerror or error})", f"{cause}; nothing was changed.", path
    )
