"""The user's cache folder, and key-value stores inside it."""

from __future__ import annotations

import hashlib
import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from cpa.support.errors import CpaError


def cache_folder() -> Path:
    from platformdirs import user_cache_path

    return Path(os.environ.get("CPA_CACHE") or user_cache_path("cpa"))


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

    def delete(self) -> None:
        self.path.unlink(missing_ok=True)
