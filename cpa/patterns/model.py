"""Patterns and entries: what they mean, whichever dialect they were written in."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

from cpa.semantics.words.lists import word_list
from cpa.support.display import Displayed


class Function(StrEnum):
    """The grammatical function of a slot. Each member is also the string that reports show."""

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
    """One way of filling a slot: a semantic type, a lexical set, a clause or an adverbial.

    An attribute that does not apply is empty.

    Attributes:
        function: Its grammatical function. The options of one slot may differ in this.
        type: The semantic type, such as `Human`; or `ADJ` for any adjective.
        index: The `1` of `[[Human 1]]`.
        role: The `Cook` of `[[Human = Cook]]`.
        words: A lexical set, or particles. Beside a type, these are its usual members. Beside a
            clause, they are the wh-words that may open it, or else the verbs that may head it.
        open: Whether dots leave the set open to other words.
        prepositions: Those that may head it, if it is a prepositional phrase.
        open_prepositions: Whether dots leave the prepositions open to others.
        markers: What stands before the noun, such as `POSS`, `a|the` or `[[Human]]'s`; or `NEG`
            for a negated clause. An optional one is in round brackets: `(ADJ)`, `(NEG)`.
        clause: The kind of clause: `that`, `wh`, `wh-infinitive`, `as-if`, `quote`, `infinitive`,
            `for`, `ing`, `bare`, `participle` or `any`. In a `for` clause, `type` and `index` are
            those of its subject.
        adverbial: The kind of adverbial: `Direction`, `Time`, `Location`, `Manner` or `Any`.

    Example:
        >>> import cpa
        >>> pattern = cpa.parse_pattern("[[Human]] stir {into [[Liquid = Base {soup}]]}")
        >>> (option,) = pattern.slots[1].options
        >>> option.prepositions, option.type, option.role, option.words
        (('into',), 'Liquid', 'Base', ('soup',))
    """

    function: Function
    type: str = ""
    index: str = ""
    role: str = ""
    words: tuple[str, ...] = ()
    open: bool = False
    prepositions: tuple[str, ...] = ()
    open_prepositions: bool = False
    markers: tuple[str, ...] = ()
    clause: str = ""
    adverbial: str = ""

    @property
    def is_nominal(self) -> bool:
        """Whether it asks for a type or for words, and is neither a particle nor a clause."""
        if self.clause:
            return False
        return bool(self.type or self.words) and self.function is not Function.PARTICLE


@dataclass(frozen=True, slots=True)
class Slot:
    """One place in a pattern, such as its subject, with the ways in which it may be filled.

    Attributes:
        options: The alternatives, of which there is at least one.
        optional: Whether it may be left out, which round brackets show.
        adverbial: The kind of adverbial that the options spell out, if they do. It is `Time` for
            `AdvTime({for} Time Period)`.

    Example:
        >>> import cpa
        >>> slot = cpa.parse_pattern("[[Human]] stir ([[Food | Liquid]])").slots[1]
        >>> str(slot.function), slot.types, slot.optional
        ('object', ('Food', 'Liquid'), True)
    """

    options: tuple[Option, ...]
    optional: bool = False
    adverbial: str = ""

    @property
    def function(self) -> Function:
        """Its grammatical function: that of its first option, unless it spells out an adverbial."""
        return Function.ADVERBIAL if self.adverbial else self.options[0].function

    @property
    def types(self) -> tuple[str, ...]:
        """The semantic types of its options, each once."""
        return tuple(dict.fromkeys(option.type for option in self.options if option.type))

    @property
    def roles(self) -> tuple[str, ...]:
        """The roles of its options, each once."""
        return tuple(dict.fromkeys(option.role for option in self.options if option.role))

    @property
    def words(self) -> tuple[str, ...]:
        """The words of its options, each once."""
        return tuple(dict.fromkeys(word for option in self.options for word in option.words))

    @property
    def prepositions(self) -> tuple[str, ...]:
        """The prepositions of its options, each once."""
        return tuple(dict.fromkeys(word for option in self.options for word in option.prepositions))


@dataclass(frozen=True, slots=True)
class VerbForm:
    """The verb as a pattern writes it: `can|might sweep`, `be swept`, `sweeping *`.

    Attributes:
        lemma: The base form.
        written: The form in the pattern, in lower case.
        auxiliaries: The words before it. Alternatives are one item, such as `can|might`. An
            optional item is in round brackets, such as `(NEG)`. `MOD` is any modal.
        starred: Whether a `*` marks the use as participial or nominal.
    """

    lemma: str
    written: str
    auxiliaries: tuple[str, ...] = ()
    starred: bool = False

    @property
    def passive(self) -> bool:
        """Whether what stands before the verb is its logical object."""
        is_base_form = self.written == self.lemma
        if is_base_form and not self.auxiliaries:
            return False
        if self.written.endswith("ing") or self.written in (self.lemma + "s", self.lemma + "es"):
            return False
        if self.starred and not is_base_form:
            return True
        auxiliaries = {word for item in self.auxiliaries for word in item.strip("()").split("|")}
        return bool(auxiliaries & word_list("passive_auxiliaries"))


@dataclass(frozen=True, slots=True)
class Problem:
    """Something that is wrong or doubtful in a pattern, an entry or its labels.

    Attributes:
        code: Its kind, such as `missing-bracket`, for a program to test.
        message: What is wrong, for a person to read.
        pattern: The number of the pattern concerned, if there is one.
        text: The text in which `column` counts.
        column: Where the slip is in `text`, counting from 1.
        path: The file concerned, if there is one.
        line: The line of that file, counting from 1.
        warning: Whether it is only doubtful, so that `cpa check` still passes.

    Example:
        >>> import cpa
        >>> (problem,) = cpa.parse_pattern("[Human] stir [Food").problems
        >>> problem.code, problem.column, problem.message
        ('missing-bracket', 14, "'[' is never closed")
    """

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
    """One normal use of a verb: its form, and the slots round it.

    `parse_pattern` makes one from text. Two patterns are equal when they mean the same, however
    they were written or numbered: only the first five attributes are compared.

    Attributes:
        verb: The verb, in the form that the pattern gives it.
        slots: The slots, from left to right.
        verb_position: How many slots stand before the verb.
        flags: Those that it has of `idiom`, `phrasal verb`, `passive`, `imperative`,
            `reciprocity`, `no object`, `no adverbial` and `see comment`.
        notes: Pairs of a name and a value, for `group`, `domain`, `register` and `exact phrase`.
        number: Its number in the entry, which labels use.
        text: The pattern as it was written. In an entry, its remarks are taken out.
        implicature: What the pattern means.
        secondary: The secondary implicatures.
        private_notes: The lexicographer's notes and remarks, which are never published.
        problems: The slips in `text`.
        line: Where it starts in the entry's file.
        respelt: For each shortened or misspelt name, its start and end in `text` and what it is
            read as.

    Example:
        >>> import cpa
        >>> pattern = cpa.parse_pattern("[[Human]] stir {up} [[Emotion]]")
        >>> [str(slot.function) for slot in pattern.slots]
        ['subject', 'particle', 'object']
        >>> pattern == cpa.parse_pattern("[Human] stir [{up}] [Emotion]")
        True
    """

    verb: VerbForm
    slots: tuple[Slot, ...]
    verb_position: int
    flags: frozenset[str] = frozenset()
    notes: tuple[tuple[str, str], ...] = ()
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
        # From the right, so that the places still to come do not move.
        for (start, end), name in sorted(self.respelt, reverse=True):
            text = text[:start] + name + text[end:].removeprefix(".")
        return text

    @property
    def exact_phrase(self) -> str:
        """The words of its `exact phrase=` note, or an empty string."""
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
    """A verb's dictionary entry: its numbered patterns, each with its implicature.

    `read_entry` reads one from a file, and `show` from a workspace. A notebook displays it as a
    table. Two entries are equal when their verbs and their patterns are.

    Attributes:
        verb: The headword.
        patterns: The patterns, in the order of the file.
        rows: Each pattern as the file holds it, with its remarks and the user's own columns.
        path: The file that it was read from, if any.
    """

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
        """The numbers of the patterns, in order and each once."""
        return tuple(dict.fromkeys(pattern.number for pattern in self.patterns))

    @property
    def problems(self) -> tuple[Problem, ...]:
        """The slips in the notation of all the patterns."""
        return tuple(problem for pattern in self.patterns for problem in pattern.problems)
