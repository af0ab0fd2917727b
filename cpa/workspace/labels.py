"""A label file in `labels/`: its rows, the lines that they belong to, and changes to them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from cpa.corpus.labels import clean_label
from cpa.corpus.lines import COLUMNS, Line
from cpa.corpus.targets import Hit, locate
from cpa.patterns.model import Problem
from cpa.support.errors import CpaError
from cpa.tables.delimited import DELIMITERS
from cpa.tables.documents import Document
from cpa.tables.reading import column_key, find_column, find_table
from cpa.workspace.folder import verb_of
from cpa.workspace.transaction import content

HEADER = (*COLUMNS, "note")
CLEARED = "_"  # a label taken away, which hides one in the concordance file
EXAMPLE, PINNED, REJECTED = "example", "pin", "reject"  # an optional column, and its values
Owners = dict[str, list[int]]  # for a line's id, the positions of its rows


@dataclass(slots=True)
class LabelFile:
    """Every row and cell is kept, whether or not it belongs to a line."""

    path: Path
    data: bytes | None
    document: Document
    is_editable: bool = True
    columns: dict[str, int | None] = field(init=False)

    def __post_init__(self) -> None:
        header = self.document.header
        self.columns = {
            name: find_column(header, [name]) for name in (*HEADER, "sentence", EXAMPLE)
        }

    @classmethod
    def read(cls, path: Path) -> LabelFile:
        data = content(path)
        if not (data or b"").strip(b"\xef\xbb\xbf \t\r\n"):
            return cls(path, data, Document.new(HEADER))
        table = find_table(path, lambda row: {"id", "label"} <= set(map(column_key, row)))
        if table is None or data is None:
            fix = "Start the file with `id` and `label`, or move it out of `labels/`."
            raise CpaError("the labels have no header row", fix, path)
        rows = list(table.rows())
        seen: dict[tuple[str, ...], str] = {}
        try:
            whole = cls(path, data, Document([table.header, *(row for _, row in rows)], []), False)
        except CpaError as error:
            raise error.at(path) from None
        for at, (number, _) in enumerate(rows, 1):
            try:
                label = clean_label(whole.cell(at, "label"))
            except CpaError as error:
                raise error.at(path, number) from None
            own = (whole.cell(at, "id").strip(), *(whole.cell(at, name) for name in COLUMNS[2:]))
            if label and own[0] and seen.setdefault(own, label) != label:
                raise CpaError(
                    f"id {own[0]} has two different labels", "Delete one row.", path, number
                )
        is_text = table.kind in DELIMITERS and path.suffix.lower() not in (".gz", ".bz2", ".xz")
        return cls(path, data, Document.read(table, data)) if is_text else whole

    def cell(self, at: int, column: str) -> str:
        return self.document.cell(at, self.columns[column])

    def value(self, rows: Sequence[int], column: str) -> str:
        """What a line's rows say; it may have several, if they were pasted twice."""
        return next((cell for at in rows if (cell := self.cell(at, column)).strip()), "")

    def label(self, rows: Sequence[int], fallback: str) -> str:
        """A row with only a note leaves the concordance file's label standing."""
        cell = self.value(rows, "label")
        return clean_label(cell) if cell else fallback

    def labels(self) -> Iterator[tuple[int, str]]:
        found = ((at, clean_label(self.cell(at, "label"))) for at in self.document.body())
        return ((at, label) for at, label in found if label)

    def editable(self, text: str = "", columns: Sequence[str] = HEADER) -> LabelFile:
        """A copy to change, which has the `columns` and can hold `text`."""
        if not self.is_editable:
            fix = f"Save it as {self.path.stem}.tsv or .csv, and move this one out of `labels/`."
            raise CpaError(
                "labels in this kind of file can be read, but not changed", fix, self.path
            )
        missing = [name for name in columns if self.columns[name] is None]
        return LabelFile(self.path, self.data, self.document.standard(missing, text))

    def write(self, at: int | None, **cells: str) -> int:
        """Change a row, or with no position add one. Returns its position."""
        placed = {c: text for name, text in cells.items() if (c := self.columns[name]) is not None}
        if at is None:
            return self.document.append(placed)
        self.document.set(at, placed)
        return at

    def line(self, at: int) -> Line | None:
        """The sentence that was labelled, if the row has it."""
        left, node, right = (self.cell(at, name) for name in COLUMNS[2:])
        if node:
            return Line(left + node + right, len(left), len(left + node))
        return self._tidied(Hit(self.cell(at, "sentence")))

    def key(self, at: int) -> str:
        text = self.line(at)
        return text.key if text else self.cell(at, "id").strip()

    def bare_ids(self) -> set[str]:
        """The ids of the rows that do not give their sentence."""
        bare = (at for at in self.document.body() if not self.line(at))
        return {self.cell(at, "id").strip() for at in bare}

    def _tidied(self, hit: Hit) -> Line | None:
        with suppress(CpaError):
            return locate(hit, verb_of(self.path))[0] if hit.left or hit.node else None
        return None

    def owners(self, lines: Iterable[Line], known: Mapping[str, str] | None = None) -> Owners:
        """A row belongs to the line with its sentence: the one with its id, if there are several.

        A row that has only an id is taken to be for the sentence whose key `known` gives.
        """
        groups: dict[tuple[str, str], list[int]] = defaultdict(list)
        for at in self.document.body():
            own, text = self.cell(at, "id").strip(), self.line(at)
            groups[own, text.key if text else (known or {}).get(own, "")].append(at)
        found: Owners = {}
        labelled = {key for _, key in groups}
        free: dict[str, list[str]] = defaultdict(list)
        for line in lines:
            rows = [*groups.pop((line.id, line.key), ()), *groups.pop((line.id, ""), ())]
            if rows:
                found[line.id] = rows
            elif isinstance(lines, Sequence) or line.key in labelled:  # a stream may be endless
                free[line.key].append(line.id)
        for (_, key), rows in groups.items():
            if not free.get(key):  # a context in the row may run on past its sentence
                left, node, right = (self.cell(rows[0], name) for name in COLUMNS[2:])
                text = self._tidied(Hit(left, node, right))
                key = text.key if text else key
            if free.get(key):
                found[free[key].pop(0)] = rows
        return found

    def applied(self, line: Line, owners: Owners) -> Line:
        label = self.label(owners.get(line.id, ()), line.label)
        return line if label == line.label else replace(line, label=label)

    def problems(self, lines: Sequence[Line], owners: Owners) -> Iterator[Problem]:
        path, by_id = str(self.path), {line.id: line for line in lines}
        for line in lines:
            if line.label and (label := self.applied(line, owners).label) != line.label:
                now = label or "unlabelled"
                message = (
                    f"id {line.id} is {now} here, which overrides {line.label} in the concordance"
                )
                yield Problem("label-overridden", message, path=path, warning=True)
        owned = {at for rows in owners.values() for at in rows}
        for at, label in self.labels():
            if at in owned:
                continue
            own, text = self.cell(at, "id").strip(), self.line(at)
            if own in by_id and own not in owners:
                message = (
                    f"id {own} was another sentence when it was labelled {label}, so the label is not used. "
                    "If the sentence was only corrected, label it again; then delete this row"
                )
                yield Problem(
                    "sentence-changed", message, text=text.marked() if text else "", path=path
                )
            else:
                message = f"the label for id {own or '(none)'} matches no line, and is not used"
                yield Problem(
                    "label-without-line", message, text=text.marked() if text else "", path=path
                )
