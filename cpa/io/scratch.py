"""Hidden folders for unfinished files, which the next run removes if this one is killed.

A scratch folder has a lock file beside it, which its process holds. The system frees the lock when
a process ends in any way, so a scratch folder whose lock is free has been abandoned.
"""

from __future__ import annotations

import os
import re
import shutil
import threading
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from cpa.io.windows import of_any_length

if TYPE_CHECKING:
    from filelock import BaseFileLock

_SCRATCH_NAME = re.compile(r"(\.cpa-[0-9a-f]{12}\.tmp)(\.lock)?")
_LOCK_WAIT = 10  # seconds; another run holds a new lock only for a moment, to test it


@dataclass(slots=True)
class _Scratch:
    """A scratch folder of this process, and how many unfinished writes are using it."""

    folder: Path
    lock: BaseFileLock
    users: int = 0


# A site has thousands of unfinished pages at once, too many for an open lock file each.
# So all the files that a process writes into one folder share a scratch folder.
_in_use: dict[tuple[int, Path], _Scratch] = {}  # by process id and parent folder
_in_use_lock = threading.RLock()


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    """A hidden folder inside `parent`. It may be shared, so give its files unique names."""
    place = of_any_length(parent.resolve())
    key = os.getpid(), place
    with _in_use_lock:
        if key not in _in_use:
            parent.mkdir(parents=True, exist_ok=True)
            remove_abandoned(place)
            _in_use[key] = _new_scratch(place)
        scratch = _in_use[key]
        scratch.users += 1
    try:
        scratch.folder.mkdir(exist_ok=True)
        yield scratch.folder
    finally:
        with _in_use_lock:
            scratch.users -= 1
            if not scratch.users:
                del _in_use[key]
                _remove(scratch.folder, scratch.lock)


def remove_abandoned(parent: Path) -> None:
    """Remove the scratch folders that killed runs have left in `parent`."""
    try:
        names = os.listdir(parent)
    except OSError:
        return
    matches = map(_SCRATCH_NAME.fullmatch, names)
    for name in {match[1] for match in matches if match}:
        lock = _lock_for(parent / name)
        try:
            lock.acquire(blocking=False)
        except OSError:
            continue  # its run is still going, or it is another user's
        _remove(parent / name, lock)


def _new_scratch(parent: Path) -> _Scratch:
    folder = parent / f".cpa-{uuid.uuid4().hex[:12]}.tmp"
    lock = _lock_for(folder)
    # On a drive with no locks, writing must still work. No run can remove the folder there.
    with suppress(OSError):
        lock.acquire(timeout=_LOCK_WAIT)
    return _Scratch(folder, lock)


def _lock_for(folder: Path) -> BaseFileLock:
    from filelock import FileLock

    return FileLock(f"{folder}.lock", thread_local=False)


def _remove(folder: Path, lock: BaseFileLock) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    try:
        os.unlink(lock.lock_file)  # while it is held, so that nobody can take it in between
    except OSError:
        lock.release()
        with suppress(OSError):  # Windows removes a file only once it is closed
            os.unlink(lock.lock_file)
    else:
        lock.release()
