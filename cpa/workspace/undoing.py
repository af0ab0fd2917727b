"""Taking a step back, or making it again. Each is a new step, so nothing leaves the history."""

from __future__ import annotations

import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from cpa.support.errors import CpaError
from cpa.workspace.folder import LABELS, Workspace
from cpa.workspace.history import Overtaken, Reversal, Step
from cpa.workspace.labels import LabelFile
from cpa.workspace.meanings import number_of
from cpa.workspace.store import Edit, history_of, record
from cpa.workspace.transaction import Conflict, checksum, content, name_in
from cpa.workspace.verb_files import VerbFiles

_LEFT_ALONE = "Nothing was changed; `cpa history` lists other steps to undo."


def latest_states(files: VerbFiles) -> Iterator[Step]:
    """Newest first, the last word on each step: itself, or its latest undo or redo."""
    seen = set()
    for step in history_of(files.workspace, files.verb).newest_first():
        if step.origin not in seen:
            seen.add(step.origin)
            yield step


def undoable(files: VerbFiles) -> Step | None:
    own = (step for step in latest_states(files) if step.annotator == files.inputs.annotator)
    return next((step for step in own if not step.undoes), None)


def redoable(files: VerbFiles) -> Step | None:
    """The latest undo, unless its author has done something new since."""
    own = (step for step in latest_states(files) if step.annotator == files.inputs.annotator)
    found = next((step for step in own if step.undoes or not step.reverses), None)
    return found if found and found.undoes else None


def undo(files: VerbFiles, number: int | None = None) -> Step:
    """Take back step `number`, or else this annotator's latest."""
    return _reverse(files, undoable(files) if number is None else _state_of(files, number), "undo")


def redo(files: VerbFiles, number: int | None = None) -> Step:
    return _reverse(files, redoable(files) if number is None else _state_of(files, number), "redo")


def _state_of(files: VerbFiles, number: int) -> Step:
    origin = history_of(files.workspace, files.verb).step(number).origin
    return next(step for step in latest_states(files) if step.origin == origin)


def _reverse(files: VerbFiles, step: Step | None, action: str) -> Step:
    if step is None:
        whose = f" for {files.inputs.annotator}" if files.inputs.annotator else ""
        raise CpaError(f"there is nothing to {action}{whose}", f"See `cpa history {files.verb}`.")
    if step.undoes == (action == "undo"):
        raise CpaError(f"step {step.origin} is {'undone already' if step.undoes else 'not undone'}")
    refusal = f"cannot {action} step {step.origin} ({step.summary})"
    _require_same_numbers(files, step, refusal)
    edits = [_edit(files, reversal, refusal) for reversal in step.files]
    if step.numbers:
        _require_labels_keep_patterns(files, step.numbers, edits, refusal)
    memory, wording = None, None
    if step.wording:
        wording = {number: files.memory.wording.get(number, []) for number in step.wording}
        restored = {n: own for n, own in (files.memory.wording | step.wording).items() if own}
        memory = replace(files.memory, wording=restored, labels={}, moved={})
    inverse = replace(
        step,
        reverses=step.origin,
        undoes=not step.undoes,
        numbers=step.numbers and (step.numbers[1], step.numbers[0]),
        wording=wording,
    )
    return record(files.workspace, files.verb, inverse, edits, memory)


def _require_same_numbers(files: VerbFiles, step: Step, refusal: str) -> None:
    """A label must come back under the numbering that it left."""
    turns: dict[int, bool] = {}
    for later in history_of(files.workspace, files.verb).newest_first():
        if later.number == step.number:
            break
        if later.moves_numbers and not (
            step.touches and set(step.touches).isdisjoint(later.touches)
        ):
            turns[later.origin] = not turns.get(later.origin)
    if moved := [number for number, is_odd in turns.items() if is_odd]:
        raise Conflict(
            f"{refusal}: step {moved[0]} has changed the numbers since", "Reverse that first."
        )


def _edit(files: VerbFiles, reversal: Reversal, refusal: str) -> Edit:
    root = files.workspace.root
    path, named = (
        root / reversal.name,
        files.inputs.entry and name_in(root, Path(files.inputs.entry)),
    )
    if Path(name_in(root, path)).is_absolute() and reversal.name != named:
        raise CpaError(f"{refusal}: {path} is outside the workspace", "Name it with --entry.")
    data = content(path)
    try:
        earlier = reversal.applied_to(data)
    except Overtaken:
        problem = f"{refusal}: what it wrote in {path} has been changed since"
        raise Conflict(problem, _LEFT_ALONE) from None
    if checksum(data) != reversal.after and Workspace.holding(path, LABELS):
        try:
            _label_file(path, earlier)
        except CpaError:  # a row would come back beside a newer one for its line
            raise Conflict(f"{refusal}: its lines have been labelled since", _LEFT_ALONE) from None

    return Edit(path, data, data or b"", earlier)


def _label_file(path: Path, data: bytes | None) -> LabelFile:
    with tempfile.TemporaryDirectory() as scratch:
        (copy := Path(scratch) / path.name).write_bytes(data or b"")
        return LabelFile.read(copy)


def _require_labels_keep_patterns(
    files: VerbFiles, numbers: Sequence[Sequence[str]], edits: Sequence[Edit], refusal: str
) -> None:
    before, after = numbers
    now = [row.number for row in files.entry.rows] if files.entry else []
    if taken := [n for n in before if n not in after and n in now]:
        raise Conflict(f"{refusal}: there is a new pattern {taken[0]}", _LEFT_ALONE)
    changed = {edit.path: edit.after for edit in edits if Workspace.holding(edit.path, LABELS)}
    labels = files.all_labels(
        strict=True,
        read=lambda path: (
            _label_file(path, changed[path]) if path in changed else LabelFile.read(path)
        ),
    )
    for annotator, own in labels.items():
        for number in (number_of(label, now) for label in own.values()):
            if number in after and number not in before:
                whose = f" by {annotator}" * bool(annotator)
                problem = f"{refusal}: lines labelled {number}{whose} would lose their pattern"
                raise Conflict(problem, "Relabel them first, or use `cpa renumber`.")
