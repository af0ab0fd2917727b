"""Open files that are read once, from start to end: unpacking them, and reading their text."""

from __future__ import annotations

import bz2
import gzip
import io
import lzma
import re
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import IO, Any

DAMAGED_ARCHIVE = (EOFError, OSError, zlib.error, lzma.LZMAError)  # what unpacking may raise
_OPENERS_BY_SIGNATURE: dict[bytes, Callable[[IO[bytes]], Any]] = {
    rb"\x1f\x8b\x08": gzip.open,
    rb"BZh\d(1AY&SY|\x17rE8P)": bz2.open,
    rb"\xfd7zXZ\0": lzma.open,
}
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*[mK]")
_SIGNATURE_BYTES = 10
_PIECE_CHARACTERS = 50_000
_LONGEST_WORD = 200
_SAMPLE_BLOCKS = 4
_BLOCK_CHARACTERS = 6_000


def decompressed(stream: io.BufferedReader) -> IO[bytes]:
    """The content of a gzip, bzip2 or xz stream. Any other stream is returned as it is."""
    start = stream.peek(_SIGNATURE_BYTES)
    for signature, opener in _OPENERS_BY_SIGNATURE.items():
        if re.match(signature, start):
            return opener(stream)
    return stream


def with_plain_line_ends(text: str) -> str:
    """Text in which the line ends of Windows and of old Macs have become line feeds."""
    return re.sub(r"\r\n?", "\n", text) if "\r" in text else text


def without_colour_codes(text: str) -> str:
    """Text without the codes that colour it in a terminal, as `grep --color=always` adds them."""
    return _COLOUR_CODE.sub("", text) if "\x1b" in text else text


def whole_lines(stream: IO[str], too_long: int) -> Iterator[str | None]:
    """Each line with its line end. None stands for a line of `too_long` characters or more."""
    while line := stream.readline(too_long):
        if len(line) < too_long:
            yield without_colour_codes(line)
            continue
        yield None
        while line and not line.endswith("\n"):
            line = stream.readline(too_long)


@dataclass(frozen=True)
class TextStream:
    """An open text file, whose start can be looked at before it is read.

    Attributes:
        name: What the file is called in messages and in the sources of its sentences.
        stream: The whole text.
        start: The first few megabytes, which are still to be read from `stream`.
    """

    name: str
    stream: IO[str]
    start: str

    @classmethod
    def decode(cls, name: str, content: io.BufferedReader, codec: str) -> TextStream:
        """The text of a stream of bytes. A byte that is not text becomes U+FFFD."""
        start = with_plain_line_ends(content.peek().decode(codec, "replace"))
        return cls(name, io.TextIOWrapper(content, codec, "replace"), without_colour_codes(start))

    @cached_property
    def sample(self) -> list[str]:
        """Filled lines from several places, so that a long preface does not decide the layout."""
        blocks = [self.start]
        if len(self.start) > _SAMPLE_BLOCKS * _BLOCK_CHARACTERS:
            step = len(self.start) // _SAMPLE_BLOCKS
            blocks = [self._block_after(number * step) for number in range(_SAMPLE_BLOCKS)]
        return [line for line in "\n".join(blocks).split("\n") if line.strip()]

    @cached_property
    def sample_text(self) -> str:
        """The lines of the sample as one text."""
        return "\n".join(self.sample)

    def pieces(self) -> Iterator[str]:
        """Each line with its line end. A very long line comes in parts, cut between words."""
        readline = self.stream.readline
        while piece := readline(_PIECE_CHARACTERS):
            if len(piece) == _PIECE_CHARACTERS:
                piece = self._to_end_of_word(piece)
            yield without_colour_codes(piece)

    def lines(self, too_long: int) -> Iterator[str | None]:
        """Whole lines. None stands for a line of `too_long` characters or more."""
        return whole_lines(self.stream, too_long)

    def _block_after(self, position: int) -> str:
        """A block of the sample, which begins where the next line begins."""
        begin = 0
        if position:
            line_end = self.start.find("\n", position, position + _PIECE_CHARACTERS)
            if line_end < 0:
                return ""
            begin = line_end + 1
        end = self.start.find("\n", begin + _BLOCK_CHARACTERS, begin + _PIECE_CHARACTERS)
        if end < 0:
            end = begin + _BLOCK_CHARACTERS
        return self.start[begin:end]

    def _to_end_of_word(self, piece: str) -> str:
        for _ in range(_LONGEST_WORD):
            if piece[-1].isspace():
                break
            piece += self.stream.read(1)
        return piece
