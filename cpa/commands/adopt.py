"""`cpa adopt`: taking adjudicated labels into the workspace."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from cpa.adjudication import unanimous_labels
from cpa.checks.labels import is_valid_label
from cpa.corpus.concordances.given_lines import LineSource
from cpa.corpus.lines import Line
from cpa.io.memory import source_of
from cpa.io.tables.columns import column_key
from cpa.support.errors import CpaError, some
from cpa.support.progress import log
from cpa.workspace.changes.commit import changing, commit
from cpa.workspace.changes.decisions import ADJUDICATION, keys_in_sheet, with_merged_keys
from cpa.workspace.changes.labelling import line_edits, set_values
from cpa.workspace.changes.repairs import OLD
from cpa.workspace.changes.sheet_numbers import in_todays_numbers
from cpa.workspace.files.label_file import DECIDED_IN, LABEL, NOTE
from cpa.workspace.files.unused_files import unused_files
from cpa.workspace.inputs import Inputs
from cpa.workspace.labels.findings import require_no_doubt
from cpa.workspace.labels.other_files import sheet_lines
from cpa.workspace.labels.reconciling import AnnotatorLabels, reconcile
from cpa.workspace.labels.team import lines_by_annotator
from cpa.workspace.snapshot import Snapshot


@dataclass(frozen=True, slots=True)
class AdoptionSummary:
    """What `cpa.adopt` took into a verb's labels.

    Attributes:
        verb: The verb.
        labels: The label file that they went into.
        adjudicated: How many lines have a label in the sheet.
        unanimous: How many other lines had no label, and got the one that their annotators share.
        changed: How many labels are not as they were.
        undecided: The ids of the sheet's rows that have no label.
    """

    verb: str
    labels: Path
    adjudicated: int
    unanimous: int
    changed: int
    undecided: list[str]


def adopt(
    verb: str, sheet: LineSource, inputs: Inputs | None = None, *, numbers: str | None = None
) -> AdoptionSummary:
    """Take an adjudicated sheet's labels into `labels/`, as one step that can be undone.

    The sheet has only the disputes. So each other line that has no label yet gets the one on which
    its annotators agree. What the sheet has in a column `note` is added to the lines' notes. The
    sheet's labels are recorded as adjudicated, so that the workbench no longer asks about them.

    Args:
        verb: The verb's base form.
        sheet: The table that `agree` wrote, with its `label` column filled in. It may be a
            DataFrame.
        inputs: The workspace. By default, the current folder.
        numbers: If patterns were renumbered after the sheet was written, whether its labels use
            the `old` numbers or the `new` ones.

    Returns:
        How many labels were taken, and which rows are still undecided.

    Raises:
        CpaError: If the sheet has no label, has one that names no pattern, or has a line that the
            verb lacks; if it has a note but no label for a sentence that has been corrected; or if
            the numbers of the workspace's labels are in doubt. Nothing is then changed.
    """
    source = source_of(sheet)
    with changing(verb, inputs) as snapshot:
        require_no_doubt(snapshot)
        for unused in unused_files(snapshot.workspace, snapshot.verb):
            log.warning(f"{unused.path}: {unused.message}.")
        disputed = sheet_lines(source, snapshot)
        sheet_keys = keys_in_sheet(disputed) if numbers and numbers.lower() == OLD else {}
        disputed = in_todays_numbers(disputed, snapshot, Path(source), numbers)
        adjudicated = _adjudicated_labels(disputed, snapshot, Path(source))

        labels = reconcile(snapshot).current
        present = labels.values(LABEL)
        settled_otherwise = present.keys() | {line.id for line in disputed}
        agreed = unanimous_labels(lines_by_annotator(snapshot), snapshot.entry)
        unanimous = {
            line_id: label for line_id, label in agreed.items() if line_id not in settled_otherwise
        }
        changes = {
            line_id: label
            for line_id, label in (adjudicated | unanimous).items()
            if label != present.get(line_id)
        }
        notes = _new_notes(disputed, _present_notes(labels))
        _require_rows_for_notes(notes.keys() - changes.keys(), labels, Path(source))
        decided_in = labels.values(DECIDED_IN)
        decisions = {
            line_id: ADJUDICATION
            for line_id in adjudicated
            if decided_in.get(line_id) != ADJUDICATION
        }
        change = with_merged_keys(snapshot, set_values(snapshot, changes), sheet_keys)
        edits = (
            *change.edits,
            *line_edits(snapshot, snapshot.annotator, notes, NOTE),
            *line_edits(snapshot, snapshot.annotator, decisions, DECIDED_IN),
        )
        if edits:
            summary = (
                change.summary if changes else f"adopted {Path(source).name}, with no new label"
            )
            commit(snapshot, replace(change, summary=summary, edits=edits))
    return AdoptionSummary(
        verb=snapshot.verb,
        labels=labels.file.path,
        adjudicated=len(adjudicated),
        unanimous=len(unanimous),
        changed=len(changes),
        undecided=[line.id for line in disputed if not line.label],
    )


def _present_notes(labels: AnnotatorLabels) -> dict[str, str]:
    """The notes by id, with those that come back when a corrected sentence is labelled."""
    set_aside = {
        line_id: row.note
        for line_id, rows in labels.join.changed.items()
        for row in rows
        if row.note
    }
    return set_aside | labels.values(NOTE)


def _require_rows_for_notes(
    line_ids: Collection[str], labels: AnnotatorLabels, sheet: Path
) -> None:
    """A note alone on a corrected sentence would go into a second row, beside the one set aside."""
    if changed := [line_id for line_id in labels.join.changed if line_id in line_ids]:
        problem = f"id {some(changed)} has a note but no label, and its sentence has changed"
        fix = "Give it a label, or first keep its old one with `cpa renumber VERB --keep`."
        raise CpaError(problem, fix, sheet)


def _new_notes(lines: Sequence[Line], present: dict[str, str]) -> dict[str, str]:
    """By id, the notes that the sheet adds to, each with what it was before."""
    notes = {}
    for line in lines:
        for name, cell in line.extra.items():
            earlier = present.get(line.id, "")
            if column_key(name) == NOTE and cell.strip() not in earlier:
                notes[line.id] = f"{earlier} // {cell.strip()}" if earlier else cell.strip()
    return notes


def _adjudicated_labels(lines: Sequence[Line], snapshot: Snapshot, sheet: Path) -> dict[str, str]:
    """The labels of the sheet's lines, by id. Each must be valid, and there must be some."""
    labels = {line.id: line.label for line in lines if line.label}
    if lines and not labels:
        raise CpaError("no row has a label", "Fill in the `label` column, and save.", sheet)
    for line_id, label in labels.items():
        if not is_valid_label(label, snapshot.entry):
            problem = f"the label '{label}' of id {line_id} names no pattern of '{snapshot.verb}'"
            raise CpaError(problem, "Give one label; others may go in `also`.", sheet)
    return labels
