"""What the entry becomes under a change: its patterns with their keys, and its file."""

from __future__ import annotations

import os
from dataclasses import replace
from pathlib import Path

from cpa.corpus.labels import names_pattern
from cpa.workspace.changes.change import Change
from cpa.workspace.files.entry_file import editable_path, new_table
from cpa.workspace.files.transaction import Rewrite, content
from cpa.workspace.folder import EDITED
from cpa.workspace.history.steps import PatternChange
from cpa.workspace.keys import NumberedKey
from cpa.workspace.labels.reconciling import reconcile
from cpa.workspace.numbering import KeyedPattern, Numbering
from cpa.workspace.snapshot import Snapshot


def numbering_after(snapshot: Snapshot, change: Change) -> Numbering:
    """The entry's patterns after a change, each with the key cell that it is to have.

    It is the snapshot's own `numbering` if the entry is not to be written.
    """
    before = snapshot.numbering
    if change.patterns is None and not _should_write_keys(snapshot, change):
        return before
    patterns = before.patterns if change.patterns is None else change.patterns
    live_keys = {pattern.key for pattern in patterns}
    # Earlier numbers tell of labels in old numbers, and so matter only once there are labels.
    has_labels = any(names_pattern(label.written) for label in reconcile(snapshot).given())
    keyed = []
    for pattern in patterns:
        earlier = list(pattern.earlier)
        if has_labels:
            earlier += _numbers_until_now(before, pattern)
        # A pattern that was merged into this one may have come back, as by an undo.
        other_keys = live_keys - {pattern.key}
        kept = [old for old in earlier if old != pattern.numbered_key and old.key not in other_keys]
        keyed.append(replace(pattern, earlier=tuple(dict.fromkeys(kept))).with_key_written())
    return Numbering(tuple(keyed))


def _numbers_until_now(before: Numbering, pattern: KeyedPattern) -> list[NumberedKey]:
    """The number that a pattern had before the change, and before any renumbering by hand."""
    old = before.with_key(pattern.key)
    if old is None or old.key != pattern.key:
        return []
    return [NumberedKey(number, old.key) for number in (old.recorded_number, old.number) if number]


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


def entry_rewrite(snapshot: Snapshot, numbering: Numbering) -> Rewrite | None:
    """The entry's file with this numbering; None if it stays as it is."""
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


def pattern_changes(before: Numbering, after: Numbering) -> list[PatternChange]:
    """The rows that differ, as the history records them."""
    old_rows = {pattern.key: pattern.with_key_written().row for pattern in before.patterns}
    new_rows = {pattern.key: pattern.row for pattern in after.patterns}
    return [
        PatternChange(key, old_rows.get(key), new_rows.get(key))
        for key in old_rows | new_rows
        if old_rows.get(key) != new_rows.get(key)
    ]
