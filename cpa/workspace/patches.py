"""The way back from one version of a file to the one before, line by line."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple


class Hunk(NamedTuple):
    """At line `at`, after the line `anchor`, the lines `now` stand where `was` stood."""

    at: int
    anchor: str
    now: list[str]
    was: list[str]


def _lines(data: bytes) -> list[str]:
    # Latin-1 gives every byte a character, whatever the file's real encoding is.
    return [line.decode("latin-1") for line in data.splitlines(keepends=True)]


def hunks(before: bytes, after: bytes) -> list[Hunk]:
    """In linear time, which difflib would not keep when every other row changes."""
    if before == after:
        return []
    old, new = _lines(before), _lines(after)
    in_old, in_new, found = set(old), set(new), []
    i = j = 0
    while i < len(old) or j < len(new):
        if i < len(old) and j < len(new) and old[i] == new[j]:
            i, j = i + 1, j + 1
            continue
        first, at = i, j
        while i < len(old) and (old[i] not in in_new or j == len(new)):
            i += 1
        while j < len(new) and (new[j] not in in_old or i == len(old)):
            j += 1
        i += (i, j) == (first, at)  # a line that has moved
        found.append(Hunk(at, new[at - 1] if at else "", new[at:j], old[first:i]))
    return found


def reverted(data: bytes, changes: Sequence[Hunk], exact: bool) -> bytes | None:
    """The file without the changes, or None if one of their lines is no longer as they left it.

    Unless the file is `exact`ly what they made, their lines are looked for wherever they now are.
    """
    lines, end = _lines(data), None
    if (
        not exact and lines and b"\0" not in data
    ):  # a spreadsheet may have saved it since, with other line ends
        ending = lines[0][len(lines[0].rstrip("\r\n")) :]
        lines[-1] = lines[-1].rstrip("\r\n") + ending
        changes = [_ended(hunk, ending) for hunk in changes]
    for hunk in reversed(changes):
        at = hunk.at if exact else _place(lines, hunk)
        if at is None or (end is not None and at + len(hunk.now) > end):
            return None
        lines[at : at + len(hunk.now)], end = hunk.was, at
    return "".join(lines).encode("latin-1")


def _ended(hunk: Hunk, ending: str) -> Hunk:
    def ended(line: str) -> str:
        return line.rstrip("\r\n") + ending

    return Hunk(hunk.at, ended(hunk.anchor), list(map(ended, hunk.now)), list(map(ended, hunk.was)))


def _place(lines: list[str], hunk: Hunk) -> int | None:
    wanted, offset = (hunk.now, 0) if hunk.now else ([hunk.anchor], 1)
    start = hunk.at - offset
    if start >= 0 and lines[start : start + len(wanted)] == wanted:
        return hunk.at
    if lines.count(wanted[0]) != 1:
        return None
    start = lines.index(wanted[0])
    return start + offset if lines[start : start + len(wanted)] == wanted else None
