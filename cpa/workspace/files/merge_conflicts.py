"""The markers that git leaves in a file when it cannot merge two people's changes."""

from __future__ import annotations

import re
from pathlib import Path

from cpa.support.errors import CpaError

# A spreadsheet that saves such a file pads the marker's row with delimiters, and may quote it.
_MARKER = re.compile(rb'^(?:\xef\xbb\xbf)?"?(?:<{7}|>{7}|\|{7})(?:[ \t,;"\r]|$)', re.MULTILINE)
_DIVIDER = re.compile(rb'^"?={7}"?[\t,;"\r]*$', re.MULTILINE)


def require_merged(path: Path, data: bytes, *, is_table: bool) -> None:
    """Refuse a file that holds both sides of a conflict, since either might be the wrong one.

    A line of equals signs alone counts only in a table: in pasted text it may underline a title.
    """
    marker = _MARKER.search(data)
    if not marker and is_table:
        marker = _DIVIDER.search(data)
    if marker:
        raise CpaError(
            "git has left a conflict marker here",
            "Keep the right rows, and delete the rows of <<<<<<<, ======= and >>>>>>>.",
            path,
            data.count(b"\n", 0, marker.start()) + 1,
        )
