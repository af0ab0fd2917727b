"""Reading a verb's files into a `Snapshot`, which writes nothing."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from cpa.corpus.concordances.options import ReadOptions
from cpa.io.files import require_file
from cpa.io.memory import IN_MEMORY, InMemory
from cpa.io.model_files import read_model_document
from cpa.io.windows import file_stem
from cpa.patterns.model import PatternText
from cpa.support.cache import digest
from cpa.support.errors import CpaError
from cpa.support.progress import log
from cpa.workspace.files.answer_file import answer_paths
from cpa.workspace.files.entry_file import read_entry_file
from cpa.workspace.files.label_file import LabelFile, read_label_file
from cpa.workspace.files.merge_conflicts import require_merged
from cpa.workspace.files.models import model_in_use
from cpa.workspace.files.released_memory import ReleasedMemory, read_memory
from cpa.workspace.files.transaction import Conflict, content, settle
from cpa.workspace.folder import (
    CONCORDANCES,
    ENTRIES,
    LABELS,
    LEXICONS,
    MAIN,
    annotator_of,
)
from cpa.workspace.inputs import Inputs, VerbPaths, lexicon_of
from cpa.workspace.snapshot import Concordance, Snapshot, TrainedOn, file_versions

_ATTEMPTS = 5  # to read files that keep changing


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


def _read_once(paths: VerbPaths, earlier: Snapshot | None, with_lines: bool = True) -> Snapshot:
    workspace = paths.workspace
    versions = file_versions(paths)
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
