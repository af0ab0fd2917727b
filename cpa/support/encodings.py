"""Which encoding a file is in."""

from __future__ import annotations

import codecs
import re
from contextlib import suppress

from cpa.support.errors import CpaError

SAMPLE_BYTES = 4_000_000
UTF_8 = "utf-8-sig"  # with or without a byte-order mark
_UTF_8_LETTER = re.compile(rb"\xc3[\x80-\xbf]|\xe2\x80[\x80-\xbf]")


def codec_named(name: str) -> str:
    try:
        b"a".decode(name, "ignore")
        return codecs.lookup(name).name
    except (LookupError, ValueError):
        fix = "Give a name such as windows-1250, latin-1 or mac-roman."
        raise CpaError(f"unknown encoding '{name}'", fix) from None


def is_unicode(codec: str) -> bool:
    return codec.startswith("utf")


def codec_for(sample: bytes, stated: str | None = None) -> str:
    """The codec for a file that starts with `sample`. `stated` serves unless it is Unicode."""
    is_wide = b"\0" in sample
    with suppress(UnicodeError):
        if not is_wide:
            codecs.utf_8_decode(sample, "strict", len(sample) < SAMPLE_BYTES)
            return stated if stated and sample.isascii() and not is_unicode(stated) else UTF_8
    import chardet

    # Pages of plain English would outvote the few lines that tell the encodings apart.
    first, *rest = [sample] if is_wide else sample.splitlines(keepends=True)
    found = chardet.detect(
        first + b"".join(line for line in rest if not line.isascii()),
        encoding_era=chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_MAC,
        # UTF-8 with pieces pasted in from Windows: `normalise` mends it, if it is read as either.
        include_encodings=("utf-8", "cp1252")
        if not is_wide and _UTF_8_LETTER.search(sample)
        else None,
        no_match_encoding="utf-8",
        prefer_superset=True,
        max_bytes=SAMPLE_BYTES,
    )["encoding"]
    codec = codecs.lookup(found or "utf-8").name
    codec = stated if stated and not (is_wide and found and is_unicode(codec)) else codec
    return UTF_8 if codec == "utf-8" else codec


def guess_notice(what: object, codec: str) -> str:
    return f"{what}: not Unicode, so read as {codec}. If letters look wrong, give --encoding."
