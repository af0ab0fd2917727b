"""Labels from any file, on the workspace's own lines."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from cpa.corpus.concordances import ReadOptions
from cpa.corpus.lines import Line
from cpa.io.tables.reading import column_key, find_table
from cpa.support.errors import CpaError, some
from cpa.workspace.folder import CONCORDANCES, LABELS, Workspace, annotator_of, verb_of
from cpa.workspace.inputs import Inputs
from cpa.workspace.labels import LabelFile
from cpa.workspace.verb_files import VerbFiles, current_lines

_REMARKS = ("id", "label", "note", "notes", "comment", "comments", "also")


def by_annotator(files: VerbFiles) -> dict[str, list[Line]]:
    """The lines with each annotator's labels; the main labels are under the empty name."""
    names = {annotator_of(path) or "" for path in files.workspace.files(LABELS, files.verb)}
    strays = {annotator_of(path) for path, _ in files.workspace.strays(files.verb)}
    return {
        name: VerbFiles(files.verb, replace(files.inputs, annotator=name or None)).joined[0]
        for name in sorted({"", *(names - strays)})
    }


def home_of(paths: Iterable[Path], verb: str | None, inputs: Inputs) -> VerbFiles | None:
    """The verb and the workspace that some files of labels are for, if that has its lines."""
    paths = list(paths)
    places = [(verb_of(p), w.root) for p in paths if (w := Workspace.holding(p, LABELS))]
    if inputs.workspace or not places:
        names = [verb] if verb else map(verb_of, paths)
        places = [(name, inputs.folder.root) for name in names]
    for name, root in places:
        if Workspace(root).files(CONCORDANCES, name):
            return VerbFiles(name, Inputs(root))
    return None


def labelled_lines(
    path: Path, home: VerbFiles | None, verb: str | None, options: ReadOptions | None
) -> Iterable[Line]:
    """A label file of the workspace gives the labels that its commands see."""
    file = _label_file(path) if not (options and options.columns) else None
    if file and home:
        owners = file.owners(home.file_lines, home.known_keys(file))
        owned = {at for rows in owners.values() for at in rows}
        if not any(at not in owned and file.line(at) for at, _ in file.labels()):
            if any(map(path.samefile, home.workspace.files(LABELS, home.verb))):
                return VerbFiles(
                    home.verb, Inputs(home.workspace.root, annotator=annotator_of(path))
                ).joined[0]
            if _is_bare(file):
                return sheet_lines(path, home)
    if file and _is_bare(file):
        fix = "Name the verb with --verb and its workspace with --workspace."
        raise CpaError(
            "this file has ids and no sentences, so it needs the verb's lines", fix, path
        )
    return current_lines(path, verb, options)


def sheet_lines(path: Path, files: VerbFiles) -> list[Line]:
    """The workspace's lines that a sheet has rows for, each with its row's label and cells."""
    if not path.is_file():
        raise CpaError("no such file", "Check the path.", path)
    if not (file := _label_file(path)):
        fix = "Start from the sheet that `cpa agree -o` writes, or from `cpa convert`."
        raise CpaError("the sheet needs the columns `id` and `label`", fix, path)
    files.require_unique_ids()
    owners = file.owners(files.file_lines, files.known_keys(file))
    owned = {at for rows in owners.values() for at in rows}
    if strays := [file.cell(at, "id") for at, _ in file.labels() if at not in owned]:
        problem = f"the sentence of id {some(strays)} is not among the lines of '{files.verb}'"
        raise CpaError(problem, "Check the verb, or restore or delete that row.", path)
    header = file.document.header
    return [
        replace(
            line,
            label=file.label(rows, ""),
            extra={name: file.document.cell(rows[0], at) for at, name in enumerate(header)},
        )
        for line in files.file_lines
        if (rows := owners.get(line.id))
    ]


def _label_file(path: Path) -> LabelFile | None:
    def is_header(row: list[str]) -> bool:
        return {"id", "label"} <= set(map(column_key, row))

    return LabelFile.read(path) if path.is_file() and find_table(path, is_header) else None


def _is_bare(file: LabelFile) -> bool:
    """Whether no column can hold a sentence, under any name."""
    cells = (
        file.document.cell(at, column)
        for at in file.document.body()
        for column, name in enumerate(file.document.header)
        if column_key(name) not in _REMARKS
    )
    return file.columns["node"] is None and not any(" " in cell.strip() for cell in cells)
