"""What a search asks for, and the test of a clause's words against that."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields
from typing import Protocol

from cpa.corpus.candidates import Candidate, NeededWords
from cpa.frames.rules import frame_of
from cpa.patterns.model import Function
from cpa.semantics.lexicon import SemanticLexicon
from cpa.semantics.phrase import Phrase
from cpa.semantics.words.lists import is_preposition
from cpa.semantics.words.nouns import word_keys
from cpa.sketches.corpus_clauses import clauses_of
from cpa.sketches.fillers import GrammaticalFiller, fillers_of, is_use
from cpa.support.errors import CpaError
from cpa.syntax.clause import Clause
from cpa.syntax.parser import Parser

_TYPE = re.compile(r"\[+([^\[\]]*)\]*")
_ALTERNATIVE = re.compile(r"[|,]")
_TYPES_OF_NAMES = ("Human", "Institution", "Business Enterprise", "Location", "Territory")
_NOT_IN_THE_TEXT = "oneself"  # the lemma of every reflexive


@dataclass(frozen=True, slots=True, kw_only=True)
class Query:
    """What `cpa.concordance` is to search for. A line must meet every condition that is given.

    The first four may each list alternatives, as in `hatchet|axe`.

    Attributes:
        subject: The lemma of the logical subject, or its type, as in `[[Human]]`.
        object: That of the logical object.
        particle: A particle, such as `off`.
        preposition: A preposition, perhaps with a lemma or a type after it: `for [[Event]]`.
        pattern: The number of a pattern in the verb's entry, or a pattern written out.
        uncovered: Whether the entry must have no pattern for the line.

    Example:
        >>> import cpa
        >>> print(cpa.Query(object="debt", particle="off"))
        object: debt; particle: off
    """

    subject: str | None = None
    object: str | None = None
    particle: str | None = None
    preposition: str | None = None
    pattern: str | int | None = None
    uncovered: bool = False

    def __str__(self) -> str:
        """The query in words, as the column `found_by` has it. It is empty if nothing is asked."""
        parts = []
        for attribute in fields(self):
            value = getattr(self, attribute.name)
            if value is True:
                parts.append(attribute.name)
            elif value is not None and value is not False:
                parts.append(" ".join(f"{attribute.name}: {value}".split()))
        return "; ".join(parts)


@dataclass(frozen=True, slots=True)
class WordCondition:
    """Something that a relation must hold.

    Attributes:
        function: The relation's function.
        prepositions: For a prepositional phrase, those that may head it.
        words: The words that may fill it, in lower case.
        types: The types that may fill it. With no words and no types, anything may.
    """

    function: str
    prepositions: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    types: tuple[str, ...] = ()

    @property
    def needed(self) -> NeededWords:
        """The words without which a sentence cannot meet the condition."""
        groups = [self.prepositions]
        if not self.types and _NOT_IN_THE_TEXT not in self.words:
            groups.append(self.words)
        return tuple(group for group in groups if group)

    def is_met(self, fillers: Iterable[GrammaticalFiller], lexicon: SemanticLexicon) -> bool:
        """Whether one of a clause's fillers is as the condition asks."""
        for filler in fillers:
            if filler.function != self.function:
                continue
            if self.prepositions and filler.relation not in self.prepositions:
                continue
            if not (self.words or self.types):
                return True
            if any(_is_word(filler, word) for word in self.words):
                return True
            if self.types and filler.phrase and _has_type(filler.phrase, self.types, lexicon):
                return True
        return False


def word_conditions(query: Query, lexicon: SemanticLexicon) -> tuple[WordCondition, ...]:
    """The query's conditions on the subject, the object, the particle and the preposition.

    Raises:
        CpaError: If one is empty, or names an unknown type or preposition.
    """
    conditions = []
    by_function = {
        Function.SUBJECT: query.subject,
        Function.OBJECT: query.object,
        Function.PARTICLE: query.particle,
    }
    for function, text in by_function.items():
        if text is not None:
            words, types = _words_and_types(text, lexicon)
            if not (words or types):
                raise CpaError(f"--{function} is empty", "Give a word, or leave the option out.")
            conditions.append(WordCondition(function=function, words=words, types=types))
    if query.preposition is not None:
        prepositions, rest = _leading_prepositions(query.preposition)
        words, types = _words_and_types(rest, lexicon)
        condition = WordCondition(
            function=Function.PREPOSITIONAL, prepositions=prepositions, words=words, types=types
        )
        conditions.append(condition)
    return tuple(conditions)


