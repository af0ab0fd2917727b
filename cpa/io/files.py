"""Reading a file on the disk, whatever its encoding or compression."""

from __future__ import annotations

import io
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import IO

from cpa.io.encodings import SAMPLE_BYTES, codec_for, codec_named, guess_notice, is_unicode
from cpa.io.streams import (
    DAMAGED_ARCHIVE,
    decompressed,
    whole_lines,
    with_plain_line_ends,
    without_colour_codes,
)
from cpa.io.windows import IS_WINDOWS, require_no_device, require_short_enough, when_free
from cpa.support import limits
from cpa.support.cache import fingerprint
from cpa.support.errors import CpaError
from cpa.support.progress import log

_OPENING_BYTES = 20_000
_COUNTED_SUFFIXES = (".tsv", ".csv", ".txt", ".jsonl")
_BLOCK_BYTES = 1 << 20


@dataclass(frozen=True, slots=True)
class TextFile:
    """A file to be read as text, with the encoding that the user has stated for it.

    Attributes:
        path: Where the file is. It may be compressed.
        encoding: The encoding to use if the file is not Unicode. With None it is guessed, and a
            warning says so.
    """

    path: Path
    encoding: str | None = None

    def __post_init__(self) -> None:
        if self.encoding:
            codec_named(self.encoding)  # refuses an unknown name before anything is read

    @classmethod
    def of(cls, file: Path | TextFile) -> TextFile:
        """The file itself, or for a bare path a file with no stated encoding."""
        return file if isinstance(file, TextFile) else cls(file)

    @property
    def codec(self) -> str:
        """The codec that the file is read with."""
        stated = codec_named(self.encoding) if self.encoding else None
        return _codec_of(self.path, fingerprint(self.path), stated)

    def lines(self) -> Iterator[str]:
        """Each line with its line end. Raises at a line that is too long or is not text."""
        with open_unpacked(self.path) as content:
            text = io.TextIOWrapper(content, self.codec, "surrogateescape")
            try:
                for number, line in enumerate(whole_lines(text, limits.ROW_CHARACTERS + 1), 1):
                    if line is None:
                        problem = f"the row is longer than {limits.ROW_CHARACTERS:,} characters"
                        raise CpaError(problem, "Put one record on each row.", self.path, number)
                    if not _is_text(line):
                        problem = "these bytes are not text in the file's encoding"
                        fix = "Save it as UTF-8 or .xlsx, or give --encoding."
                        raise CpaError(problem, fix, self.path, number)
                    yield line
            except (*DAMAGED_ARCHIVE, UnicodeError) as error:
                problem = f"the file is damaged ({error})"
                raise CpaError(problem, "Copy it again.", self.path) from None


def read_text(file: Path | TextFile) -> str:
    """The whole text of a file."""
    return "".join(TextFile.of(file).lines())


def opening_text(file: Path | TextFile) -> str:
    """The start of a file's text, by which its layout can be told."""
    file = TextFile.of(file)
    text = head(file.path, _OPENING_BYTES).decode(file.codec, "ignore")
    return without_colour_codes(with_plain_line_ends(text)).removeprefix("\ufeff")


def require_file(path: Path) -> None:
    """Raise unless `path` is an existing file, which no other program keeps to itself."""
    require_no_device(path)
    if path.is_dir():
        raise CpaError("this is a folder, not a file", "Name a file inside it.", path)
    if not path.exists():
        require_short_enough(path)
        raise CpaError("no such file", "Check the path.", path)
    if IS_WINDOWS and path.is_file():
        try:
            when_free(lambda: path.open("rb").close())
        except PermissionError as error:
            fix = "Close it in Excel or any other program, and check its permissions."
            raise CpaError(f"cannot read it ({error.strerror})", fix, path) from None


@contextmanager
def open_unpacked(path: Path) -> Iterator[IO[bytes]]:
    """The bytes of a file, decompressed if need be."""
    require_file(path)
    with path.open("rb") as raw:
        yield decompressed(raw)


def head(path: Path, size: int = 4096) -> bytes:
    """The first bytes of a file, decompressed if need be."""
    with open_unpacked(path) as content:
        try:
            return content.read(size)
        except DAMAGED_ARCHIVE as error:
            raise CpaError(f"cannot unpack it ({error})", "Copy it again.", path) from None


def count_lines(path: Path) -> int | None:
    """How many lines a file has, for a progress bar; None if its lines are not its records."""
    if path.suffix.lower() not in _COUNTED_SUFFIXES:
        return None
    count = 0
    with path.open("rb") as file:
        while block := file.read(_BLOCK_BYTES):
            count += block.count(b"\n")
    return count


@lru_cache(maxsize=256)
def _codec_of(path: Path, version: str, stated: str | None) -> str:
    """Cached, so that each `version` of a file is examined, and warned of, only once."""
    codec = codec_for(head(path, SAMPLE_BYTES), stated)
    is_our_temporary_copy = path.name.startswith(".")
    if not (stated or is_unicode(codec) or is_our_temporary_copy):
        log.warning(guess_notice(path, codec))
    return codec


def _is_text(line: str) -> bool:
    """Whether a line has no zero byte, and none of the surrogates that stand for bad bytes."""
    if "\0" in line:
        return False
    return line.isascii() or not any("\udc80" <= character <= "\udcff" for character in line)
