"""The files of a corpus, out of their folders and archives."""

from __future__ import annotations

import io
import os
import re
import shutil
import tarfile
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import IO, Any, cast

from cpa.io.encodings import SAMPLE_BYTES
from cpa.io.files import DAMAGED_ARCHIVE, decompressed
from cpa.io.office import word_parts, workbook_part
from cpa.support import limits
from cpa.support.errors import CpaError
from cpa.support.signatures import ZIP, seems

DAMAGE = (*DAMAGED_ARCHIVE, zipfile.BadZipFile, tarfile.TarError, UnicodeError)
Member = tuple[str, io.BufferedReader | Exception]  # a file's name; its content, or why it has none
_TAR = re.compile(rb"(?s).{257}ustar")


def files_in(path: Path) -> Iterator[tuple[Path, str]]:
    """With their names, in a fixed order. A folder that cannot be listed stands for its files."""
    if path.is_file():
        yield path, path.name
        return
    if not path.is_dir():
        raise CpaError("no such file or folder", "Check the path.", path)
    found: list[Path] = []
    seen = {path.resolve()}
    walk = os.walk(path, onerror=lambda error: found.append(Path(error.filename)), followlinks=True)
    for folder, folders, names in walk:
        found += (Path(folder, name) for name in names if not _is_hidden(name))
        inner = sorted(name for name in folders if not _is_hidden(name))
        folders.clear()
        for name in inner:  # a link may lead back, or to a folder that is read anyway
            place = Path(folder, name)
            is_alias = place.is_symlink() and place.resolve().is_relative_to(path.resolve())
            if not is_alias and place.resolve() not in seen:
                seen.add(place.resolve())
                folders.append(name)
    if not found:
        raise CpaError("the folder holds no files", "Check the path.", path)
    yield from ((file, file.relative_to(path).as_posix()) for file in sorted(found))


def _is_hidden(name: str) -> bool:
    return name.startswith((".", "~$")) or name in ("__MACOSX", "Thumbs.db", "desktop.ini")


def members(name: str, raw: IO[bytes], depth: int = 0) -> Iterator[Member]:
    """The file itself, unpacked, or each file in an archive. Each must be read before the next."""
    try:
        stream = _buffered(raw)
        if (content := decompressed(stream)) is not stream:
            stream = _buffered(content)
        start = stream.peek()
        if not (start.startswith(ZIP) or _TAR.match(start)):
            yield name, _buffered(stream, SAMPLE_BYTES)
        elif depth > limits.ARCHIVE_NESTING:
            raise CpaError(f"archives are nested over {limits.ARCHIVE_NESTING} deep", "Unpack it.")
        elif not start.startswith(ZIP):
            yield from _in_tar(name, stream, depth)
        elif not depth and content is stream:
            yield from _in_zip(name, raw, depth)
        else:
            with tempfile.TemporaryFile() as copy:  # a zip file is read from its end
                shutil.copyfileobj(stream, copy)
                yield from _in_zip(name, copy, depth)
    except (CpaError, *DAMAGE) as error:
        yield name, error


class _Unseekable(io.RawIOBase):
    """Lends any stream to a buffer, which must neither move nor close it."""

    def __init__(self, stream: Any) -> None:
        self.stream, self._lent = stream, 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._lent += (count := self.stream.readinto(buffer))
        return count

    def tell(self) -> int:
        return self._lent


def _buffered(stream: IO[bytes], size: int = io.DEFAULT_BUFFER_SIZE) -> io.BufferedReader:
    return io.BufferedReader(_Unseekable(stream), size)


def share_used(content: io.BufferedReader) -> float:
    """Of what a member's buffer has taken from the file, the part that has been read."""
    return content.tell() / max(1, content.raw.tell())


def _is_visible(member: str) -> bool:
    return not any(map(_is_hidden, PurePosixPath(member).parts))


def _in_tar(name: str, stream: IO[bytes], depth: int) -> Iterator[Member]:
    with tarfile.open(fileobj=stream, mode="r|") as archive:
        for part in archive:
            if part.isfile() and _is_visible(part.name):
                content = cast("IO[bytes]", archive.extractfile(part))
                yield from members(f"{name}/{part.name}", content, depth + 1)


def _in_zip(name: str, file: IO[bytes], depth: int) -> Iterator[Member]:
    with zipfile.ZipFile(file) as archive:
        parts = _document_parts(archive)
        is_document = bool(parts)
        if is_document and sum(part.file_size for part in parts) > limits.UNPACKED_SHEET_BYTES:
            raise _too_large()
        for part in parts or sorted(archive.infolist(), key=lambda part: part.filename):
            if part.is_dir() or not _is_visible(part.filename):
                continue
            inner = name if is_document and part is parts[0] else f"{name}/{part.filename}"
            most = max(limits.UNPACKED_SHEET_BYTES, limits.UNPACKING_RATIO * part.compress_size)
            try:
                if part.file_size > most:
                    raise _too_large()
                with archive.open(part) as content:
                    yield from members(inner, content, depth + 1)
            except RuntimeError:  # also NotImplementedError
                yield inner, CpaError("it is locked, or packed in a rare way", "Unpack it first.")
            except (CpaError, *DAMAGE) as error:
                yield inner, error


def _too_large() -> CpaError:
    problem = f"it unpacks to more than {limits.UNPACKED_SHEET_BYTES / 1e6:.0f} MB"
    return CpaError(problem, "Unpack it, or save it as text.")


def _document_parts(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    """The parts with the text, if the archive is a Word, OpenDocument or EPUB file."""
    names = archive.namelist()
    kind = b""
    if "mimetype" in names:
        with archive.open("mimetype") as file:
            kind = file.readline(limits.LINE_CHARACTERS)
    if b"spreadsheet" in kind or workbook_part(archive) or "xl/workbook.bin" in names:
        raise seems(
            "a workbook", "Save the sheet as CSV; or, for a concordance, use `cpa convert`."
        )
    if b"epub" in kind:
        wanted = [name for name in names if name.endswith(("html", ".htm"))]
    else:
        wanted = ["content.xml"] if b"opendocument" in kind else word_parts(archive)
    return [archive.getinfo(name) for name in wanted if name in names]
