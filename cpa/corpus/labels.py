"""Labels: `7` is a norm, `7.a` an exploitation of it, `u` fits no pattern, `x` is no verb use."""

from __future__ import annotations

import re
from unicodedata import normalize

from cpa.support.errors import CpaError

UNCLASSIFIED, NOT_A_VERB = "u", "x"
_DATE = re.compile(r"\d{4}-\d\d-\d\d.*|\d{1,2}([./-])\d{1,2}\1\d{2,4}|\d{1,2}[- .]+[A-Z][a-z]{2}")


def clean_label(cell: str) -> str:
    """A label as typed or as a spreadsheet changed it; empty when the line is unlabelled."""
    label = " ".join(normalize("NFKC", cell).split())
    if _DATE.fullmatch(label):
        fix = "Format the label column as text and type the label again."
        raise CpaError(f"the label '{label}' has been turned into a date", fix)
    if number := re.fullmatch(r"'?0*(\d+)(?: ?[.,] ?(\w*))?", label):
        suffix = (number[2] or "").lower()
        return f"{number[1]}.{suffix}" if suffix.strip("0") else number[1]
    if label.lower() in (UNCLASSIFIED, NOT_A_VERB):
        return label.lower()
    return "" if label == "_" else label


def pattern_of(label: str) -> str:
    """The label without its exploitation suffix."""
    return label.partition(".")[0] if label[:1].isdigit() else label


def names_pattern(label: str) -> bool:
    return label not in ("", UNCLASSIFIED, NOT_A_VERB)


def label_order(label: str) -> tuple[bool, int, str]:
    """Sorts 2 before 10, and numbers before letters."""
    number = re.match(r"\d+", label)
    return number is None, int(number[0]) if number else 0, label
