"""Listing the files in a folder and in all the folders inside it."""

from __future__ import annotations

import os
from pathlib import Path

from cpa.support.errors import CpaError

_SYSTEM_FILES = ("__MACOSX", "Thumbs.db", "desktop.ini")


def files_in(path: Path) -> dict[Path, str]:
    """The file `path`, or the files under that folder in a fixed order, each with its name.

    A name is relative to the folder. A folder that cannot be listed is given in place of its
    files, so that whoever tries to read it can report it.
    """
    if path.is_file():
        return {path: path.name}
    if not path.is_dir():
        raise CpaError("no such file or folder", "Check the path.", path)
    files = _walk(path)
    if not files:
        raise CpaError("the folder holds no files", "Check the path.", path)
    return {file: file.relative_to(path).as_posix() for file in sorted(files)}


def is_hidden(name: str) -> bool:
    """Whether a file or folder is hidden, or was left by the system or by an open Office file."""
    return name.startswith((".", "~$")) or name in _SYSTEM_FILES


def _walk(root: Path) -> list[Path]:
    """The files under a folder. Links are followed, but no folder is entered twice."""
    files: list[Path] = []
    entered = {root.resolve()}

    def note_unlisted(error: OSError) -> None:
        files.append(Path(error.filename))

    for parent, folders, names in os.walk(root, onerror=note_unlisted, followlinks=True):
        files += [Path(parent, name) for name in names if not is_hidden(name)]
        to_enter = []
        for name in sorted(folders):
            if is_hidden(name):
                continue
            folder = Path(parent, name)
            real = folder.resolve()
            is_read_anyway = folder.is_symlink() and real.is_relative_to(root.resolve())
            if not is_read_anyway and real not in entered:
                entered.add(real)
                to_enter.append(name)
        folders[:] = to_enter
    return files