def needs_entities(conditions: Iterable[WordCondition], lexicon: SemanticLexicon) -> bool:
    """Whether a name could have a type that is asked for. Finding entities trebles a parse's time."""
    lineage = lexicon.ontology.lineage
    types = {name for condition in conditions for name in condition.types}
    return any(types & lineage[name] for name in _TYPES_OF_NAMES)


def _words_and_types(
    text: str, lexicon: SemanticLexicon
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The alternatives in a text such as `fee | [[Money | Asset]]`."""
    types = []
    for names in _TYPE.findall(text):
        types += [lexicon.ontology.require(name) for name in _alternatives(names)]
    words = _alternatives(_TYPE.sub("|", text).lower())
    return tuple(words), tuple(types)


def _alternatives(text: str) -> list[str]:
    items = [" ".join(item.strip(" {}").split()) for item in _ALTERNATIVE.split(text)]
    return [item for item in items if item]


def _leading_prepositions(text: str) -> tuple[tuple[str, ...], str]:
    """The prepositions at the start of a text such as `out of|from pocket`, and what follows them."""
    words = text.replace("[", " [", 1).split()
    for end in range(len(words), 0, -1):
        prepositions = _alternatives(" ".join(words[:end]).lower())
        if prepositions and all(map(is_preposition, prepositions)):
            return tuple(prepositions), " ".join(words[end:])
    fix = "Give one such as `for`. For a word such as `away`, use --particle."
    raise CpaError(f"'{text}' does not start with a preposition", fix)


def _is_word(filler: GrammaticalFiller, wanted: str) -> bool:
    """Whether a filler is a word, or a compound such as `lip service`, in any spelling or number."""
    if filler.lemma == wanted:
        return True
    if filler.phrase is None:
        return False
    *modifiers, head = wanted.split()
    phrase = filler.phrase
    is_same_head = head == phrase.word.lower() or phrase.lemma in word_keys(head)
    return is_same_head and set(modifiers) <= {*phrase.modifiers, phrase.determiner}


def _has_type(phrase: Phrase, types: Iterable[str], lexicon: SemanticLexicon) -> bool:
    if phrase.is_name and not phrase.entity:  # or `Apple` would be food
        return False
    return not lexicon.meaning(phrase).main_types.isdisjoint(types)


class PatternTest(Protocol):
    """A test of clauses against a pattern or an entry."""

    @property
    def needed(self) -> NeededWords:
        """The words without which a sentence cannot pass."""

    def __call__(self, clauses: Sequence[Clause]) -> list[bool]:
        """For each clause, whether it passes."""


@dataclass(frozen=True, slots=True)
class QueryTest:
    """The `UseTest` of a search: whether each candidate is a use of the kind that is sought.

    Attributes:
        parser: It keeps its trees in the cache.
        conditions: On the clause's words.
        pattern_test: On its pattern, if that is asked for.
        key: A digest of the user's files that the verdicts rest on, so that a killed search is
            not resumed after they have changed.
        lexicon: The semantic types of nouns.
    """

    parser: Parser
    conditions: tuple[WordCondition, ...]
    pattern_test: PatternTest | None = field(repr=False)
    key: str
    lexicon: SemanticLexicon = field(repr=False)

    @property
    def needed(self) -> NeededWords:
        """The words without which a sentence need not be parsed."""
        groups = [group for condition in self.conditions for group in condition.needed]
        if self.pattern_test:
            groups += self.pattern_test.needed
        return tuple(groups)

    def __call__(self, candidates: Sequence[Candidate]) -> list[bool]:
        """For each candidate, whether it meets every condition."""
        clauses = clauses_of(self.parser, candidates)
        rows = [
            row
            for row, candidate in enumerate(candidates)
            if self._has_words(clauses[row], candidate.verb)
        ]
        if self.pattern_test and rows:
            verdicts = self.pattern_test([clauses[row] for row in rows])
            rows = [row for row, passes in zip(rows, verdicts, strict=True) if passes]
        passing = set(rows)
        return [row in passing for row in range(len(candidates))]

    def _has_words(self, clause: Clause, verb: str) -> bool:
        if not self.conditions:  # a pattern may describe a participle, which is no predicate
            return True
        if not is_use(clause, verb):
            return False
        fillers = list(fillers_of(clause, frame_of(clause)))
        return all(condition.is_met(fillers, self.lexicon) for condition in self.conditions)
