"""What one annotator's label file becomes under a change."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from cpa.corpus.labels import NOT_A_VERB, UNCLASSIFIED
from cpa.corpus.lines import Line
from cpa.workspace.change import CellEdit
from cpa.workspace.findings import is_renumbered_label
from cpa.workspace.folder import MAIN
from cpa.workspace.joining import Join
from cpa.workspace.keys import GivenAs, NumberedKey, parse_given_as
from cpa.workspace.label_file import CLEARED, EXAMPLE, GIVEN_AS, LABEL, NOTE, LabelFile, LabelRow
from cpa.workspace.labels import AnnotatorLabels
from cpa.workspace.meanings import Meaning
from cpa.workspace.numbering import Numbering, number_of
from cpa.workspace.snapshot import Concordance, Snapshot
from cpa.workspace.steps import CellChange, Value
from cpa.workspace.transaction import Conflict


def given_as_cell(label: str, numbering: Numbering, replaces: str = "") -> str:
    """The `given_as` cell for a label in the entry's present numbers."""
    number = number_of(label, numbering.numbers)
    if pattern := numbering.with_number(number):
        return str(GivenAs((pattern.numbered_key,), replaces))
    if number in (UNCLASSIFIED, NOT_A_VERB, CLEARED) or number.isdecimal():
        return str(GivenAs((NumberedKey(number, ""),), replaces))
    return ""  # with no entry, a label may be any name


def value_of(labels: AnnotatorLabels, row: LabelRow, column: str, numbering: Numbering) -> Value:
    """A row's label, note or mark as the history records it: a label with the pattern that it means."""
    if column != LABEL:
        return Value(row.cell(column))
    meaning = labels.meaning_of_row(row)
    if meaning.pattern:
        replaces = "" if row.is_retyped else parse_given_as(row.given_as).replaces
        return Value(meaning.label, str(GivenAs((meaning.pattern.numbered_key,), replaces)))
    if row.is_retyped or not row.given_as:
        return Value(row.label, given_as_cell(row.label, numbering) if not meaning.doubt else "")
    return Value(row.label or CLEARED, row.given_as)


@dataclass(frozen=True, slots=True)
class Relabelled:
    """A label file after a change, and what the history records of it; see `history.Step`."""

    file: LabelFile
    edited: list[CellChange] = field(default_factory=list)
    merged: list[CellChange] = field(default_factory=list)
    retyped: list[CellChange] = field(default_factory=list)


