"""What one folder of a workspace holds, and which verb each file is named for."""

from __future__ import annotations

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cached_property, lru_cache
from pathlib import Path
from unicodedata import normalize

from cpa.io.windows import verb_in

BACKUPS = (".bak", ".orig", ".old")
_LEFTOVERS = ("~", ".tmp", ".swp", ".lock", "#", "thumbs.db", "desktop.ini")
# What file managers and sync clients add to the name of a copy.
_COPY_SUFFIX = re.compile(
    r"""
    \ -\ .*                                                  # Explorer: "ann - Copy"
    | [ -]\d+ | \ ?\(.*                                      # Finder, browsers and Dropbox
    | [ _-][^.]*(?i:copy|conflict|laptop|desktop|macbook|imac).*
    | -[^.]*[A-Z]{2}[^.]*                                    # OneDrive adds the computer's name
    | \.sync-conflict-.*                                     # Syncthing
    """,
    re.VERBOSE,
)
_LISTINGS_KEPT = 32  # a few workspaces' worth

# Inside `listing_once`, the listings that have been made, by folder and time of change.
_made: ContextVar[dict[Path, tuple[int, Listing]] | None] = ContextVar("listings", default=None)


def verb_of(path: Path) -> str:
    """The verb that a file of the workspace is named for."""
    return _verb_of_name(path.name)


def _verb_of_name(name: str) -> str:
    return verb_in(normalize("NFC", name.partition(".")[0].lower()))


class Listing:
    """What a folder holds, less what editors and file managers leave behind.

    Args:
        folder: The folder.
        contents: Each name in it, and whether that is a file.
    """

    def __init__(self, folder: Path, contents: frozenset[tuple[str, bool]]) -> None:
        self._folder = folder
        self._is_file = dict(contents)
        self._names = [
            name
            for name in sorted(self._is_file)
            if not name.startswith((".", "~$")) and not name.lower().endswith(_LEFTOVERS)
        ]
        self._names_by_verb = defaultdict(list)
        for name in self._names:
            self._names_by_verb[_verb_of_name(name)].append(name)

    def paths(self, verb: str | None = None) -> list[Path]:
        """The files and folders that are named for a verb, or all."""
        names = self._names if verb is None else self._names_by_verb.get(verb, [])
        return [self._folder / name for name in names]

    def files(self, verb: str | None = None) -> list[Path]:
        """Those of `paths` that commands read. Backups and copies are left out."""
        paths = [
            path
            for path in self.paths(verb)
            if path.name[0].isalnum()
            and not path.name.endswith(BACKUPS)
            and self._is_file[path.name]
        ]
        copies = originals_of_copies(paths)
        return [path for path in paths if path not in copies]

    @cached_property
    def verbs(self) -> frozenset[str]:
        """The verbs that have one of `files`."""
        return frozenset(map(verb_of, self.files()))


_listing_with = lru_cache(maxsize=_LISTINGS_KEPT)(Listing)


def listing_of(folder: Path) -> Listing:
    """The folder's listing, which is the same object for as long as it holds the same names."""
    if not folder.is_dir():
        return _listing_with(folder, frozenset())
    made = _made.get()
    if made is None:
        return _new_listing(folder)
    changed = folder.stat().st_mtime_ns
    if folder not in made or made[folder][0] != changed:
        made[folder] = changed, _new_listing(folder)
    return made[folder][1]


@contextmanager
def listing_once() -> Iterator[None]:
    """List a folder again only if its time changes, so that work on many verbs stays linear.

    Some drives keep no such time. So a block must be short, and must not look for what it writes.
    """
    token = _made.set({})
    try:
        yield
    finally:
        _made.reset(token)


def _new_listing(folder: Path) -> Listing:
    with os.scandir(folder) as entries:
        return _listing_with(folder, frozenset((entry.name, entry.is_file()) for entry in entries))


def originals_of_copies(paths: list[Path]) -> dict[Path, Path]:
    """For each file that is named as a copy of another of `paths`, that other file."""
    by_name = {path.name: path for path in paths}
    originals = {}
    for path in paths:
        for separator in re.finditer(r"[ ._(-]", path.stem):
            end = separator.start()
            original = by_name.get(path.stem[:end] + path.suffix)
            if original and _COPY_SUFFIX.fullmatch(path.stem, end):
                originals[path] = original
    return originals
