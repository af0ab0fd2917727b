"""A line made ready for matching: its clause and other readings, with their nouns typed.

Nothing here depends on the entry, so a prepared line serves for every entry of its verb.

Each part of a clause has a bit. A slot's `Fit.used` has the bits of the parts that it accounts
for, so that the parts which a pattern leaves over can be found for many patterns at once.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from cpa.matching.evidence import Sign
from cpa.matching.fits import Fit, FitStatus, Signs, signs_of, used_by
from cpa.patterns.model import Function
from cpa.semantics.lexicon import SemanticLexicon
from cpa.semantics.meaning import HeadKind, Meaning
from cpa.semantics.phrase import Phrase
from cpa.semantics.words.lists import word_list
from cpa.semantics.words.nouns import word_keys
from cpa.senses.reference_sample import sentence_hash
from cpa.senses.usages import Usage
from cpa.support.parallel import batched
from cpa.syntax.clause import Clause, Prepositional, ReadingName, Span

SUBJECT_BIT = 1 << 0
OBJECT_BIT = 1 << 1
INDIRECT_OBJECT_BIT = 1 << 2
COMPLEMENT_BIT = 1 << 3
SUBCLAUSE_BIT = 1 << 4
PARTICIPLE_BIT = 1 << 5  # for a participial or nominal use, which a star accounts for
FIXED_WORDS_BIT = 1 << 6  # for fixed words that are no part of the clause, as `a lot to` is not
_FIRST_FREE_BIT = 7  # from here on, one for each particle and each prepositional phrase
BIT_COUNT = 32  # in a clause with more parts than this, the rest share the last bit
ALL_BITS = (1 << BIT_COUNT) - 1

_TYPED_AT_ONCE = 200  # lines, whose nouns go through the noun classifier together
_LOOSE_SUBCLAUSES = ("ing", "finite", "bare", "participle")  # the kinds that are often adjuncts


class NounFit(NamedTuple):
    """How well a noun phrase suits some types and lexical sets, wherever it stands."""

    status: FitStatus
    signs: Signs


@dataclass(slots=True, eq=False)
class Filler:
    """A noun phrase that may fill a slot, with all that the tests ask of it looked up once."""

    phrase: Phrase
    keys: frozenset[str]  # the forms of its head by which it is found in a lexical set
    meaning: Meaning  # in this context
    usual_meaning: Meaning  # out of context
    expected_types: dict[str, float]  # what the context alone suggests, if there is a sense space
    contents: Filler | None = None  # `wine`, if this is `a glass of wine`
    known_fits: dict[object, NounFit] = field(default_factory=dict)  # by `NounTest`

    @property
    def is_plural(self) -> bool:
        """Whether it may name more than one, as `the twins`, `the couple` and `you` may."""
        is_pronoun = self.meaning.kind is HeadKind.PERSONAL
        is_you = is_pronoun and self.phrase.lemma == "you"
        return self.phrase.plural or is_you or "Group" in self.meaning.main_types


class PreparedParticle(NamedTuple):
    """Where a particle stands, and its bit."""

    span: Span
    bit: int


@dataclass(frozen=True, slots=True)
class PreparedPrepositional:
    """A prepositional phrase, with its nouns and its bit."""

    phrase: Prepositional
    fillers: list[Filler]
    bit: int


@dataclass(slots=True)
class PreparedReading:
    """One reading of a clause, ready for many slots to be tried on it."""

    clause: Clause
    rereading: ReadingName | None  # None for the clause as it was parsed
    required_word: str  # if not empty, only a pattern that mentions it may take this reading
    subjects: list[Filler]
    objects: list[Filler]
    indirect_objects: list[Filler]
    complements: list[Filler]
    modified: list[Filler]  # the noun that a participle stands before
    compound: list[Filler]  # the other half of a compound
    for_subjects: list[Filler]  # `him` in `waited for him to eat`
    particles: dict[str, PreparedParticle]
    prepositionals: list[PreparedPrepositional]
    cue_words: set[str] = field(init=False)  # its particles and prepositions
    extras: list[Fit] = field(init=False)  # each counts against a pattern with no slot for it

    parts: int = field(init=False)  # the bits of all that it has, but for its subject

    def __post_init__(self) -> None:
        prepositions = {each.phrase.preposition for each in self.prepositionals}
        self.cue_words = prepositions.union(self.particles)
        self.extras = list(_extras(self))
        self.parts = PARTICIPLE_BIT | used_by(self.extras)
        for prepositional in self.prepositionals:
            self.parts |= prepositional.bit

    def bits_within(self, span: Span) -> int:
        """The bits of the particles and prepositional phrases that begin in a span."""
        start, end = span
        bits = 0
        for particle in self.particles.values():
            if start <= particle.span[0] < end:
                bits |= particle.bit
        for prepositional in self.prepositionals:
            if start <= prepositional.phrase.span[0] < end:
                bits |= prepositional.bit
        return bits

    def fillers(self) -> Iterator[Filler]:
        """All its noun phrases."""
        yield from self.subjects
        yield from self.objects
        yield from self.indirect_objects
        yield from self.complements
        yield from self.modified
        for prepositional in self.prepositionals:
            yield from prepositional.fillers


@dataclass(frozen=True, slots=True, eq=False)
class PreparedLine:
    """A line made ready for any entry of its verb.

    Attributes:
        usage: Its clause and vectors.
        readings: The clause as it was parsed, and then its other readings.
        sentence_hash: Equal for copies of the sentence, which are no evidence for each other.
    """

    usage: Usage
    readings: list[PreparedReading] = field(repr=False)
    sentence_hash: int

    @property
    def clause(self) -> Clause:
        """The clause as it was parsed."""
        return self.usage.clause

    def filler(self, phrase: Phrase | None) -> Filler | None:
        """The filler that was made of this phrase, in any reading, or None if there is none."""
        if phrase is None:
            return None
        for reading in self.readings:
            for filler in reading.fillers():
                if filler.phrase.span == phrase.span:
                    return filler
        return None


def prepare_lines(usages: Iterable[Usage], lexicon: SemanticLexicon) -> list[PreparedLine]:
    """The usages, made ready for matching."""
    lines = []
    for batch in batched(usages, _TYPED_AT_ONCE):
        with_vectors = []
        for usage in batch:
            parts = _LineParts(usage, lexicon)
            readings = _prepare_readings(usage.clause, parts)
            lines.append(PreparedLine(usage, readings, sentence_hash(usage.clause.text)))
            with_vectors += parts.with_vectors
        _type_in_context(with_vectors, lexicon)
    return lines


def prepare_readings(usage: Usage, lexicon: SemanticLexicon) -> list[PreparedReading]:
    """The clause as it was parsed, and then its other readings."""
    (line,) = prepare_lines([usage], lexicon)
    return line.readings


def _type_in_context(
    with_vectors: Sequence[tuple[Filler, np.ndarray]], lexicon: SemanticLexicon
) -> None:
    """Give each filler the meaning and the expected types that its vector suggests."""
    if not with_vectors:
        return
    vectors = np.array([vector for _, vector in with_vectors], np.float32)
    # A word outside the encoder's window has zeros.
    rows = np.flatnonzero(vectors.any(axis=1)).tolist()
    fillers = [with_vectors[row][0] for row in rows]
    found = lexicon.in_contexts([filler.usual_meaning for filler in fillers], vectors[rows])
    for filler, (meaning, expected_types) in zip(fillers, found, strict=True):
        filler.meaning = meaning
        filler.expected_types = expected_types


def _prepare_readings(parsed: Clause, parts: _LineParts) -> list[PreparedReading]:
    prepared = [_prepare_reading(parsed, parts)]
    for rereading, clause, word in parsed.readings:
        # An adverbial slot can use this preposition without mentioning it.
        required_word = "" if rereading is ReadingName.PARTICLE_AS_PREPOSITION else word
        prepared.append(_prepare_reading(clause, parts, rereading, required_word))
    return prepared


class _LineParts:
    """Makes the fillers and the bits of one line, which all its readings then share.

    Attributes:
        with_vectors: Each filler that is still to be typed in its context, with its vector.
    """

    def __init__(self, usage: Usage, lexicon: SemanticLexicon) -> None:
        self.with_vectors: list[tuple[Filler, np.ndarray]] = []
        self._usage = usage
        self._lexicon = lexicon
        self._by_span: dict[Span, Filler] = {}
        self._bits = {
            phrase.span[0]: INDIRECT_OBJECT_BIT for phrase in usage.clause.indirect_objects
        }

    def bit_at(self, span: Span) -> int:
        """The bit of the particle or preposition that opens a span, whichever it is read as."""
        position = min(_FIRST_FREE_BIT + len(self._bits), BIT_COUNT - 1)
        return self._bits.setdefault(span[0], 1 << position)

    def fillers(self, phrases: Iterable[Phrase]) -> list[Filler]:
        """A filler for each phrase."""
        fillers = []
        for phrase in phrases:
            if phrase.span not in self._by_span:
                self._by_span[phrase.span] = self._new_filler(phrase)
            fillers.append(self._by_span[phrase.span])
        return fillers

    def _new_filler(self, phrase: Phrase) -> Filler:
        usual_meaning = self._lexicon.meaning(phrase)
        is_measure = not usual_meaning.main_types.isdisjoint(("Container", "Quantity"))
        filler = Filler(
            phrase=phrase,
            keys=word_keys(phrase.word) | word_keys(phrase.partitive or phrase.word),
            meaning=usual_meaning,
            usual_meaning=usual_meaning,
            expected_types={},
            contents=self._new_filler(phrase.of) if phrase.of and is_measure else None,
        )
        # The model that types nouns in context was fitted to the same vectors as the sense space.
        vector = self._usage.head_vectors.get(phrase.head)
        if self._usage.has_sense_space and vector is not None:
            self.with_vectors.append((filler, vector))
        return filler


def _prepare_reading(
    clause: Clause,
    parts: _LineParts,
    rereading: ReadingName | None = None,
    required_word: str = "",
) -> PreparedReading:
    modified = [clause.modified] if clause.modified else []
    half = clause.compound
    other_half = [Phrase(word=half.text, lemma=half.text, tag="NN", span=half.span)] if half else []
    return PreparedReading(
        clause=clause,
        rereading=rereading,
        required_word=required_word,
        subjects=parts.fillers(clause.subjects),
        objects=parts.fillers(clause.objects),
        indirect_objects=parts.fillers(clause.indirect_objects),
        complements=parts.fillers(clause.complements),
        modified=parts.fillers(modified),
        compound=parts.fillers(other_half),
        for_subjects=parts.fillers(
            each.subject for each in clause.subclauses if each.kind == "for" and each.subject
        ),
        particles={
            particle.text: PreparedParticle(particle.span, parts.bit_at(particle.span))
            for particle in clause.particles
        },
        prepositionals=[
            PreparedPrepositional(phrase, parts.fillers(phrase.objects), parts.bit_at(phrase.span))
            for phrase in clause.prepositionals
        ],
    )


def _extras(reading: PreparedReading) -> Iterator[Fit]:
    """Each part of the reading, as it counts against a pattern that has no slot for it."""
    if reading.objects:
        span = reading.objects[0].phrase.span
        yield _extra(Function.OBJECT, span, OBJECT_BIT, may_be_adjunct=bool(reading.modified))
    if reading.indirect_objects:
        span = reading.indirect_objects[0].phrase.span
        yield _extra(Function.INDIRECT_OBJECT, span, INDIRECT_OBJECT_BIT, may_be_adjunct=False)
    if reading.complements:
        span = reading.complements[0].phrase.span
        yield _extra(Function.COMPLEMENT, span, COMPLEMENT_BIT, may_be_adjunct=True)
    for particle in reading.particles.values():
        yield _extra(Function.PARTICLE, particle.span, particle.bit, may_be_adjunct=False)

    for prepositional in reading.prepositionals:
        phrase = prepositional.phrase
        if not phrase.adjacent or phrase.temporal:
            continue
        is_goal = phrase.preposition in word_list("path_prepositions") and not reading.particles
        if is_goal or phrase.on_verb:
            is_argument = is_goal and phrase.on_verb
            yield _extra(
                Function.PREPOSITIONAL,
                phrase.span,
                prepositional.bit,
                may_be_adjunct=not is_argument,
            )

    subclauses = [subclause for subclause in reading.clause.subclauses if not subclause.adjunct]
    if subclauses:
        is_loose = bool(reading.objects) or subclauses[0].kind in _LOOSE_SUBCLAUSES
        yield _extra(Function.CLAUSE, subclauses[0].span, SUBCLAUSE_BIT, may_be_adjunct=is_loose)


def _extra(part: Function, span: Span, bit: int, *, may_be_adjunct: bool) -> Fit:
    if may_be_adjunct:
        return Fit(FitStatus.WEAK, part, signs_of(Sign.LOOSE_EXTRA), span=span, used=bit)
    return Fit(FitStatus.EXTRA, part, signs_of(Sign.EXTRA), span=span, used=bit)
