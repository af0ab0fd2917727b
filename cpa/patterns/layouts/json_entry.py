"""Entries as JSON: our own format. A document that is not in it is taken for Skema's."""

from __future__ import annotations

import json
from typing import Any

from cpa.patterns.formatting import describe_pattern
from cpa.patterns.layouts import skema, table
from cpa.patterns.model import Entry, PatternText
from cpa.support.errors import CpaError

FORMAT = "cpa-entry"
VERSION = 1


def read(text: str, verb: str | None) -> tuple[str, list[PatternText]]:
    """The verb and the patterns of a document. `verb` chooses among the entries of Skema's."""
    try:
        document = json.loads(text)
        if document.get("format") == FORMAT:
            return _read_ours(document)
        return skema.read(document["data"], verb)
    except json.JSONDecodeError as error:
        problem = f"broken JSON ({error.msg})"
        raise CpaError(problem, "Export it again.", line=error.lineno) from None
    except (KeyError, TypeError, AttributeError, RecursionError):
        fix = "Use Skema's JSON export, or a file written by `cpa convert`."
        raise CpaError("this JSON is not an entry", fix) from None


def as_json(entry: Entry) -> str:
    """An entry in our format: what each pattern means, and all that its row holds."""
    patterns = [
        describe_pattern(pattern)
        | {
            "text": row.text,
            "implicature": row.implicature,
            "secondary": row.secondary,
            "private_notes": row.notes,
            "unmarked": row.unmarked,
            "key": row.key,
            "extra": dict(row.extra),
        }
        for pattern, row in zip(entry.patterns, entry.rows, strict=True)
    ]
    document = {"format": FORMAT, "version": VERSION, "verb": entry.verb, "patterns": patterns}
    return json.dumps(document, ensure_ascii=False, indent=1) + "\n"


def _read_ours(document: dict[str, Any]) -> tuple[str, list[PatternText]]:
    if document["version"] > VERSION:
        raise CpaError("the entry was written by a newer cpa", "Upgrade cpa.")
    return document["verb"], [_our_row(pattern) for pattern in document["patterns"]]


def _our_row(pattern: dict[str, Any]) -> PatternText:
    """The row that a pattern was written from. Its slots are not read, but parsed anew."""
    notes = list(pattern.get("private_notes", ()))
    extra = []
    for name, cell in pattern.get("extra", {}).items():
        if name.lower() == table.NOTES:  # before release 0.3.0, this was one of the user's columns
            notes += table.items_in(cell)
        else:
            extra.append((name, cell))
    return PatternText(
        number=str(pattern["number"]),
        text=pattern["text"],
        implicature=pattern.get("implicature", ""),
        secondary=tuple(pattern.get("secondary", ())),
        extra=tuple(extra),
        notes=tuple(notes),
        unmarked=tuple(pattern.get("unmarked", ())),
        key=pattern.get("key", ""),
    )
