"""An entry that a program gives in place of a file: as a table, or as an `Entry`."""

from __future__ import annotations

import reprlib
from collections.abc import Sequence
from os import PathLike

from cpa.io.memory import InMemory, TableData
from cpa.patterns.formatting import format_pattern
from cpa.patterns.layouts import table
from cpa.patterns.model import Entry, Pattern, PatternText
from cpa.patterns.notation import parse_pattern
from cpa.patterns.remarks import without_remarks
from cpa.support.arguments import WrongCall
from cpa.support.errors import CpaError, some

# An entry, as any public function takes it.
EntrySource = PathLike[str] | str | Entry | TableData


def read(
    given: InMemory, verb: str | None, types: Sequence[str]
) -> tuple[str | None, list[PatternText]]:
    """The verb, if the data state it, and the patterns."""
    if found := table.find(given):
        return None, list(table.rows(found))
    entry = given.objects[0] if len(given.objects) == 1 else None
    if not isinstance(entry, Entry):
        what = reprlib.repr(given.objects)
        if given.rows:
            what = f"a table with the columns {some(given.rows[0])}"
        fix = "Give a cpa.Entry, or a table with the columns number, pattern and implicature."
        raise WrongCall(f"{what} is no entry", fix)
    if verb and verb != entry.verb:
        raise CpaError(f"the patterns are for '{entry.verb}', not '{verb}'", "Check the name.")
    return entry.verb, _rows_of(entry, types)


def _rows_of(entry: Entry, types: Sequence[str]) -> list[PatternText]:
    """A row for each pattern, which code may have made or changed. Its position is its default number."""
    # A row that still says what its pattern does is kept, with its key and the user's columns.
    rows_as_read = {
        (row.number, without_remarks(row.text), without_remarks(row.implicature)): row
        for row in entry.rows
    }
    rows = []
    for position, pattern in enumerate(entry.patterns, 1):
        row = PatternText(
            number=pattern.number or str(position),
            text=_wording(pattern, entry.verb, types),
            implicature=pattern.implicature,
            secondary=pattern.secondary,
            notes=pattern.private_notes,
        )
        rows.append(rows_as_read.get((row.number, row.text, row.implicature), row))
    return rows


def _wording(pattern: Pattern, verb: str, types: Sequence[str]) -> str:
    """The pattern as it was written, unless its slots have been changed since."""
    for known_types in (types, ()):
        if pattern.text and parse_pattern(pattern.text, verb, known_types) == pattern:
            return pattern.text
    return format_pattern(pattern)
