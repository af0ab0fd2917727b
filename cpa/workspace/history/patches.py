"""The way back from one version of a file to the one before, byte for byte."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import compress, count
from operator import ne
from typing import NamedTuple


class Hunk(NamedTuple):
    """From line `start` on, the lines `now` stand where the lines `was` stood."""

    start: int
    now: list[str]
    was: list[str]


def _as_text(lines: list[bytes]) -> list[str]:
    # Latin-1 gives every byte a character, whatever the file's real encoding is.
    return [line.decode("latin-1") for line in lines]


def hunks(before: bytes, after: bytes) -> list[Hunk]:
    """The differences, in linear time, which difflib would not keep when every other row changes."""
    if after.startswith(before) and before.endswith(b"\n"):  # rows were added, as most steps do
        added = after[len(before) :].splitlines(keepends=True)
        return [Hunk(len(before.splitlines()), _as_text(added), [])]
    old, new = before.splitlines(keepends=True), after.splitlines(keepends=True)
    # Most other steps change one row of thousands, so the equal start and end are cut off first.
    start = _equal_lines(old, new)
    old, new = old[start:], new[start:]
    end = _equal_lines(old[::-1], new[::-1])
    old, new = old[: len(old) - end], new[: len(new) - end]
    return [hunk._replace(start=start + hunk.start) for hunk in _differences(old, new)]


def _equal_lines(first: list[bytes], second: list[bytes]) -> int:
    """How many lines at the start of two lists are the same."""
    differing = compress(count(), map(ne, first, second))
    return next(differing, min(len(first), len(second)))


def _differences(old: list[bytes], new: list[bytes]) -> list[Hunk]:
    in_old, in_new = set(old), set(new)
    found = []
    old_at = new_at = 0
    while old_at < len(old) or new_at < len(new):
        if old_at < len(old) and new_at < len(new) and old[old_at] == new[new_at]:
            old_at += 1
            new_at += 1
            continue
        old_start, new_start = old_at, new_at
        while old_at < len(old) and (old[old_at] not in in_new or new_at == len(new)):
            old_at += 1
        while new_at < len(new) and (new[new_at] not in in_old or old_at == len(old)):
            new_at += 1
        if (old_at, new_at) == (old_start, new_start):  # a line that has moved
            old_at += 1
        found.append(
            Hunk(new_start, _as_text(new[new_start:new_at]), _as_text(old[old_start:old_at]))
        )
    return found


def reverted(data: bytes, changes: Sequence[Hunk]) -> bytes:
    """The file as it was. `data` must be exactly what the changes made."""
    lines = _as_text(data.splitlines(keepends=True))
    for hunk in reversed(changes):
        lines[hunk.start : hunk.start + len(hunk.now)] = hunk.was
    return "".join(lines).encode("latin-1")
