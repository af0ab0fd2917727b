"""The cells that a change will write in one label file."""

from __future__ import annotations

from collections import defaultdict

from cpa.corpus.lines import Line
from cpa.workspace.files.label_file import (
    CLEARED,
    EXAMPLE,
    GIVEN_AS,
    LABEL,
    NOTE,
    LabelFile,
    LabelRow,
)
from cpa.workspace.folder import MAIN
from cpa.workspace.history.steps import CellChange, Value
from cpa.workspace.keys import GivenAs, parse_given_as
from cpa.workspace.labels.joining import Join
from cpa.workspace.labels.reconciling import AnnotatorLabels
from cpa.workspace.numbering import Numbering
from cpa.workspace.snapshot import Snapshot

Place = LabelRow | Line  # a row that is there, or a line that is to get one


class LabelDraft:
    """One annotator's file while a change is worked out. Nothing is written to disk.

    Attributes:
        numbering: The entry's numbering after the change.
        edited, retyped: What the history is to record; see `Step`.
    """

    def __init__(self, snapshot: Snapshot, labels: AnnotatorLabels, numbering: Numbering) -> None:
        self.snapshot = snapshot
        self.labels = labels
        self.numbering = numbering
        self.edited: list[CellChange] = []
        self.retyped: list[CellChange] = []
        self._changed: dict[LabelRow, dict[str, str]] = defaultdict(dict)
        self._added: dict[tuple[str, str], dict[str, str]] = {}  # by the line's id and key

    def write(self, place: Place, column: str, value: Value, line: Line | None) -> None:
        """Set a label, note or mark. `line` is the place's line."""
        if column != LABEL:
            self._cells(place)[column] = value.text
            return
        value = self._in_new_numbers(value)
        hides_a_label = self.labels.annotator == MAIN and line is not None and bool(line.label)
        is_blank = value.text == CLEARED and not hides_a_label
        self._cells(place).update({LABEL: "" if is_blank else value.text, GIVEN_AS: value.given_as})

    def write_sentence(self, row: LabelRow, line: Line) -> None:
        """Give a row a line's id and sentence."""
        self._changed[row].update(_sentence_cells(line))

    def has_new_sentence(self, row: LabelRow) -> bool:
        """Whether this change has already given a row a line's sentence."""
        return "node" in self._changed.get(row, {})

    def has_new_label(self, place: Place) -> bool:
        """Whether this change has already written a label there."""
        if isinstance(place, LabelRow):
            return LABEL in self._changed.get(place, {})
        return LABEL in self._added.get((place.id, place.key), {})

    def file(self) -> LabelFile:
        """The file after the change. A row that is left with nothing to say is removed."""
        if not (self._changed or self._added):
            return self.labels.file
        changed = {row.position: cells for row, cells in self._changed.items()}
        removed = {row.position for row in self._changed if self._is_left_empty(row)}
        file = self.labels.file
        if file.data is None:  # any line may be labelled later
            lines = (line for each in self.snapshot.concordances for line in each.lines)
            file = file.ready_for("".join(line.text for line in lines))
        return file.with_cells(changed, list(self._added.values()), removed)

    def join_holding(self, line: Line) -> Join | None:
        """The file's rows on the concordance that has a line. A line from the history may be in none."""
        for concordance in reversed(self.snapshot.concordances):
            present = concordance.by_id.get(line.id)
            if present and present.key == line.key:
                return self.labels.join_of(concordance)
        return None

    def line_of(self, row: LabelRow) -> Line | None:
        """The line that a row belongs to, if any."""
        for concordance in self.snapshot.concordances:
            line_id = self.labels.join_of(concordance).line_ids.get(row.position)
            if line_id is not None:
                return concordance.by_id[line_id]
        return None

    def _cells(self, place: Place) -> dict[str, str]:
        if isinstance(place, LabelRow):
            return self._changed[place]
        return self._added.setdefault((place.id, place.key), _sentence_cells(place))

    def _in_new_numbers(self, value: Value) -> Value:
        recorded = parse_given_as(value.given_as)
        given = recorded.unless_retyped(value.text)
        now = self.numbering.numbered_key(given.key) if given else None
        if given is None or now is None:
            return value
        label = now.number + value.text.removeprefix(given.number)
        return Value(label, str(GivenAs(now, recorded.replaces)))

    def _is_left_empty(self, row: LabelRow) -> bool:
        before = {LABEL: row.label, GIVEN_AS: row.given_as, NOTE: row.note, EXAMPLE: row.example}
        after = before | self._changed[row]
        has_value = any(after[column] for column in before)
        return not has_value and not self.labels.file.has_users_cells(row)


def _sentence_cells(line: Line) -> dict[str, str]:
    return {"id": line.id, "left": line.left, "node": line.node, "right": line.right}
