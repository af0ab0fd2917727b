"""Files that a command names outright, seen together with the workspace's labels and lines."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from cpa.corpus.concordances.given_lines import as_table
from cpa.corpus.concordances.options import ReadOptions
from cpa.corpus.concordances.reading import read_lines
from cpa.corpus.labels import clean_label
from cpa.corpus.lines import Line
from cpa.io.files import require_file
from cpa.io.memory import InMemory, Source
from cpa.io.tables.columns import column_key
from cpa.support.errors import CpaError, some
from cpa.workspace.files.answer_file import parse_answer_file
from cpa.workspace.files.label_file import (
    CLEARED,
    GIVEN_AS,
    LabelFile,
    find_label_table,
    label_file_of,
    read_label_file,
)
from cpa.workspace.folder import (
    CONCORDANCES,
    ENTRIES,
    LABELS,
    MAIN,
    MODEL_LABELS,
    Workspace,
    annotator_of,
)
from cpa.workspace.inputs import Inputs, workspace_of
from cpa.workspace.labels.findings import announce, announced_lines, doubts
from cpa.workspace.labels.model_answers import answered_lines
from cpa.workspace.labels.reconciling import AnnotatorLabels, reconcile
from cpa.workspace.listings import verb_of
from cpa.workspace.reading import read
from cpa.workspace.snapshot import Snapshot

_NO_SENTENCES = (
    "id",
    "label",
    "note",
    "notes",
    "comment",
    "comments",
    "also",
    "givenas",
    "numbering",
)
_SHEET = "(a sheet)"  # stands for the annotator of a file that is not in `labels/`


def current_lines(source: Source, verb: str | None, options: ReadOptions | None) -> Iterator[Line]:
    """The lines of any file. A workspace's concordance has the labels that its commands see."""
    path = Path(source)
    workspace = Workspace.holding(path, CONCORDANCES)
    file_verb = verb_of(path)
    if workspace and verb in (None, file_verb) and file_verb in workspace.verbs(LABELS, ENTRIES):
        inputs = Inputs(workspace.root, lines=path, reading=options or ReadOptions())
        return iter(announced_lines(read(file_verb, inputs)))
    return read_lines(source, verb, options)


def lines_with_labels(snapshot: Snapshot, source: Source) -> Iterator[Line]:
    """Another file's lines as a stream, with the workspace's labels on the sentences that have one."""
    inputs, path = snapshot.inputs, Path(source)
    holder = Workspace.holding(path, CONCORDANCES)
    if holder and not (inputs.workspace or snapshot.workspace.exists):
        inputs = replace(inputs, workspace=holder.root)
    concordances = workspace_of(inputs).files(CONCORDANCES, snapshot.verb)
    if path.exists() and any(map(path.samefile, concordances)):
        return iter(announced_lines(read(snapshot.verb, replace(inputs, lines=path))))
    labels = reconcile(snapshot).current

    def lines() -> Iterator[Line]:
        for line in read_lines(source, snapshot.verb, inputs.reading):
            yield line if snapshot.annotator == MAIN else replace(line, label="")

    if not labels.file.rows:
        return lines()
    announce(snapshot, doubts(snapshot))
    joined = labels.joined_to(lines())
    return (labels.labelled(line, joined) for line in lines())


def home_of(paths: Sequence[Path], verb: str | None, inputs: Inputs) -> Snapshot | None:
    """The verb and the workspace that some files of labels are for, if that has the verb's lines."""
    places = []
    for path in paths:
        if workspace := Workspace.holding(path, LABELS, MODEL_LABELS):
            places.append((verb_of(path), workspace))
    if inputs.workspace or not places:
        verbs = [verb] if verb else [verb_of(path) for path in paths]
        places = [(name, workspace_of(inputs)) for name in verbs]
    for name, workspace in places:
        if workspace.files(CONCORDANCES, name):
            return read(name, Inputs(workspace.root))
    return None


def is_models_file(path: Path) -> bool:
    """Whether a file holds a language model's answers, and so is no annotator's."""
    return Workspace.holding(path, MODEL_LABELS) is not None


