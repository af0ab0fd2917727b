"""A line made ready for matching: its clause and other readings, with their nouns typed.

Nothing here depends on the entry, so a prepared line serves for every entry of its verb.

Each part of a clause has a bit. A slot's `Fit.used` has the bits of the parts that it accounts
for, so that the parts which a pattern leaves over can be found for many patterns at once.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from cpa.matching.evidence import Sign
from cpa.matching.fits import Fit, FitStatus, Signs, signs_of
from cpa.patterns.model import Function
from cpa.semantics.lexicon import SemanticLexicon
from cpa.semantics.meaning import Meaning
from cpa.semantics.phrase import Phrase, content_of
from cpa.semantics.words.lists import word_list
from cpa.semantics.words.nouns import word_keys
from cpa.senses.reference_sample import sentence_hash
from cpa.senses.usages import Usage
from cpa.syntax.clause import Clause, Prepositional, ReadingName, Span

OBJECT_BIT = 1 << 0
INDIRECT_OBJECT_BIT = 1 << 1
COMPLEMENT_BIT = 1 << 2
SUBCLAUSE_BIT = 1 << 3
_FIRST_FREE_BIT = 4  # from here on, one for each particle and each prepositional phrase
BIT_COUNT = 32  # in a clause with more parts than this, the rest share the last bit
ALL_BITS = -1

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
    known_fits: dict[object, NounFit] = field(default_factory=dict)  # by `NounTest`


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
    particles: dict[str, PreparedParticle]
    prepositionals: list[PreparedPrepositional]
    cue_words: set[str] = field(init=False)  # its particles and prepositions
    extras: list[Fit] = field(init=False)  # each counts against a pattern with no slot for it

    def __post_init__(self) -> None:
        prepositions = {each.phrase.preposition for each in self.prepositionals}
        self.cue_words = prepositions.union(self.particles)
        self.extras = list(_extras(self))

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


def prepare_lines(
    usages: Iterable[Usage],
    lexicon: SemanticLexicon,
) -> list[PreparedLine]:
    """The usages, made ready for matching."""
    return [
        PreparedLine(usage, prepare_readings(usage, lexicon), sentence_hash(usage.clause.text))
        for usage in usages
    ]


def prepare_readings(usage: Usage, lexicon: SemanticLexicon) -> list[PreparedReading]:
    """The clause as it was parsed, and then its other readings."""
    fillers = _FillerMaker(usage, lexicon)
    prepared = [_prepare_reading(usage.clause, fillers)]
    for rereading, clause, word in usage.clause.readings:
        # An adverbial slot can use this preposition without mentioning it.
        required_word = "" if rereading is ReadingName.PARTICLE_AS_PREPOSITION else word
        prepared.append(_prepare_reading(clause, fillers, rereading, required_word))
    return prepared


class _FillerMaker:
    """Makes one filler of each of a line's phrases, which all its readings then share."""

    def __init__(self, usage: Usage, lexicon: SemanticLexicon) -> None:
        self._usage = usage
        self._lexicon = lexicon
        self._by_span: dict[Span, Filler] = {}

    def of(self, phrases: Iterable[Phrase]) -> list[Filler]:
        """A filler for each phrase."""
        fillers = []
        for phrase in phrases:
            if phrase.span not in self._by_span:
                self._by_span[phrase.span] = self._new_filler(phrase)
            fillers.append(self._by_span[phrase.span])
        return fillers

    def _new_filler(self, phrase: Phrase) -> Filler:
        content = content_of(phrase)
        usual_meaning = self._lexicon.meaning(phrase)
        meaning = usual_meaning
        expected_types: dict[str, float] = {}
        # The model that types nouns in context was fitted to the same vectors as the sense space.
        if self._usage.has_sense_space:
            vector = self._usage.head_vectors.get(content.head)
            if vector is not None and vector.any():
                meaning, expected_types = self._lexicon.in_context(usual_meaning, vector)
        return Filler(
            phrase=phrase,
            keys=word_keys(phrase.word) | word_keys(content.word),
            meaning=meaning,
            usual_meaning=usual_meaning,
            expected_types=expected_types,
        )


def _prepare_reading(
    clause: Clause,
    fillers: _FillerMaker,
    rereading: ReadingName | None = None,
    required_word: str = "",
) -> PreparedReading:
    free_bits = (1 << min(position, BIT_COUNT - 1) for position in count(_FIRST_FREE_BIT))
    modified = [clause.modified] if clause.modified else []
    half = clause.compound
    other_half = [Phrase(word=half.text, lemma=half.text, tag="NN", span=half.span)] if half else []
    return PreparedReading(
        clause=clause,
        rereading=rereading,
        required_word=required_word,
        subjects=fillers.of(clause.subjects),
        objects=fillers.of(clause.objects),
        indirect_objects=fillers.of(clause.indirect_objects),
        complements=fillers.of(clause.complements),
        modified=fillers.of(modified),
        compound=fillers.of(other_half),
        particles={
            particle.text: PreparedParticle(particle.span, next(free_bits))
            for particle in clause.particles
        },
        prepositionals=[
            PreparedPrepositional(phrase, fillers.of(phrase.objects), next(free_bits))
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
