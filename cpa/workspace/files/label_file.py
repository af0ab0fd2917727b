"""A label file: its rows as they are written, and the same file with some cells changed."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate
from pathlib import Path

from cpa.corpus.hits import Hit
from cpa.corpus.labels import clean_label
from cpa.corpus.lines import Line
from cpa.corpus.targets import locate
from cpa.io.files import TextFile
from cpa.io.memory import Source
from cpa.io.tables.columns import column_key, find_column
from cpa.io.tables.delimited import DELIMITERS
from cpa.io.tables.documents import Document
from cpa.io.tables.reading import Table, find_table
from cpa.support.errors import CpaError
from cpa.workspace.files.merge_conflicts import require_merged
from cpa.workspace.files.transaction import checksum, content
from cpa.workspace.keys import parse_given_as
from cpa.workspace.listings import verb_of

LABEL, NOTE, EXAMPLE, GIVEN_AS = "label", "note", "example", "given_as"
DECIDED_IN = "decided_in"  # `review` or `adjudication`, once a label has been settled there
HEADER = ("id", LABEL, "left", "node", "right", NOTE, GIVEN_AS)
CLEARED = "_"  # a label that was taken away, which hides one in the concordance file
_OUR_COLUMNS = (*HEADER, "sentence", EXAMPLE, DECIDED_IN)
_PACKED = (".gz", ".bz2", ".xz")

Cells = Mapping[str, str]  # by the name of one of our columns


@dataclass(frozen=True, slots=True, eq=False)
class LabelRow:
    """One row of a label file.

    Attributes:
        position: Its index among the rows of the file's `Document`.
        label: As it is written, but tidied. It is `CLEARED`, or empty, if there is none.
        sentence: The sentence that was labelled, if the row has it.
        sentence_key: That sentence's `Line.key`; empty if the row has only an id.
    """

    position: int
    id: str
    label: str
    given_as: str
    note: str
    example: str
    decided_in: str
    sentence: Line | None
    sentence_key: str

    def cell(self, column: str) -> str:
        """The row's label, note, example mark or record of a decision."""
        cells = {LABEL: self.label, NOTE: self.note, EXAMPLE: self.example}
        return self.decided_in if column == DECIDED_IN else cells[column]

    @property
    def is_retyped(self) -> bool:
        """Whether a person has changed the label since `cpa` wrote it."""
        given_as = parse_given_as(self.given_as)
        return bool(given_as.given) and not given_as.unless_retyped(self.label or CLEARED)


@dataclass(frozen=True, eq=False)
class LabelFile:
    """A table of labels, notes and example marks. Every row and cell is kept, used or not.

    Attributes:
        data: The file's content; None if there is no such file yet.
        is_editable: Only plain delimited text is ever rewritten.
    """

    path: Path
    data: bytes | None
    document: Document
    rows: tuple[LabelRow, ...]
    is_editable: bool = True

    @classmethod
    def new(cls, path: Path) -> LabelFile:
        """A file that has yet to be written."""
        return cls(path, None, Document.new(HEADER), rows=())

    @cached_property
    def checksum(self) -> str:
        """A digest of `data`."""
        return checksum(self.data)

    @cached_property
    def given(self) -> frozenset[tuple[str, str]]:
        """The different pairs of a `label` and a `given_as` cell, which are few."""
        return frozenset((row.label, row.given_as) for row in self.rows)

    @cached_property
    def columns(self) -> dict[str, int | None]:
        """The position of each of our columns; None for one that the file lacks."""
        return _positions(self.document)

    def line_number(self, row: LabelRow) -> int:
        """Where a row starts in the file, for a message."""
        if not self.is_editable:
            return row.position + 1
        return self._first_lines[row.position]

    @cached_property
    def _first_lines(self) -> list[int]:
        """The line on which each row starts. A row with a line break in a cell takes several."""
        lengths = (len(text.splitlines()) for text in self.document.texts)
        return list(accumulate(lengths, initial=1))

    def ready_for(self, text: str) -> LabelFile:
        """The file with the byte-order mark, if any, that Excel will need once it holds `text`."""
        return replace(self, document=self.document.standard(text=text))

    def with_cells(
        self, changed: Mapping[int, Cells], added: Sequence[Cells], removed: Collection[int] = ()
    ) -> LabelFile:
        """The file with cells changed in the rows at some positions, and rows added or removed."""
        if not self.is_editable:
            fix = f"Save it as {self.path.stem}.tsv or .csv, and move this one out of `labels/`."
            problem = "labels in this kind of file can be read, but not changed"
            raise CpaError(problem, fix, self.path)
        written = [*changed.values(), *added]
        needed = {*HEADER, *(name for cells in written for name in cells)}
        missing = [name for name in _OUR_COLUMNS if name in needed and self.columns[name] is None]
        text = "".join(cell for cells in written for cell in cells.values())
        document = self.document.standard(missing, text)
        columns = _positions(document)

        def by_position(cells: Cells) -> dict[int, str]:
            return {
                at: cells[name] for name, at in columns.items() if name in cells and at is not None
            }

        for position, cells in changed.items():
            document.set(position, by_position(cells))
        new_positions = [document.append(by_position(cells)) for cells in added]
        for position in sorted(removed, reverse=True):
            document.remove(position)
        verb = verb_of(self.path)
        if removed:
            rows = [_row(document, columns, position, verb) for position in document.body()]
        else:
            rows = [
                _row(document, columns, row.position, verb) if row.position in changed else row
                for row in self.rows
            ]
            rows += [_row(document, columns, position, verb) for position in new_positions]
        return replace(self, data=document.data(), document=document, rows=tuple(rows))

    def has_users_cells(self, row: LabelRow) -> bool:
        """Whether a row has anything in columns that are not ours."""
        ours = self.columns.values()
        cells = self.document.rows[row.position]
        return any(cell.strip() for at, cell in enumerate(cells) if at not in ours)


