"""`cpa agree`: comparing annotators, and writing their disputes as a sheet to adjudicate."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from cpa.agreement import Agreement, measure_agreement
from cpa.corpus.concordances.options import ReadOptions
from cpa.corpus.lines import Line, line_table
from cpa.corpus.model_answer import MODEL_LABELLED
from cpa.support.errors import CpaError
from cpa.workspace.changes.sheet_numbers import NUMBERING, in_todays_numbers, numbering_cell
from cpa.workspace.inputs import Inputs
from cpa.workspace.labels.other_files import home_of, is_models_file, labelled_lines
from cpa.workspace.numbering import Numbering
from cpa.workspace.outputs.files import Output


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
    """Measure the agreement between annotators. Their lines are aligned by sentence and target.

    Args:
        paths: A file for each annotator: labelled lines in any layout, or only ids and labels.
            A file in `model-labels/` compares that language model with them.
        output: A table that gets the disputed lines. Fill in its labels, and give it to `adopt`.
        adjudicated: A file of final labels, against which each annotator is scored.
        verb: The verb, if the files do not show it.
        workspace: Where the lines are, for files that have only ids and labels.
        options: How to read the files.
        force: Replace an output file that cpa did not write, or that has changed.

    Returns:
        The kappas, the agreement of each pair of annotators, and the disputed lines.

    Raises:
        CpaError: If there are fewer than two files, a file cannot be read or written, or no line
            is labelled in every file.
    """
    if len(paths) < 2:
        raise CpaError("agreement needs two or more files", "Name one for each annotator.")
    if adjudicated and is_models_file(Path(adjudicated)):
        problem = "nobody is scored against a model's answers"
        raise CpaError(problem, "Name this file among the annotators instead.", adjudicated)
    target = Output.for_table(output, force, [*paths, adjudicated])
    snapshot = home_of([Path(path) for path in paths], verb, Inputs(workspace))

    def lines_of(path: Path | str) -> Iterable[Line]:
        return labelled_lines(Path(path), snapshot, verb, options)

    names = _annotator_names(paths)
    lines_by_annotator = {name: lines_of(path) for name, path in zip(names, paths, strict=True)}
    final_lines = list(lines_of(adjudicated)) if adjudicated else []
    if adjudicated and snapshot:
        final_lines = in_todays_numbers(final_lines, snapshot, Path(adjudicated))
    agreement = measure_agreement(lines_by_annotator, final_lines)
    if output:
        numbering = snapshot.numbering if snapshot and snapshot.entry else None
        target.send(*_sheet_to_adjudicate(agreement, numbering))
    return agreement


def _annotator_names(paths: Sequence[Path | str]) -> list[str]:
    """The files' names without their extensions; or, if two of those are alike, numbered paths."""
    names = [Path(path).stem for path in paths]
    if len(set(names)) < len(names):
        names = [f"{number}: {path}" for number, path in enumerate(paths, 1)]
    return [
        f"{name} ({MODEL_LABELLED})" if is_models_file(Path(path)) else name
        for name, path in zip(names, paths, strict=True)
    ]


def _sheet_to_adjudicate(
    agreement: Agreement, numbering: Numbering | None
) -> tuple[list[str], Iterator[list[object]]]:
    """The header and rows of the disputed lines. `label` and `also` are left for the adjudicator.

    With the entry's `numbering`, each row records that, in case the patterns are
    renumbered before the sheet is adopted.
    """
    header = ["also", *(f"by {name}" for name in agreement.annotators)]
    if numbering is not None:
        header.append(NUMBERING)
    rows: list[tuple[Line, list[str]]] = []
    for dispute in agreement.disagreements:
        cells = ["", *dispute.labels]
        if numbering is not None:
            cells.append(numbering_cell(numbering))
        rows.append((replace(dispute.line, label="", extra={}), cells))
    return line_table(rows, header)
