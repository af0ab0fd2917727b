"""Coded findings about an entry and its labels. Each check is one small function."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import permutations

from cpa.corpus.labels import names_pattern, pattern_of
from cpa.corpus.lines import Line
from cpa.patterns.model import Entry, Option, Pattern, Problem, Slot
from cpa.semantics.hierarchy import Hierarchy
from cpa.support.errors import nearest, some

DOUBT_CONFIDENCE = 0.85


def check_entry(entry: Entry, ontology: Hierarchy) -> list[Problem]:
    return [
        *entry.problems,
        *unknown_types(entry, ontology),
        *_duplicate_numbers(entry),
        *_subsumptions(entry, ontology),
    ]


def _about(
    entry: Entry,
    pattern: Pattern,
    code: str,
    message: str,
    column: int | None = None,
    warning: bool = False,
) -> Problem:
    path = str(entry.path or "")
    return Problem(code, message, pattern.number, pattern.text, column, path, pattern.line, warning)


def unknown_types(entry: Entry, ontology: Hierarchy) -> Iterator[Problem]:
    for pattern in entry.patterns:
        for name in dict.fromkeys(name for slot in pattern.slots for name in slot.types):
            if name != "ADJ" and not ontology.resolve(name):
                close = nearest(name, ontology.parents)
                advice = f"did you mean '{close}'?" if close else "add it to lexicons/types.tsv"
                message = f"unknown type '{name}'; {advice}"
                yield _about(
                    entry, pattern, "unknown-type", message, pattern.text.find(name) + 1 or None
                )


def _duplicate_numbers(entry: Entry) -> Iterator[Problem]:
    seen = set()
    for pattern in entry.patterns:
        if pattern.number in seen:
            yield _about(
                entry, pattern, "duplicate-number", f"number {pattern.number} is used twice"
            )
        seen.add(pattern.number)


def _subsumptions(entry: Entry, ontology: Hierarchy) -> Iterator[Problem]:
    """A warning only: lexicographers often set a narrow pattern inside a broad one on purpose."""
    for (first, wide), (second, narrow) in permutations(enumerate(entry.patterns), 2):
        if _subsumes(wide, narrow, ontology):
            if not _subsumes(narrow, wide, ontology):
                message = f"pattern {wide.number} also fits every line of this one"
            elif first < second:
                message = f"pattern {wide.number} fits exactly the same lines"
            else:
                continue
            yield _about(entry, narrow, "subsumed", message, warning=True)


def _subsumes(wide: Pattern, narrow: Pattern, ontology: Hierarchy) -> bool:
    if wide.verb != narrow.verb or wide.exact_phrase != narrow.exact_phrase:
        return False
    spare = list(wide.slots)
    for slot in narrow.slots:
        cover = next((other for other in spare if _covers(other, slot, ontology)), None)
        if cover is None:
            return False
        spare.remove(cover)
    return all(slot.optional for slot in spare)


def _covers(wide: Slot, narrow: Slot, ontology: Hierarchy) -> bool:
    return (wide.optional or not narrow.optional) and all(
        any(_admits(outer, inner, ontology) for outer in wide.options) for inner in narrow.options
    )


def _admits(wide: Option, narrow: Option, ontology: Hierarchy) -> bool:
    if (wide.function, wide.clause, wide.adverbial) != (
        narrow.function,
        narrow.clause,
        narrow.adverbial,
    ):
        return False
    if not set(narrow.prepositions) <= set(wide.prepositions):
        return False
    if wide.words:
        if not (narrow.words and set(narrow.words) <= set(wide.words)) or narrow.open > wide.open:
            return False
        if not narrow.type:
            return True
    outer, inner = (ontology.resolve(option.type) or option.type for option in (wide, narrow))
    return outer in ("Anything", inner) or outer in ontology.lineage.get(inner, ())


def check_labels(lines: Sequence[Line], entry: Entry | None, path: str) -> list[Problem]:
    return [
        *(_labels_without_pattern(lines, entry, path) if entry else ()),
        *_conflicts(lines, path),
    ]


def is_class(label: str, entry: Entry | None) -> bool:
    """Whether a label can be learnt. With no entry, any name will do but a query or a date."""
    if entry:
        return not names_pattern(label) or not {label, pattern_of(label)}.isdisjoint(entry.numbers)
    return not re.fullmatch(r"\W+|.*\?|[A-Z][a-z]{2}[- ]\d\d", label)


def _labels_without_pattern(lines: Sequence[Line], entry: Entry, path: str) -> Iterator[Problem]:
    stray = defaultdict(list)
    for line in lines:
        if not is_class(line.label, entry):
            stray[line.label].append(line)
    for label, found in stray.items():
        message = (
            f"label {label} has no pattern in the entry (id {some(line.id for line in found)})"
        )
        place = path if found[0].row else "labels/"  # a label from there has no row here
        yield Problem(
            "label-without-pattern", message, label, found[0].marked(), None, place, found[0].row
        )


def _conflicts(lines: Sequence[Line], path: str) -> Iterator[Problem]:
    first: dict[str, Line] = {}
    for line in lines:
        if line.label and (twin := first.setdefault(line.key, line)).label != line.label:
            message = (
                f"labelled {line.label} here, but {twin.label} as id {twin.id} (line {twin.row})"
            )
            yield Problem("conflicting-labels", message, "", line.marked(), None, path, line.row)


def doubtful_labels(
    lines: Sequence[Line], held_out: Mapping[str, tuple[str, float]], path: str
) -> Iterator[Problem]:
    """`held_out` gives, by line key, the prediction of a model that had not seen the line."""
    for line in lines:
        predicted, confidence = held_out.get(line.key, ("", 0.0))
        if (
            line.label
            and confidence >= DOUBT_CONFIDENCE
            and pattern_of(predicted) != pattern_of(line.label)
        ):
            message = (
                f"id {line.id} is labelled {line.label}, but the other lines point to "
                f"{predicted} ({confidence:.0%})"
            )
            yield Problem("doubtful-label", message, "", line.marked(), None, path, line.row, True)
