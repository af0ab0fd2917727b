"""The one place where entries and labels are changed: a step at a time, each in the history."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from cpa.patterns.model import PatternText
from cpa.support.cache import digest
from cpa.support.errors import CpaError
from cpa.workspace import ledger
from cpa.workspace.change import Change
from cpa.workspace.entry_file import editable_path, new_table
from cpa.workspace.findings import require_no_doubt
from cpa.workspace.folder import EDITED, Workspace
from cpa.workspace.history import History, now
from cpa.workspace.inputs import Inputs, VerbPaths
from cpa.workspace.keys import NumberedKey
from cpa.workspace.label_file import LabelFile
from cpa.workspace.labels import AnnotatorLabels, reconcile
from cpa.workspace.numbering import KeyedPattern, Numbering
from cpa.workspace.relabelling import Relabelled, Relabelling
from cpa.workspace.released_memory import memory_path
from cpa.workspace.snapshot import Snapshot, read
from cpa.workspace.steps import FileChange, PatternChange, Step
from cpa.workspace.transaction import (
    Conflict,
    Rewrite,
    checksum,
    content,
    locked,
    name_in,
    write_all,
)


@dataclass(frozen=True, slots=True)
class Committed:
    """A step that is on disk.

    Attributes:
        written: The snapshot with the new label files, as `earlier` for the next `read`.
    """

    step: Step
    written: Snapshot


def require_changeable(paths: VerbPaths) -> None:
    if paths.is_example:
        problem = "the packaged example cannot be changed"
        raise CpaError(problem, "Copy it with `cpa init --example`.")


@contextmanager
def changing(
    verb: str, inputs: Inputs | None, earlier: Snapshot | None = None
) -> Iterator[Snapshot]:
    """A snapshot that no other `cpa` can outdate until the block ends."""
    paths = VerbPaths.of(verb, inputs)
    require_changeable(paths)
    if not (paths.entry() or paths.lines() or paths.labels().exists()):
        raise paths.no_entry()
    with locked(paths.workspace.root):
        yield read(verb, inputs, earlier)


def commit(snapshot: Snapshot, change: Change, reversing: Step | None = None) -> Committed:
    """Make a change, and add it to the history: all or nothing.

    Besides the change itself, the files that it touches get their keys and today's numbers.

    Args:
        reversing: The step that this one undoes or redoes.

    Raises:
        Conflict: If the files are no longer the snapshot's, or if labels are in doubt.
    """
    require_changeable(snapshot.paths)
    if not change.is_repair:
        require_no_doubt(snapshot)
    is_whole = change.patterns is not None or change.is_repair
    if is_whole:
        for error in snapshot.unreadable.values():
            raise error
    numbering = _new_numbering(snapshot, change)
    entry = _entry_rewrite(snapshot, numbering)
    annotators = {edit.annotator for edit in change.edits}
    if is_whole:
        annotators |= snapshot.label_files.keys()
    relabelled = {
        name: _relabelled(snapshot, change, numbering, name) for name in sorted(annotators)
    }
    label_files = {**snapshot.label_files, **{name: new.file for name, new in relabelled.items()}}
    written = replace(snapshot, label_files=label_files)

    rewrites = [entry] if entry else []
    for name, new in relabelled.items():
        old = snapshot.label_files.get(name)
        rewrites.append(Rewrite(new.file.path, old.data if old else None, new.file.data))
    if is_whole and not snapshot.has_outside_entry:
        rewrites += _retired_memory(snapshot, list(label_files.values()))
    step = Step(
        summary=change.summary,
        annotator=snapshot.inputs.annotator,
        patterns=_pattern_changes(snapshot.numbering, numbering),
        edited=[cell for new in relabelled.values() for cell in new.edited],
        merged=[cell for new in relabelled.values() for cell in new.merged],
        retyped=[cell for new in relabelled.values() for cell in new.retyped],
        states=(state_of(snapshot), state_of(written, entry)),
        is_repair=change.is_repair,
    )
    if reversing:
        step = as_reversal(step, reversing)
    with locked(snapshot.workspace.root):
        require_current(snapshot)
        step = record(snapshot.workspace, snapshot.verb, step, rewrites)
    if snapshot.inputs.lines and snapshot.concordance and change.edits:
        ledger.disown(snapshot.concordance.path)
    return Committed(step, written)


def require_current(snapshot: Snapshot) -> None:
    if not snapshot.is_current():
        problem = f"another program has just changed the files of '{snapshot.verb}'"
        raise Conflict(problem, "Nothing was saved; do it again.")


def as_reversal(step: Step, reversed_step: Step) -> Step:
    """A step, marked as the undo or redo of another."""
    return replace(
        step,
        annotator=reversed_step.annotator,
        reverses=reversed_step.origin,
        undoes=not reversed_step.undoes,
    )


def record(workspace: Workspace, verb: str, step: Step, rewrites: Sequence[Rewrite]) -> Step:
    """Write the files and the step together. A step that changes nothing is not recorded."""
    history = History.of(workspace, verb)
    rewrites = [rewrite for rewrite in rewrites if rewrite.after != rewrite.before]
    files = [FileChange.of(name_in(workspace.root, r.path), r.before, r.after) for r in rewrites]
    with locked(workspace.root):
        step = replace(step, number=history.next_number(), time=now(), files=files)
        if not step.is_empty:
            write_all(workspace.root, [history.recording(step), *rewrites])
    return step


def state_of(snapshot: Snapshot, entry: Rewrite | None = None) -> str:
    """A digest of all the verb's files; with `entry`, as they will be after that rewrite."""
    entry_data = snapshot.entry_file.data if snapshot.entry_file else None
    if entry:
        entry_data = entry.after
    labels = sorted(
        (name, checksum(file.data)) for name, file in snapshot.label_files.items() if file.data
    )
    return digest(
        checksum(entry_data), labels, *(lines.checksum for lines in snapshot.concordances)
    )


