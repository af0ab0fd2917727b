"""Patterns as the page gets them, and the fingerprints by which it knows one from another."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any

from cpa.checks.entries import check_entry
from cpa.patterns.formatting import format_slot
from cpa.patterns.model import Entry, Pattern, Problem
from cpa.reports.json_data import json_data
from cpa.semantics.lexicon import SemanticLexicon
from cpa.support.cache import digest


def fingerprint(pattern: Pattern) -> str:
    """A digest of a pattern's text and implicature, which a new number does not change.

    Unlike the pattern's key in the files, it does change when the pattern is reworded.
    """
    return digest(pattern.text, pattern.implicature, size=6)


def fingerprints(entry: Entry) -> dict[str, str]:
    """Each pattern's fingerprint, by number. Of two patterns with one number, the first counts."""
    return {pattern.number: fingerprint(pattern) for pattern in reversed(entry.patterns)}


def text_of_pattern(entry: Entry, number: str) -> str:
    """The text of the first pattern that has this number."""
    return next(pattern.text for pattern in entry.patterns if pattern.number == number)


def described_patterns(
    entry: Entry, lexicon: SemanticLexicon, dismissed: Collection[Problem] = ()
) -> list[dict[str, Any]]:
    """Each pattern's wording, its slots, and the problems that `cpa check` finds in it."""
    problems = [each for each in check_entry(entry, lexicon.ontology) if each not in dismissed]
    return [
        {
            "number": pattern.number,
            "text": row.text,
            "implicature": row.implicature,
            "secondary": row.secondary,
            "notes": (*row.unmarked, *row.notes),
            "fingerprint": fingerprint(pattern),
            "slots": [(slot.function, format_slot(slot)) for slot in pattern.slots],
            "problems": [
                json_data(problem) for problem in problems if problem.pattern == pattern.number
            ],
        }
        for pattern, row in zip(entry.patterns, entry.rows, strict=True)
    ]
