"""The user's cache folder, and key-value stores inside it."""

from __future__ import annotations

import hashlib
import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from cpa.support.errors import CpaError

PRIVATE_FOLDER, PRIVATE_FILE = 0o700, 0o600


def cache_folder() -> Path:
    """The folder for models and stored results, which is made private if it is new.

    One that exists may hold the user's own files, and is left as it is. So whatever holds
    corpus text must be a private file.
    """
    from platformdirs import user_cache_path

    folder = Path(os.environ.get("CPA_CACHE") or user_cache_path("cpa"))
    with suppress(OSError):  # whoever writes there reports it
        folder.mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)
    return folder


def open_private(path: str, flags: int) -> int:
    """An `opener` for `open`, with which a new file can be read by its owner only."""
    return os.open(path, flags, PRIVATE_FILE)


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
                self.path.touch(PRIVATE_FILE)
            with closing(sqlite3.connect(self.path, timeout=60)) as database, database:
                self._require_ours(database)
                with suppress(OSError):  # release 0.1.0 let others read it
                    self.path.chmod(PRIVATE_FILE)
                database.execute("CREATE TABLE IF NOT EXISTS store (key PRIMARY KEY, value)")
                yield database
        except (sqlite3.Error, OSError) as error:
            fix = "Move that file away, or set CPA_CACHE to another, writable folder."
            raise CpaError(f"cannot use the cache ({error})", fix, self.path) from None

    def _require_ours(self, database: sqlite3.Connection) -> None:
        tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        columns = database.execute("SELECT name FROM pragma_table_info('store')").fetchall()
        if tables and (tables != [("store",)] or columns != [("key",), ("value",)]):
            problem = "the cache needs this name, but cpa did not make this database"
            raise CpaError(problem, "Set CPA_CACHE to a folder of its own.", self.path)

    def get(self, keys: Iterable[str]) -> dict[str, bytes]:
        query = "SELECT key, value FROM store WHERE key = ?"
        with self._database() as database:
            return dict(row for key in keys for row in database.execute(query, (key,)))

    def put(self, values: dict[str, bytes]) -> None:
        with self._database() as database:
            database.executemany("INSERT OR REPLACE INTO store VALUES (?, ?)", values.items())
