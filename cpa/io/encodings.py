"""Which encoding a file is in: Unicode if it is that, or else as stated, or else as guessed."""

from __future__ import annotations

import codecs

from cpa.support.errors import CpaError

SAMPLE_BYTES = 4_000_000  # how much of a file is looked at to tell its encoding and its layout
_LETTERS_PER_STRAY_BYTE = 4  # beyond ASCII, in a file that is taken for UTF-8
_UTF_8 = "utf-8-sig"  # with or without a byte-order mark


def codec_named(name: str) -> str:
    """Python's own name for an encoding that a user has named."""
    try:
        b"a".decode(name, "ignore")  # refuses codecs that are not for text, such as base64
        return codecs.lookup(name).name
    except (LookupError, ValueError):
        fix = "Give a name such as windows-1250, latin-1 or mac-roman."
        raise CpaError(f"unknown encoding '{name}'", fix) from None


def is_unicode(codec: str) -> bool:
    """Whether a codec is UTF-8, UTF-16 or UTF-32."""
    return codec.startswith("utf")


def codec_for(sample: bytes, stated: str | None = None) -> str:
    """The codec of a file that starts with `sample`.

    The codec that the user has `stated` is used only if the file is not Unicode.
    """
    if b"\0" in sample:  # UTF-16 or UTF-32, if it is text at all
        codec = _guess(sample) or stated
    elif sample.isascii():  # other letters may come after the sample
        codec = stated if stated and not is_unicode(stated) else _UTF_8
    elif _is_utf_8(sample):
        codec = _UTF_8
    else:
        codec = stated or _guess(sample)
    return _UTF_8 if codec is None or codec == "utf-8" else codec


def guess_notice(files: object, codec: str) -> str:
    """The warning that the encoding of some files has been guessed."""
    return f"{files}: not Unicode, so read as {codec}. If letters look wrong, give --encoding."


def _is_utf_8(sample: bytes) -> bool:
    """Whether nearly all of what is not ASCII is UTF-8. A corpus often has a few damaged bytes."""
    text = sample.decode("utf-8", "ignore")
    damaged_bytes = len(sample) - len(text.encode())
    return len(text) - len(text.encode("ascii", "ignore")) > _LETTERS_PER_STRAY_BYTE * damaged_bytes


def _guess(sample: bytes) -> str | None:
    import chardet

    name = chardet.detect(
        sample,
        encoding_era=chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_MAC,
        max_bytes=SAMPLE_BYTES,
        no_match_encoding="utf-8",
        prefer_superset=True,
    )["encoding"]
    return codecs.lookup(name).name if name else None
