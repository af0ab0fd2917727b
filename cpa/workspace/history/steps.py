"""One step of a verb's history: what it changed, and the way back."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from cpa.corpus.lines import Line
from cpa.patterns.model import PatternText
from cpa.workspace.files.label_file import LabelRow
from cpa.workspace.files.transaction import checksum
from cpa.workspace.history.patches import Hunk, hunks, reverted


class Value(NamedTuple):
    """A label with its `given_as` cell, or a note or an example mark. Empty text is no value."""

    text: str
    given_as: str = ""


@dataclass(frozen=True, slots=True)
class CellChange:
    """A label, note or example mark, before and after a step.

    Attributes:
        sentence: The left context, the target and the right context; empty for a row with none.
    """

    annotator: str
    id: str
    sentence: tuple[str, ...]
    column: str
    before: Value
    after: Value

    @classmethod
    def at(
        cls, annotator: str, place: Line | LabelRow, column: str, before: Value, after: Value
    ) -> CellChange:
        """The change of a cell in a line or a row."""
        line = place.sentence if isinstance(place, LabelRow) else place
        sentence = (line.left, line.node, line.right) if line else ()
        return cls(annotator, place.id, sentence, column, before, after)

    @property
    def line(self) -> Line | None:
        """The recorded sentence, as a line."""
        if not self.sentence:
            return None
        left, node, right = self.sentence
        return Line(left + node + right, len(left), len(left + node), id=self.id)

    def reversed(self) -> CellChange:
        """The change that takes this one back."""
        return replace(self, before=self.after, after=self.before)


@dataclass(frozen=True, slots=True)
class PatternChange:
    """A row of the entry before and after a step; None where it was added or removed.

    The key is empty in a step of release 0.2.0, which knew a pattern by its number.
    """

    key: str
    before: PatternText | None
    after: PatternText | None

    def reversed(self) -> PatternChange:
        """The change that takes this one back."""
        return replace(self, before=self.after, after=self.before)


@dataclass(frozen=True, slots=True)
class FileChange:
    """How to give a file its earlier bytes.

    Attributes:
        name: The file's path in the workspace.
        checksum: Of its content after the step.
        patches: To be reverted one after another.
        is_new: Whether the step created the file.
    """

    name: str
    checksum: str
    patches: list[list[Hunk]]
    is_new: bool

    @classmethod
    def of(cls, name: str, before: bytes | None, after: bytes | None) -> FileChange:
        """The way back from `after` to `before`. None stands for no file."""
        patches = [] if before is None else [hunks(before, after or b"")]
        return cls(name, checksum(after), patches, is_new=before is None)

    def earlier_content(self, data: bytes | None) -> bytes | None:
        """The content before the step, given exactly that after it. None stands for no file."""
        if self.is_new:
            return None
        for patch in self.patches:
            data = reverted(data or b"", patch)
        return data


@dataclass(frozen=True, slots=True)
class Step:
    """A change that `cpa` made. An undo or a redo is a step too, so nothing leaves the history.

    Attributes:
        reverses: For an undo or a redo, the step that it began with.
        patterns: The rows of the entry that changed.
        edited: The labels, notes and marks that were given. An undo takes them back, and a file
            that lacks them has lost them.
        retyped: The labels that a person had changed in the file, and that this step recorded.
        files: For an undo while nothing else has changed, which gives back the very bytes.
        states: A digest of all the verb's files before the step, and one after it.
        is_repair: Whether it settled labels that were in doubt.
        old_format: For a step of release 0.2.0, what only such a step has.
    """

    summary: str
    annotator: str | None = None
    number: int = 0
    time: str = ""
    reverses: int | None = None
    undoes: bool = False
    patterns: list[PatternChange] = field(default_factory=list)
    edited: list[CellChange] = field(default_factory=list)
    retyped: list[CellChange] = field(default_factory=list)
    files: list[FileChange] = field(default_factory=list)
    states: tuple[str, str] = ("", "")
    is_repair: bool = False
    old_format: OldFormat | None = None

    @property
    def origin(self) -> int:
        """The number of the step that this one is, undoes or redoes."""
        return self.reverses or self.number

    @property
    def is_empty(self) -> bool:
        """Whether it changed nothing. Such a step is not recorded."""
        return not (self.files or self.edited)

    @property
    def line_ids(self) -> list[str]:
        """The lines whose label, note or mark was edited."""
        return self.old_format.line_ids if self.old_format else [cell.id for cell in self.edited]

    @property
    def changes_entry(self) -> bool:
        """Whether it changed a pattern."""
        return self.old_format.changes_entry if self.old_format else bool(self.patterns)

    @property
    def moves_numbers(self) -> bool:
        """Whether labels from before this step may have meant other patterns."""
        if self.old_format:
            return self.old_format.moves_numbers
        return (self.is_repair and bool(self.edited)) or any(
            change.before and (not change.after or change.after.number != change.before.number)
            for change in self.patterns
        )


@dataclass(frozen=True, slots=True)
class OldFormat:
    """A `cpa-step` 1 lists no changed cell or pattern, but says this much about its files' lines."""

    line_ids: list[str]
    changes_entry: bool
    moves_numbers: bool
