"""Bringing labels and their entry or sentences together again, after changes made by hand."""

from __future__ import annotations

from dataclasses import replace
from itertools import count

from cpa.corpus.labels import label_order
from cpa.support.errors import CpaError, choose, some
from cpa.workspace.editing import numbers_in_use, record_entry, relabelling
from cpa.workspace.history import Step
from cpa.workspace.labels import LabelFile
from cpa.workspace.meanings import number_of, relabelled
from cpa.workspace.store import Edit
from cpa.workspace.verb_files import VerbFiles

OLD, NEW = "old", "new"
_ALL_WELL = "the labels already mean the patterns that they name", "Nothing needs repair."


def follow_patterns(files: VerbFiles, recent: str | None = None) -> Step:
    """Move the labels after their patterns. `recent` says which numbers the latest labels use."""
    behind, wording = files.left_behind, files.memory.wording
    if not (behind or files.returned):
        raise CpaError(*_ALL_WELL)
    moves, unsure = _moves(files), _recent_labels(files)
    if unsure and not recent:
        raise CpaError(
            f"{len(unsure)} label(s) were given or changed by hand since cpa last read them, "
            "and could use either numbering",
            "Add `--recent old` if they use the old numbers, or `--recent new` if they are right already.",
        )
    spared = unsure if recent and choose("numbering", recent, (OLD, NEW)) == NEW else set()

    def change(annotator: str, key: str, label: str) -> str:
        label = relabelled(label, files.returned.get(annotator, {}), wording)
        return (
            relabelled(label, moves, wording)
            if annotator in behind and (annotator, key) not in spared
            else label
        )

    edits = relabelling(files, change)
    made = moves | {old: new for own in files.returned.values() for old, new in own.items()}
    summary = "moved labels with their patterns: " + some(
        (f"{a} to {b}" for a, b in made.items()), 10
    )
    return record_entry(files, summary, None, edits, [*made, *made.values()])


def _moves(files: VerbFiles) -> dict[str, str]:
    """Labels whose pattern has left the entry get a number that nothing uses, and so stay apart."""
    if not files.left_behind:
        return {}
    used, numbers = numbers_in_use(files), files.required_entry().numbers
    free = map(str, count(1 + max(label_order(number)[1] for number in (*used, *numbers))))
    moves = {s.number: s.now or next(free) for s in files.shifts if s.now or used[s.number]}
    # So do the labels of a deleted pattern, whose number another is taking over.
    displaced = sorted(
        n for n in set(moves.values()) - moves.keys() if used[n] and n in files.memory.wording
    )
    return moves | {number: next(free) for number in displaced}


def _recent_labels(files: VerbFiles) -> set[tuple[str, str]]:
    """Those that are not known to be older than the change to the entry."""
    found, memory, entry = set(), files.memory, files.entry_path
    shifted = {number for shift in files.shifts for number in (shift.number, shift.now)}
    moves = {shift.number: shift.now for shift in files.shifts if shift.now}
    for annotator, labels in files.all_labels(strict=True).items():
        paths = [
            files.workspace.labels_file(files.verb, annotator or None),
            None if annotator else files.lines_path,
        ]
        is_later = entry and any(
            p and p.exists() and p.stat().st_mtime_ns > entry.stat().st_mtime_ns for p in paths
        )
        for key, label in labels.items() if annotator in files.left_behind else ():
            was = memory.labels.get(annotator, {}).get(key, "")
            is_unsure = was != label and (
                is_later or relabelled(was, moves, memory.wording) == label
            )
            if is_unsure and number_of(label, memory.wording) in shifted:
                found.add((annotator, key))
    return found


def keep_labels(files: VerbFiles) -> Step:
    """Take the labels as right for the entry and the sentences as they now are."""
    numbers = [shift.number for shift in files.shifts if files.left_behind]
    numbers += [number for moves in files.returned.values() for number in moves]
    edits = _rejoined(files) if files.lines_path else []
    if not (numbers or edits):
        raise CpaError(*_ALL_WELL)
    files.memory = replace(files.memory, moved={} if files.returned else files.memory.moved)
    kept = [
        *[f"the labels {some(numbers, 10)} for the new wording"] * bool(numbers),
        *["the labels of changed sentences"] * bool(edits),
    ]
    return record_entry(files, f"kept {' and '.join(kept)}", None, edits, numbers)


def _rejoined(files: VerbFiles) -> list[Edit]:
    lines = [line for line in files.file_lines if line.id in files.owners.changed]
    if not lines:
        return []
    file: LabelFile = files.label_file.editable("".join(line.text + line.id for line in lines))
    base = file.document.data()
    for line in lines:
        for at in files.owners.changed[line.id]:
            file.write(at, id=line.id, left=line.left, node=line.node, right=line.right)
    return [Edit(file.path, file.data, base, file.document.data())]