def labelled_lines(
    source: Source, home: Snapshot | None, verb: str | None, options: ReadOptions | None
) -> Iterable[Line]:
    """The lines of one annotator's file. A label file of `home` gives the labels that commands see."""
    path = Path(source)
    if is_models_file(path):
        require_file(path)
        if home is None:
            raise CpaError("a model's answers need the verb's lines", "Give --workspace.", path)
        return answered_lines(home, parse_answer_file(path, path.read_bytes()))
    file = (
        None
        if options and options.columns
        else _label_file(source, options.encoding if options else None)
    )
    if file and home and _is_on_lines_of(file, home):
        if (
            path.exists()
            and Workspace.holding(path, LABELS)
            and path.samefile(home.workspace.root / LABELS / path.name)
        ):
            inputs = replace(home.inputs, annotator=annotator_of(path) or None)
            snapshot = read(home.verb, inputs, earlier=home)
            if snapshot.label_files[snapshot.annotator].path.samefile(path):
                if problems := doubts(snapshot):
                    announce(snapshot, problems)
                return reconcile(snapshot).lines
        if _has_no_sentences(file) or file.columns[GIVEN_AS] is not None:
            return sheet_lines(source, home)
    if file and _has_no_sentences(file):
        fix = "Name the verb with --verb and its workspace with --workspace."
        raise CpaError(
            "this file has ids and no sentences, so it needs the verb's lines", fix, path
        )
    return current_lines(source, verb, options)


def sheet_lines(source: Source, snapshot: Snapshot) -> list[Line]:
    """The verb's lines that a sheet has rows for, each with its row's label of today and its cells."""
    path = Path(source)
    if isinstance(source, Path) and not path.is_file():
        raise CpaError("no such file", "Check the path.", path)
    if is_models_file(path):
        problem = "these are a model's answers, which never become a person's labels"
        raise CpaError(problem, "Label the lines with `cpa annotate`.", path)
    file = _label_file(source, snapshot.inputs.reading.encoding)
    if file is None:
        fix = "Start from the sheet that `cpa agree -o` writes, or from `cpa convert`."
        raise CpaError("the sheet needs the columns `id` and `label`", fix, path)
    concordance = snapshot.required_concordance()
    concordance.require_unique_ids()
    labels = _sheet_labels(file, snapshot)
    unjoined = [
        *labels.join.without_line,
        *(row for rows in labels.join.changed.values() for row in rows),
    ]
    if strays := [row.id for row in unjoined if row.label not in ("", CLEARED)]:
        problem = f"the sentence of id {some(strays)} is not among the lines of '{snapshot.verb}'"
        raise CpaError(problem, "Check the verb, or restore or delete that row.", path)
    # A sheet with no such column is read as it is typed. A colleague's label file has one.
    is_recorded = file.columns[GIVEN_AS] is not None
    if is_recorded and labels.in_doubt:
        raise CpaError(
            "the numbers have changed since this file was written, and the label of id "
            f"{some(label.id for label in labels.in_doubt)} could use the old ones or the new",
            f"Give every row today's number, and delete the column `{GIVEN_AS}`.",
            path,
        )
    lines = []
    for line in concordance.lines:
        rows = labels.join.rows.get(line.id)
        if not rows:
            continue
        row = labels.label_row(line, labels.join) or rows[0]
        label = labels.meaning_of_row(row).label if is_recorded else clean_label(row.label)
        cells = zip(file.document.header, file.document.rows[row.position], strict=False)
        lines.append(replace(line, label=label, extra=dict(cells)))
    return lines


def _sheet_labels(file: LabelFile, snapshot: Snapshot) -> AnnotatorLabels:
    return AnnotatorLabels(snapshot, reconcile(snapshot).recorded, _SHEET, file)


def _is_on_lines_of(file: LabelFile, home: Snapshot) -> bool:
    """Whether every sentence that a file labels is among the workspace's lines."""
    joined = _sheet_labels(file, home).join
    return not any(
        row.sentence and row.label for row in file.rows if row.position not in joined.line_ids
    )


def _label_file(path: Source, encoding: str | None) -> LabelFile | None:
    if isinstance(path, InMemory):
        table = find_label_table(as_table(path))
        return label_file_of(table, b"") if table else None
    if path.is_file() and find_label_table(path, encoding):
        return read_label_file(path, encoding)
    return None


def _has_no_sentences(file: LabelFile) -> bool:
    """Whether no column can hold a sentence, under any name."""
    if file.columns["node"] is not None:
        return False
    header = file.document.header
    columns = [
        position for position, name in enumerate(header) if column_key(name) not in _NO_SENTENCES
    ]
    cells = (file.document.cell(row.position, column) for row in file.rows for column in columns)
    return not any(" " in cell.strip() for cell in cells)
