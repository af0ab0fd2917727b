"""Writing files and folders whole, or not at all."""

from __future__ import annotations

import os
import re
import shutil
import tempfile
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path

from cpa.io.scratch import scratch_folder
from cpa.io.windows import require_no_device, require_short_enough, when_free
from cpa.support.errors import write_failure

_OLD_TEMPORARY = re.compile(r"(?:\.[0-9a-f]{8}\.tmp\.)+(.+)")
_DAY = 24 * 3600  # seconds


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A temporary path that takes the place of `path` only if the block succeeds.

    If the process is killed, the next write into the same folder removes the temporary file.
    """
    require_no_device(path)
    target = path.resolve()
    try:
        with scratch_folder(target.parent) as scratch:
            temporary = scratch / f".{uuid.uuid4().hex[:8]}.tmp.{target.name}"
            try:
                yield temporary
                # A block may write nothing. But if its folder is gone too, its work was lost.
                scratch.stat()
                if temporary.exists():
                    sync_file(temporary, like=target)
                    when_free(lambda: temporary.replace(target))
                    sync_folder(target.parent)
                    _remove_old_temporaries(target, scratch)
            finally:
                with suppress(OSError):
                    temporary.unlink()
    except OSError as error:
        require_short_enough(path)
        raise write_failure(error, path) from error


def _remove_old_temporaries(target: Path, scratch: Path) -> None:
    """Remove what a killed run of release 0.2.0, which wrote beside the target, left of it."""
    if target.name.startswith("."):
        return  # the target is itself a temporary file
    with suppress(OSError):
        for leftover, target_name in _old_temporaries_beside(scratch):
            if target_name == target.name:
                leftover.unlink(missing_ok=True)


@lru_cache(maxsize=8)  # so that a site's folder is not listed again for each page
def _old_temporaries_beside(scratch: Path) -> list[tuple[Path, str]]:
    """The temporary files of release 0.2.0 in a folder, each with the name of its target."""
    matches = map(_OLD_TEMPORARY.fullmatch, os.listdir(scratch.parent))
    return [(scratch.parent / match[0], match[1]) for match in matches if match]


def sync_file(path: Path, like: Path) -> None:
    """Put a new file on the disk, with the permissions of the one that it will replace."""

    def sync() -> None:
        with path.open("rb+") as written:
            os.fsync(written.fileno())

    when_free(sync)
    if like.exists():
        shutil.copymode(like, path)


def sync_folder(folder: Path) -> None:
    """Make a rename survive a power cut, on the systems that let a folder be opened."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def write_text(path: Path, text: str) -> None:
    """Write text as UTF-8, with its line ends as they are."""
    with replacing(path) as temporary:
        temporary.write_bytes(text.encode())


@contextmanager
def new_folder(path: Path) -> Iterator[Path]:
    """A temporary folder that becomes `path` if the block succeeds.

    If another process has made `path` in the meantime, its folder is kept instead.
    """
    _remove_old_partial_folders(path.parent)
    with temporary_folder(path.parent) as scratch:
        folder = scratch / "folder"
        folder.mkdir()
        yield folder
        try:
            when_free(lambda: path.is_dir() or folder.rename(path))
        except OSError:
            if not path.is_dir():
                raise


@contextmanager
def temporary_folder(parent: Path) -> Iterator[Path]:
    """A folder inside `parent`, which is removed after the block, or else by the next run."""
    with scratch_folder(parent) as shared:
        # Other libraries write here, and may not know Windows' form for long paths.
        usual_form = parent.resolve() / shared.name
        with tempfile.TemporaryDirectory(dir=usual_form, ignore_cleanup_errors=True) as folder:
            yield Path(folder)


def _remove_old_partial_folders(parent: Path) -> None:
    """Remove what killed runs of release 0.2.0 left. They held no lock, so age must tell."""
    for folder in list(parent.glob(".partial-????????/folder")):
        with suppress(OSError):
            if time.time() - folder.parent.stat().st_mtime > _DAY:
                shutil.rmtree(folder.parent)
