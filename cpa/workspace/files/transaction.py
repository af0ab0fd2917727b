"""Changing several files as one step, which a kill, a full disk or a locked file cannot split.

New contents are staged beside their files, then renamed one by one. The last rename completes
the step. Until then a journal lists the files, so that whoever comes next can put them back.
"""

from __future__ import annotations

import hashlib
import json
import os
import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from cpa.io.files import require_file
from cpa.io.windows import of_any_length, require_short_enough, when_free
from cpa.io.writing import sync_file, sync_folder, write_text
from cpa.support.errors import CpaError, some, write_failure
from cpa.support.progress import log
from cpa.workspace.folder import LOCAL

_JOURNAL = "pending.json"
_LOCK_TIMEOUT = 60  # seconds


class Conflict(CpaError):
    """Someone else changed what was about to be replaced."""


@dataclass(frozen=True, slots=True)
class Rewrite:
    """A file's content as it was read, and as it is to be. None stands for no file."""

    path: Path
    before: bytes | None
    after: bytes | None


def content(path: Path) -> bytes | None:
    """A file's bytes; None if there is no such file."""
    if not path.is_file():
        return None
    require_file(path)
    return path.read_bytes()


def checksum(data: bytes | None) -> str:
    """A digest of a file's content, which is empty for no file."""
    return "" if data is None else hashlib.sha256(data).hexdigest()[:32]


def name_in(root: Path, path: Path) -> str:
    """A file's name in a workspace, which holds wherever the folder is moved."""
    for folder, file in ((root.absolute(), path.absolute()), (root.resolve(), path.resolve())):
        if file.is_relative_to(folder) and ".." not in file.relative_to(folder).parts:
            return file.relative_to(folder).as_posix()
    return str(path.resolve())


@contextmanager
def holding(lock_file: Path) -> Iterator[None]:
    """Hold a lock against other processes, after waiting for it if need be."""
    from filelock import FileLock, Timeout

    try:
        lock = FileLock(lock_file.resolve(), timeout=_LOCK_TIMEOUT, is_singleton=True)
        lock.acquire()
    except Timeout:
        raise Conflict("another program keeps the files locked", "Try again.", lock_file) from None
    except OSError as error:
        raise write_failure(error, lock_file) from error
    try:
        yield
    finally:
        lock.release()


def keep_out_of_git(root: Path) -> None:
    """Have git ignore the local folder, whatever the repository's own `.gitignore` says."""
    path = root / LOCAL / ".gitignore"
    if not path.exists():
        write_text(
            path, "# The undo history of this copy of the workspace. It is not to be shared.\n*\n"
        )


@contextmanager
def locked(root: Path) -> Iterator[None]:
    """Hold the workspace's lock, with no step half done. One thread may nest these."""
    with holding(root / LOCAL / "lock"):
        keep_out_of_git(root)
        _recover(root)
        yield


def settle(root: Path) -> bool:
    """Wait for a step that is under way, or clear up after an interrupted one. Says if there was one."""
    if not (root / LOCAL / _JOURNAL).exists():
        return False
    with locked(root):
        return True


@dataclass(frozen=True, slots=True)
class _Move:
    """The replacement of one file.

    Attributes:
        path: As the user knows it. It may be a link to the `target`.
        token: Sets this step's temporary files apart from any others.
        before, after: The file's checksums, which are empty for no file.
    """

    path: Path
    token: str
    before: str
    after: str

    @property
    def target(self) -> Path:
        return self.path.resolve()

    @property
    def staged(self) -> Path:
        return of_any_length(self.target).with_name(f".{self.target.name}.{self.token}.new")

    @property
    def backup(self) -> Path:
        return self.staged.with_suffix(".old")

    def holds(self, expected: str) -> bool:
        """Whether the file has this checksum now."""
        return checksum(content(self.target)) == expected

    def make(self) -> None:
        """Put the staged content in the file's place."""
        if self.after:
            when_free(lambda: self.staged.replace(self.target))
        else:
            _remove(self.target)
            _remove(self.staged)

    @property
    def is_made(self) -> bool:
        is_removed = not self.after and not self.target.exists()
        return is_removed or not self.staged.exists()

    @property
    def is_taken_back(self) -> bool:
        if self.before:
            return not self.backup.exists()
        return not self.target.exists()

    def take_back(self) -> None:
        if self.before:
            when_free(lambda: self.backup.replace(self.target))
        else:
            _remove(self.target)

    def require_writable(self) -> None:
        """Raise if the file is protected, which a rename would get round, or is open in Excel."""
        if self.target.exists():
            when_free(lambda: os.close(os.open(self.target, os.O_WRONLY)))


