"""Taking a step back, or making it again. Each is a new step, so nothing leaves the history.

While nothing has changed since the step, its files get back their very bytes. Otherwise only its
labels and patterns are changed back, wherever they now stand and whatever their numbers now are.
"""

from __future__ import annotations

from dataclasses import fields, replace
from pathlib import Path

from cpa.corpus.line_names import line_name
from cpa.patterns.model import PatternText
from cpa.support.errors import CpaError
from cpa.workspace.changes.change import CellEdit, Change
from cpa.workspace.changes.commit import (
    Committed,
    as_reversal,
    commit,
    record,
    require_current,
    state_of,
)
from cpa.workspace.changes.recorded_cells import CellFinder
from cpa.workspace.changes.released_steps import with_changes_listed
from cpa.workspace.files.transaction import Conflict, Rewrite, checksum, content, locked, name_in
from cpa.workspace.history.steps import CellChange, PatternChange, Step
from cpa.workspace.history.storage import History
from cpa.workspace.keys import KeyCell
from cpa.workspace.labels.reconciling import reconcile
from cpa.workspace.numbering import KeyedPattern, keys_for, number_of
from cpa.workspace.snapshot import Snapshot

_LEFT_ALONE = "Nothing was changed; `cpa history` lists other steps to undo."
_PATTERN_PARTS = [field.name for field in fields(PatternText) if field.compare]


def undoable(history: History, annotator: str | None) -> Step | None:
    """An annotator's latest step that stands."""
    for step in history.latest_states():
        if step.annotator == annotator and not step.undoes:
            return step
    return None


def redoable(history: History, annotator: str | None) -> Step | None:
    """An annotator's latest undo, unless they have done something new since."""
    for step in history.latest_states():
        if step.annotator == annotator and (step.undoes or not step.reverses):
            return step if step.undoes else None
    return None


def undo(snapshot: Snapshot, number: int | None = None) -> Committed:
    """Take back step `number`, or else the annotator's latest."""
    history = History.of(snapshot.workspace, snapshot.verb)
    step = (
        undoable(history, snapshot.inputs.annotator)
        if number is None
        else _state_of(history, number)
    )
    if step and step.undoes:
        raise CpaError(f"step {step.origin} is undone already")
    return _reverse(snapshot, step, "undo")


def redo(snapshot: Snapshot, number: int | None = None) -> Committed:
    """Make step `number` again, or else the one that the annotator undid last."""
    history = History.of(snapshot.workspace, snapshot.verb)
    step = (
        redoable(history, snapshot.inputs.annotator)
        if number is None
        else _state_of(history, number)
    )
    if step and not step.undoes:
        raise CpaError(f"step {step.origin} is not undone")
    return _reverse(snapshot, step, "redo")


def _state_of(history: History, number: int) -> Step:
    origin = history.step(number).origin
    return next(step for step in history.latest_states() if step.origin == origin)


def _reverse(snapshot: Snapshot, step: Step | None, action: str) -> Committed:
    if step is None:
        whose = f" for {snapshot.inputs.annotator}" if snapshot.inputs.annotator else ""
        raise CpaError(
            f"there is nothing to {action}{whose}", f"See `cpa history {snapshot.verb}`."
        )
    try:
        _require_inside(snapshot, step)
        if _can_restore_bytes(snapshot, step):
            return _restore_bytes(snapshot, step)
        if step.old_format:
            _require_same_numbers(snapshot, step)
            step = with_changes_listed(snapshot, step)
        if step.is_repair or not (step.patterns or step.edited):
            raise Conflict("its files have been changed since", _LEFT_ALONE)
        return commit(snapshot, _opposite(snapshot, step), reversing=step)
    except Conflict as error:
        problem = f"cannot {action} step {step.origin} ({step.summary}): {error.problem}"
        raise Conflict(problem, error.fix, error.path, error.line) from None


def _require_inside(snapshot: Snapshot, step: Step) -> None:
    """A history can arrive with a copied folder, so it changes no file outside unless that is named."""
    root = snapshot.workspace.root
    entry = snapshot.paths.entry()
    named = name_in(root, entry) if entry and snapshot.inputs.entry else None
    for file in step.files:
        if Path(name_in(root, root / file.name)).is_absolute() and file.name != named:
            raise Conflict(f"{root / file.name} is outside the workspace", "Name it with --entry.")


# Giving back the bytes


def _can_restore_bytes(snapshot: Snapshot, step: Step) -> bool:
    """Whether nothing that bears on the step has changed since it was made."""
    if not step.files:
        return False
    for file in step.files:
        if checksum(content(snapshot.workspace.root / file.name)) != file.checksum:
            return False
    if step.old_format:
        return not _steps_standing_since(snapshot, step) and not _has_other_labels(snapshot, step)
    replaces_whole_file = not step.states[1]
    return replaces_whole_file or step.states[1] == state_of(snapshot)


def _has_other_labels(snapshot: Snapshot, step: Step) -> bool:
    """Whether a step that changed the entry has left labels in other files with the numbers it made."""
    if not step.changes_entry:
        return False
    changed = with_changes_listed(snapshot, step).patterns
    numbers = {
        change.after.number
        for change in changed
        if change.after and (change.before is None or change.before.number != change.after.number)
    }
    in_step = {snapshot.workspace.root / file.name for file in step.files}
    return any(
        number_of(label.written, snapshot.numbering.numbers) in numbers
        for label in reconcile(snapshot).given()
        if label.line or snapshot.label_files[label.annotator].path not in in_step
    )


