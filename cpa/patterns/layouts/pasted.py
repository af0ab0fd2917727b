"""An entry pasted as text: numbered patterns, each followed by its implicature.

Lines may instead begin with `PATTERN:`, `IMPLICATURE:` and `SECONDARY IMPLICATURE:`.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from cpa.patterns.model import PatternText
from cpa.semantics.words.lists import is_preposition
from cpa.support import limits

_PERCENTAGE = r"<?\s*[\d.]+\s*%"  # a pattern's share of the sample, which the websites show
_NUMBER = re.compile(
    rf"(?:pattern\s*)?#?(?P<number>\d+(?:\.\d+)?[a-z]?)(?:[.):]\s*|\s+|$)(?:{_PERCENTAGE}\s*)?",
    re.IGNORECASE,
)
_PREFIX = re.compile(
    r"(?P<name>pattern|(?:primary )?implicature|secondary implicatures?)\s*:\s*", re.IGNORECASE
)
_NOTE_PREFIX = re.compile(r"(?:notes?|comments?|remarks?|to ?do)\s*:\s*", re.IGNORECASE)
_IMPLICATURE_PREFIX = re.compile(r"^\s*implicature\s*:", re.IGNORECASE | re.MULTILINE)
_INNERMOST_BRACKETS = re.compile(r"[\[({][^\[\](){}]*[\])}]")
_BADGES = {"idiom", "pv"}


@dataclass(slots=True)
class _PastedPattern:
    """A pattern whose lines are being gathered."""

    number: str
    line: int
    text: str = ""
    implicatures: list[str] = field(default_factory=list)  # the primary one first
    notes: list[str] = field(default_factory=list)

    def add(self, line: str, prefix: str, has_prefixes: bool) -> None:
        """Add the next line, whose `prefix`, if it had one, has been taken off.

        In a text that `has_prefixes`, a line without one goes on with the line before it.
        """
        if not prefix and _NOTE_PREFIX.match(line):
            self.notes.append(line)
        elif not prefix and has_prefixes and self.notes:
            self.notes[-1] += f" {line}"
        elif "implicature" in prefix:
            if prefix.startswith("secondary") and not self.implicatures:
                self.implicatures.append("")
            self.implicatures.append(line)
        elif not self.implicatures and (has_prefixes or self._goes_on_in(line)):
            self.text = f"{self.text} {line}".strip()
        elif has_prefixes:
            self.implicatures[-1] += f" {line}"
        else:
            self.implicatures.append(line)

    def _goes_on_in(self, line: str) -> bool:
        """Whether a line is more of the pattern, rather than its implicature."""
        has_only_badges = set(self.text.split()) <= _BADGES
        return has_only_badges or self.text.endswith(("|", "^", "=", ",")) or _is_only_slots(line)

    def as_row(self) -> PatternText:
        """The pattern with all that has been added."""
        primary, *secondary = self.implicatures or [""]
        return PatternText(
            number=self.number,
            text=self.text,
            implicature=primary,
            secondary=tuple(secondary),
            line=self.line,
            notes=tuple(self.notes),
        )


def read(text: str) -> list[PatternText]:
    """The patterns in a text. Whatever stands before the first one is ignored."""
    patterns: list[_PastedPattern] = []
    has_prefixes = bool(_IMPLICATURE_PREFIX.search(text))
    for line_number, line in enumerate(text.splitlines(), 1):
        line = " ".join(line.split())
        if match := _NUMBER.match(line):
            patterns.append(_PastedPattern(match["number"], line_number))
            line = line[match.end() :]
        prefix = ""
        if match := _PREFIX.match(line):
            prefix = match["name"].lower()
            line = line[match.end() :]
        if prefix == "pattern" and (not patterns or patterns[-1].text):  # it has no number
            patterns.append(_PastedPattern(str(len(patterns) + 1), line_number))
        if line and patterns and not re.fullmatch(_PERCENTAGE, line):
            patterns[-1].add(line, prefix, has_prefixes)
    return [pattern.as_row() for pattern in patterns]


def row_of(number: str, line_number: int, lines: list[str]) -> PatternText:
    """The pattern that some lines make, of which the first is the pattern's own."""
    pattern = _PastedPattern(number, line_number)
    for line in lines:
        line = " ".join(line.split())
        prefix = _PREFIX.match(line)
        if prefix:
            pattern.add(line[prefix.end() :], prefix["name"].lower(), has_prefixes=False)
        elif line:
            pattern.add(line, "", has_prefixes=False)
    return pattern.as_row()


def _is_only_slots(line: str) -> bool:
    """Whether a line has nothing but prepositions outside its brackets, as no implicature has."""
    if "[[" not in line and not line.startswith("{"):
        return False
    outside = line[: limits.PATTERN_CHARACTERS]
    while _INNERMOST_BRACKETS.search(outside):
        outside = _INNERMOST_BRACKETS.sub("", outside)
    return all(map(is_preposition, outside.replace("|", " ").split()))
