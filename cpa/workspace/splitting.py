"""Saving a pattern and moving labels to it, as one step. A split is such a step."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from cpa.corpus.labels import label_order, names_pattern
from cpa.patterns.entries import build_entry
from cpa.patterns.model import Entry, PatternText
from cpa.support.errors import CpaError
from cpa.workspace.editing import numbers_in_use, record_entry
from cpa.workspace.entry_file import EntryFile
from cpa.workspace.history import Step
from cpa.workspace.labelling import LabelStore, set_cell
from cpa.workspace.meanings import number_of, relabelled
from cpa.workspace.store import Edit
from cpa.workspace.team import annotators, store_of
from cpa.workspace.transaction import Conflict
from cpa.workspace.verb_files import VerbFiles


def save_and_move(files: VerbFiles, row: PatternText, seen: Mapping[str, str]) -> tuple[str, Step]:
    """Save `row`, which is new if it has no number, and give it the lines of `seen`.

    That holds each line's id and the label that its author believes it has. The suffixes, which
    said how the lines depart from other patterns, are dropped.
    """
    file, (number,) = _written(files, [row])
    store = _store_as_seen(files, seen)
    edits = _edits(store, dict.fromkeys(seen, number))
    summary = f"{'edited' if row.number else 'added'} pattern {number}"
    summary += f", and moved {len(seen)} label(s) to it" * bool(seen)
    return number, record_entry(files, summary, file, edits)


def split(
    files: VerbFiles, old: PatternText, new: PatternText, seen: Mapping[str, str]
) -> tuple[str, Step]:
    """Reword `old`, add `new`, and move the lines of `seen` from one to the other.

    Every annotator who gave those lines the old number follows, so that a split makes no
    disagreement. Suffixes are kept.
    """
    file, (_, number) = _written(files, [old, replace(new, number="")])
    numbers, own = files.required_entry().numbers, _store_as_seen(files, seen)
    edits: list[Edit] = []
    for annotator in (None, *annotators(files)):
        is_own = files.workspace.labels_file(files.verb, annotator) == own.file.path
        store = own if is_own else store_of(files, annotator)
        labels = {line: store.get(line) for line in seen}
        edits += _edits(
            store,
            {
                line: relabelled(label, {old.number: number}, numbers)
                for line, label in labels.items()
                if names_pattern(label) and number_of(label, numbers) == old.number
            },
        )
    moved = sum(map(bool, seen.values()))
    summary = f"split pattern {number} from {old.number}, with {moved} label(s)"
    return number, record_entry(files, summary, file, edits)


def _written(files: VerbFiles, rows: Sequence[PatternText]) -> tuple[EntryFile, list[str]]:
    """The entry's file with these rows in it, and their numbers."""
    if not all(row.text for row in rows):
        raise CpaError("the pattern is empty", "Write it first.")
    files.require_same_meanings()
    entry = files.entry or Entry(files.verb, ())
    text = "".join(part for row in rows for part in (row.text, row.implicature, *row.secondary))
    file = EntryFile.open(files.workspace, entry, text, any(row.secondary for row in rows))
    numbers: list[str] = []
    for row in rows:
        if row.number:
            old = file.rows[at := file.position(row.number)]
            file.rewrite(at, replace(row, extra=old.extra, line=old.line))
        else:
            taken = (*entry.numbers, *numbers, *numbers_in_use(files))
            row = replace(row, number=str(max((label_order(n)[1] for n in taken), default=0) + 1))
            file.add(row)
        build_entry(files.verb, [row], files.lexicon.own_type_names)  # refuses one past the limits
        numbers.append(row.number)
    return file, numbers


def _store_as_seen(files: VerbFiles, seen: Mapping[str, str]) -> LabelStore:
    store = LabelStore(files)
    for line, label in seen.items():
        if line not in store.lines or store.get(line) != label:
            problem = f"the label of line {line} was changed elsewhere"
            raise Conflict(problem, "Nothing was saved; choose the lines again.")
    return store


def _edits(store: LabelStore, labels: Mapping[str, str]) -> Sequence[Edit]:
    if not labels:
        return []
    lines = [store.lines[own] for own in labels]
    file = store.file.editable("".join(line.text + line.id for line in lines))
    base, owners = file.document.data(), store.owners.copy()
    for line in lines:
        set_cell(file, owners, line, "label", labels[line.id])
    return [Edit(file.path, file.data, base, file.document.data())]
