"""Changing an entry's patterns and numbers, with every annotator's labels following."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from cpa.corpus.labels import clean_label, label_order
from cpa.patterns.entries import build_entry, read_entry
from cpa.patterns.model import Entry, PatternText
from cpa.support.errors import CpaError, some
from cpa.workspace.entry_file import EntryFile, entry_digest
from cpa.workspace.folder import EDITED, LABELS, annotator_of
from cpa.workspace.history import Step
from cpa.workspace.labelling import set_cell
from cpa.workspace.labels import HEADER, LabelFile
from cpa.workspace.meanings import Shift, Wording, number_of, relabelled, wording_of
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


def save_pattern(
    files: VerbFiles,
    number: str | None,
    text: str,
    implicature: str,
    secondary: Sequence[str] | None = None,
) -> tuple[str, Step]:
    """Rewrite a pattern, or add one under a number that nothing uses. Returns its number."""
    text, implicature = " ".join(text.split()), " ".join(implicature.split())
    if not text:
        raise CpaError("the pattern is empty", "Write it, or delete it.")
    files.require_same_meanings()
    entry, more = (
        files.entry or Entry(files.verb, ()),
        tuple(" ".join(s.split()) for s in secondary or ()),
    )
    file = EntryFile.open(files.workspace, entry, "".join((text, implicature, *more)), bool(more))
    if number is None:
        taken = (label_order(known)[1] for known in (*entry.numbers, *numbers_in_use(files)))
        row = PatternText(str(max(taken, default=0) + 1), text, implicature, more)
        file.add(row)
    else:
        old = file.rows[at := file.position(number)]
        row = replace(
            old,
            text=text,
            implicature=implicature,
            secondary=old.secondary if secondary is None else more,
        )
        file.rewrite(at, row)
    build_entry(files.verb, [row], files.lexicon.own_type_names)  # refuses one past the limits
    return row.number, _record(
        files, f"{'edited' if number else 'added'} pattern {row.number}", file
    )


def delete_pattern(files: VerbFiles, number: str) -> Step:
    files.require_same_meanings()
    file = EntryFile.open(files.workspace, files.required_entry())
    file.remove(file.position(number))
    if not file.rows:
        raise CpaError("an entry needs a pattern", "Rewrite this one instead.")
    if numbers_in_use(files)[number]:
        fix = "Merge the pattern into another, or relabel them first."
        raise CpaError(f"lines are labelled {number}", fix)
    return _record(files, f"deleted pattern {number}", file, moved=[number])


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
    edits = _relabel(files, {old: new}, entry.numbers)
    return _record(files, f"{summary}, with {used[old]} label(s)", file, edits, [old, new])


def follow_patterns(files: VerbFiles) -> Step:
    """Move the labels after their patterns, whose numbers were changed by hand."""
    moves = {shift.number: shift.now for shift in _required_shifts(files) if shift.now}
    behind = files.left_behind
    if stuck := [
        s for s in files.shifts if not s.now and any(own[s.number] for own in behind.values())
    ]:
        raise CpaError(
            f"the pattern that was {stuck[0].number}, {stuck[0].was}, is no longer in the entry",
            "Put it back under any number, or keep the labels as they are with --keep.",
        )
    for number in set(moves.values()) - moves.keys():
        if numbers_in_use(files)[number] and len(behind) == len(files.all_labels()):
            raise CpaError(
                f"lines are labelled {number} already, and would be mixed with those that move there",
                "Give that pattern a number that no label uses.",
            )
    edits = _relabel(files, moves, files.memory.wording, behind)
    summary = "moved labels with their patterns: " + some(
        (f"{a} to {b}" for a, b in moves.items()), 10
    )
    return _record(files, summary, None, edits, [*moves, *moves.values()])


def keep_labels(files: VerbFiles) -> Step:
    """Take the labels as right for the entry as it now is."""
    numbers = [shift.number for shift in _required_shifts(files)]
    return _record(
        files, f"kept the labels {some(numbers, 10)} for the new wording", None, moved=numbers
    )


def _required_shifts(files: VerbFiles) -> list[Shift]:
    if not files.left_behind:
        raise CpaError(
            "the labels already mean the patterns that they name", "Nothing needs repair."
        )
    return files.shifts


def _relabel(
    files: VerbFiles,
    moves: Mapping[str, str],
    numbers: Collection[str],
    annotators: Collection[str] | None = None,
) -> list[Edit]:
    edits = []
    main = files.workspace.labels_file(files.verb)
    for path in dict.fromkeys([main, *files.workspace.files(LABELS, files.verb)]):
        if annotators is not None and (annotator_of(path) or "") not in annotators:
            continue
        file = LabelFile.read(path)
        rows = {
            at: new for at, old in file.labels() if (new := relabelled(old, moves, numbers)) != old
        }
        # A concordance file is never rewritten, so its labels follow by way of `labels/`.
        inherited = []
        for source in files.sources() if path == main else ():
            owners = file.owners(source.file_lines, source.known_keys)
            for line in source.file_lines:
                new = relabelled(line.label, moves, numbers)
                if new != line.label and not file.value(owners.get(line.id, ()), "label"):
                    source.require_unique_ids()
                    inherited.append((owners, line, new))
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


def _record(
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
