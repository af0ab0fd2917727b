"""Reading text, whatever its encoding or packing."""

from __future__ import annotations

import bz2
import gzip
import io
import lzma
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from cpa.support import limits
from cpa.support.errors import CpaError
from cpa.support.writing import replacing as replacing

_UNPACKERS: dict[str, Callable[[IO[bytes]], Any]] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
}
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
_SAMPLE_BYTES = 4_000_000
DAMAGED_ARCHIVE = (EOFError, OSError, zlib.error, lzma.LZMAError)


def require_file(path: Path) -> None:
    if path.is_dir():
        raise CpaError("this is a folder, not a file", "Name a file inside it.", path)
    if not path.exists():
        raise CpaError("no such file", "Check the path.", path)


def unpacked(path: Path, raw: IO[bytes]) -> IO[bytes]:
    unpack = _UNPACKERS.get(path.suffix.lower())
    return unpack(raw) if unpack else raw


def head(path: Path, size: int = 4096) -> bytes:
    require_file(path)
    with path.open("rb") as raw:
        try:
            return unpacked(path, raw).read(size)
        except DAMAGED_ARCHIVE as error:
            raise CpaError(f"cannot unpack it ({error})", "Copy it again.", path) from None


def encoding_of(path: Path) -> str:
    import chardet

    sample = head(path, _SAMPLE_BYTES)
    found = chardet.detect(
        sample, include_encodings=_ENCODINGS, no_match_encoding="utf-8", max_bytes=_SAMPLE_BYTES
    )["encoding"]
    return "utf-8-sig" if found is None or found == "ascii" else found


def as_text(path: Path, raw: IO[bytes], errors: str = "strict") -> io.TextIOWrapper:
    return io.TextIOWrapper(unpacked(path, raw), encoding=encoding_of(path), errors=errors)


def text_lines(path: Path) -> Iterator[str]:
    """The lines of a text file, each with its line end."""
    require_file(path)
    with path.open("rb") as raw:
        text = as_text(path, raw, errors="surrogateescape")
        try:
            lines = iter(lambda: text.readline(limits.ROW_CHARACTERS + 1), "")
            for number, line in enumerate(lines, 1):
                if len(line) > limits.ROW_CHARACTERS:
                    problem = f"the row is longer than {limits.ROW_CHARACTERS:,} characters"
                    raise CpaError(problem, "Put one record on each row.", path, number)
                if "\0" in line or not _is_text(line):
                    problem = "these bytes are not text in the file's encoding"
                    raise CpaError(problem, "Save it as UTF-8 text or as .xlsx.", path, number)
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
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".partial-") as scratch:
        folder = Path(scratch) / "folder"
        folder.mkdir()
        yield folder
        try:
            folder.rename(path)
        except OSError:
            if not path.is_dir():
                raise
