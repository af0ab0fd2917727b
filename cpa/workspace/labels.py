"""The label files in `labels/`, and how they join the lines."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from pathlib import Path

from cpa.corpus.labels import clean_label
from cpa.corpus.lines import COLUMNS, Line
from cpa.patterns.model import Problem
from cpa.support.errors import CpaError
from cpa.tables.reading import column_key, find_table
from cpa.tables.writing import tsv_line

HEADER = (*COLUMNS, "note")
CLEARED = "_"  # a label taken away, which hides one in the concordance file


@dataclass(slots=True)
class LabelFile:
    """Rows by id, with every cell as the file has it. Rows that match no line are kept."""

    path: Path
    header: list[str] = field(default_factory=lambda: list(HEADER))
    rows: dict[str, dict[str, str]] = field(default_factory=dict)
    _rendered: dict[str, str] = field(default_factory=dict)

    @classmethod
    def read(cls, path: Path) -> LabelFile:
        if not path.exists() or not path.stat().st_size:
            return cls(path)
        table = find_table(path, lambda row: {"id", "label"} <= set(map(column_key, row)))
        if table is None:
            raise CpaError(
                "the labels have no header row", "Start the file with `id` and `label`.", path
            )
        names = [column_key(name) if column_key(name) in HEADER else name for name in table.header]
        found = cls(path, list(dict.fromkeys([*HEADER, *names])))
        for line, cells in table.rows():
            row = dict(zip(names, cells, strict=True))
            try:
                label = clean_label(row["label"])
            except CpaError as error:
                raise error.at(path, line) from None
            key = row["id"].strip()
            if key in found.rows and clean_label(found.rows[key]["label"]) != label:
                raise CpaError(f"id {key} has two different labels", "Delete one row.", path, line)
            found.rows[key] = row
        return found

    def copy(self) -> LabelFile:
        return LabelFile(self.path, self.header, dict(self.rows), dict(self._rendered))

    def update(self, key: str, **cells: str) -> None:
        self.rows[key] = self.rows.get(key, {"id": key}) | cells
        self._rendered.pop(key, None)

    def text(self) -> str:
        for key in self.rows.keys() - self._rendered.keys():
            self._rendered[key] = tsv_line([self.rows[key].get(name, "") for name in self.header])
        return tsv_line(self.header) + "".join(map(self._rendered.__getitem__, self.rows))

    def owners(self, lines: Sequence[Line]) -> dict[str, str]:
        """For each line's id, the id of its row: the same, unless the lines were renumbered."""
        by_id = {line.id: line for line in lines}
        found, strays = {}, defaultdict(list)
        for key, row in self.rows.items():
            text = _line_of(row)
            if key in by_id and (
                text is None or text.text == by_id[key].text or text.key == by_id[key].key
            ):
                found[key] = key
            elif text:
                strays[text.key].append(key)
        for line in lines if strays else ():
            if line.id not in found and strays.get(line.key):
                found[line.id] = strays[line.key].pop(0)
        for key in (key for keys in strays.values() for key in keys):
            text = _line_of(self.rows[key])  # the same id, and a sentence that was only corrected
            if (
                text
                and key in by_id
                and SequenceMatcher(None, text.marked(), by_id[key].marked()).ratio() > 0.9
            ):
                found.setdefault(key, key)
        return found


def _line_of(row: dict[str, str]) -> Line | None:
    left, node, right = (row.get(name, "") for name in ("left", "node", "right"))
    return Line(left + node + right, len(left), len(left + node)) if node else None


def label_in(row: dict[str, str] | None, fallback: str) -> str:
    """A row with only a note leaves the concordance file's label standing."""
    cell = row["label"].strip() if row else ""
    return clean_label(cell) if cell else fallback


def join_labels(lines: Sequence[Line], labels: LabelFile) -> tuple[list[Line], list[Problem]]:
    """The lines with the file's labels, which win over their own, and what did not fit."""
    owners, joined, problems = labels.owners(lines), [], []
    for line in lines:
        label = (
            label_in(labels.rows[owners[line.id]], line.label) if line.id in owners else line.label
        )
        if line.label and label != line.label:
            message = f"id {line.id} is {label or 'unlabelled'} here, which overrides {line.label} in the concordance"
            problems.append(
                Problem("label-overridden", message, path=str(labels.path), warning=True)
            )
        joined.append(replace(line, label=label) if label != line.label else line)
    for key in sorted(labels.rows.keys() - set(owners.values())):
        if clean_label(labels.rows[key]["label"]):
            message = f"the label for id {key} matches no line, and is not used"
            problems.append(Problem("label-without-line", message, path=str(labels.path)))
    return joined, problems
