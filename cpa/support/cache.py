"""The user's cache folder, and key-value stores inside it."""

from __future__ import annotations

import hashlib
import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from importlib.resources import files
from pathlib import Path

from cpa.support.errors import CpaError

# The modes with which only the owner has access.
PRIVATE_FOLDER = 0o700
PRIVATE_FILE = 0o600
_LOCK_TIMEOUT = 60  # seconds to wait for another process that is writing to a store
_TABLES = ("lexicons", "grammars")  # the folders of the shipped tables
_REMOVE_OLDEST = """
    DELETE FROM store WHERE rowid IN (
        SELECT id FROM (
            SELECT rowid AS id, sum(length(value)) OVER (ORDER BY rowid DESC) AS bytes FROM store
        ) WHERE bytes > ?
    )
"""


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
    """A hash of the parts as text, with two hexadecimal digits for each of `size` bytes."""
    data = "\x1f".join(map(str, parts)).encode(errors="surrogatepass")  # as in a file's name
    return hashlib.blake2b(data, digest_size=size).hexdigest()


def fingerprint(path: Path) -> str:
    """A key that changes when a file does, made without reading it; empty if there is no file."""
    if not path.exists():
        return ""
    status = path.stat()
    return digest(path.resolve(), status.st_ino, status.st_size, status.st_mtime_ns)


def installation_key() -> str:
    """A key that changes with this package's code, its tables, or the user's copies of those.

    A result that is stored under it cannot outlive the rules that made it.
    """
    folders = [Path(__file__).parents[1], *(Path(str(files(f"cpa.{name}"))) for name in _TABLES)]
    if copies := os.environ.get("CPA_DATA"):
        folders += [Path(copies) / name for name in _TABLES]
    versions = []
    for folder in folders:
        for parent, subfolders, names in os.walk(folder):
            subfolders[:] = sorted(set(subfolders) - {"__pycache__"})
            for name in sorted(names):
                status = os.lstat(os.path.join(parent, name))
                versions.append((name, status.st_size, status.st_mtime_ns))
    return digest(*versions)


class Store:
    """A named store of bytes by key in the cache folder, which threads and processes may share.

    If `most_bytes` is given, the values that were stored first are removed to stay within it.
    """

    def __init__(self, name: str, most_bytes: int | None = None) -> None:
        self._most_bytes = most_bytes
        self.path = cache_folder() / f"{name}.sqlite"

    @contextmanager
    def _database(self) -> Iterator[sqlite3.Connection]:
        """A connection, whose changes are committed if the block ends without an error."""
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if not self.path.exists():
                self.path.touch(PRIVATE_FILE)
            with closing(sqlite3.connect(self.path, timeout=_LOCK_TIMEOUT)) as database, database:
                self._require_ours(database)
                with suppress(OSError):  # release 0.1.0 let others read it
                    self.path.chmod(PRIVATE_FILE)
                database.execute("CREATE TABLE IF NOT EXISTS store (key PRIMARY KEY, value)")
                yield database
        except (sqlite3.Error, OSError) as error:
            fix = "Move that file away, or set CPA_CACHE to another, writable folder."
            raise CpaError(f"cannot use the cache ({error})", fix, self.path) from None

    def _require_ours(self, database: sqlite3.Connection) -> None:
        """Refuse a database of the user's that happens to have this store's name."""
        tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        columns = database.execute("SELECT name FROM pragma_table_info('store')").fetchall()
        if tables and (tables != [("store",)] or columns != [("key",), ("value",)]):
            problem = "the cache needs this name, but cpa did not make this database"
            raise CpaError(problem, "Set CPA_CACHE to a folder of its own.", self.path)

    def get(self, keys: Iterable[str]) -> dict[str, bytes]:
        """The stored values of those keys that have one."""
        query = "SELECT key, value FROM store WHERE key = ?"
        values: dict[str, bytes] = {}
        with self._database() as database:
            for key in keys:
                values.update(database.execute(query, (key,)))
        return values

    def put(self, values: dict[str, bytes]) -> None:
        """Store all the values, in place of any earlier ones, or none of them."""
        with self._database() as database:
            database.executemany("INSERT OR REPLACE INTO store VALUES (?, ?)", values.items())
            if self._most_bytes is not None:
                database.execute(_REMOVE_OLDEST, (self._most_bytes,))
