"""Labels that are decided in a review or an adjudication."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from cpa.corpus.lines import Line
from cpa.workspace.changes.change import CellEdit, Change
from cpa.workspace.changes.labelling import line_edits, lines_in_words
from cpa.workspace.changes.sheet_numbers import NUMBERING
from cpa.workspace.files.label_file import DECIDED_IN, LABEL
from cpa.workspace.keys import NumberedKey, numbered_keys
from cpa.workspace.labels.reconciling import reconcile
from cpa.workspace.numbering import number_of
from cpa.workspace.snapshot import Snapshot

REVIEW, ADJUDICATION = "review", "adjudication"
_VERBS = {REVIEW: "reviewed", ADJUDICATION: "adjudicated"}


def decide(snapshot: Snapshot, labels: Mapping[str, str], decided_in: str) -> Change:
    """The change that gives lines, by id, these labels, and records where they were decided.

    A label may be the one that the line has already. `decided_in` is `REVIEW` or `ADJUDICATION`.
    """
    summary = f"{_VERBS[decided_in]} {lines_in_words(snapshot, labels)}"
    distinct = set(labels.values())
    if len(distinct) == 1:
        summary += f" as {distinct.pop()}"
    edits = (
        *line_edits(snapshot, snapshot.annotator, labels),
        *line_edits(snapshot, snapshot.annotator, dict.fromkeys(labels, decided_in), DECIDED_IN),
    )
    return with_merged_keys(snapshot, Change(summary, edits=edits), known_keys={})


def without_decisions(snapshot: Snapshot, change: Change, line_ids: Iterable[str]) -> Change:
    """A change that clears labels, extended so that the lines no longer count as decided."""
    labels = reconcile(snapshot).current
    lines = snapshot.required_concordance().by_id
    cleared = {line_id: "" for line_id in line_ids if labels.value(lines[line_id], DECIDED_IN)}
    edits = line_edits(snapshot, snapshot.annotator, cleared, DECIDED_IN)
    return replace(change, edits=(*change.edits, *edits))


def keys_in_sheet(lines: Sequence[Line]) -> dict[str, str]:
    """By id, the key of the pattern that each label of a sheet names in the sheet's own numbers."""
    cells = sorted({line.extra.get(NUMBERING, "") for line in lines})
    keys = {number: key for cell in cells for number, key in numbered_keys(cell)}
    return {line.id: keys.get(number_of(line.label, keys), "") for line in lines}


def with_merged_keys(snapshot: Snapshot, change: Change, known_keys: Mapping[str, str]) -> Change:
    """The change, with each label that is taken over from a merged pattern recording that pattern.

    Such a label then goes back with the annotators' labels, if the merge is undone.

    Args:
        known_keys: By line id, the key that a label was chosen with. For any other line it is the
            key on which all who gave the line that label agree.
    """

    def with_key(edit: CellEdit) -> CellEdit:
        if edit.column != LABEL or not isinstance(edit.target, Line):
            return edit
        key = known_keys.get(edit.target.id) or _shared_key(snapshot, edit.target, edit.value)
        pattern = snapshot.numbering.with_key(key)
        if pattern is None or pattern.key == key:
            return edit
        return replace(edit, given_as=str(NumberedKey(pattern.number, key)))

    return replace(change, edits=tuple(with_key(edit) for edit in change.edits))


def _shared_key(snapshot: Snapshot, line: Line, label: str) -> str:
    """The key with which everyone who gave a line this label gave it; empty if they differ."""
    everyone = reconcile(snapshot).by_annotator.values()
    meanings = [labels.meaning_of(line, labels.join) for labels in everyone]
    keys = {meaning.merged_key for meaning in meanings if meaning.label == label}
    return keys.pop() if len(keys) == 1 else ""
