"""The results of a long job so far, from which it resumes after a kill.

Results quote the corpus, and a killed job cannot clear up. So each is sealed with a key made from
its own chunk of input: without the corpus, what is left in the cache cannot be read.
"""

from __future__ import annotations

import hashlib
import json
import os
import time
import zlib
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from cpa.support.cache import cache_folder
from cpa.support.errors import write_failure

_SUFFIX = ".sealed"
_ABANDONED_AFTER = 7 * 24 * 3600  # seconds
_NONCE, _LENGTH = 12, 4  # bytes


class Journal:
    """Read it from the start with `recall`; once that has failed, go on with `add`."""

    def __init__(self, job: str) -> None:
        self.path = cache_folder() / "jobs" / f"{job}{_SUFFIX}"
        try:
            self.path.parent.mkdir(exist_ok=True)
            _sweep(self.path.parent)
            self._file: IO[bytes] = self.path.open("a+b", buffering=0)
        except OSError as error:
            raise write_failure(error, self.path) from None
        self._file.seek(0)

    def recall(self, chunk: object) -> list[Any]:
        """The chunk's result in a list; an empty list if the earlier run did not get so far."""
        from cryptography.exceptions import InvalidTag

        start = self._file.tell()
        record = self._file.read(int.from_bytes(self._file.read(_LENGTH)))
        with suppress(InvalidTag, ValueError):
            opened = _cipher(chunk).decrypt(record[:_NONCE], record[_NONCE:], None)
            return [json.loads(zlib.decompress(opened))]
        self._file.truncate(start)
        return []

    def add(self, chunk: object, result: Any) -> None:
        nonce = os.urandom(_NONCE)
        record = nonce + _cipher(chunk).encrypt(
            nonce, zlib.compress(json.dumps(result).encode(), 1), None
        )
        self._file.write(len(record).to_bytes(_LENGTH) + record)

    def close(self, keep: bool) -> None:
        self._file.close()
        if not keep:
            with suppress(OSError):  # a twin of this job may have it open, or have removed it
                self.path.unlink()


def _cipher(chunk: object) -> Any:
    from cryptography.hazmat.primitives.ciphers.aead import AESGCM

    return AESGCM(hashlib.sha256(repr(chunk).encode()).digest())


def _sweep(folder: Path) -> None:
    for path in folder.iterdir():
        with suppress(OSError):
            if path.suffix != _SUFFIX or time.time() - path.stat().st_mtime > _ABANDONED_AFTER:
                path.unlink()
