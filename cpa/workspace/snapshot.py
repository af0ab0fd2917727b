"""A verb's files as they were at one moment. Reading them writes nothing."""

from __future__ import annotations

import hashlib
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from cpa.corpus.concordances.options import ReadOptions
from cpa.corpus.lines import Line
from cpa.io.files import require_file
from cpa.io.memory import IN_MEMORY, InMemory
from cpa.io.model_files import read_model_document
from cpa.io.windows import file_stem
from cpa.patterns.model import Entry, PatternText
from cpa.semantics.lexicon import SemanticLexicon
from cpa.support.cache import digest, fingerprint
from cpa.support.errors import CpaError
from cpa.support.progress import log
from cpa.workspace.files.answer_file import answer_paths
from cpa.workspace.files.entry_file import EntryFile, read_entry_file
from cpa.workspace.files.label_file import LabelFile, read_label_file
from cpa.workspace.files.merge_conflicts import require_merged
from cpa.workspace.files.models import model_in_use
from cpa.workspace.files.released_memory import ReleasedMemory, memory_path, read_memory
from cpa.workspace.files.transaction import Conflict, content, settle
from cpa.workspace.folder import (
    CONCORDANCES,
    ENTRIES,
    LABELS,
    LEXICONS,
    MAIN,
    Workspace,
    annotator_of,
)
from cpa.workspace.inputs import Inputs, VerbPaths, lexicon_of, named_paths, parser_of
from cpa.workspace.numbering import Numbering

if TYPE_CHECKING:
    from cpa.syntax.parser import Parser

_ATTEMPTS = 5  # to read files that keep changing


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
        if _versions(self.paths) != self.versions:
            return False
        # A file's time may not show a second change within the same instant.
        files = [self.entry_file, *self.label_files.values()]
        return all(
            content(file.path) == file.data for file in files if file and file.path != IN_MEMORY
        )


def read(verb: str, inputs: Inputs | None = None, earlier: Snapshot | None = None) -> Snapshot:
    """Read a verb's entry, lines and labels. What has not changed is taken from `earlier`.

    Raises:
        CpaError: If the entry, the lines or the annotator's own labels cannot be read.
    """
    paths = _paths_of(verb, inputs)
    for _ in range(_ATTEMPTS):
        settle(paths.workspace.root)
        if earlier and earlier.paths == paths and earlier.is_current():
            return earlier
        earlier = _read_once(paths, earlier)
        if not settle(paths.workspace.root) and earlier.is_current():
            return earlier
    raise Conflict(f"the files of '{paths.verb}' keep changing", "Try again.")


def read_for_reference(verb: str, inputs: Inputs | None = None) -> Snapshot:
    """As `read`, for a command that can do without the lines and labels if they cannot be read."""
    try:
        return read(verb, inputs)
    except CpaError as error:
        try:
            snapshot = _read_once(VerbPaths.of(verb, inputs), earlier=None, with_lines=False)
        except CpaError:
            snapshot = read_entry_alone(verb, inputs)
        log.warning(f"The labelled lines cannot be consulted: {error}")
        return snapshot


def read_entry_alone(verb: str, inputs: Inputs | None = None) -> Snapshot:
    """A snapshot with no lines and no labels, which is quick to make."""
    paths = _paths_of(verb, inputs)
    settle(paths.workspace.root)
    lexicon = lexicon_of(paths.workspace)
    no_labels = LabelFile.new(paths.workspace.root / LABELS / f"{file_stem(paths.verb)}.tsv")
    return Snapshot(
        paths=paths,
        lexicon=lexicon,
        entry_file=read_entry_file(paths, lexicon),
        concordance=None,
        home_concordance=None,
        annotator=MAIN,
        label_files={MAIN: no_labels},
        unreadable={},
        answer_files={},
        has_outside_entry=False,
        memory=ReleasedMemory(),
        trained_on=None,
        versions={},
    )


def _paths_of(verb: str, inputs: Inputs | None) -> VerbPaths:
    paths = VerbPaths.of(verb, inputs)
    if paths.is_example:
        log.info("This folder is no workspace, so `throw` is the packaged example.")
    return paths


def _versions(paths: VerbPaths) -> dict[Path, str]:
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


