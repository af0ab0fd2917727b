"""Giving lines labels, notes and example marks."""

from __future__ import annotations

from collections.abc import Collection, Mapping

from cpa.corpus.labels import clean_label
from cpa.corpus.line_names import line_names
from cpa.support.errors import some
from cpa.workspace.changes.change import CellEdit, Change
from cpa.workspace.files.label_file import EXAMPLE, LABEL
from cpa.workspace.files.transaction import Conflict
from cpa.workspace.labels.example_marks import PINNED, REJECTED
from cpa.workspace.snapshot import Snapshot


def set_values(snapshot: Snapshot, values: Mapping[str, str], column: str = LABEL) -> Change:
    """The change that gives lines, by id, these labels, notes or marks. An empty one clears it."""
    if column == LABEL:
        values = {line_id: clean_label(label) for line_id, label in values.items()}
    edits = line_edits(snapshot, snapshot.annotator, values, column)
    return Change(_summary(lines_in_words(snapshot, values), values, column), edits=edits)


def line_edits(
    snapshot: Snapshot, annotator: str, values: Mapping[str, str], column: str = LABEL
) -> tuple[CellEdit, ...]:
    """The edits that give an annotator's lines, by id, these values."""
    concordance = snapshot.required_concordance()
    concordance.require_unique_ids()
    for line_id in values:
        if line_id not in concordance.by_id:
            raise Conflict(f"there is no line {line_id} any more", "Nothing was saved.")
    return tuple(
        CellEdit(annotator, concordance.by_id[line_id], column, value)
        for line_id, value in values.items()
    )


def lines_in_words(snapshot: Snapshot, ids: Collection[str]) -> str:
    """One line by its name, or several by their count, for a step's summary."""
    if len(ids) != 1:
        return f"{len(ids)} lines"
    return f"line {line_names(ids, snapshot.required_concordance().by_id)}"


def _summary(lines: str, values: Mapping[str, str], column: str) -> str:
    if column == EXAMPLE and set(values.values()) == {PINNED}:
        return f"pinned {lines} for the examples"
    if column == EXAMPLE and set(values.values()) == {REJECTED}:
        return f"barred {lines} from the examples"
    if column != LABEL:
        return f"changed the {column} of {lines}"
    labels = [label for label in dict.fromkeys(values.values()) if label]
    return f"labelled {lines} as {some(labels)}" if labels else f"cleared the label of {lines}"
