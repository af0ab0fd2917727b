"""The user's cache folder, and key-value stores inside it."""

from __future__ import annotations

import hashlib
import os
import sqlite3
import stat
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from cpa.support.errors import CpaError

_PRIVATE = 0o700


def cache_folder() -> Path:
    """Parses hold the text of licensed corpora, so only its owner may look inside."""
    from platformdirs import user_cache_path

    folder = Path(os.environ.get("CPA_CACHE") or user_cache_path("cpa"))
    with suppress(OSError):  # whoever writes there reports it
        folder.mkdir(_PRIVATE, parents=True, exist_ok=True)
        mode = folder.stat().st_mode
        if mode & ~_PRIVATE & 0o777 and not mode & stat.S_ISVTX:  # a sticky folder is everyone's
            folder.chmod(_PRIVATE)
    return folder


def digest(*parts: object, size: int = 16) -> str:
    return hashlib.blake2b("\x1f".join(map(str, parts)).encode(), digest_size=size).hexdigest()


def fingerprint(path: Path) -> str:
    """Changes when the file does, without reading it."""
    if not path.exists():
        return ""
    status = path.stat()
    return digest(path.resolve(), status.st_ino, status.st_size, status.st_mtime_ns)


class Store:
    """Bytes by key, safe to share between threads and processes."""

    def __init__(self, name: str) -> None:
        self.path = cache_folder() / f"{name}.sqlite"

    @contextmanager
    def _database(self) -> Iterator[sqlite3.Connection]:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if not self.path.exists():
                self.path.touch(0o600)
            with closing(sqlite3.connect(self.path, timeout=60)) as database, database:
                database.execute("CREATE TABLE IF NOT EXISTS store (key PRIMARY KEY, value)")
                yield database
        except (sqlite3.Error, OSError) as error:
            fix = "Delete that file, or set CPA_CACHE to a writable folder."
            raise CpaError(f"cannot use the cache ({error})", fix, self.path) from None

    def get(self, keys: Iterable[str]) -> dict[str, bytes]:
        query = "SELECT key, value FROM store WHERE key = ?"
        with self._database() as database:
            return dict(row for key in keys for row in database.execute(query, (key,)))

    def put(self, values: dict[str, bytes]) -> None:
        with self._database() as database:
            database.executemany("INSERT OR REPLACE INTO store VALUES (?, ?)", values.items())
