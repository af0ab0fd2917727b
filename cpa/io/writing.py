"""Writing files whole, or not at all."""

from __future__ import annotations

import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from cpa.support.errors import write_failure


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A temporary path that takes the place of `path` only if the block succeeds."""
    target = path.resolve()
    temporary = target.with_name(f".{uuid.uuid4().hex[:8]}.tmp.{target.name}")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        yield temporary
        if temporary.exists():
            sync_file(temporary, like=target)
            temporary.replace(target)
            sync_folder(target.parent)
    except OSError as error:
        raise write_failure(error, path) from error
    finally:
        with suppress(OSError):
            temporary.unlink()


def sync_file(path: Path, like: Path) -> None:
    """Put a new file on the disk, with the permissions of the one that it will replace."""
    with path.open("rb+") as written:
        os.fsync(written.fileno())
    if like.exists():
        shutil.copymode(like, path)


def sync_folder(folder: Path) -> None:
    """Makes a rename survive a power cut, on the systems that let a folder be opened."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def write_text(path: Path, text: str) -> None:
    with replacing(path) as temporary:
        temporary.write_bytes(text.encode())
