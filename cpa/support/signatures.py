"""Saying what a file is when it is not what was asked for."""

from __future__ import annotations

import re

from cpa.support.errors import CpaError

ZIP, OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_AS_TEXT, _UNPACK = "Save its text as a .txt file.", "Unpack it first."
_KINDS = (
    (rb"%PDF-", "a PDF file", _AS_TEXT),
    (rb"\{\\rtf", "an RTF file", _AS_TEXT),
    (OLD_OFFICE, "an old Word or Excel file", "Save it as .docx or .txt, or as CSV."),
    (rb"Rar!\x1a|7z\xbc\xaf|\x28\xb5\x2f\xfd", "a RAR, 7z or Zstandard archive", _UNPACK),
    (rb"SQLite format 3", "an SQLite database", "Export its text as CSV."),
    (rb"PAR1[\0-\x1f]|ARROW1\0", "a Parquet or Arrow table", "Export it as JSON Lines or CSV."),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0", "a picture", "Give a file of text."),
)


def seems(what: str, fix: str) -> CpaError:
    return CpaError(f"this seems to be {what}", fix)


def refuse_other_kinds(start: bytes) -> None:
    for signature, what, fix in _KINDS:
        if re.match(signature, start):
            raise seems(what, fix)
