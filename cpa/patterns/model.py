"""What a pattern means, whichever dialect it was written in."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

from cpa.support.display import Displayed


class Function(StrEnum):
    SUBJECT = "subject"
    OBJECT = "object"
    INDIRECT_OBJECT = "indirect object"
    PREPOSITIONAL = "prepositional phrase"
    PARTICLE = "particle"
    ADVERBIAL = "adverbial"
    CLAUSE = "clause"
    COMPLEMENT = "complement"


@dataclass(frozen=True, slots=True)
class Option:
    """One way of filling a slot. With both a type and words, the words are its usual members."""

    function: Function
    type: str = ""
    index: str = ""
    role: str = ""
    words: tuple[str, ...] = ()
    open: bool = False
    prepositions: tuple[str, ...] = ()
    open_prepositions: bool = False
    markers: tuple[str, ...] = ()  # hints: POSS, a|the, [[Human]]'s
    clause: str = ""  # that, wh, quote, infinitive, ing, bare or any
    adverbial: str = ""  # Direction, Time, Location, Manner or Any

    @property
    def is_nominal(self) -> bool:
        return bool(self.type or self.words) and self.function is not Function.PARTICLE


@dataclass(frozen=True, slots=True)
class Slot:
    options: tuple[Option, ...]
    optional: bool = False
    adverbial: str = ""  # the kind, when the options spell out an adverbial: AdvTime({for} X)

    @property
    def function(self) -> Function:
        return Function.ADVERBIAL if self.adverbial else self.options[0].function

    @property
    def types(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(option.type for option in self.options if option.type))

    @property
    def roles(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(option.role for option in self.options if option.role))

    @property
    def words(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(word for option in self.options for word in option.words))

    @property
    def prepositions(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(p for option in self.options for p in option.prepositions))


@dataclass(frozen=True, slots=True)
class VerbForm:
    """The verb as the pattern writes it: `can|might sweep`, `be swept`, `sweeping *`."""

    lemma: str
    written: str
    auxiliaries: tuple[str, ...] = ()
    starred: bool = False

    @property
    def passive(self) -> bool:
        """Whether what stands before the verb is its logical object."""
        if self.written == self.lemma and not self.auxiliaries:
            return False
        if self.written.endswith("ing") or self.written in (self.lemma + "s", self.lemma + "es"):
            return False
        words = {word for group in self.auxiliaries for word in group.split("|")}
        copulas = {"be", "is", "are", "was", "were", "been", "being", "get", "gets", "got"}
        return bool(words & copulas) or (self.starred and self.written != self.lemma)


@dataclass(frozen=True, slots=True)
class Problem:
    """A coded finding. `column` counts from 1 in `text`."""

    code: str
    message: str
    pattern: str = ""
    text: str = ""
    column: int | None = None
    path: str = ""
    line: int | None = None
    warning: bool = False


@dataclass(frozen=True, slots=True)
class Pattern:
    """Two patterns are equal when they mean the same, however they were written or numbered."""

    verb: VerbForm
    slots: tuple[Slot, ...]
    verb_position: int  # how many slots stand before the verb
    flags: frozenset[str] = frozenset()
    notes: tuple[tuple[str, str], ...] = ()  # group, domain, register, exact phrase
    number: str = field(default="", compare=False)
    text: str = field(default="", compare=False)
    implicature: str = field(default="", compare=False)
    secondary: tuple[str, ...] = field(default=(), compare=False)
    private_notes: tuple[str, ...] = field(default=(), compare=False)
    problems: tuple[Problem, ...] = field(default=(), compare=False)
    line: int | None = field(default=None, compare=False)
    respelt: tuple[tuple[tuple[int, int], str], ...] = field(default=(), compare=False)

    @property
    def text_in_full(self) -> str:
        """`text`, with each shortened or misspelt type or verb as it is read."""
        text = self.text
        for (start, end), words in sorted(self.respelt, reverse=True):
            text = text[:start] + words + text[end:].removeprefix(".")
        return text

    @property
    def exact_phrase(self) -> str:
        return dict(self.notes).get("exact phrase", "")


@dataclass(frozen=True, slots=True)
class PatternText:
    """A pattern as an entry file holds it, not yet parsed.

    Attributes:
        number: The number that labels use.
        text: The pattern in its notation.
        implicature: What the pattern means.
        secondary: The secondary implicatures, which are published.
        extra: The user's own columns, as pairs of a name and a cell.
        line: Where the pattern starts in its file.
        notes: The lexicographer's notes, which are never published.
        unmarked: The text of a column named `secondary`, where release 0.2.0 stored both notes
            and secondary implicatures. It is kept as private as the notes.
        key: The cell by which labels know the pattern, whatever its number and wording.
    """

    number: str
    text: str
    implicature: str = ""
    secondary: tuple[str, ...] = ()
    extra: tuple[tuple[str, str], ...] = ()
    line: int | None = field(default=None, compare=False)
    notes: tuple[str, ...] = ()
    unmarked: tuple[str, ...] = ()
    key: str = field(default="", compare=False)


@dataclass(frozen=True, slots=True)
class Entry(Displayed):
    verb: str
    patterns: tuple[Pattern, ...]
    rows: tuple[PatternText, ...] = field(default=(), compare=False)
    path: Path | None = field(default=None, compare=False)

    @property
    def content(self) -> list[tuple[Pattern, str]]:
        """All that the matcher reads: each pattern, with its implicature."""
        return [(pattern, pattern.implicature) for pattern in self.patterns]

    @property
    def numbers(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(pattern.number for pattern in self.patterns))

    @property
    def problems(self) -> tuple[Problem, ...]:
        return tuple(problem for pattern in self.patterns for problem in pattern.problems)