def _new_numbering(snapshot: Snapshot, change: Change) -> Numbering:
    """The entry's patterns after a change, each with the key cell that it is to have."""
    before = snapshot.numbering
    if change.patterns is None and not _should_write_keys(snapshot, change):
        return before
    patterns = before.patterns if change.patterns is None else change.patterns
    live_keys = {pattern.key for pattern in patterns}
    # Earlier numbers tell of labels in old numbers, and so matter only once there are labels.
    has_labels = any(label.meaning.pattern for label in reconcile(snapshot).given())
    keyed = []
    for pattern in patterns:
        earlier = list(pattern.earlier)
        old = before.with_key(pattern.key)
        if has_labels and old and old.key == pattern.key:
            earlier += [
                NumberedKey(number, old.key)
                for number in (old.recorded_number, old.number)
                if number
            ]
        kept = [
            numbered
            for numbered in dict.fromkeys(earlier)
            if numbered != pattern.numbered_key
            and (numbered.key == pattern.key or numbered.key not in live_keys)
        ]
        keyed.append(replace(pattern, earlier=tuple(kept)).with_key_written())
    return Numbering(tuple(keyed))


def _should_write_keys(snapshot: Snapshot, change: Change) -> bool:
    """Whether a change to the labels alone should also bring the entry's keys up to date.

    Labelling does that only if it must, lest it conflict with a colleague's edit; and not while the
    entry is open in Excel, since a pattern with no key is known by its wording meanwhile.
    """
    file = snapshot.entry_file
    if file is None or file.document is None or snapshot.has_outside_entry:
        return False
    if change.is_repair:
        return True
    is_outdated = any(
        pattern.recorded_number != pattern.number for pattern in file.numbering.patterns
    )
    return is_outdated and _is_writable(file.path)


def _is_writable(path: Path) -> bool:
    try:
        os.close(os.open(path, os.O_WRONLY))
    except OSError:
        return False
    return True


def _entry_rewrite(snapshot: Snapshot, numbering: Numbering) -> Rewrite | None:
    if numbering is snapshot.numbering:
        return None
    file = snapshot.entry_file
    path = editable_path(snapshot.workspace, snapshot.verb, file)
    if not numbering.patterns:  # the first pattern is being taken back
        return Rewrite(path, content(path), None)
    if file and file.document:
        return Rewrite(path, file.data, file.with_patterns(numbering.patterns))
    original = file if path.name.endswith(EDITED) else None
    return Rewrite(path, None, new_table(numbering.patterns, original))


def _relabelled(
    snapshot: Snapshot, change: Change, numbering: Numbering, annotator: str
) -> Relabelled:
    labels = reconcile(snapshot).by_annotator.get(annotator)
    if labels is None:  # a file that was deleted is being restored
        file = LabelFile.new(snapshot.workspace.labels_file(snapshot.verb, annotator))
        labels = AnnotatorLabels(snapshot, reconcile(snapshot).recorded, annotator, file)
    relabelling = Relabelling(snapshot, labels, numbering)
    for edit in change.edits:
        if edit.annotator == annotator:
            relabelling.apply(edit)
    if change.patterns is not None or not snapshot.has_outside_entry:
        relabelling.record_all()
    return relabelling.result()


def _retired_memory(snapshot: Snapshot, label_files: Sequence[LabelFile]) -> list[Rewrite]:
    """The memory of release 0.2.0 is removed once the files hold all that it knew."""
    path = memory_path(snapshot.workspace, snapshot.verb)
    has_bare_rows = any(not row.sentence for file in label_files for row in file.rows)
    if snapshot.memory.originals or (any(snapshot.memory.keys.values()) and has_bare_rows):
        return [Rewrite(path, content(path), snapshot.memory.without_numbers())]
    return [Rewrite(path, content(path), None)]


def _pattern_changes(before: Numbering, after: Numbering) -> list[PatternChange]:
    old_rows = {pattern.key: _row_with_key(pattern) for pattern in before.patterns}
    new_rows = {pattern.key: pattern.row for pattern in after.patterns}
    return [
        PatternChange(key, old_rows.get(key), new_rows.get(key))
        for key in old_rows | new_rows
        if old_rows.get(key) != new_rows.get(key)
    ]


def _row_with_key(pattern: KeyedPattern) -> PatternText:
    return pattern.with_key_written().row
