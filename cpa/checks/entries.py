"""The checks of an entry: notation, unknown types, repeated numbers and overlapping patterns."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

from cpa.patterns.model import Entry, Option, Pattern, PatternText, Problem, Slot
from cpa.semantics.hierarchy import Hierarchy
from cpa.support.errors import nearest

_ADJECTIVE = "ADJ"  # written where a type stands, but a part of speech
_TOP_TYPE = "Anything"
_ROLES_OF_FORM = {"PLURAL", "PASSIVE", "ACTIVE", "PURPOSE", "SUBJUNCTIVE"}


class Subsumption(NamedTuple):
    """A `subsumed` warning, with the two rows of the entry that it is about."""

    warning: Problem
    narrow: PatternText
    wide: PatternText


def check_entry(entry: Entry, ontology: Hierarchy) -> list[Problem]:
    """All the errors and warnings that the entry has by itself, whatever its lines."""
    return [
        *entry.problems,
        *unknown_types(entry, ontology),
        *_duplicate_numbers(entry),
        *(each.warning for each in subsumptions(entry, ontology)),
    ]


def unknown_types(entry: Entry, ontology: Hierarchy) -> Iterator[Problem]:
    """An error for each type in each pattern that the ontology lacks."""
    for pattern in entry.patterns:
        names = dict.fromkeys(name for slot in pattern.slots for name in slot.types)
        for name in names:
            if name == _ADJECTIVE or ontology.resolve(name):
                continue
            similar = nearest(name, ontology.parents)
            advice = f"did you mean '{similar}'?" if similar else "add it to lexicons/types.tsv"
            column = pattern.text.index(name) + 1 if name in pattern.text else None
            message = f"unknown type '{name}'; {advice}"
            yield _problem(entry, pattern, "unknown-type", message, column=column)


def _duplicate_numbers(entry: Entry) -> Iterator[Problem]:
    """An error for each pattern whose number an earlier one has."""
    seen = set()
    for pattern in entry.patterns:
        if pattern.number in seen:
            message = f"number {pattern.number} is used twice"
            yield _problem(entry, pattern, "duplicate-number", message)
        seen.add(pattern.number)


def subsumptions(entry: Entry, ontology: Hierarchy) -> Iterator[Subsumption]:
    """A warning for each pattern whose every line another pattern fits too.

    It is no error, since lexicographers often set a narrow pattern inside a broad one on purpose.
    """
    for (wide_place, wide), (narrow_place, narrow) in permutations(enumerate(entry.patterns), 2):
        if not _pattern_subsumes(wide, narrow, ontology):
            continue
        if not _pattern_subsumes(narrow, wide, ontology):
            message = f"pattern {wide.number} also fits every line of this one"
        elif wide_place < narrow_place:  # of two equivalent patterns, only the later is named
            message = f"pattern {wide.number} fits exactly the same lines"
        else:
            continue
        warning = _problem(entry, narrow, "subsumed", message, warning=True)
        yield Subsumption(warning, entry.rows[narrow_place], entry.rows[wide_place])


def _pattern_subsumes(wide: Pattern, narrow: Pattern, ontology: Hierarchy) -> bool:
    """Whether each slot of `narrow` has its own wider slot in `wide`, whose others are optional."""
    if wide.verb != narrow.verb or wide.exact_phrase != narrow.exact_phrase:
        return False
    if "imperative" in wide.flags - narrow.flags:
        return False
    unused = list(wide.slots)
    for slot in narrow.slots:
        wider = [other for other in unused if _slot_subsumes(other, slot, ontology)]
        if not wider:
            return False
        unused.remove(wider[0])
    return all(slot.optional for slot in unused)


def _slot_subsumes(wide: Slot, narrow: Slot, ontology: Hierarchy) -> bool:
    """Whether `wide` allows every way of filling `narrow`, and of leaving it empty."""
    if narrow.optional and not wide.optional:
        return False

    def is_allowed(option: Option) -> bool:
        return any(_option_subsumes(other, option, ontology) for other in wide.options)

    return all(is_allowed(option) for option in narrow.options)


def _option_subsumes(wide: Option, narrow: Option, ontology: Hierarchy) -> bool:
    """Whether `wide` allows every phrase that `narrow` does."""
    is_same_kind = (
        wide.function == narrow.function
        and wide.clause == narrow.clause
        and wide.adverbial == narrow.adverbial
    )
    if not is_same_kind or not set(narrow.prepositions) <= set(wide.prepositions):
        return False
    if not _requirements(wide) <= _requirements(narrow):
        return False
    if wide.words:
        if not narrow.words or not set(narrow.words) <= set(wide.words):
            return False
        if narrow.open and not wide.open:
            return False
        if not narrow.type:
            return True
    wide_type = ontology.resolve(wide.type) or wide.type
    narrow_type = ontology.resolve(narrow.type) or narrow.type
    if wide_type in (_TOP_TYPE, narrow_type):
        return True
    return wide_type in ontology.lineage.get(narrow_type, ())


def _requirements(option: Option) -> set[str]:
    """An option's markers that are not optional, and its role if that restricts the form."""
    required = {marker for marker in option.markers if not marker.startswith("(")}
    return required | ({option.role.upper()} & _ROLES_OF_FORM)


def _problem(
    entry: Entry,
    pattern: Pattern,
    code: str,
    message: str,
    *,
    column: int | None = None,
    warning: bool = False,
) -> Problem:
    """A problem that is placed at the pattern's line in the entry's file."""
    return Problem(
        code=code,
        message=message,
        pattern=pattern.number,
        text=pattern.text,
        column=column,
        path=str(entry.path or ""),
        line=pattern.line,
        warning=warning,
    )
