"""Labels as they are recorded: each with the `given_as` cell that says which pattern it means."""

from __future__ import annotations

from cpa.corpus.labels import NOT_A_VERB, UNCLASSIFIED
from cpa.workspace.files.label_file import CLEARED, LABEL, LabelRow
from cpa.workspace.history.steps import Value
from cpa.workspace.keys import GivenAs, NumberedKey, parse_given_as
from cpa.workspace.labels.reconciling import AnnotatorLabels
from cpa.workspace.numbering import Numbering, number_of


def given_as_cell(label: str, numbering: Numbering, replaces: str = "") -> str:
    """The `given_as` cell for a label in the entry's present numbers."""
    number = number_of(label, numbering.numbers)
    if pattern := numbering.with_number(number):
        return str(GivenAs(pattern.numbered_key, replaces))
    if number in (UNCLASSIFIED, NOT_A_VERB, CLEARED) or number.isdecimal():
        return str(GivenAs(NumberedKey(number, ""), replaces))
    return ""  # with no entry, a label may be any name


def value_of(labels: AnnotatorLabels, row: LabelRow, column: str, numbering: Numbering) -> Value:
    """A row's label, note or mark as the history records it: a label with the pattern that it means."""
    if column != LABEL:
        return Value(row.cell(column))
    meaning = labels.meaning_of_row(row)
    if meaning.numbered_key:
        replaces = "" if row.is_retyped else parse_given_as(row.given_as).replaces
        return Value(meaning.label, str(GivenAs(meaning.numbered_key, replaces)))
    if row.given_as and not row.is_retyped:
        return Value(row.label or CLEARED, row.given_as)
    return Value(row.label, "" if meaning.doubt else given_as_cell(row.label, numbering))
