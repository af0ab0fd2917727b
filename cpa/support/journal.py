"""The results of a long job so far, from which it resumes after a kill.

Results quote the corpus, so only its owner may read the file. Each record in it is a length,
a checksum and a compressed result. The checksum covers the chunk of input too, so a record is
used only if it is whole and its chunk is unchanged.
"""

from __future__ import annotations

import hashlib
import json
import re
import time
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

from cpa.support.cache import PRIVATE_FOLDER, cache_folder, digest, open_private
from cpa.support.errors import write_failure

_SUFFIX = ".cpa-journal"
# Release 0.2.0 wrote `.sealed`, and release 0.1.0 `.sqlite`.
_OUR_NAME = re.compile(r"[0-9a-f]{32}\.(cpa-journal|sealed|sqlite)")
_ABANDONED_AFTER = 7 * 24 * 3600  # seconds
_LENGTH_BYTES = 4
_CHECKSUM_BYTES = 32
_FASTEST_COMPRESSION = 1


class NotInJournal(LookupError):
    """The earlier run did not get as far as this chunk, or the chunk has changed."""


class Journal:
    """One job's results. Read it from the start with `recall`; once that fails, go on with `add`."""

    def __init__(self, job: str) -> None:
        self.path = cache_folder() / "jobs" / f"{digest(job)}{_SUFFIX}"
        try:
            self.path.parent.mkdir(PRIVATE_FOLDER, exist_ok=True)
            _remove_abandoned(self.path.parent)
            # Unbuffered, so that a kill loses no finished record.
            self._file = open(self.path, "a+b", buffering=0, opener=open_private)  # noqa: SIM115
        except OSError as error:
            raise write_failure(error, self.path) from None
        self._file.seek(0)

    def recall(self, chunk: object) -> Any:
        """The next recorded result, which must be this chunk's.

        Raises:
            NotInJournal: It is not. That record and all later ones are then dropped.
        """
        start = self._file.tell()
        length = int.from_bytes(self._file.read(_LENGTH_BYTES))
        checksum = self._file.read(_CHECKSUM_BYTES)
        data = self._file.read(length)
        if checksum != _checksum(chunk, data):
            self._file.truncate(start)
            raise NotInJournal
        return json.loads(zlib.decompress(data))

    def add(self, chunk: object, result: Any) -> None:
        """Record the next chunk's result, which must be JSON data."""
        data = zlib.compress(json.dumps(result).encode(), _FASTEST_COMPRESSION)
        self._file.write(len(data).to_bytes(_LENGTH_BYTES) + _checksum(chunk, data) + data)

    def close(self, keep: bool) -> None:
        """Close the file, and remove it unless it is to be kept for a later run."""
        self._file.close()
        if not keep:
            with suppress(OSError):  # a twin of this job may have it open, or have removed it
                self.path.unlink()


def _checksum(chunk: object, data: bytes) -> bytes:
    return hashlib.sha256(repr(chunk).encode() + data).digest()


def _remove_abandoned(folder: Path) -> None:
    """Remove our old journals. The folder may be the user's own, so nothing else is touched."""
    for path in folder.iterdir():
        if _OUR_NAME.fullmatch(path.name):
            with suppress(OSError):
                if time.time() - path.stat().st_mtime > _ABANDONED_AFTER:
                    path.unlink()
