"""Putting an entry's patterns in another order: swapping two, moving one, or by frequency."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import count

from cpa.corpus.labels import clean_label, label_order
from cpa.support.errors import CpaError, some
from cpa.workspace.changes.change import Change
from cpa.workspace.changes.pattern_changes import numbers_in_use, pattern_numbered, with_numbers
from cpa.workspace.labels.findings import require_no_doubt
from cpa.workspace.labels.reconciling import reconcile
from cpa.workspace.numbering import KeyedPattern, number_of
from cpa.workspace.snapshot import Snapshot

_MOVES_SHOWN = 10


def swap(
    snapshot: Snapshot, first: str, second: str, patterns: Sequence[KeyedPattern] | None = None
) -> Change:
    """The change by which two patterns exchange their numbers.

    Args:
        patterns: The entry's patterns, if the same step also rewords one.
    """
    first, second = _two_numbers(snapshot, first, second)
    new_numbers = {first: second, second: first}
    return _change(snapshot, f"swapped patterns {first} and {second}", new_numbers, patterns)


def move(
    snapshot: Snapshot, old: str, new: str, patterns: Sequence[KeyedPattern] | None = None
) -> Change:
    """The change that puts a pattern in another's place. Those between move up or down by one.

    Args:
        patterns: The entry's patterns, if the same step also rewords one.
    """
    old, new = _two_numbers(snapshot, old, new)
    places = sorted(snapshot.numbering.numbers, key=label_order)
    in_new_order = [number for number in places if number != old]
    in_new_order.insert(places.index(new), old)
    new_numbers = dict(zip(in_new_order, places, strict=True))
    return _change(snapshot, f"moved pattern {old} to {new}", new_numbers, patterns)


def frequencies(snapshot: Snapshot) -> Counter[str]:
    """How many lines are labelled with each pattern, less the lines that a search found."""
    numbers = snapshot.numbering.numbers
    sampled = (line for line in reconcile(snapshot).lines if not line.found_by)
    labelled = (number_of(line.label, numbers) for line in sampled)
    return Counter(number for number in labelled if number in numbers)


def numbers_by_frequency(snapshot: Snapshot) -> dict[str, str]:
    """Each pattern's new number by its old one, the most frequent pattern first.

    Patterns such as 7, 7a and 7.1 stay together, and count together. Those that are equally
    frequent keep their order. A number that labels have, but no pattern has, is passed over.
    """
    require_no_doubt(snapshot)
    numbers = sorted(snapshot.required_entry().numbers, key=label_order)
    by_main_number: Counter[str] = Counter()
    for number, frequency in frequencies(snapshot).items():
        by_main_number[_main_number(number)] += frequency
    if not by_main_number:
        problem = "no line of the sample is labelled with a pattern"
        raise CpaError(problem, "Label some first; lines that a search found do not count.")

    main_numbers = list(dict.fromkeys(_main_number(number) for number in numbers))
    main_numbers.sort(key=lambda main: -by_main_number[main])
    taken = {_main_number(number) for number in numbers_in_use(snapshot) if number not in numbers}
    free_numbers = (str(number) for number in count(1) if str(number) not in taken)
    return {
        number: new + number.removeprefix(main)
        for main, new in zip(main_numbers, free_numbers, strict=False)
        for number in numbers
        if _main_number(number) == main
    }


def by_frequency(snapshot: Snapshot) -> Change:
    """The change that gives the patterns their `numbers_by_frequency`."""
    moves = {old: new for old, new in numbers_by_frequency(snapshot).items() if old != new}
    if not moves:
        raise CpaError("the patterns are in order of frequency already", "Nothing was changed.")
    listed = some((f"{old} as {new}" for old, new in moves.items()), _MOVES_SHOWN)
    return _change(snapshot, f"renumbered by frequency: {listed}", moves, patterns=None)


def _main_number(number: str) -> str:
    """The 7 of 7, 7a or 7.1."""
    digits = re.match(r"\d+", number)
    return digits[0] if digits else number


def _two_numbers(snapshot: Snapshot, first: str, second: str) -> tuple[str, str]:
    """The tidied numbers of two different patterns."""
    numbers = snapshot.required_entry().numbers
    first, second = clean_label(first), clean_label(second)
    for number in (first, second):
        if number not in numbers:
            fix = f"Its numbers are {some(numbers, 30)}."
            raise CpaError(f"the entry has no pattern {number}", fix)
    if first == second:
        raise CpaError(f"both numbers are {first}", "Give those of two patterns.")
    return first, second


def _change(
    snapshot: Snapshot,
    summary: str,
    new_numbers: Mapping[str, str],
    patterns: Sequence[KeyedPattern] | None,
) -> Change:
    require_no_doubt(snapshot)
    for number in new_numbers:
        pattern_numbered(snapshot, number)  # which refuses a number that two patterns share
    return Change(summary, with_numbers(patterns or snapshot.numbering.patterns, new_numbers))
