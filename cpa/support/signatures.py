"""File signatures: telling from its first bytes what a file is, when it is not what was wanted."""

from __future__ import annotations

import re

from cpa.support.errors import CpaError

ZIP = b"PK\x03\x04"
OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_AS_TEXT = "Save its text as a .txt file."
# A regular expression for the first bytes, what such a file is, and what the user can do.
_UNREADABLE_KINDS = (
    (rb"%PDF-", "a PDF file", _AS_TEXT),
    (rb"\{\\rtf", "an RTF file", _AS_TEXT),
    (OLD_OFFICE, "an old Word or Excel file", "Save it as .docx or .txt, or as CSV."),
    (
        rb"Rar!\x1a|7z\xbc\xaf|\x28\xb5\x2f\xfd",
        "a RAR, 7z or Zstandard archive",
        "Unpack it first.",
    ),
    (rb"SQLite format 3", "an SQLite database", "Export its text as CSV."),
    (rb"PAR1[\0-\x1f]|ARROW1\0", "a Parquet or Arrow table", "Export it as JSON Lines or CSV."),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0", "a picture", "Give a file of text."),
)


def seems(what: str, fix: str) -> CpaError:
    """The error for a file that seems to be `what`, and so cannot be read here."""
    return CpaError(f"this seems to be {what}", fix)


def refuse_other_kinds(start: bytes) -> None:
    """Raise a `CpaError` if a file that starts with these bytes is of a kind that we cannot read."""
    for signature, what, fix in _UNREADABLE_KINDS:
        if re.match(signature, start):
            raise seems(what, fix)
