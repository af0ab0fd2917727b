"""`cpa agree`: comparing annotators, and writing their disputes as a sheet to adjudicate."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from cpa.agreement import Agreement, measure_agreement
from cpa.corpus.concordances.given_lines import LineSource
from cpa.corpus.concordances.options import ReadOptions
from cpa.corpus.lines import Line, line_table
from cpa.corpus.model_answer import MODEL_LABELLED
from cpa.io.memory import InMemory, Source, optional_source, source_of
from cpa.support.errors import CpaError
from cpa.workspace.changes.sheet_numbers import NUMBERING, in_todays_numbers, numbering_cell
from cpa.workspace.inputs import Inputs
from cpa.workspace.labels.other_files import home_of, is_models_file, labelled_lines
from cpa.workspace.numbering import Numbering
from cpa.workspace.outputs.files import Output


def agree(
    paths: Sequence[LineSource] | Mapping[str, LineSource],
    output: Path | str | None = None,
    *,
    adjudicated: LineSource | None = None,
    verb: str | None = None,
    workspace: Path | str | None = None,
    options: ReadOptions | None = None,
    force: bool = False,
) -> Agreement:
    """Measure the agreement between annotators. Their lines are aligned by sentence and target.

    Args:
        paths: A file for each annotator: labelled lines in any layout, or only ids and labels.
            A file in `model-labels/` compares that language model with them. Lines in memory will do
            for a file, as for `Inputs`, and a dictionary gives each annotator a name.
        output: A table that gets the disputed lines. Fill in its labels, and give it to `adopt`.
        adjudicated: The final labels, against which each annotator is scored.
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
    sources = _by_annotator(paths)
    files = [Path(source) for source in sources.values()]
    final = optional_source(adjudicated)
    final_file = Path(final) if final else None
    if final_file and is_models_file(final_file):
        problem = "nobody is scored against a model's answers"
        raise CpaError(problem, "Name this file among the annotators instead.", final_file)
    target = Output.for_table(output, force, [*files, final_file])
    snapshot = home_of(files, verb, Inputs(workspace))

    def lines_of(source: Source) -> Iterable[Line]:
        return labelled_lines(source, snapshot, verb, options)

    lines_by_annotator = {name: lines_of(source) for name, source in sources.items()}
    final_lines = list(lines_of(final)) if final else []
    if final_file and snapshot:
        final_lines = in_todays_numbers(final_lines, snapshot, final_file)
    agreement = measure_agreement(lines_by_annotator, final_lines)
    if output:
        numbering = snapshot.numbering if snapshot and snapshot.entry else None
        target.send(*_sheet_to_adjudicate(agreement, numbering))
    return agreement


def _by_annotator(given: Sequence[LineSource] | Mapping[str, LineSource]) -> dict[str, Source]:
    """Each annotator's labels, under the name that the report uses."""
    sources = list(map(source_of, given.values() if isinstance(given, Mapping) else given))
    names = list(given) if isinstance(given, Mapping) else _annotator_names(sources)
    return {
        f"{name} ({MODEL_LABELLED})" if is_models_file(Path(source)) else name: source
        for name, source in zip(names, sources, strict=True)
    }


def _annotator_names(sources: Sequence[Source]) -> list[str]:
    """The files' names without their extensions; or, if two of those are alike, numbered paths."""
    names = [
        f"annotator {number}" if isinstance(source, InMemory) else source.stem
        for number, source in enumerate(sources, 1)
    ]
    if len(set(names)) < len(names):
        names = [f"{number}: {Path(source)}" for number, source in enumerate(sources, 1)]
    return names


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
