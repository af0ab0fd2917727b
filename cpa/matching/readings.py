"""A clause and its other readings, with their nouns typed, ready for many slots to be tried."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count

from cpa.matching.evidence import Fit, Sign, Status, signs
from cpa.patterns.model import Function
from cpa.semantics.lexicon import Meaning, SemanticLexicon, content_of
from cpa.semantics.words.lists import word_list
from cpa.semantics.words.nouns import word_keys
from cpa.senses.usages import Usage
from cpa.syntax.clause import Clause, Phrase, Prepositional, Rereading, Span

OBJECT, INDIRECT, COMPLEMENT, SUBCLAUSE = 1, 2, 4, 8
_FIRST_FREE_BIT, BITS = 4, 32
_LOOSE_CLAUSES = ("ing", "finite", "bare", "participle")


@dataclass(slots=True, eq=False)
class Filler:
    """A phrase with all that the tests ask of it, looked up once."""

    phrase: Phrase
    keys: frozenset[str]
    meaning: Meaning  # here
    usual: Meaning  # with no context
    guess: dict[str, float]  # the types that the context alone suggests
    found: dict[object, Fit] = field(default_factory=dict)  # by test


@dataclass(frozen=True, slots=True)
class Attached:
    """A prepositional phrase, with the bit that marks it as accounted for."""

    phrase: Prepositional
    fillers: list[Filler]
    bit: int


@dataclass(slots=True)
class Reading:
    clause: Clause
    name: Rereading | None
    word: str  # that a pattern must mention to gain by this reading, if any
    subjects: list[Filler]
    objects: list[Filler]
    indirect: list[Filler]
    complements: list[Filler]
    modified: list[Filler]
    compound: list[Filler]
    particles: dict[str, tuple[Span, int]]
    prepositionals: list[Attached]
    words: set[str] = field(init=False)
    extras: list[Fit] = field(init=False)  # what counts against a pattern with no slot for it

    def __post_init__(self) -> None:
        self.words = {*self.particles, *(a.phrase.preposition for a in self.prepositionals)}
        self.extras = list(_extras(self))

    def fillers(self) -> Iterator[Filler]:
        yield from (
            *self.subjects,
            *self.objects,
            *self.indirect,
            *self.complements,
            *self.modified,
        )
        yield from (filler for attached in self.prepositionals for filler in attached.fillers)


def readings(usage: Usage, lexicon: SemanticLexicon, in_context: bool = False) -> list[Reading]:
    """The clause as parsed comes first. Its vectors must be the default encoder's for `in_context`."""
    known: dict[Span, Filler] = {}

    def filler(phrase: Phrase) -> Filler:
        if phrase.span not in known:
            content, usual = content_of(phrase), lexicon.meaning(phrase)
            vector = usage.heads.get(content.head) if in_context else None
            here = (
                lexicon.in_context(usual, vector)
                if vector is not None and vector.any()
                else (usual, {})
            )
            keys = word_keys(phrase.word) | word_keys(content.word)
            known[phrase.span] = Filler(phrase, keys, here[0], usual, here[1])
        return known[phrase.span]

    def fillers(*phrases: Phrase | None) -> list[Filler]:
        return [filler(phrase) for phrase in phrases if phrase]

    def prepared(clause: Clause, name: Rereading | None = None, word: str = "") -> Reading:
        bits = (1 << min(at, BITS - 1) for at in count(_FIRST_FREE_BIT))
        half = clause.compound
        return Reading(
            clause,
            name,
            "" if name is Rereading.PARTICLE_AS_PREPOSITION else word,
            fillers(*clause.subjects),
            fillers(*clause.objects),
            fillers(*clause.indirect_objects),
            fillers(*clause.complements),
            fillers(clause.modified),
            fillers(Phrase(half.text, half.text, "NN", half.span) if half else None),
            {particle.text: (particle.span, next(bits)) for particle in clause.particles},
            [Attached(p, fillers(*p.objects), next(bits)) for p in clause.prepositionals],
        )

    others = (prepared(other, name, word) for name, other, word in usage.clause.readings)
    return [prepared(usage.clause), *others]


def _extras(reading: Reading) -> Iterator[Fit]:
    def extra(part: str, is_firm: bool, span: Span, bit: int) -> Fit:
        found = signs(Sign.EXTRA if is_firm else Sign.LOOSE_EXTRA)
        return Fit(Status.EXTRA if is_firm else Status.WEAK, part, found, span, None, bit)

    for part, fillers, is_firm, bit in (
        (Function.OBJECT, reading.objects, not reading.modified, OBJECT),
        (Function.INDIRECT_OBJECT, reading.indirect, True, INDIRECT),
        (Function.COMPLEMENT, reading.complements, False, COMPLEMENT),
    ):
        if fillers:
            yield extra(part, is_firm, fillers[0].phrase.span, bit)
    for span, bit in reading.particles.values():
        yield extra(Function.PARTICLE, True, span, bit)
    for attached in reading.prepositionals:
        phrase = attached.phrase
        if phrase.adjacent and not phrase.temporal:
            is_goal = phrase.preposition in word_list("path_prepositions") and not reading.particles
            if is_goal or phrase.on_verb:
                yield extra(
                    Function.PREPOSITIONAL, is_goal and phrase.on_verb, phrase.span, attached.bit
                )
    for subclause in [own for own in reading.clause.subclauses if not own.adjunct][:1]:
        is_loose = reading.objects or subclause.kind in _LOOSE_CLAUSES
        yield extra(Function.CLAUSE, not is_loose, subclause.span, SUBCLAUSE)
