"""The one error that users are meant to see, and helpers for wording it."""

from __future__ import annotations

from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path

_CLOSE_SPELLING = 0.6  # the least similarity, by `difflib`, of a name that is worth suggesting


class CpaError(Exception):
    """Bad input or a missing resource: what is wrong, where, and how to put it right.

    `str` gives the whole message, and each argument is kept as an attribute of the same name. An
    argument of the wrong kind raises a `CpaError` that is also a `TypeError`.

    Args:
        problem: What is wrong, without a capital letter or a full stop.
        fix: What the user can do about it, in whole sentences.
        path: The file concerned, if there is one.
        line: The line of that file, counting from 1.

    Example:
        >>> import cpa
        >>> print(cpa.CpaError("a pattern has no number", "Give it one.", "stir.tsv", 3))
        stir.tsv, line 3: a pattern has no number. Give it one.
    """

    def __init__(
        self, problem: str, fix: str = "", path: Path | str | None = None, line: int | None = None
    ) -> None:
        super().__init__(problem, fix, path, line)  # all in args, so that it crosses processes
        self.problem = problem
        self.fix = fix
        self.path = path
        self.line = line

    def at(self, path: Path | str | None, line: int | None = None) -> CpaError:
        """The same error, placed in a file unless it already has a place.

        Args:
            path: The file, which is used if the error has none.
            line: The line, which is used if the error has none.

        Returns:
            A new error.
        """
        return CpaError(self.problem, self.fix, self.path or path, self.line or line)

    def __str__(self) -> str:
        where = place(self.path, self.line)
        message = f"{where}: {self.problem}" if where else self.problem
        return f"{message}. {self.fix}" if self.fix else f"{message}."


def place(path: Path | str | None, line: int | None = None) -> str:
    """A place as messages give it, such as `stir.tsv, line 3`. Either part may be missing."""
    parts = []
    if path:
        parts.append(str(path))
    if line:
        parts.append(f"line {line}")
    return ", ".join(parts)


def choose(what: str, given: str, choices: Iterable[str]) -> str:
    """The choice that `given` names, in any letter case.

    Raises:
        CpaError: It names none. The message calls it an unknown `what`, and lists the choices.
    """
    known = {choice.lower(): choice for choice in choices}
    if given.lower() not in known:
        raise CpaError(f"unknown {what} '{given}'", f"Choose from: {', '.join(known.values())}.")
    return known[given.lower()]


def nearest(name: str, known: Iterable[str]) -> str | None:
    """The known name that is spelt most like this one, if any is close."""
    by_lower = {candidate.lower(): candidate for candidate in known}
    close = get_close_matches(name.lower(), by_lower, n=1, cutoff=_CLOSE_SPELLING)
    return by_lower[close[0]] if close else None


def some(items: Iterable[object], shown: int = 5) -> str:
    """The first few items of a list that may be long, for a message."""
    names = [str(item) for item in items]
    rest = f" and {len(names) - shown} more" if len(names) > shown else ""
    return ", ".join(names[:shown]) + rest


def write_failure(error: OSError, path: Path) -> CpaError:
    """The error to show when `path` cannot be written."""
    if isinstance(error, PermissionError):
        advice = "Close it in Excel or any other program, and check its permissions"
    else:
        advice = "Check the free space and the permissions"
    problem = f"cannot write it ({error.strerror or error})"
    return CpaError(problem, f"{advice}; nothing was changed.", path)
