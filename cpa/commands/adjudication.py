"""Comparing annotators, and taking the labels that were settled into the workspace."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from cpa.agreement import Agreement, measure_agreement
from cpa.checks.labels import is_valid_label
from cpa.corpus.concordances import ReadOptions
from cpa.corpus.lines import line_table
from cpa.support.errors import CpaError
from cpa.support.progress import log
from cpa.workspace.commit import changing, commit
from cpa.workspace.findings import require_no_doubt
from cpa.workspace.inputs import Inputs
from cpa.workspace.label_file import GIVEN_AS, LABEL
from cpa.workspace.labelling import set_values
from cpa.workspace.labels import reconcile
from cpa.workspace.other_files import home_of, labelled_lines, sheet_lines
from cpa.workspace.outputs import Output
from cpa.workspace.snapshot import Snapshot
from cpa.workspace.team import lines_by_annotator
from cpa.workspace.unused_files import unused_files
from cpa.workspace.values import given_as_cell


@dataclass(frozen=True, slots=True)
class Adopted:
    verb: str
    labels: Path
    adjudicated: int  # lines with a label in the sheet
    unanimous: int  # unlabelled lines on which the annotators had agreed
    changed: int
    undecided: list[str]  # the ids of the sheet's rows with no label


def agree(
    paths: Sequence[Path | str],
    output: Path | str | None = None,
    *,
    adjudicated: Path | str | None = None,
    verb: str | None = None,
    workspace: Path | str | None = None,
    options: ReadOptions | None = None,
    force: bool = False,
) -> Agreement:
    """Agreement between annotators' files, whose lines are aligned by text and target.

    `output` gets the lines on which they differ, as a table to adjudicate in.
    """
    if len(paths) < 2:
        raise CpaError("agreement needs two or more files", "Name one for each annotator.")
    target = Output.for_table(output, force, [*paths, adjudicated])
    names = [Path(path).stem for path in paths]
    if len(set(names)) < len(names):
        names = [f"{at}: {path}" for at, path in enumerate(paths, 1)]
    home = home_of([Path(path) for path in paths], verb, Inputs(workspace))
    lines = {
        name: labelled_lines(Path(path), home, verb, options)
        for name, path in zip(names, paths, strict=True)
    }
    found = measure_agreement(
        lines, labelled_lines(Path(adjudicated), home, verb, options) if adjudicated else ()
    )
    if output:
        target.send(*_sheet_to_adjudicate(found, names, home))
    return found


def _sheet_to_adjudicate(
    agreement: Agreement, names: Sequence[str], home: Snapshot | None
) -> tuple[list[str], Iterator[list[object]]]:
    """The disputed lines. `label` and `also` are left for the adjudicator.

    Each row records the patterns that were proposed, in case they are renumbered before it is adopted.
    """
    header = ["also", *(f"by {name}" for name in names)]
    rows = []
    for dispute in agreement.disagreements:
        cells = ["", *dispute.labels]
        if home and home.entry:
            proposed = (given_as_cell(label, home.numbering) for label in dispute.labels)
            cells.append(" ".join(dict.fromkeys(filter(None, proposed))))
        rows.append((replace(dispute.line, label="", extra={}), cells))
    return line_table(rows, [*header, GIVEN_AS] if home and home.entry else header)


def adopt(verb: str, sheet: Path | str, inputs: Inputs | None = None) -> Adopted:
    """Take an adjudicated sheet's labels into `labels/`, as one step that can be undone.

    The sheet has only the disputes, so unlabelled lines get the label that their annotators agree on.
    """
    with changing(verb, inputs) as snapshot:
        return _adopt(snapshot, Path(sheet))


def _adopt(snapshot: Snapshot, sheet: Path) -> Adopted:
    require_no_doubt(snapshot)
    for unused in unused_files(snapshot.workspace, snapshot.verb):
        log.warning(f"{unused.path}: {unused.message}.")
    rows = sheet_lines(sheet, snapshot)
    labels = reconcile(snapshot).current
    present = labels.values(LABEL)
    decided = {line.id: line.label for line in rows if line.label}
    for own, label in decided.items():
        if not is_valid_label(label, snapshot.entry):
            problem = f"the label '{label}' of id {own} names no pattern of '{snapshot.verb}'"
            raise CpaError(problem, "Give one label; others may go in `also`.", sheet)
    if rows and not decided:
        raise CpaError("no row has a label", "Fill in the `label` column, and save.", sheet)
    disputed = {line.id for line in rows}
    agreed = {
        own: label
        for own, label in _unanimous(snapshot).items()
        if own not in disputed and own not in present
    }
    changes = {
        line_id: label
        for line_id, label in (decided | agreed).items()
        if label != present.get(line_id)
    }
    if changes:
        commit(snapshot, set_values(snapshot, changes))
    undecided = [line.id for line in rows if not line.label]
    return Adopted(
        snapshot.verb, labels.file.path, len(decided), len(agreed), len(changes), undecided
    )


def _unanimous(snapshot: Snapshot) -> dict[str, str]:
    given = defaultdict(list)
    for line in (
        line for lines in lines_by_annotator(snapshot).values() for line in lines if line.label
    ):
        given[line.id].append(line.label)
    return {
        own: labels[0]
        for own, labels in given.items()
        if len(labels) > 1 and len(set(labels)) == 1 and is_valid_label(labels[0], snapshot.entry)
    }