def _restore_bytes(snapshot: Snapshot, step: Step) -> Committed:
    rewrites = []
    for file in step.files:
        path = snapshot.workspace.root / file.name
        data = content(path)
        rewrites.append(Rewrite(path, data, file.earlier_content(data)))
    opposite = replace(
        step,
        annotator=snapshot.inputs.annotator,
        patterns=[change.reversed() for change in step.patterns],
        edited=[change.reversed() for change in reversed(step.edited)],
        retyped=[],
        states=(step.states[1], step.states[0]),
    )
    with locked(snapshot.workspace.root):
        require_current(snapshot)
        done = record(snapshot.workspace, snapshot.verb, as_reversal(opposite, step), rewrites)
    return Committed(done, snapshot)


def _steps_standing_since(snapshot: Snapshot, step: Step) -> list[Step]:
    """The later steps, less those that an undo or a redo has cancelled."""
    standing: dict[int, Step] = {}
    for later in History.of(snapshot.workspace, snapshot.verb).newest_first():
        if later.number <= step.number:
            break
        if not standing.pop(later.origin, None):
            standing[later.origin] = later
    return list(standing.values())


def _require_same_numbers(snapshot: Snapshot, step: Step) -> None:
    """A step of release 0.2.0 has no keys, so a label must come back under the numbering that it left."""
    for later in _steps_standing_since(snapshot, step):
        if later.moves_numbers:
            raise Conflict(
                f"step {later.origin} has changed the numbers since", "Reverse that first."
            )


# Changing the labels and patterns back


def _opposite(snapshot: Snapshot, step: Step) -> Change:
    patterns = _patterns_before(snapshot, step.patterns) if step.patterns else None
    finder = CellFinder(snapshot)
    edits = tuple(_edit_back(finder, change) for change in step.edited)
    return Change(step.summary, patterns, edits)


def _edit_back(finder: CellFinder, change: CellChange) -> CellEdit:
    now = finder.find(change)
    if now.target is None or not finder.mean_the_same(now.value, change.after):
        name = line_name(change.line) if change.line else change.id
        raise Conflict(f"the {change.column} of line {name} has been changed since", _LEFT_ALONE)
    text, given_as = change.before
    is_unrecorded = bool(text) and not given_as  # as in a step of release 0.2.0
    return CellEdit(
        change.annotator, now.target, change.column, text, None if is_unrecorded else given_as
    )


def _patterns_before(snapshot: Snapshot, changes: list[PatternChange]) -> tuple[KeyedPattern, ...]:
    patterns = {pattern.key: pattern for pattern in snapshot.numbering.patterns}
    for change in changes:
        if change.after is None:
            assert change.before is not None
            restored = _restored(snapshot, change.before)
            if restored.key in patterns:
                raise Conflict(f"pattern {change.before.number} is there again", _LEFT_ALONE)
            patterns[restored.key] = restored
            continue
        now = (
            patterns.get(change.key)
            if change.key
            else snapshot.numbering.with_number(change.after.number)
        )
        if now is None:
            raise Conflict(f"pattern {change.after.number} has been changed since", _LEFT_ALONE)
        if change.before is None:
            _require_unchanged(now, change.after, ["text", "implicature", "secondary", "notes"])
            del patterns[now.key]
        else:
            patterns[now.key] = _changed_back(now, change.before, change.after)
    _require_free_numbers(snapshot, list(patterns.values()))
    return tuple(patterns.values())


def _restored(snapshot: Snapshot, row: PatternText) -> KeyedPattern:
    if cell := KeyCell.parse(row.key):
        return KeyedPattern(row, cell.current.key, earlier=cell.earlier)
    return KeyedPattern(row, keys_for([row], snapshot.numbering.keys)[0])


def _changed_back(now: KeyedPattern, before: PatternText, after: PatternText) -> KeyedPattern:
    """The pattern with the parts that a step changed as they were. A redone merge gets its keys back."""
    changed = [part for part in _PATTERN_PARTS if getattr(before, part) != getattr(after, part)]
    _require_unchanged(now, after, changed)
    row = replace(now.row, **{part: getattr(before, part) for part in changed})
    cells = [KeyCell.parse(version.key) for version in (before, after)]
    then, since = (set(cell.earlier) if cell else set() for cell in cells)
    merged_since = {numbered for numbered in since - then if numbered.key != now.key}
    earlier = [numbered for numbered in now.earlier if numbered not in merged_since]
    return replace(now, row=row, earlier=(*earlier, *sorted(then - since)))


def _require_unchanged(now: KeyedPattern, expected: PatternText, parts: list[str]) -> None:
    if any(getattr(now.row, part) != getattr(expected, part) for part in parts):
        raise Conflict(f"pattern {now.number} has been changed since", _LEFT_ALONE)


def _require_free_numbers(snapshot: Snapshot, patterns: list[KeyedPattern]) -> None:
    """A pattern must not come back to a number that another now has."""
    numbers = [pattern.number for pattern in patterns]
    for number in numbers:
        if numbers.count(number) > max(1, snapshot.numbering.numbers[number]):
            raise Conflict(f"there is a new pattern {number}", _LEFT_ALONE)
