"""What `cpa` has written as outputs, by name and content, so that it may replace just those."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Mapping
from pathlib import Path

from cpa.support.cache import Store, digest

_STORE = "outputs"


def _key(path: Path, name: str) -> str:
    with path.open("rb") as file:
        return digest(name, hashlib.file_digest(file, "sha256").hexdigest())


def record_outputs(written: Mapping[str, Path], kind: str) -> None:
    """Record that `cpa` wrote some files, each of which is given under the name that it will get."""
    Store(_STORE).put({_key(path, name): kind.encode() for name, path in written.items()})


def protect(path: Path) -> None:
    """Keep an output from being replaced, since labels now rest on it."""
    if path.is_file() and kind_of(path):
        record_outputs({path.name: path}, "")


def kind_of(path: Path) -> str:
    """The kind of output that a file is; empty unless `cpa` wrote it and it is unchanged."""
    return kinds_of([path])[path]


def kinds_of(paths: Iterable[Path]) -> dict[Path, str]:
    """What `kind_of` gives for each of some files."""
    keys = {path: _key(path, path.name) for path in paths}
    kinds = Store(_STORE).get(keys.values())
    return {path: kinds.get(key, b"").decode() for path, key in keys.items()}