def _read_once(paths: VerbPaths, earlier: Snapshot | None, with_lines: bool = True) -> Snapshot:
    workspace = paths.workspace
    versions = _versions(paths)
    if earlier and earlier.inputs.reading != paths.inputs.reading:
        earlier = None
    # The user's nouns and types bear on how the entry is read.
    if earlier and _lexicon_version(earlier.versions) != _lexicon_version(versions):
        earlier = None
    lexicon = earlier.lexicon if earlier else lexicon_of(workspace)

    def is_unchanged(path: Path) -> bool:
        return earlier is not None and earlier.versions.get(path) == versions.get(path)

    entry_file = earlier.entry_file if earlier else None
    is_same_entry = (
        entry_file is not None
        and entry_file.path == paths.entry()
        and entry_file.data == content(entry_file.path)
        and all(map(is_unchanged, workspace.listing(ENTRIES, paths.verb)))
    )
    if not is_same_entry:
        entry_file = read_entry_file(paths, lexicon)

    earlier_lines = earlier.concordances if earlier else []
    unchanged_lines = {lines.path: lines for lines in earlier_lines if is_unchanged(lines.path)}
    concordance = home = None
    if with_lines and isinstance(paths.inputs.lines, InMemory):
        concordance = _given_lines(paths.inputs.lines, paths.verb, paths.inputs.reading)
    elif with_lines and (path := paths.lines()):
        concordance = unchanged_lines.get(path) or _read_lines(
            path, paths.verb, paths.inputs.reading
        )
    if with_lines and (path := _home_lines_path(paths)):
        home = unchanged_lines.get(path) or _read_lines(path, paths.verb, ReadOptions())

    annotator, label_files, unreadable = _read_label_files(paths, earlier)
    snapshot = Snapshot(
        paths=paths,
        lexicon=lexicon,
        entry_file=entry_file,
        concordance=concordance,
        home_concordance=home,
        annotator=annotator,
        label_files=label_files,
        unreadable=unreadable,
        answer_files={path: content(path) or b"" for path in answer_paths(workspace, paths.verb)},
        has_outside_entry=_has_outside_entry(paths),
        memory=ReleasedMemory() if paths.is_example else read_memory(workspace, paths.verb),
        trained_on=None,
        versions=versions,
    )
    if all(pattern.recorded_number for pattern in snapshot.numbering.patterns):
        return snapshot
    return replace(snapshot, trained_on=earlier.trained_on if earlier else _trained_on(paths))


def _lexicon_version(versions: Mapping[Path, str]) -> str:
    """Changes with the workspace's own nouns and types."""
    return digest(*(version for path, version in versions.items() if path.parent.name == LEXICONS))


def _read_lines(path: Path, verb: str, options: ReadOptions) -> Concordance:
    from cpa.corpus.concordances.reading import read_lines

    require_file(path)
    data = path.read_bytes()
    require_merged(path, data, is_table=False)
    return Concordance(
        path, list(read_lines(path, verb, options)), hashlib.sha256(data).hexdigest()
    )


def _given_lines(given: InMemory, verb: str, options: ReadOptions) -> Concordance:
    from cpa.corpus.concordances.reading import read_lines

    return Concordance(given.path, list(read_lines(given, verb, options)), given.checksum)


def _home_lines_path(paths: VerbPaths) -> Path | None:
    """The workspace's concordance, if `--lines` names another file."""
    named = paths.lines() if paths.inputs.lines else None
    if not named:
        return None
    candidates = paths.workspace.files(CONCORDANCES, paths.verb)
    if len(candidates) != 1 or (named.exists() and candidates[0].samefile(named)):
        return None
    return candidates[0]


def _has_outside_entry(paths: VerbPaths) -> bool:
    named = paths.entry() if paths.inputs.entry else None
    if not named or named == IN_MEMORY:
        return bool(named)
    return not any(path.samefile(named) for path in paths.workspace.files(ENTRIES, paths.verb))


def _read_label_files(
    paths: VerbPaths, earlier: Snapshot | None
) -> tuple[str, dict[str, LabelFile], dict[str, CpaError]]:
    """The annotator's name as their file spells it; everyone's files; and the errors of the rest."""
    workspace, verb = paths.workspace, paths.verb
    annotator = annotator_of(paths.labels())
    if paths.is_example:
        return annotator, {name: LabelFile.new(paths.labels()) for name in (MAIN, annotator)}, {}
    files, unreadable = {}, {}
    for name in dict.fromkeys([MAIN, annotator, *workspace.annotators(verb)]):
        try:
            path = workspace.labels_file(verb, name)
            known = earlier.label_files.get(name) if earlier else None
            if known and known.path == path and known.data == content(path):
                files[name] = known
            else:
                files[name] = read_label_file(path, paths.inputs.reading.encoding)
        except CpaError as error:
            if name == annotator:
                raise
            unreadable[name] = error
    return annotator, files, unreadable


def _trained_on(paths: VerbPaths) -> TrainedOn | None:
    """What the verb's model knows. For an entry with no keys, nothing else records the numbers."""
    model = None if paths.is_example else model_in_use(paths.workspace, paths.verb)
    if model:
        with suppress(CpaError, KeyError, TypeError):  # the commands that use it report the damage
            document = read_model_document(model)
            rows = (
                PatternText(r["number"], r["text"], r["implicature"]) for r in document["entry"]
            )
            labels = {example["key"]: example["label"] for example in document["examples"]}
            return TrainedOn(tuple(rows), labels)
    return None
