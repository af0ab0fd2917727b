"""The report of `cpa show`: an entry's patterns, slot by slot."""

from __future__ import annotations

from cpa.patterns.formatting import describe_pattern, format_slot
from cpa.patterns.model import Entry, Pattern, VerbForm
from cpa.reports.check import problems_report
from cpa.reports.layout import Report, counted, grid

_NAME_WIDTH = 32  # characters; enough for `prepositional phrase (optional)`


def entry_report(entry: Entry) -> Report:
    """A paragraph for each pattern, and then the slips in the notation."""
    return [
        f"{entry.verb}: {len(entry.patterns)} pattern(s)",
        *(_pattern_paragraph(pattern) for pattern in entry.patterns),
        *problems_report(entry.problems),
    ]


def brief_entry_report(entry: Entry) -> Report:
    """One table of the patterns and their implicatures, as a notebook shows an entry."""
    title = f"{entry.verb}: {counted(len(entry.patterns), 'pattern')}"
    if not entry.patterns:
        return [title]
    rows = [(pattern.number, pattern.text, pattern.implicature) for pattern in entry.patterns]
    return [*grid(title, ["No.", "Pattern", "Implicature"], rows), *problems_report(entry.problems)]


def entry_data(entry: Entry) -> dict[str, object]:
    """What `cpa show --json` prints."""
    return {
        "verb": entry.verb,
        "patterns": [describe_pattern(pattern) for pattern in entry.patterns],
        "problems": entry.problems,
    }


def _pattern_paragraph(pattern: Pattern) -> str:
    lines = [f"{pattern.number}  {pattern.text}"]
    lines += [f"    {name:<{_NAME_WIDTH}}{value}" for name, value in _parts(pattern)]
    return "\n".join(lines)


def _parts(pattern: Pattern) -> list[tuple[str, str]]:
    """The name and the text of each slot, of the verb, and of all else that a pattern has."""
    parts = []
    for slot in pattern.slots:
        name = f"{slot.function} (optional)" if slot.optional else str(slot.function)
        parts.append((name, format_slot(slot)))
    parts.insert(pattern.verb_position, ("verb", _verb_text(pattern.verb)))
    if pattern.flags:
        parts.append(("flags", ", ".join(sorted(pattern.flags))))
    parts += pattern.notes
    parts += [("means", text) for text in (pattern.implicature, *pattern.secondary) if text]
    parts += [("note", text) for text in pattern.private_notes]
    return parts


def _verb_text(verb: VerbForm) -> str:
    words = [*verb.auxiliaries, verb.written]
    if verb.starred:
        words.append("*")
    return " ".join(words)