def find_label_table(source: Source, encoding: str | None = None) -> Table | None:
    """The table in a file that has the columns `id` and `label`."""
    file = TextFile(source, encoding) if isinstance(source, Path) else source
    try:
        return find_table(file, lambda row: {"id", LABEL} <= set(map(column_key, row)))
    except CpaError as error:
        fix = "Keep the labels on one sheet." if "--sheet" in error.fix else error.fix
        raise CpaError(error.problem, fix, file.path, error.line) from None


def read_label_file(path: Path, encoding: str | None = None) -> LabelFile:
    """A label file, which is empty if there is none at `path`."""
    data = content(path)
    if data is None or not data.strip(b"\xef\xbb\xbf \t\r\n"):
        return replace(LabelFile.new(path), data=data)
    require_merged(path, data, is_table=True)
    table = find_label_table(path, encoding)
    if table is None:
        fix = "Start the file with `id` and `label`, or move it out of `labels/`."
        raise CpaError("the labels have no header row", fix, path)
    return label_file_of(table, data)


def label_file_of(table: Table, data: bytes) -> LabelFile:
    """The labels in a table, given the bytes of its file."""
    path = table.path
    numbered_rows = list(table.rows())
    is_editable = table.kind in DELIMITERS and path.suffix.lower() not in _PACKED
    if is_editable:
        document = Document.read(table, data)
    else:
        document = Document([table.header, *(cells for _, cells in numbered_rows)], texts=[])
    try:
        columns = _positions(document)
    except CpaError as error:
        raise error.at(path) from None
    for line_number, cells in numbered_rows:
        try:
            clean_label(cells[columns[LABEL] or 0])
        except CpaError as error:
            raise error.at(path, line_number) from None
    rows = tuple(_row(document, columns, position, verb_of(path)) for position in document.body())
    file = LabelFile(path, data, document, rows, is_editable)
    _require_one_label_each(file)
    return file


def tidied_sentence(hit: Hit, verb: str) -> Line | None:
    """The line that a concordance reader would make of a row's cells."""
    if hit.left or hit.node:
        with suppress(CpaError):
            return locate(hit, verb)[0]
    return None


def _positions(document: Document) -> dict[str, int | None]:
    header = document.header
    return {name: find_column(header, [name]) for name in _OUR_COLUMNS}


def _row(document: Document, columns: dict[str, int | None], position: int, verb: str) -> LabelRow:
    cells = {name: document.cell(position, column) for name, column in columns.items()}
    left, node, right = cells["left"], cells["node"], cells["right"]
    if node:
        sentence: Line | None = Line(left + node + right, len(left), len(left + node))
    else:
        sentence = tidied_sentence(Hit(cells["sentence"]), verb)
    label = clean_label(cells[LABEL])
    given_as = parse_given_as(cells[GIVEN_AS])
    was_blanked = bool(given_as.given) and not given_as.unless_retyped(CLEARED)
    if not label and (cells[LABEL].strip() or was_blanked):
        label = CLEARED
    return LabelRow(
        position=position,
        id=cells["id"].strip(),
        label=label,
        given_as=cells[GIVEN_AS].strip(),
        note=cells[NOTE] if cells[NOTE].strip() else "",
        example=cells[EXAMPLE].strip(),
        decided_in=cells[DECIDED_IN].strip(),
        sentence=sentence,
        sentence_key=sentence.key if sentence else "",
    )


def _require_one_label_each(file: LabelFile) -> None:
    """A line may have several rows, as after pasting twice, but they must say the same."""
    first_rows: dict[tuple[str, str], LabelRow] = {}
    for row in file.rows:
        if row.id and row.label not in ("", CLEARED):
            first = first_rows.setdefault((row.id, row.sentence_key), row)
            if first is not row and not _say_the_same(first, row):
                problem = f"id {row.id} has two different labels"
                raise CpaError(problem, "Delete one row.", file.path, file.line_number(row))


def _say_the_same(first: LabelRow, second: LabelRow) -> bool:
    first_key = parse_given_as(first.given_as).unless_retyped(first.label)
    second_key = parse_given_as(second.given_as).unless_retyped(second.label)
    if not (first_key and first_key.key and second_key and second_key.key):
        return first.label == second.label
    first_suffix = first.label.removeprefix(first_key.number)
    second_suffix = second.label.removeprefix(second_key.number)
    return first_key.key == second_key.key and first_suffix == second_suffix
