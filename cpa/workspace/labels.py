"""A label file in `labels/`: its rows, the lines that they belong to, and changes to them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from types import MappingProxyType

from cpa.corpus.labels import clean_label
from cpa.corpus.lines import COLUMNS, Line
from cpa.corpus.targets import Hit, locate
from cpa.io.tables.delimited import DELIMITERS
from cpa.io.tables.documents import Document
from cpa.io.tables.reading import column_key, find_column, find_table
from cpa.patterns.model import Problem
from cpa.support.errors import CpaError
from cpa.workspace.folder import verb_of
from cpa.workspace.transaction import content

HEADER = (*COLUMNS, "note")
CLEARED = "_"  # a label taken away, which hides one in the concordance file
EXAMPLE, PINNED, REJECTED = "example", "pin", "reject"  # an optional column, and its values
_SAME_WORDS = 0.6  # the share of words that a corrected sentence keeps
_MOST_SOUGHT = 200  # stray rows for which a corrected sentence is looked for under other ids


class Owners(dict[str, list[int]]):
    """For a line's id, the positions of its rows."""

    # The same for lines whose sentence has changed since. They have no label until that is settled.
    changed: Mapping[str, list[int]] = MappingProxyType({})

    def copy(self) -> Owners:
        found = Owners(self)
        found.changed = self.changed
        return found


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
        try:
            table = find_table(path, lambda row: {"id", "label"} <= set(map(column_key, row)))
        except CpaError as error:
            fix = "Keep the labels on one sheet." if "--sheet" in error.fix else error.fix
            raise CpaError(error.problem, fix, path, error.line) from None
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
        found, strays = Owners(), []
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
            elif self.label(rows, ""):
                strays.append(rows)
        if strays and isinstance(lines, Sequence):
            found.changed = self._changed(strays, {x.id: x for x in lines if x.id not in found})
        return found

    def _changed(self, strays: list[list[int]], free: dict[str, Line]) -> dict[str, list[int]]:
        """The lines that have a stray row's id, or nearly its words."""
        found, words = {}, cache(lambda text: set(text.lower().split()))
        for rows in strays:
            own, text = self.cell(rows[0], "id").strip(), self.line(rows[0])
            if own not in free and text and len(strays) <= _MOST_SOUGHT:
                was = words(text.text)
                shares = {
                    x.id: len(was & words(x.text)) / len(was | words(x.text)) for x in free.values()
                }
                own = max(
                    (n for n in shares if shares[n] >= _SAME_WORDS),
                    key=shares.__getitem__,
                    default=own,
                )
            if free.pop(own, None):
                found[own] = rows
        return found

    def label_of(self, line: Line, owners: Owners) -> str:
        # The concordance's own label may be one that a renumbering overrode.
        return self.label(owners.get(line.id, ()), "" if line.id in owners.changed else line.label)

    def applied(self, line: Line, owners: Owners) -> Line:
        label = self.label_of(line, owners)
        return line if label == line.label else replace(line, label=label, row=None)

    def problems(
        self, lines: Sequence[Line], owners: Owners, renumbered: Mapping[str, Sequence[str]]
    ) -> Iterator[Problem]:
        """`renumbered` gives, by line key, the overrides that a renumbering made."""
        path, verb = str(self.path), verb_of(self.path)
        for line in (line for line in lines if line.label and line.id in owners):
            label = self.label_of(line, owners)
            if label != line.label and renumbered.get(line.key) != [line.label, label]:
                now = label or "unlabelled"
                message = (
                    f"id {line.id} is {now} here, which overrides {line.label} in the concordance"
                )
                yield Problem("label-overridden", message, path=path, warning=True)
        changed = {at: own for own, rows in owners.changed.items() for at in rows}
        owned = {at for rows in owners.values() for at in rows}
        for at, label in ((at, label) for at, label in self.labels() if at not in owned):
            text = self.line(at)
            if at in changed:
                code, message = (
                    "sentence-changed",
                    (
                        f"id {changed[at]} was another sentence when it was labelled {label}, "
                        "so it counts as unlabelled. "
                        f"If the label still holds, run `cpa renumber {verb} --keep`; if not, delete this row"
                    ),
                )
            else:
                own = self.cell(at, "id").strip() or "(none)"
                code, message = (
                    "label-without-line",
                    f"the label for id {own} matches no line, and is not used",
                )
            yield Problem(code, message, text=text.marked() if text else "", path=path)
