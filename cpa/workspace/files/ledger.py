"""What `cpa` has written as outputs, by name and content, so that it may replace just those."""

from __future__ import annotations

import hashlib
from pathlib import Path

from cpa.support.cache import Store, digest


def _key(path: Path, name: str) -> str:
    with path.open("rb") as file:
        return digest(name, hashlib.file_digest(file, "sha256").hexdigest())


def record_output(written: Path, name: str, kind: str) -> None:
    """Record that `cpa` wrote a file, which is about to get this name."""
    Store("outputs").put({_key(written, name): kind.encode()})


def protect(path: Path) -> None:
    """Keep an output from being replaced, since labels now rest on it."""
    if path.is_file() and kind_of(path):
        record_output(path, path.name, "")


def kind_of(path: Path) -> str:
    """The kind of output that a file is; empty unless `cpa` wrote it and it is unchanged."""
    return b"".join(Store("outputs").get([_key(path, path.name)]).values()).decode()
