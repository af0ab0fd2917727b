"""Comparing annotators, and taking the labels that were settled into the workspace."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from cpa.corpus.concordances import ReadOptions
from cpa.corpus.lines import line_table
from cpa.coverage.agreement import Agreement, measure_agreement
from cpa.coverage.checks import is_class
from cpa.support.errors import CpaError
from cpa.workspace.inputs import Inputs
from cpa.workspace.label_sheets import by_annotator, home_of, labelled_lines, sheet_lines
from cpa.workspace.labelling import Change, LabelStore
from cpa.workspace.outputs import Output
from cpa.workspace.verb_files import VerbFiles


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
    home = home_of(map(Path, paths), verb, Inputs(workspace))
    files = {
        name: labelled_lines(Path(path), home, verb, options)
        for name, path in zip(names, paths, strict=True)
    }
    found = measure_agreement(
        files, labelled_lines(Path(adjudicated), home, verb, options) if adjudicated else ()
    )
    if output:  # `label` and `also` are left for the adjudicator
        rows = ((replace(d.line, label="", extra={}), ["", *d.labels]) for d in found.disagreements)
        target.send(*line_table(rows, ["also", *(f"by {name}" for name in names)]))
    return found


def adopt(verb: str, sheet: Path | str, inputs: Inputs | None = None) -> Adopted:
    """Take an adjudicated sheet's labels into `labels/`, as one step that can be undone.

    The sheet has only the disputes, so unlabelled lines get the label that their annotators agree on.
    """
    files = VerbFiles(verb, inputs)
    store, rows = LabelStore(files), sheet_lines(Path(sheet), files)
    decided = {line.id: line.label for line in rows if line.label}
    for own, label in decided.items():
        if not is_class(label, files.entry):
            problem = f"the label '{label}' of id {own} names no pattern of '{files.verb}'"
            raise CpaError(problem, "Give one label; others may go in `also`.", sheet)
    if rows and not decided:
        raise CpaError("no row has a label", "Fill in the `label` column, and save.", sheet)
    disputed = {line.id for line in rows}
    agreed = {
        own: label
        for own, label in _unanimous(files).items()
        if own not in disputed and not store.get(own)
    }
    changes = [
        Change(own, label, store.get(own))
        for own, label in (decided | agreed).items()
        if label != store.get(own)
    ]
    if changes:
        store.apply(changes)
    undecided = [line.id for line in rows if not line.label]
    return Adopted(
        files.verb, files.labels_path, len(decided), len(agreed), len(changes), undecided
    )


def _unanimous(files: VerbFiles) -> dict[str, str]:
    given = defaultdict(list)
    for line in (line for lines in by_annotator(files).values() for line in lines if line.label):
        given[line.id].append(line.label)
    return {
        own: labels[0]
        for own, labels in given.items()
        if len(labels) > 1 and len(set(labels)) == 1 and is_class(labels[0], files.entry)
    }
