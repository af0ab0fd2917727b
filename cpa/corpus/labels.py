"""Labels: `7` is a norm, `7.a` an exploitation of it, `u` fits no pattern, `x` is no verb use."""

from __future__ import annotations

import re
from unicodedata import normalize

from cpa.support.errors import CpaError

UNCLASSIFIED = "u"
NOT_A_VERB = "x"
_DATE = re.compile(r"\d{4}-\d\d-\d\d.*|\d{1,2}([./-])\d{1,2}\1\d{2,4}|\d{1,2}[- .]+[A-Z][a-z]{2}")
_NUMBERED = re.compile(r"'?0*(?P<number>\d+)(?: ?[.,] ?(?P<suffix>\w*))?")


def clean_label(cell: str) -> str:
    """The label in a cell, as typed or as a spreadsheet changed it; empty if there is none."""
    label = " ".join(normalize("NFKC", cell).split())
    if _DATE.fullmatch(label):
        fix = "Format the label column as text and type the label again."
        raise CpaError(f"the label '{label}' has been turned into a date", fix)
    if numbered := _NUMBERED.fullmatch(label):
        suffix = (numbered["suffix"] or "").lower()
        has_suffix = bool(suffix.strip("0"))  # a spreadsheet may write 7 as 7.0
        return f"{numbered['number']}.{suffix}" if has_suffix else numbered["number"]
    if label.lower() in (UNCLASSIFIED, NOT_A_VERB):
        return label.lower()
    return "" if label == "_" else label


def pattern_of(label: str) -> str:
    """The label without its exploitation suffix."""
    return label.partition(".")[0] if label[:1].isdigit() else label


def names_pattern(label: str) -> bool:
    """Whether a label is a pattern's, and not empty, `u` or `x`."""
    return label not in ("", UNCLASSIFIED, NOT_A_VERB)


def label_order(label: str) -> tuple[bool, int, str]:
    """A key that sorts 2 before 10, and numbers before letters."""
    number = re.match(r"\d+", label)
    if number is None:
        return True, 0, label
    return False, int(number[0]), label
