"""The files inside zip and tar archives, read in one pass and within size limits.

Word, OpenDocument and EPUB files are zip archives too. Of those, only the parts with text are read.
"""

from __future__ import annotations

import io
import re
import shutil
import tarfile
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import IO, Any, NamedTuple, cast

from cpa.io.encodings import SAMPLE_BYTES
from cpa.io.folders import is_hidden
from cpa.io.office import word_parts, workbook_part
from cpa.io.streams import DAMAGED_ARCHIVE, decompressed
from cpa.support import limits
from cpa.support.errors import CpaError
from cpa.support.signatures import ZIP, seems

# What reading a member may raise: our own refusals, and the signs of damage.
READING_ERRORS = (CpaError, *DAMAGED_ARCHIVE, zipfile.BadZipFile, tarfile.TarError, UnicodeError)
_TAR_SIGNATURE = re.compile(rb"(?s).{257}ustar")


class Member(NamedTuple):
    """A file that is no archive, and that may have come out of one."""

    name: str
    content: io.BufferedReader | Exception  # the exception says why it cannot be read


def members(name: str, raw: IO[bytes], depth: int = 0) -> Iterator[Member]:
    """The file itself, decompressed, or each file in it if it is an archive.

    Each member must be read before the next is asked for. Its first `SAMPLE_BYTES` can be peeked
    at. `depth` is the number of archives that `raw` is inside.
    """
    try:
        stream = _buffered(raw)
        content = decompressed(stream)
        is_compressed = content is not stream
        if is_compressed:
            stream = _buffered(content)
        start = stream.peek()
        is_zip = start.startswith(ZIP)
        if not (is_zip or _TAR_SIGNATURE.match(start)):
            yield Member(name, _buffered(stream, SAMPLE_BYTES))
        elif depth > limits.ARCHIVE_NESTING:
            raise CpaError(f"archives are nested over {limits.ARCHIVE_NESTING} deep", "Unpack it.")
        elif not is_zip:
            yield from _tar_members(name, stream, depth)
        elif depth == 0 and not is_compressed:
            yield from _zip_members(name, raw, depth)
        else:
            with tempfile.TemporaryFile() as copy:  # a zip file is read from its end
                shutil.copyfileobj(stream, copy)
                yield from _zip_members(name, copy, depth)
    except READING_ERRORS as error:
        yield Member(name, error)


def share_read(content: io.BufferedReader) -> float:
    """The share that has been read of what a member's buffer has taken from the file."""
    return content.tell() / max(1, content.raw.tell())


class _ForwardOnly(io.RawIOBase):
    """A view of a stream that can neither seek in it nor close it."""

    def __init__(self, stream: Any) -> None:
        self._stream = stream
        self._position = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        count = self._stream.readinto(buffer)
        self._position += count
        return count

    def tell(self) -> int:
        return self._position


def _buffered(stream: IO[bytes], size: int = io.DEFAULT_BUFFER_SIZE) -> io.BufferedReader:
    return io.BufferedReader(_ForwardOnly(stream), size)


def _is_visible(member_name: str) -> bool:
    return not any(map(is_hidden, PurePosixPath(member_name).parts))


def _tar_members(name: str, stream: IO[bytes], depth: int) -> Iterator[Member]:
    with tarfile.open(fileobj=stream, mode="r|") as archive:
        for part in archive:
            if part.isfile() and _is_visible(part.name):
                content = cast("IO[bytes]", archive.extractfile(part))
                yield from members(f"{name}/{part.name}", content, depth + 1)


def _zip_members(name: str, file: IO[bytes], depth: int) -> Iterator[Member]:
    with zipfile.ZipFile(file) as archive:
        document_parts = _document_parts(archive)
        if sum(part.file_size for part in document_parts) > limits.UNPACKED_SHEET_BYTES:
            raise _too_large()
        parts = document_parts or sorted(archive.infolist(), key=lambda part: part.filename)
        for part in parts:
            if not part.is_dir() and _is_visible(part.filename):
                is_document_body = bool(document_parts) and part is document_parts[0]
                part_name = name if is_document_body else f"{name}/{part.filename}"
                yield from _members_of_part(part_name, archive, part, depth)


def _members_of_part(
    name: str, archive: zipfile.ZipFile, part: zipfile.ZipInfo, depth: int
) -> Iterator[Member]:
    most_bytes = max(limits.UNPACKED_SHEET_BYTES, limits.UNPACKING_RATIO * part.compress_size)
    if part.file_size > most_bytes:
        yield Member(name, _too_large())
        return
    try:
        with archive.open(part) as content:
            yield from members(name, content, depth + 1)
    except RuntimeError:  # also NotImplementedError
        yield Member(name, CpaError("it is locked, or packed in a rare way", "Unpack it first."))
    except READING_ERRORS as error:
        yield Member(name, error)


def _too_large() -> CpaError:
    problem = f"it unpacks to more than {limits.UNPACKED_SHEET_BYTES / 1e6:.0f} MB"
    return CpaError(problem, "Unpack it, or save it as text.")


def _document_parts(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    """The parts with the text, if the archive is a Word, OpenDocument or EPUB file."""
    names = archive.namelist()
    media_type = b""
    if "mimetype" in names:
        with archive.open("mimetype") as file:
            media_type = file.readline(limits.LINE_CHARACTERS)
    if b"spreadsheet" in media_type or workbook_part(archive) or "xl/workbook.bin" in names:
        fix = "Save the sheet as CSV; or, for a concordance, use `cpa convert`."
        raise seems("a workbook", fix)
    if b"epub" in media_type:
        wanted = [name for name in names if name.endswith(("html", ".htm"))]
    elif b"opendocument" in media_type:
        wanted = ["content.xml"]
    else:
        wanted = word_parts(archive)
    return [archive.getinfo(name) for name in wanted if name in names]
