"""Reading text, whatever its encoding or packing."""

from __future__ import annotations

import bz2
import gzip
import io
import lzma
import re
import shutil
import tempfile
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import IO, Any, cast

from cpa.io.encodings import SAMPLE_BYTES, codec_for, codec_named, guess_notice, is_unicode
from cpa.io.scratch import scratch_folder
from cpa.support import limits
from cpa.support.cache import fingerprint
from cpa.support.errors import CpaError
from cpa.support.progress import log

_UNPACKERS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    rb"\x1f\x8b\x08": gzip.open,
    rb"BZh\d(1AY&SY|\x17rE8P)": bz2.open,
    rb"\xfd7zXZ\0": lzma.open,
}
_SIGNATURE_BYTES = 10
_DAY = 24 * 3600  # seconds
_stated_encodings: dict[Path, str | None] = {}
DAMAGED_ARCHIVE = (EOFError, OSError, zlib.error, lzma.LZMAError)


def require_file(path: Path) -> None:
    if path.is_dir():
        raise CpaError("this is a folder, not a file", "Name a file inside it.", path)
    if not path.exists():
        raise CpaError("no such file", "Check the path.", path)


def unpacked(path: Path, raw: IO[bytes]) -> IO[bytes]:
    """The content of the file at `path`, which is open as `raw`."""
    return decompressed(cast("io.BufferedReader", raw))


def decompressed(stream: io.BufferedReader) -> IO[bytes]:
    start = stream.peek(_SIGNATURE_BYTES)
    unpackers = (unpack for mark, unpack in _UNPACKERS.items() if re.match(mark, start))
    return unpack(stream) if (unpack := next(unpackers, None)) else stream


def head(path: Path, size: int = 4096) -> bytes:
    require_file(path)
    with path.open("rb") as raw:
        try:
            return unpacked(path, raw).read(size)
        except DAMAGED_ARCHIVE as error:
            raise CpaError(f"cannot unpack it ({error})", "Copy it again.", path) from None


def state_encoding(path: Path, name: str | None) -> None:
    """Whatever reads or edits this file from now on takes `name` for its encoding; None guesses."""
    _stated_encodings[path.absolute()] = codec_named(name) if name else None


def encoding_of(path: Path) -> str:
    return _encoding(path, fingerprint(path), _stated_encodings.get(path.absolute()))


@lru_cache(maxsize=256)
def _encoding(path: Path, version: str, stated: str | None) -> str:
    codec = codec_for(head(path, SAMPLE_BYTES), stated)
    if not (stated or is_unicode(codec) or path.name.startswith(".")):  # our temporary copies
        log.warning(guess_notice(path, codec))
    return codec


def opening_text(path: Path, size: int = 20_000) -> str:
    """The start of a file, for telling its layout."""
    text = head(path, size).decode(encoding_of(path), "ignore")
    return re.sub(r"\r\n?", "\n", text).removeprefix("\ufeff")


def text_lines(path: Path) -> Iterator[str]:
    """The lines of a text file, each with its line end."""
    require_file(path)
    with path.open("rb") as raw:
        text = io.TextIOWrapper(unpacked(path, raw), encoding_of(path), "surrogateescape")
        try:
            lines = iter(lambda: text.readline(limits.ROW_CHARACTERS + 1), "")
            for number, line in enumerate(lines, 1):
                if len(line) > limits.ROW_CHARACTERS:
                    problem = f"the row is longer than {limits.ROW_CHARACTERS:,} characters"
                    raise CpaError(problem, "Put one record on each row.", path, number)
                if "\0" in line or not _is_text(line):
                    problem = "these bytes are not text in the file's encoding"
                    raise CpaError(
                        problem, "Save it as UTF-8 or .xlsx, or give --encoding.", path, number
                    )
                yield line
        except (*DAMAGED_ARCHIVE, UnicodeError) as error:
            raise CpaError(f"the file is damaged ({error})", "Copy it again.", path) from None


def _is_text(line: str) -> bool:
    return line.isascii() or not any("\udc80" <= character <= "\udcff" for character in line)


def count_lines(path: Path) -> int | None:
    """For a progress estimate; None where lines say nothing about records."""
    if path.suffix.lower() not in (".tsv", ".csv", ".txt", ".jsonl"):
        return None
    with path.open("rb") as file:
        return sum(block.count(b"\n") for block in iter(lambda: file.read(1 << 20), b""))


def read_text(path: Path) -> str:
    return "".join(text_lines(path))


@contextmanager
def new_folder(path: Path) -> Iterator[Path]:
    """A temporary folder that becomes `path` if the block succeeds; a rival's copy may win."""
    _remove_old_partial_folders(path.parent)
    with scratch_folder(path.parent) as shared, tempfile.TemporaryDirectory(dir=shared) as scratch:
        folder = Path(scratch) / "folder"
        folder.mkdir()
        yield folder
        try:
            folder.rename(path)
        except OSError:
            if not path.is_dir():
                raise


def _remove_old_partial_folders(parent: Path) -> None:
    """Remove what killed runs of release 0.2.0 left. They held no lock, so age must tell."""
    for folder in list(parent.glob(".partial-????????/folder")):
        with suppress(OSError):
            if time.time() - folder.parent.stat().st_mtime > _DAY:
                shutil.rmtree(folder.parent)
