"""The changes to an entry's patterns: saving, splitting, renumbering, merging and deleting."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace

from cpa.corpus.labels import clean_label, label_order
from cpa.patterns.entries import build_entry
from cpa.patterns.model import Entry, PatternText
from cpa.support.errors import CpaError, some
from cpa.workspace.changes.change import CellEdit, Change
from cpa.workspace.changes.labelling import line_edits
from cpa.workspace.files.entry_file import ORIGINAL
from cpa.workspace.files.label_file import LABEL
from cpa.workspace.files.transaction import Conflict
from cpa.workspace.keys import GivenAs, NumberedKey
from cpa.workspace.labels.findings import require_no_doubt
from cpa.workspace.labels.reconciling import reconcile
from cpa.workspace.numbering import KeyedPattern, keys_for, number_of
from cpa.workspace.snapshot import Snapshot

_GROUP = re.compile(r"\[\s*group\s*:[^\]]*", re.IGNORECASE)
_CITED_NUMBER = re.compile(r"[\w.]+")


def with_pattern(entry: Entry, row: PatternText, types: Sequence[str]) -> Entry:
    """The entry as it would be with one pattern rewritten or added."""
    rows = [row if other.number == row.number else other for other in entry.rows]
    if row.number not in entry.numbers:
        rows.append(row)
    return build_entry(entry.verb, rows, types, entry.path)


def numbers_in_use(snapshot: Snapshot) -> Counter[str]:
    """How many labels, of any annotator, have each number."""
    numbers = snapshot.numbering.numbers
    labels = (label.meaning.label or label.written for label in reconcile(snapshot).given())
    return Counter(number_of(label, numbers) for label in labels)


def free_number(snapshot: Snapshot, taken: Iterable[str] = ()) -> str:
    """The first number above all that patterns and labels have, or that patterns once had."""
    numbering = snapshot.numbering
    earlier = (old.number for pattern in numbering.patterns for old in pattern.earlier)
    written = (label.written for label in reconcile(snapshot).given())
    highest = max(
        (label_order(number)[1] for number in (*numbering.numbers, *written, *taken)), default=0
    )
    earlier_numbers = set(earlier)
    number = highest + 1
    while str(number) in earlier_numbers:
        number += 1
    return str(number)


def pattern_number(typed: str) -> str:
    """A pattern's number as it was typed, tidied."""
    number = clean_label(typed)
    if not re.fullmatch(r"\d+(\.\d+)?[a-z]?", number):
        raise CpaError(f"'{typed}' is not a pattern number", "Give a number such as 7.")
    return number


def save(
    snapshot: Snapshot, row: PatternText, line_ids: Collection[str] = (), new_number: str = ""
) -> tuple[str, Change]:
    """The number of `row`, which is new if it has none, and the change that saves it.

    The lines `line_ids` get that number. Their suffixes, which said how they depart from other
    patterns, are dropped.

    Args:
        new_number: A free number for a new pattern, in place of the next one.
    """
    patterns, number = _with_row(snapshot, snapshot.numbering.patterns, row, new_number)
    summary = f"{'edited' if row.number else 'added'} pattern {number}"
    if not line_ids:
        return number, Change(summary, patterns)
    edits = line_edits(snapshot, snapshot.annotator, dict.fromkeys(line_ids, number))
    return number, Change(f"{summary}, and moved {len(edits)} label(s) to it", patterns, edits)


