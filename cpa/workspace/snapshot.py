"""A verb's files as they were at one moment."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from cpa.corpus.lines import Line
from cpa.io.memory import IN_MEMORY
from cpa.patterns.model import Entry, PatternText
from cpa.semantics.lexicon import SemanticLexicon
from cpa.support.cache import fingerprint
from cpa.support.errors import CpaError
from cpa.workspace.files.answer_file import answer_paths
from cpa.workspace.files.entry_file import EntryFile
from cpa.workspace.files.label_file import LabelFile
from cpa.workspace.files.released_memory import ReleasedMemory, memory_path
from cpa.workspace.files.transaction import content
from cpa.workspace.folder import (
    CONCORDANCES,
    ENTRIES,
    LABELS,
    LEXICONS,
    Workspace,
)
from cpa.workspace.inputs import Inputs, VerbPaths, named_paths, parser_of
from cpa.workspace.numbering import Numbering

if TYPE_CHECKING:
    from cpa.syntax.parser import Parser


@dataclass(frozen=True)
class Concordance:
    """A concordance file's lines, with the labels that the file itself gives them."""

    path: Path
    lines: list[Line]
    checksum: str

    @cached_property
    def by_id(self) -> dict[str, Line]:
        """The lines by id."""
        return {line.id: line for line in self.lines}

    @cached_property
    def labelled(self) -> list[Line]:
        """The lines that have a label in the file."""
        return [line for line in self.lines if line.label]

    @cached_property
    def keys(self) -> dict[str, str]:
        """Each line's `Line.key`, by its id."""
        return {line.id: line.key for line in self.lines}

    @cached_property
    def distinct_labels(self) -> set[str]:
        """The different labels in the file."""
        return {line.label for line in self.labelled}

    def require_unique_ids(self) -> None:
        """Refuse lines that labels could not be joined to."""
        if len(self.by_id) < len(self.lines):
            counts = Counter(line.id for line in self.lines)
            repeated = [line for line in self.lines if counts[line.id] > 1]
            problem = f"id {repeated[0].id} is used twice, so labels cannot be joined to the lines"
            raise CpaError(problem, "Give each line its own id.", self.path, repeated[-1].row)


@dataclass(frozen=True, slots=True)
class TrainedOn:
    """The entry and the labels, by `Line.key`, that the verb's model was trained on."""

    rows: tuple[PatternText, ...]
    labels: dict[str, str]


@dataclass(frozen=True, eq=False)
class Snapshot:
    """Everything that was read for one verb.

    Attributes:
        concordance: The lines to work on: the workspace's, or those that `--lines` names.
        home_concordance: The workspace's own lines, where `--lines` names others.
        annotator: Whose labels the command uses; `MAIN` for the main ones.
        label_files: Every annotator's labels, with an empty file for `MAIN` and `annotator` if need be.
        unreadable: Why other annotators' files could not be read.
        answer_files: The content of each language model's file, which `model_answers` reads.
        has_outside_entry: Whether `--entry` names a file that is not the workspace's entry.
        versions: For each file that was read, a value that changes when the file does.
    """

    paths: VerbPaths
    lexicon: SemanticLexicon
    entry_file: EntryFile | None
    concordance: Concordance | None
    home_concordance: Concordance | None
    annotator: str
    label_files: Mapping[str, LabelFile]
    unreadable: Mapping[str, CpaError]
    answer_files: Mapping[Path, bytes]
    has_outside_entry: bool
    memory: ReleasedMemory
    trained_on: TrainedOn | None
    versions: Mapping[Path, str]

    @property
    def verb(self) -> str:
        """The verb's base form."""
        return self.paths.verb

    @property
    def inputs(self) -> Inputs:
        """The options that the snapshot was read with."""
        return self.paths.inputs

    @property
    def workspace(self) -> Workspace:
        """The workspace that the labels are in."""
        return self.paths.workspace

    @property
    def parser(self) -> Parser:
        """The parser that the options name."""
        return parser_of(self.inputs)

    @property
    def entry(self) -> Entry | None:
        """The verb's entry, if it has one."""
        return self.entry_file.entry if self.entry_file else None

    @property
    def numbering(self) -> Numbering:
        """The entry's patterns with their keys; none if there is no entry."""
        return self.entry_file.numbering if self.entry_file else Numbering(())

    @property
    def concordances(self) -> list[Concordance]:
        """The concordances whose own labels name this entry's patterns."""
        return [lines for lines in (self.home_concordance, self.concordance) if lines]

    @property
    def is_of_own_lines(self) -> bool:
        """Whether the lines are the workspace's concordance, even if `--lines` named it."""
        if not self.inputs.lines:
            return True
        return self.home_concordance is None and bool(self.workspace.files(CONCORDANCES, self.verb))

    @property
    def input_paths(self) -> list[Path]:
        """The files that a command on this verb reads, and that its output must not replace."""
        files = (self.entry_file, self.concordance, self.label_files[self.annotator])
        return [file.path for file in files if file]

    def required_entry(self) -> Entry:
        """The entry, or an error that says where to put one."""
        if self.entry is None:
            raise self.paths.no_entry()
        return self.entry

    def required_concordance(self) -> Concordance:
        """The lines, or an error that says where to put some."""
        if self.concordance is None:
            raise self.paths.no_lines()
        return self.concordance

    def require_all_labels(self) -> None:
        """Refuse to go on if some annotator's file could not be read."""
        if self.unreadable:
            raise next(iter(self.unreadable.values()))

    def is_current(self) -> bool:
        """Whether the verb's files are still as they were read."""
        if file_versions(self.paths) != self.versions:
            return False
        # A file's time may not show a second change within the same instant.
        files = [self.entry_file, *self.label_files.values()]
        return all(
            content(file.path) == file.data for file in files if file and file.path != IN_MEMORY
        )


def file_versions(paths: VerbPaths) -> dict[Path, str]:
    """For each file that a snapshot is read from, a value that changes when the file does."""
    workspace, verb = paths.workspace, paths.verb
    files = [
        *workspace.listing(ENTRIES, verb),
        *workspace.listing(CONCORDANCES, verb),
        *workspace.listing(LABELS, verb),
        *answer_paths(workspace, verb),
        *workspace.listing(LEXICONS),
        *named_paths(paths.inputs),
        memory_path(workspace, verb),
    ]
    return {path: fingerprint(path) for path in files}
