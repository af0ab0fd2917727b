"""Which encoding a file is in."""

from __future__ import annotations

import codecs
import re
from contextlib import suppress
from itertools import islice

from cpa.support.errors import CpaError

SAMPLE_BYTES = 4_000_000
UTF_8 = "utf-8-sig"  # with or without a byte-order mark
_USUAL = "Windows-1252"
_FOREIGN = re.compile(rb"[\x80-\xff][A-Za-z\x80-\xff]*")
_DECLARATION = re.compile(rb"<\?xml [^<>]*>|<meta [^<>]*charset[^<>]*>", re.I)
_NOT_PROSE = re.compile(rb"[^A-Za-z\x80-\xff ,.']")
_CONTEXT_BYTES, _DECLARATION_BYTES, _WORDS = 20, 2_000, 5_000
# Pieces of UTF-8, which `normalise` mends, or nothing beyond ASCII but Windows' quotes and dashes.
_WESTERN = re.compile(rb"\xc3[\x80-\xbf]|\xe2\x80|\A[\0-\x7f\x85\x91-\x97\xa0]*\Z")
# Windows-1252 is so much the commonest that another must win clearly, most of all on few words.
_WESTERN_ODDS, _ODDS_ON_ONE_WORD = 1.2, 2.5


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
    codec = stated if stated and not is_wide else _guessed(sample, is_wide) or stated or "utf-8"
    return UTF_8 if codec == "utf-8" else codec


def _guessed(sample: bytes, is_wide: bool) -> str | None:
    import chardet

    evidence = sample if is_wide else _foreign_words(sample)
    ranked = chardet.detect_all(
        evidence,
        ignore_threshold=True,
        encoding_era=chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_MAC,
        include_encodings=("utf-8", _USUAL) if not is_wide and _WESTERN.search(evidence) else None,
        no_match_encoding="utf-8",
        prefer_superset=True,
    )
    odds = _WESTERN_ODDS + _ODDS_ON_ONE_WORD / max(1, len(set(_FOREIGN.findall(evidence))))
    best = max(ranked, key=lambda r: r["confidence"] * odds ** (r["encoding"] == _USUAL))[
        "encoding"
    ]
    if (
        best
        and not is_wide
        and evidence.decode(best, "replace") == evidence.decode(_USUAL, "replace")
    ):
        best = _USUAL  # the words do not tell them apart
    return best and codecs.lookup(best).name


def _foreign_words(sample: bytes) -> bytes:
    """Pages of plain English would outvote the few words that tell the encodings apart."""
    found = []
    for word in islice(_FOREIGN.finditer(sample), _WORDS):
        before = sample[max(0, word.start() - _CONTEXT_BYTES) : word.start()]
        if len(word[0]) > 1 or before[-1:].isalpha():  # a sign such as £ is at home in any
            found.append(_NOT_PROSE.split(before)[-1] + word[0])
    declarations = _DECLARATION.findall(sample, 0, _DECLARATION_BYTES)
    return b" ".join([*declarations, *dict.fromkeys(found), b""])


def guess_notice(what: object, codec: str) -> str:
    return f"{what}: not Unicode, so read as {codec}. If letters look wrong, give --encoding."