def write_all(root: Path, rewrites: Sequence[Rewrite]) -> None:
    """Write some files: all of them, or none if this raises. The caller must hold the lock."""
    token = secrets.token_hex(4)
    moves = [_Move(r.path, token, checksum(r.before), checksum(r.after)) for r in rewrites]
    files = [(name_in(root, move.path), move.before, move.after) for move in moves]
    write_text(root / LOCAL / _JOURNAL, json.dumps({"token": token, "files": files}))
    move = moves[0]  # the one that an error is about
    try:
        for move, rewrite in zip(moves, rewrites, strict=True):
            move.target.parent.mkdir(parents=True, exist_ok=True)
            move.require_writable()
            if rewrite.before is not None and move is not moves[-1]:
                _stage(move.backup, rewrite.before, move.target)
            _stage(move.staged, rewrite.after or b"", move.target)
        for move in moves:
            if not move.holds(move.before):
                problem = "another program has just changed it"
                raise Conflict(problem, "Nothing was saved; do it again.", move.path)
            move.make()
            sync_folder(move.target.parent)
    except OSError as error:
        require_short_enough(move.path)
        raise write_failure(error, move.path) from error
    finally:
        with suppress(CpaError):  # the journal stays, and the next command tries again
            _recover(root)


def _stage(path: Path, data: bytes, like: Path) -> None:
    path.write_bytes(data)
    sync_file(path, like)


def _remove(path: Path) -> None:
    when_free(lambda: path.unlink(missing_ok=True))


def _recover(root: Path) -> None:
    """Clear up after the step in the journal, whether it was finished or not."""
    journal = root / LOCAL / _JOURNAL
    if not journal.exists():
        return
    record = json.loads(journal.read_bytes())
    moves = [_Move(root / name, record["token"], *sums) for name, *sums in record["files"]]
    try:
        # The first file is the step's own record, so it exists only if all the rest were staged.
        if moves[0].holds(moves[0].after) and not moves[-1].is_made:
            _finish_or_take_back(root, moves)
        for move in moves:
            _remove(move.backup)
            _remove(move.staged)
        _remove(journal)
    except OSError as error:
        problem = f"a change was interrupted, and cannot be put back yet ({error.strerror})"
        raise CpaError(problem, "Close the file in other programs.", error.filename) from error


def _finish_or_take_back(root: Path, moves: list[_Move]) -> None:
    """Go back, unless a file that was already replaced has been edited since: then go on."""
    made = [move for move in moves if move.is_made and not move.is_taken_back]
    waiting = [move for move in moves if move not in made]
    if all(move.holds(move.after) for move in made):
        for move in reversed(made):
            # A journal can arrive with a copied folder, so it removes nothing outside.
            if move.before or not Path(name_in(root, move.path)).is_absolute():
                move.take_back()
    elif all(move.holds(move.before) and move.staged.exists() for move in waiting):
        for move in waiting:
            move.make()
        log.info("Finished a change that had been interrupted.")
    else:
        edited = some(m.path for m in moves if not (m.holds(m.before) or m.holds(m.after)))
        raise CpaError(
            f"a change was interrupted after {some(m.path for m in made[1:])} and before "
            f"{some(m.path for m in waiting)}, and {edited} have been edited since",
            "Make them agree (the hidden .old and .new files beside them are the two states), "
            "then delete this file.",
            root / LOCAL / _JOURNAL,
        )
