"""A change to a verb's entry and labels, described apart from the files that will hold it."""

from __future__ import annotations

from dataclasses import dataclass

from cpa.corpus.lines import Line
from cpa.workspace.files.label_file import LABEL, LabelRow
from cpa.workspace.labels.reconciling import GivenLabel
from cpa.workspace.numbering import KeyedPattern


@dataclass(frozen=True, slots=True)
class CellEdit:
    """A new label, note or example mark.

    Attributes:
        target: A line, whose row is added if it has none; or a row, which need not have a line.
        value: A label is in the numbers that the entry has after the change, unless `given_as` is set.
        given_as: The cell to write beside a label, where it was given under another numbering.
        moves_to: A line whose id and sentence the row is to have.
    """

    annotator: str
    target: Line | LabelRow
    column: str
    value: str
    given_as: str | None = None
    moves_to: Line | None = None

    @classmethod
    def relabelling(cls, label: GivenLabel, value: str, given_as: str | None = None) -> CellEdit:
        """The edit that replaces a label wherever it is written."""
        target = label.row or label.line
        assert target is not None
        return cls(label.annotator, target, LABEL, value, given_as)


@dataclass(frozen=True, slots=True)
class Change:
    """One step for `commit` to make.

    Labels follow their patterns without being listed: to renumber, give the patterns and no more.

    Attributes:
        summary: What the history says of it.
        patterns: All the entry's patterns afterwards, if any of them changes.
        is_repair: Whether it settles labels that are in doubt, which no other change may leave so.
    """

    summary: str
    patterns: tuple[KeyedPattern, ...] | None = None
    edits: tuple[CellEdit, ...] = ()
    is_repair: bool = False

    @property
    def concerns_everyone(self) -> bool:
        """Whether every annotator's file must be brought up to date with it."""
        return self.patterns is not None or self.is_repair