class Relabelling:
    """Collects the cells to write in one file. `numbering` is the entry's after the change."""

    def __init__(self, snapshot: Snapshot, labels: AnnotatorLabels, numbering: Numbering) -> None:
        self._snapshot = snapshot
        self._labels = labels
        self._numbering = numbering
        self._changed: dict[int, dict[str, str]] = defaultdict(dict)  # by the row's position
        self._added: dict[tuple[str, str], dict[str, str]] = {}  # by the line's id and key
        self._emptied: list[LabelRow] = []
        self._history = Relabelled(labels.file)

    def result(self) -> Relabelled:
        file = self._labels.file
        changed = {position: cells for position, cells in self._changed.items() if cells}
        if changed or self._added:
            removed = {row.position for row in self._emptied if self._is_left_empty(row)}
            file = file.with_cells(changed, list(self._added.values()), removed)
        return Relabelled(file, self._history.edited, self._history.merged, self._history.retyped)

    def _is_left_empty(self, row: LabelRow) -> bool:
        cells = {LABEL: row.label, GIVEN_AS: row.given_as, NOTE: row.note, EXAMPLE: row.example}
        cells |= self._changed[row.position]
        has_value = any(cells[column] for column in (LABEL, GIVEN_AS, NOTE, EXAMPLE))
        return not has_value and not self._labels.file.has_users_cells(row)

    # The edits that were asked for

    def apply(self, edit: CellEdit) -> None:
        if isinstance(edit.target, LabelRow):
            line = self._line_of(edit.target)
            rows: Sequence[LabelRow] = [edit.target]
        else:
            line = edit.target
            rows = self._join_holding(line).rows.get(line.id, []) if self._holder(line) else []
        filled = [row for row in rows if row.cell(edit.column)]
        before = self._value_before(line, filled or rows, edit.column)
        after = self._value_after(edit)
        cells = self._cells_for(edit.column, after, line)
        if edit.moves_to:
            cells |= _sentence_cells(edit.moves_to)
        if rows:
            for row in (filled if edit.column == LABEL else filled[:1]) or rows[:1]:
                self._changed[row.position] |= cells
                if line and not row.sentence:
                    self._changed[row.position] |= _sentence_cells(line)
                if not after.text:
                    self._emptied.append(row)
        elif line and after.text:
            self._add(line, cells)
        place = edit.moves_to or line or edit.target
        recorded = self._history.merged if edit.follows_pattern else self._history.edited
        recorded.append(CellChange.at(edit.annotator, place, edit.column, before, after))

    def _value_before(self, line: Line | None, rows: Sequence[LabelRow], column: str) -> Value:
        before = self._snapshot.numbering
        if column == LABEL and line and self._holder(line):
            joined = self._join_holding(line)
            if self._labels.has_label_from_concordance(line, joined):
                if self._labels.meaning_of(line, joined).doubt:
                    return Value(line.label)
                return Value(line.label, given_as_cell(line.label, before, replaces=line.label))
        return value_of(self._labels, rows[0], column, before) if rows else Value("")

    def _value_after(self, edit: CellEdit) -> Value:
        if edit.column != LABEL:
            return Value(edit.value)
        if edit.given_as is not None:
            return Value(edit.value, edit.given_as)
        label = edit.value or CLEARED
        return Value(label, given_as_cell(label, self._numbering))

    def _cells_for(self, column: str, value: Value, line: Line | None) -> dict[str, str]:
        if column != LABEL:
            return {column: value.text}
        label, given_as = self._in_new_numbers(value)
        hides_a_label = self._labels.annotator == MAIN and line is not None and bool(line.label)
        if label == CLEARED and not hides_a_label:
            label = ""
        return {LABEL: label, GIVEN_AS: given_as}

    def _in_new_numbers(self, value: Value) -> tuple[str, str]:
        recorded = parse_given_as(value.given_as)
        given = recorded.naming(value.text)
        pattern = self._numbering.with_key(given.key) if given else None
        if not (given and pattern):
            return value.text, value.given_as
        label = pattern.number + value.text.removeprefix(given.number)
        return label, str(GivenAs((pattern.numbered_key,), recorded.replaces))

    # The rest of the file

    def record_all(self) -> None:
        """Give the labels that were not edited their new numbers, their keys and their sentences."""
        file = self._labels.file
        outdated = {cells for cells in file.given if self._is_outdated(*cells)}
        if outdated and (file.is_editable or self._moves_unrecorded_labels()):
            for row in file.rows:
                if (row.label, row.given_as) in outdated and LABEL not in self._changed[
                    row.position
                ]:
                    self._record(row)
        if file.is_editable:
            self._add_sentences()
        if self._numbering is not self._snapshot.numbering:
            self._override_concordance_labels()

    def _is_outdated(self, label: str, given_as: str) -> bool:
        if not label:
            return False
        meaning = self._labels.meanings.meaning(label, given_as)
        recorded = parse_given_as(given_as)
        given = recorded.naming(label)
        if meaning.pattern is None:
            return bool(meaning.doubt) or (
                given is None and bool(given_as or given_as_cell(label, self._numbering))
            )
        pattern = self._numbering.with_key(meaning.pattern.key)
        return pattern is None or recorded.keys != (pattern.numbered_key,) or label != meaning.label

    def _moves_unrecorded_labels(self) -> bool:
        """A workbook is never changed, which does no harm unless its labels would lose their patterns."""
        for label in self._labels.given_in_file():
            if label.row and label.meaning.pattern:
                is_recorded = label.row.given_as and not label.row.is_retyped
                pattern = self._numbering.with_key(label.meaning.pattern.key)
                if not pattern or (
                    not is_recorded and pattern.number != label.meaning.pattern.number
                ):
                    return True
        return False

    def _record(self, row: LabelRow) -> None:
        meaning = self._labels.meaning_of_row(row)
        if meaning.doubt:
            return
        line = self._line_of(row)
        value = value_of(self._labels, row, LABEL, self._snapshot.numbering)
        if meaning.pattern and line and self._labels.annotator == MAIN:
            if line.label and is_renumbered_label(self._snapshot, line, row):
                value = Value(value.text, str(GivenAs((meaning.pattern.numbered_key,), line.label)))
        if row.is_retyped:
            change = CellChange.at(self._labels.annotator, line or row, LABEL, Value(""), value)
            self._history.retyped.append(change)
        self._changed[row.position] |= self._followed(line or row, meaning, value, line)

    def _override_concordance_labels(self) -> None:
        """A concordance file is never rewritten, so its labels follow by way of `labels/`."""
        for label in self._labels.given_in_concordances():
            line, pattern = label.line, label.meaning.pattern
            if not (line and pattern and label.concordance):
                continue
            now = self._numbering.with_key(pattern.key)
            rows = self._labels.join_of(label.concordance).rows.get(line.id, [])
            written = (
                self._changed[rows[0].position]
                if rows
                else self._added.get((line.id, line.key), {})
            )
            if LABEL in written or (now and now.number == pattern.number):
                continue
            label.concordance.require_unique_ids()
            value = Value(line.label, str(GivenAs((pattern.numbered_key,), replaces=line.label)))
            cells = self._followed(line, label.meaning, value, line)
            if rows:
                written |= cells
            else:
                self._add(line, cells)

    def _followed(
        self, place: Line | LabelRow, meaning: Meaning, value: Value, line: Line | None
    ) -> dict[str, str]:
        """The cells of a label that goes wherever its pattern does."""
        cells = self._cells_for(LABEL, value, line)
        if meaning.pattern:
            now = self._numbering.with_key(meaning.pattern.key)
            if now is None:
                whose = f" by {self._labels.annotator}" if self._labels.annotator else ""
                problem = f"lines labelled {meaning.pattern.number}{whose} would lose their pattern"
                raise Conflict(problem, "Relabel them first, or merge the pattern into another.")
            if now.key != meaning.pattern.key:
                after = Value(cells[LABEL], cells[GIVEN_AS])
                change = CellChange.at(self._labels.annotator, place, LABEL, value, after)
                self._history.merged.append(change)
        return cells

    def _add_sentences(self) -> None:
        """A row with only an id would go to another sentence if the lines were drawn again."""
        for row in self._labels.file.rows:
            if not row.sentence and (row.label or row.note or row.example):
                if line := self._line_of(row):
                    self._changed[row.position] |= _sentence_cells(line)

    # Finding lines

    def _add(self, line: Line, cells: dict[str, str]) -> None:
        self._added.setdefault((line.id, line.key), _sentence_cells(line)).update(cells)

    def _holder(self, line: Line) -> Concordance | None:
        """The concordance that has a line. A line from the history may be in none."""
        for concordance in reversed(self._snapshot.concordances):
            present = concordance.by_id.get(line.id)
            if present and present.key == line.key:
                return concordance
        return None

    def _join_holding(self, line: Line) -> Join:
        concordance = self._holder(line)
        assert concordance is not None
        return self._labels.join_of(concordance)

    def _line_of(self, row: LabelRow) -> Line | None:
        for concordance in self._snapshot.concordances:
            line_id = self._labels.join_of(concordance).line_ids.get(row.position)
            if line_id is not None:
                return concordance.by_id[line_id]
        return None


def _sentence_cells(line: Line) -> dict[str, str]:
    return {"id": line.id, "left": line.left, "node": line.node, "right": line.right}
