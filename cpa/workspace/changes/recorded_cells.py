"""Comparing what the history recorded of a line with what its label file holds now."""

from __future__ import annotations

from dataclasses import dataclass

from cpa.corpus.lines import Line
from cpa.workspace.changes.values import given_as_cell, value_of
from cpa.workspace.files.label_file import CLEARED, LABEL, LabelRow
from cpa.workspace.history.steps import CellChange, Value
from cpa.workspace.keys import parse_given_as
from cpa.workspace.labels.joining import is_corrected
from cpa.workspace.labels.reconciling import reconcile
from cpa.workspace.snapshot import Snapshot


@dataclass(frozen=True, slots=True)
class CellNow:
    """The place of a recorded label, note or mark in today's files, and what it holds.

    Attributes:
        target: What an edit of it would name; None if it has neither a row nor a sentence.
        line_id: The id of its line; None if that has left the concordance.
        is_retyped: Whether a person has changed the label in the file.
    """

    target: Line | LabelRow | None
    line_id: str | None
    value: Value
    is_retyped: bool = False


class CellFinder:
    """Finds the cells of a history's steps in one snapshot."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._labels = reconcile(snapshot)
        self._lines = snapshot.concordance.by_id if snapshot.concordance else {}
        self._by_sentence = {line.key: line for line in reversed(self._lines.values())}

    def find(self, change: CellChange) -> CellNow:
        """Where a recorded cell is today, and what it holds."""
        labels = self._labels.by_annotator.get(change.annotator)
        recorded = change.line
        line, is_same_sentence = self._line_for(change.id, recorded)
        if labels is None:  # the annotator's file is gone
            target = line if is_same_sentence else recorded
            return CellNow(target, line.id if line else None, Value(""))
        if line:
            rows = [*labels.join.rows.get(line.id, []), *labels.join.changed.get(line.id, [])]
        else:
            key = recorded.key if recorded else ""
            rows = [
                row for row in labels.file.rows if (row.id, row.sentence_key) == (change.id, key)
            ]
        line_id = line.id if line else None
        for row in rows:
            if row.cell(change.column) or (change.column == LABEL and row.given_as):
                value = value_of(labels, row, change.column, self._snapshot.numbering)
                return CellNow(row, line_id, value, change.column == LABEL and row.is_retyped)
        value = Value("")
        if line and change.column == LABEL and labels.has_label_from_concordance(line, labels.join):
            label = labels.value(line, LABEL)
            value = Value(label, given_as_cell(label, self._snapshot.numbering) if label else "")
        if rows:
            return CellNow(rows[0], line_id, value)
        return CellNow(line if is_same_sentence else recorded, line_id, value)

    def _line_for(self, line_id: str, recorded: Line | None) -> tuple[Line | None, bool]:
        """The line with the recorded sentence, or with its id and nearly its words; and which it is."""
        with_id = self._lines.get(line_id)
        if recorded is None or (with_id and with_id.key == recorded.key):
            return with_id, True
        if recorded.key in self._by_sentence:
            return self._by_sentence[recorded.key], True
        if with_id and is_corrected(recorded, with_id):
            return with_id, False
        return None, False

    def pattern_is_gone(self, value: Value) -> bool:
        """Whether a label was given for a pattern that the entry lacks."""
        given = parse_given_as(value.given_as).unless_retyped(value.text)
        return given is not None and bool(given.key) and not self._labels.recorded.pattern_of(given)

    def in_todays_numbers(self, value: Value) -> str:
        """A recorded label under the number that its pattern has today; any other value as it is."""
        given = parse_given_as(value.given_as).unless_retyped(value.text)
        pattern = self._labels.recorded.pattern_of(given) if given and given.key else None
        if given and pattern:
            return pattern.number + value.text.removeprefix(given.number)
        return value.text

    def mean_the_same(self, first: Value, second: Value) -> bool:
        """Whether two values are the same, whatever numbers their patterns had at the time."""
        if self.pattern_is_gone(first) != self.pattern_is_gone(second):
            return False
        texts = [self.in_todays_numbers(value) for value in (first, second)]
        return texts[0] == texts[1] or set(texts) == {"", CLEARED}
