"""Working a change into a label file: the edits that were asked for, and then the other labels."""

from __future__ import annotations

from collections.abc import Sequence

from cpa.corpus.lines import Line
from cpa.workspace.changes.change import CellEdit
from cpa.workspace.changes.label_draft import LabelDraft
from cpa.workspace.changes.values import given_as_cell, value_of
from cpa.workspace.files.label_file import CLEARED, LABEL, LabelRow
from cpa.workspace.files.transaction import Conflict
from cpa.workspace.folder import MAIN
from cpa.workspace.history.steps import CellChange, Value
from cpa.workspace.keys import GivenAs, NumberedKey, parse_given_as
from cpa.workspace.labels.findings import is_renumbered_label
from cpa.workspace.labels.joining import is_corrected


def apply_edit(draft: LabelDraft, edit: CellEdit) -> None:
    """Write one label, note or mark, and note it for the history."""
    line, rows = _line_and_rows(draft, edit)
    before = _value_before(draft, line, rows, edit.column)
    after = _value_after(draft, edit)
    for row in rows:
        draft.write(row, edit.column, after, line)
        if edit.moves_to:
            draft.write_sentence(row, edit.moves_to)
        elif line and not row.sentence:
            draft.write_sentence(row, line)
    if line and not rows and after.text:
        draft.write(line, edit.column, after, line)
    place = edit.moves_to or line or edit.target
    draft.edited.append(CellChange.at(edit.annotator, place, edit.column, before, after))


def _line_and_rows(draft: LabelDraft, edit: CellEdit) -> tuple[Line | None, list[LabelRow]]:
    """An edit's line, and the rows to write in. A line has several if they were pasted twice."""
    if isinstance(edit.target, LabelRow):
        return draft.line_of(edit.target), [edit.target]
    joined = draft.join_holding(edit.target)
    rows = joined.rows.get(edit.target.id, []) if joined else []
    if joined and edit.column == LABEL:
        # To label a corrected sentence is to accept it, so its note and its mark come along.
        corrected = [
            row for row in joined.changed.get(edit.target.id, []) if _is_like(row, edit.target)
        ]
        for row in corrected:
            draft.write_sentence(row, edit.target)
        rows = [*rows, *corrected]
    elif joined:  # a row that this very change has accepted is the line's row
        set_aside = joined.changed.get(edit.target.id, [])
        rows = [*rows, *(row for row in set_aside if draft.has_new_sentence(row))]
    filled = [row for row in rows if row.cell(edit.column)]
    if filled and edit.column == LABEL:
        return edit.target, filled  # which must not come to disagree
    return edit.target, (filled or rows)[:1]


def _is_like(row: LabelRow, line: Line) -> bool:
    return row.sentence is not None and is_corrected(row.sentence, line)


def _value_before(
    draft: LabelDraft, line: Line | None, rows: Sequence[LabelRow], column: str
) -> Value:
    numbering = draft.snapshot.numbering
    joined = draft.join_holding(line) if line else None
    if (
        column == LABEL
        and line
        and joined
        and draft.labels.has_label_from_concordance(line, joined)
    ):
        if draft.labels.meaning_of(line, joined).doubt:
            return Value(line.label)
        return Value(line.label, given_as_cell(line.label, numbering, replaces=line.label))
    return value_of(draft.labels, rows[0], column, numbering) if rows else Value("")


def _value_after(draft: LabelDraft, edit: CellEdit) -> Value:
    if edit.column != LABEL:
        return Value(edit.value)
    if edit.given_as is not None:
        return Value(edit.value, edit.given_as)
    label = edit.value or CLEARED
    return Value(label, given_as_cell(label, draft.numbering))


def bring_up_to_date(draft: LabelDraft) -> None:
    """Give the labels that were not edited their new numbers, their keys and their sentences."""
    file = draft.labels.file
    outdated = {cells for cells in file.given if _is_outdated(draft, *cells)}
    if outdated and (file.is_editable or _would_lose_patterns(draft)):
        for row in file.rows:
            if (row.label, row.given_as) in outdated and not draft.has_new_label(row):
                _record_label(draft, row)
    if file.is_editable:
        _add_sentences(draft)
    if draft.numbering is not draft.snapshot.numbering:
        _override_concordance_labels(draft)


def _is_outdated(draft: LabelDraft, label: str, given_as: str) -> bool:
    """Whether a row with these cells would not say, after the change, what it means."""
    if not label:
        return False
    meaning = draft.labels.meanings.meaning(label, given_as)
    recorded = parse_given_as(given_as)
    if meaning.numbered_key:
        now = draft.numbering.numbered_key(meaning.numbered_key.key)
        return recorded.given != now or label != meaning.label
    if meaning.doubt:
        return True  # for some rows, an earlier state of the files may settle it
    return not recorded.unless_retyped(label) and given_as != given_as_cell(label, draft.numbering)


def _would_lose_patterns(draft: LabelDraft) -> bool:
    """Whether a file that cannot be changed, such as a workbook, has to be."""
    for label in draft.labels.given_in_file():
        if label.row and label.meaning.pattern:
            pattern = draft.numbering.with_key(label.meaning.pattern.key)
            is_recorded = bool(label.row.given_as) and not label.row.is_retyped
            if pattern is None or (
                pattern.number != label.meaning.pattern.number and not is_recorded
            ):
                return True
    return False


def _record_label(draft: LabelDraft, row: LabelRow) -> None:
    meaning = draft.labels.meaning_of_row(row)
    if meaning.doubt:
        return
    line = draft.line_of(row)
    value = value_of(draft.labels, row, LABEL, draft.snapshot.numbering)
    if row.is_retyped:
        draft.retyped.append(
            CellChange.at(draft.labels.annotator, line or row, LABEL, Value(""), value)
        )
    if meaning.numbered_key is None:
        draft.write(row, LABEL, value, line)
        return
    if line and line.label and draft.labels.annotator == MAIN:
        if is_renumbered_label(draft.snapshot, line, row):
            value = Value(value.text, str(GivenAs(meaning.numbered_key, line.label)))
    _require_pattern(draft, meaning.numbered_key)
    draft.write(row, LABEL, value, line)


def _override_concordance_labels(draft: LabelDraft) -> None:
    """A concordance file is never rewritten, so its labels follow by way of `labels/`."""
    for label in draft.labels.given_in_concordances():
        line, pattern = label.line, label.meaning.pattern
        if line is None or pattern is None or label.concordance is None:
            continue
        rows = draft.labels.join_of(label.concordance).rows.get(line.id)
        place = rows[0] if rows else line
        now = draft.numbering.with_key(pattern.key)
        keeps_its_number = now is not None and now.number == pattern.number
        if not (keeps_its_number or draft.has_new_label(place)):
            label.concordance.require_unique_ids()
            value = Value(line.label, str(GivenAs(pattern.numbered_key, replaces=line.label)))
            _require_pattern(draft, pattern.numbered_key)
            draft.write(place, LABEL, value, line)


def _require_pattern(draft: LabelDraft, labelled: NumberedKey) -> None:
    if draft.numbering.with_key(labelled.key) is None:
        whose = f" by {draft.labels.annotator}" if draft.labels.annotator else ""
        problem = f"lines labelled {labelled.number}{whose} would lose their pattern"
        raise Conflict(problem, "Relabel them first, or merge the pattern into another.")


def _add_sentences(draft: LabelDraft) -> None:
    """A row with only an id would go to another sentence if the lines were drawn again."""
    for row in draft.labels.file.rows:
        if not row.sentence and (row.label or row.note or row.example):
            if line := draft.line_of(row):
                draft.write_sentence(row, line)
