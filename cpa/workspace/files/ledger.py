"""What `cpa` has written as outputs, by name and content, so that it may replace just those."""

from __future__ import annotations

import hashlib
from pathlib import Path

from cpa.support.cache import Store, digest


def _key(path: Path, name: str) -> str:
    with path.open("rb") as file:
        return digest(name, hashlib.file_digest(file, "sha256").hexdigest())


def own(written: Path, name: str, kind: str) -> None:
    """Record a file that is about to get this name."""
    Store("outputs").put({_key(written, name): kind.encode()})


def disown(path: Path) -> None:
    """Something has been built on this file."""
    if kind_of(path):
        own(path, path.name, "")


def kind_of(path: Path) -> str:
    """Empty, unless we wrote the file and it is unchanged."""
    return b"".join(Store("outputs").get([_key(path, path.name)]).values()).decode()