def split(
    snapshot: Snapshot, old: PatternText, new: PatternText, line_ids: Collection[str]
) -> tuple[str, Change]:
    """The new pattern's number, and the change that rewords `old`, adds `new` and moves some lines.

    Every annotator who gave those lines the old number follows, so that a split makes no
    disagreement. Suffixes are kept.
    """
    patterns, _ = _with_row(snapshot, snapshot.numbering.patterns, old)
    patterns, number = _with_row(snapshot, patterns, replace(new, number=""))
    lines = snapshot.required_concordance().by_id
    edits: list[CellEdit] = []
    for annotator, labels in reconcile(snapshot).by_annotator.items():
        meanings = {line_id: labels.meaning_of(lines[line_id], labels.join) for line_id in line_ids}
        moved = {
            line_id: number + meaning.suffix
            for line_id, meaning in meanings.items()
            if meaning.pattern and meaning.pattern.number == old.number
        }
        edits += line_edits(snapshot, annotator, moved)
    count = sum(
        bool(reconcile(snapshot).current.value(lines[line_id], LABEL)) for line_id in line_ids
    )
    summary = f"split pattern {number} from {old.number}, with {count} label(s)"
    return number, Change(summary, patterns, tuple(edits))


def _with_row(
    snapshot: Snapshot, patterns: Sequence[KeyedPattern], row: PatternText, new_number: str = ""
) -> tuple[tuple[KeyedPattern, ...], str]:
    """The patterns with one rewritten or added, and its number."""
    if not row.text:
        raise CpaError("the pattern is empty", "Write it first.")
    taken = (pattern.number for pattern in patterns)
    number = row.number or new_number or free_number(snapshot, taken)
    # This refuses a pattern that is past the limits.
    build_entry(snapshot.verb, [replace(row, number=number)], snapshot.lexicon.user_type_names)
    if not row.number:
        row = replace(row, number=number)
        (key,) = keys_for([row], [*snapshot.numbering.keys, *(pattern.key for pattern in patterns)])
        return (*patterns, KeyedPattern(row, key)), number
    old = pattern_numbered(snapshot, number)
    # Unmarked text is shown among the notes, and stays unmarked as long as it stays there.
    unmarked = tuple(text for text in old.row.unmarked if text in row.notes)
    notes = tuple(text for text in row.notes if text not in unmarked)
    row = replace(row, extra=old.row.extra, notes=notes, unmarked=unmarked)
    return tuple(replace(old, row=row) if other is old else other for other in patterns), number


def pattern_numbered(snapshot: Snapshot, number: str) -> KeyedPattern:
    """The one pattern that has a number."""
    if pattern := snapshot.numbering.with_number(number):
        return pattern
    problem = (
        f"the entry has {snapshot.numbering.numbers[number] or 'no'} patterns numbered {number}"
    )
    raise Conflict(problem, "Correct that in its file.", snapshot.required_entry().path)


def delete(snapshot: Snapshot, number: str) -> Change:
    """The change that removes a pattern which no line is labelled with."""
    deleted = pattern_numbered(snapshot, number)
    patterns = tuple(pattern for pattern in snapshot.numbering.patterns if pattern is not deleted)
    if not patterns:
        raise CpaError("an entry needs a pattern", "Rewrite this one instead.")
    if numbers_in_use(snapshot)[number]:
        fix = "Merge the pattern into another, or relabel them first."
        raise CpaError(f"lines are labelled {number}", fix)
    return Change(f"deleted pattern {number}", patterns)


def renumber(
    snapshot: Snapshot,
    old: str,
    new: str,
    merge: bool = False,
    patterns: Sequence[KeyedPattern] | None = None,
) -> Change:
    """The change that gives a pattern and its labels a new number. One that is in use takes `merge`.

    Either number may be that of labels with no pattern.

    Args:
        patterns: The entry's patterns, if the same step also rewords one.
    """
    require_no_doubt(snapshot)
    numbers = snapshot.required_entry().numbers
    used = numbers_in_use(snapshot)
    old, new = clean_label(old), pattern_number(new)
    if old not in numbers and not (old[:1].isdigit() and used[old]):
        raise CpaError(f"the entry has no pattern {old}", f"Its numbers are {some(numbers, 30)}.")
    if new == old:
        raise CpaError(f"'{new}' is not another pattern number", "Give a number such as 7.")
    if new not in numbers and "." in new:
        if any(label.meaning.label == new for label in reconcile(snapshot).given()):
            raise CpaError(f"lines are labelled {new}, with a suffix", "Choose another number.")
    if (new in numbers or used[new]) and not merge:
        holder = "another pattern" if new in numbers else f"{used[new]} label(s) with no pattern"
        fix = "Choose a free number, or join the two with --merge."
        if old in numbers and new in numbers:
            fix += " To change their order, use --swap or --move."
        raise Conflict(f"{new} is in use, by {holder}", fix)

    patterns = patterns or snapshot.numbering.patterns
    renumbered = _with_new_number(snapshot, patterns, old, new) if old in numbers else None
    edits = _moved_without_pattern(snapshot, old, new, has_pattern=old in numbers or new in numbers)
    summary = f"merged {old} into {new}" if new in numbers else f"renumbered {old} as {new}"
    return Change(f"{summary}, with {used[old]} label(s)", renumbered, edits)


