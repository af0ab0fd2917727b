"""Changing an entry's patterns and numbers, with every annotator's labels following."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from cpa.corpus.labels import clean_label
from cpa.patterns.entries import build_entry, read_entry
from cpa.patterns.model import Entry, PatternText
from cpa.support.errors import CpaError, some
from cpa.workspace.entry_file import EntryFile, entry_digest
from cpa.workspace.folder import EDITED, LABELS, annotator_of
from cpa.workspace.history import Step
from cpa.workspace.labelling import set_cell
from cpa.workspace.labels import HEADER, LabelFile
from cpa.workspace.meanings import Wording, number_of, relabelled, wording_of
from cpa.workspace.store import Edit, record
from cpa.workspace.transaction import Conflict
from cpa.workspace.verb_files import VerbFiles


def with_pattern(entry: Entry, row: PatternText, types: Sequence[str]) -> Entry:
    """The entry as it would be with one pattern rewritten or added."""
    rows = [row if own.number == row.number else own for own in entry.rows]
    return build_entry(
        entry.verb, rows + [row] * (row.number not in entry.numbers), types, entry.path
    )


def numbers_in_use(files: VerbFiles) -> Counter[str]:
    """How many labels, of any annotator, name each number."""
    numbers = files.entry.numbers if files.entry else ()
    labels = (label for own in files.all_labels(strict=True).values() for label in own.values())
    return Counter(number_of(label, numbers) for label in labels)


def delete_pattern(files: VerbFiles, number: str) -> Step:
    files.require_same_meanings()
    file = EntryFile.open(files.workspace, files.required_entry())
    file.remove(file.position(number))
    if not file.rows:
        raise CpaError("an entry needs a pattern", "Rewrite this one instead.")
    if numbers_in_use(files)[number]:
        fix = "Merge the pattern into another, or relabel them first."
        raise CpaError(f"lines are labelled {number}", fix)
    return record_entry(files, f"deleted pattern {number}", file, moved=[number])


def pattern_number(typed: str) -> str:
    number = clean_label(typed)
    if not re.fullmatch(r"\d+(\.\d+)?[a-z]?", number):
        raise CpaError(f"'{typed}' is not a pattern number", "Give a number such as 7.")
    return number


def renumber(files: VerbFiles, old: str, new: str, merge: bool = False) -> Step:
    """Give a pattern and its labels a new number. Joining one that is in use takes `merge`."""
    files.require_same_meanings()
    entry, used = files.required_entry(), numbers_in_use(files)
    old, new = clean_label(old), pattern_number(new)
    if old not in entry.numbers and not (old[:1].isdigit() and used[old]):
        raise CpaError(
            f"the entry has no pattern {old}", f"Its numbers are {some(entry.numbers, 30)}."
        )
    if new == old or ("." in new and new not in entry.numbers):
        raise CpaError(f"'{new}' is not another pattern number", "Give a number such as 7.")
    if (new in entry.numbers or used[new]) and not merge:
        holder = (
            "another pattern" if new in entry.numbers else f"{used[new]} label(s) with no pattern"
        )
        raise Conflict(
            f"{new} is in use, by {holder}", "Choose a free number, or join the two with --merge."
        )
    joins = old in entry.numbers and new in entry.numbers
    file = EntryFile.open(files.workspace, entry, secondary=joins) if old in entry.numbers else None
    if file:
        (file.merge if joins else file.renumber)(old, new)
        file.follow_groups(old, new)
    summary = f"merged {old} into {new}" if new in entry.numbers else f"renumbered {old} as {new}"
    edits = relabelling(files, lambda _, key, label: relabelled(label, {old: new}, entry.numbers))
    files.memory = files.memory.having_moved(files.all_labels(), {old: new}, entry.numbers)
    return record_entry(files, f"{summary}, with {used[old]} label(s)", file, edits, [old, new])


def relabelling(files: VerbFiles, change: Callable[[str, str, str], str]) -> list[Edit]:
    """Every annotator's labels after `change`, which takes the annotator, the line's key and its label."""
    edits = []
    main = files.workspace.labels_file(files.verb)
    for path in dict.fromkeys([main, *files.workspace.files(LABELS, files.verb)]):
        file, annotator = LabelFile.read(path), annotator_of(path) or ""
        rows = {
            at: new
            for at, old in file.labels()
            if (new := change(annotator, file.key(at), old)) != old
        }
        # A concordance file is never rewritten, so its labels follow by way of `labels/`.
        inherited = []
        for source in files.sources() if path == main else ():
            owners = file.owners(source.file_lines, source.known_keys(file))
            moved = []
            for line in source.file_lines:
                is_overridden = (
                    file.value(owners.get(line.id, ()), "label") or line.id in owners.changed
                )
                if (
                    line.label
                    and not is_overridden
                    and (new := change("", line.key, line.label)) != line.label
                ):
                    moved.append((owners, line, new))
            if moved:
                source.require_unique_ids()
            inherited += moved
        if rows or inherited:
            text = "".join(line.text + line.id for _, line, _ in inherited)
            file = file.editable(text, HEADER if inherited else ())
            base = file.document.data()
            for at, label in rows.items():
                file.write(at, label=label)
            for owners, line, label in inherited:
                set_cell(file, owners, line, "label", label)
            edits.append(Edit(path, file.data, base, file.document.data()))
    return edits


def record_entry(
    files: VerbFiles,
    summary: str,
    file: EntryFile | None,
    edits: Sequence[Edit] = (),
    moved: Sequence[str] = (),
) -> Step:
    entry, memory = files.entry or Entry(files.verb, ()), files.memory
    rows = file.rows if file else entry.rows
    numbers = [row.number for row in rows]
    step = Step(summary, files.inputs.annotator, moves_numbers=bool(moved))
    before, after = wording_of(entry.rows), wording_of(rows)
    step = replace(step, touches=sorted({*moved, *_changed(before, after)}))
    if file:
        edits = [Edit(file.path, file.data, file.base, file.document.data()), *edits]
        step = replace(step, numbers=([row.number for row in entry.rows], numbers))
    if file and entry.path and file.path != entry.path and file.path.name.endswith(EDITED):
        original = entry_digest(read_entry(entry.path, files.verb))
        memory = replace(memory, originals={entry.path.name: original})
    if files.has_memory:
        before = files.meant_wording
        after = {n: own for n, own in before.items() if n not in moved} | after
        memory = replace(memory, wording=after, labels={} if moved else memory.labels)
        step = replace(step, wording=_changed(before, after))
    return record(files.workspace, files.verb, step, edits, memory)


def _changed(before: Wording, after: Wording) -> Wording:
    numbers = sorted(before.keys() | after.keys())
    return {n: before.get(n, []) for n in numbers if before.get(n) != after.get(n)}
