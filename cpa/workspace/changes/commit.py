"""The one place where entries and labels are changed: a step at a time, each in the history."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from cpa.io.memory import InMemory
from cpa.support.cache import digest
from cpa.support.errors import CpaError
from cpa.workspace.changes.change import Change
from cpa.workspace.changes.entry_draft import entry_rewrite, numbering_after, pattern_changes
from cpa.workspace.changes.label_draft import LabelDraft
from cpa.workspace.changes.relabelling import apply_edit, bring_up_to_date
from cpa.workspace.files import ledger
from cpa.workspace.files.label_file import LabelFile
from cpa.workspace.files.released_memory import memory_path
from cpa.workspace.files.transaction import (
    Conflict,
    Rewrite,
    checksum,
    content,
    locked,
    name_in,
    write_all,
)
from cpa.workspace.folder import Workspace
from cpa.workspace.history.steps import FileChange, Step
from cpa.workspace.history.storage import History, now
from cpa.workspace.inputs import Inputs, VerbPaths
from cpa.workspace.labels.findings import require_no_doubt
from cpa.workspace.labels.reconciling import AnnotatorLabels, reconcile
from cpa.workspace.numbering import Numbering
from cpa.workspace.reading import read
from cpa.workspace.snapshot import Snapshot


@dataclass(frozen=True, slots=True)
class Committed:
    """A step that is on disk.

    Attributes:
        written: The snapshot with the new label files, as `earlier` for the next `read`.
    """

    step: Step
    written: Snapshot


def require_changeable(paths: VerbPaths) -> None:
    """Refuse to change the packaged example, or an entry that has no file."""
    if isinstance(paths.inputs.entry, InMemory):
        problem = "this would be recorded in the entry's file, and the entry is in memory"
        raise CpaError(problem, f"Save it with cpa.convert(entry, 'entries/{paths.verb}.tsv').")
    if paths.is_example:
        problem = "the packaged example cannot be changed"
        raise CpaError(problem, "Copy it with `cpa init --example`.")


@contextmanager
def changing(verb: str, inputs: Inputs | None) -> Iterator[Snapshot]:
    """A snapshot that no other `cpa` can outdate until the block ends."""
    paths = VerbPaths.of(verb, inputs)
    require_changeable(paths)
    if not (paths.entry() or paths.lines() or paths.labels().exists()):
        raise paths.no_entry()
    with locked(paths.workspace.root):
        yield read(verb, inputs)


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
    if change.concerns_everyone:
        snapshot.require_all_labels()
    numbering = numbering_after(snapshot, change)
    entry = entry_rewrite(snapshot, numbering)
    drafts = _label_drafts(snapshot, change, numbering)

    rewrites = [entry] if entry else []
    label_files = dict(snapshot.label_files)
    for annotator, draft in drafts.items():
        file = label_files[annotator] = draft.file()
        rewrites.append(Rewrite(file.path, draft.labels.file.data, file.data))
    if change.concerns_everyone and not snapshot.has_outside_entry:
        rewrites.append(_retired_memory(snapshot, list(label_files.values())))
    written = replace(snapshot, label_files=label_files)
    step = Step(
        summary=change.summary,
        annotator=snapshot.inputs.annotator,
        patterns=pattern_changes(snapshot.numbering, numbering),
        edited=[cell for draft in drafts.values() for cell in draft.edited],
        retyped=[cell for draft in drafts.values() for cell in draft.retyped],
        states=(state_of(snapshot), state_of(written, entry)),
        is_repair=change.is_repair,
    )
    if reversing:
        step = as_reversal(step, reversing)
    with locked(snapshot.workspace.root):
        require_current(snapshot)
        step = record(snapshot.workspace, snapshot.verb, step, rewrites)
    if snapshot.inputs.lines and snapshot.concordance and change.edits:
        ledger.protect(snapshot.concordance.path)
    return Committed(step, written)


def require_current(snapshot: Snapshot) -> None:
    """Refuse to build on a snapshot whose files have changed. The caller holds the lock."""
    if not snapshot.is_current():
        problem = f"another program has just changed the files of '{snapshot.verb}'"
        raise Conflict(problem, "Nothing was saved; do it again.")


def as_reversal(step: Step, reversed_step: Step) -> Step:
    """A step, marked as the undo or redo of another."""
    return replace(
        step,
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


def record_file(snapshot: Snapshot, summary: str, rewrite: Rewrite) -> Step:
    """Change a file that holds neither patterns nor labels, as one step."""
    step = Step(summary, snapshot.inputs.annotator)
    return record(snapshot.workspace, snapshot.verb, step, [rewrite])


def state_of(snapshot: Snapshot, entry: Rewrite | None = None) -> str:
    """A digest of all the verb's files; with `entry`, as they will be after that rewrite."""
    entry_data = snapshot.entry_file.data if snapshot.entry_file else None
    if entry:
        entry_data = entry.after
    labels = sorted(
        (name, file.checksum) for name, file in snapshot.label_files.items() if file.data
    )
    return digest(
        checksum(entry_data), labels, *(lines.checksum for lines in snapshot.concordances)
    )


def _label_drafts(
    snapshot: Snapshot, change: Change, numbering: Numbering
) -> dict[str, LabelDraft]:
    """The label files that a change touches, by annotator."""
    annotators = {edit.annotator for edit in change.edits}
    if change.concerns_everyone:
        annotators |= snapshot.label_files.keys()
    labels = reconcile(snapshot)
    drafts = {}
    for annotator in sorted(annotators):
        if annotator in labels.by_annotator:
            drafts[annotator] = LabelDraft(snapshot, labels.by_annotator[annotator], numbering)
        else:  # a file that was deleted is being restored
            file = LabelFile.new(snapshot.workspace.labels_file(snapshot.verb, annotator))
            no_labels = AnnotatorLabels(snapshot, labels.recorded, annotator, file)
            drafts[annotator] = LabelDraft(snapshot, no_labels, numbering)
    for edit in change.edits:
        apply_edit(drafts[edit.annotator], edit)
    # An entry from outside the workspace says nothing about the labels that were there already.
    if change.patterns is not None or not snapshot.has_outside_entry:
        for draft in drafts.values():
            bring_up_to_date(draft)
    return drafts


def _retired_memory(snapshot: Snapshot, label_files: Sequence[LabelFile]) -> Rewrite:
    """The memory of release 0.2.0 is removed once the files hold all that it knew."""
    path = memory_path(snapshot.workspace, snapshot.verb)
    has_bare_rows = any(not row.sentence for file in label_files for row in file.rows)
    if snapshot.memory.originals or (any(snapshot.memory.keys.values()) and has_bare_rows):
        return Rewrite(path, content(path), snapshot.memory.without_numbers())
    return Rewrite(path, content(path), None)