def _with_new_number(
    snapshot: Snapshot, patterns: Sequence[KeyedPattern], old: str, new: str
) -> tuple[KeyedPattern, ...]:
    """The patterns with one renumbered, or merged into the one that has the new number."""
    moved_key = pattern_numbered(snapshot, old).key
    if new in snapshot.numbering.numbers:
        target_key = pattern_numbered(snapshot, new).key
        by_key = {pattern.key: pattern for pattern in patterns}
        moved = by_key.pop(moved_key)
        by_key[target_key] = _merged(moved, by_key[target_key])
        patterns = list(by_key.values())
    return with_numbers(patterns, {old: new})


def with_numbers(
    patterns: Sequence[KeyedPattern], new_numbers: Mapping[str, str]
) -> tuple[KeyedPattern, ...]:
    """The patterns with new numbers for some old ones, also where they cite them: `[group: 1, 4]`."""

    def cited_anew(group: re.Match[str]) -> str:
        return _CITED_NUMBER.sub(lambda cited: new_numbers.get(cited[0], cited[0]), group[0])

    renumbered = []
    for pattern in patterns:
        number = new_numbers.get(pattern.number, pattern.number)
        row = replace(pattern.row, number=number, text=_GROUP.sub(cited_anew, pattern.row.text))
        renumbered.append(replace(pattern, row=row))
    return tuple(renumbered)


def _moved_without_pattern(
    snapshot: Snapshot, old: str, new: str, has_pattern: bool
) -> tuple[CellEdit, ...]:
    """Labels with no pattern have no key to follow, so each is changed outright."""
    edits = []
    for label in reconcile(snapshot).given():
        number = number_of(label.written, snapshot.numbering.numbers)
        if label.meaning.pattern or number not in (old, new):
            continue
        given = label.recorded
        # If its pattern is gone, a label keeps the key, in case the pattern comes back.
        given_as = str(GivenAs(NumberedKey(new, given.key))) if given and not has_pattern else None
        edits.append(
            CellEdit.relabelling(label, new + label.written.removeprefix(number), given_as)
        )
    return tuple(edits)


def _merged(moved: KeyedPattern, target: KeyedPattern) -> KeyedPattern:
    """The target with the other's keys, and its wording and cells for the lexicographer to fold in."""
    record = f"merged from {moved.number}: {moved.row.text}"
    if moved.row.implicature:
        record += f" ({moved.row.implicature})"
    cells = dict(target.row.extra)
    for name, text in moved.row.extra:
        kept = cells.get(name, "")
        if text.strip() and text != kept:
            cells[name] = f"{kept} // {text}" if kept.strip() and name != ORIGINAL else text
    row = replace(
        target.row,
        secondary=(*target.row.secondary, *moved.row.secondary),
        unmarked=(*target.row.unmarked, *moved.row.unmarked),
        notes=(*target.row.notes, record.replace(" // ", " / "), *moved.row.notes),
        extra=tuple(cells.items()),
    )
    return replace(target, row=row, earlier=(*target.earlier, moved.numbered_key, *moved.earlier))
