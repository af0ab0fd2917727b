"""The file's name and the line's number that grep, findstr and Select-String put before a line."""

from __future__ import annotations

import re
from collections.abc import Sequence

from cpa.corpus.measures import share

_DRIVE = r"(?:[A-Z]:\\)?"
_PATH_TEXT = r"[^:\t<>]{1,250}?"
# Only a text file's own name may hold spaces, or `He read example.org:` would be one.
_TEXT_FILE = rf"{_DRIVE}{_PATH_TEXT}\.(?i:txt|text|md|srt|csv|tsv)"
_OTHER_FILE = rf"{_DRIVE}(?:{_PATH_TEXT}[/\\])?[A-Za-z][^\s:]{{0,100}}?"
# A colon follows each part for a line that was found, and a hyphen for a line of its context.
_PLACES = (
    rf"{_TEXT_FILE}(?::\d+(?=:)|-\d+(?=-))",  # my novel.txt:12
    rf"{_OTHER_FILE}:\d+(?=:)",  # brown/ca01:12
    _TEXT_FILE,  # my novel.txt
    rf"{_OTHER_FILE}-\d+(?=-)",  # brown/ca01-13
    rf"{_OTHER_FILE}\.\w+(?=:\S)",  # europarl.en
    r"\d+",  # 12
)
_MARGIN = r"(?:> |  )?"  # of Select-String, when it shows context
PREFIX = re.compile(rf"{_MARGIN}({'|'.join(_PLACES)})[:-]")
_PART_OF_THE_TEXT = re.compile(r"\d+:\d|\d+-[a-z\d]")  # as in `10:30` and `12-year-old`
_SEPARATOR = "--"  # between two contexts
_NEARLY_ALL = 0.8


def recognises(lines: Sequence[str]) -> bool:
    """Whether nearly all these lines start with such a prefix."""
    printed = [line for line in lines if line.strip() != _SEPARATOR]
    has_prefix = [PREFIX.match(line) and not _PART_OF_THE_TEXT.match(line) for line in printed]
    return share(has_prefix) > _NEARLY_ALL
