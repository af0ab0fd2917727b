"""Numbers as people type them into cells."""

from __future__ import annotations

import re

from cpa.support.errors import CpaError

_AMBIGUOUS_COMMA = re.compile(r"[1-9]\d{0,2},\d{3}")
_NUMBER = re.compile(r"(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,2})?")


def positive_number(cell: str) -> float:
    """The number in a cell, which may have a decimal comma or a percent sign."""
    text = re.sub(r"[%\s]", "", cell)
    if _AMBIGUOUS_COMMA.fullmatch(text):
        raise CpaError(f"'{cell}' could be a thousand or a fraction", "Write it without the comma.")
    commas_group_thousands = "." in text or text.count(",") > 1
    text = text.replace(",", "" if commas_group_thousands else ".")
    if not _NUMBER.fullmatch(text) or float(text) == 0:
        raise CpaError(f"'{cell}' is not a positive number", "Correct it.")
    return float(text)
