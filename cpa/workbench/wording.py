"""Patterns as the page shows them, and how one is known again under another number."""

from __future__ import annotations

from typing import Any

from cpa.checks.entries import check_entry
from cpa.patterns.formatting import format_slot
from cpa.patterns.model import Entry, Pattern
from cpa.reports.json_data import json_data
from cpa.semantics.lexicon import SemanticLexicon
from cpa.support.cache import digest


def meaning_of(pattern: Pattern) -> str:
    """Stays the same when only the pattern's number changes."""
    return digest(pattern.text, pattern.implicature, size=6)


def meanings(entry: Entry) -> dict[str, str]:
    return {pattern.number: meaning_of(pattern) for pattern in reversed(entry.patterns)}


def described_patterns(entry: Entry, lexicon: SemanticLexicon) -> list[dict[str, Any]]:
    problems = check_entry(entry, lexicon.ontology)
    return [
        {
            "number": pattern.number,
            "text": row.text,
            "implicature": row.implicature,
            "secondary": row.secondary,
            "notes": (*row.unmarked, *row.notes),
            "meaning": meaning_of(pattern),
            "slots": [(slot.function, format_slot(slot)) for slot in pattern.slots],
            "problems": [json_data(own) for own in problems if own.pattern == pattern.number],
        }
        for pattern, row in zip(entry.patterns, entry.rows, strict=True)
    ]
