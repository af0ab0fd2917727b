"""One use of a verb, with its logical arguments. Spans are character offsets in the sentence."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from cpa.semantics.words.verbs import usual_spelling, verb_bases

Span = tuple[int, int]


class Use(StrEnum):
    VERB = "verb"
    MODIFIER = "modifier"  # a participle before a noun: "the sinking ship"
    GERUND = "gerund"  # an -ing form used as a noun: "the cooling of it", "cooling costs"
    ADJECTIVE = "adjective"  # with the shape of a participle or without: "a telling pause", "cool"
    COMPOUND = "compound"  # "water-cooled", "a plug-in"
    NOUN = "noun"  # or any other word that only looks like the verb
    HOMOGRAPH = "another verb"  # "lay" as the past of "lie"; only `Clause.use_as` says this


class Rereading(StrEnum):
    PREPOSITION_AS_PARTICLE = "preposition as particle"  # "ran up a bill": its noun is the object
    PHRASE_AS_PARTICLE = "phrase as particle"  # "threw him off the team": the noun is dropped
    PARTICLE_BEFORE_OF = "particle before of"  # "out of" as "out" and "of"
    PARTICLE_AS_PREPOSITION = "particle as preposition"  # "ran up the hill"
    DATIVE = "dative"  # "gave her a key" as "gave a key to her", or "for her"
    NO_FRONTED_OBJECT = "no fronted object"  # a gap is the parser's least sure guess
    REDUCED_PASSIVE = "reduced passive"  # a participle that was taken for a past tense
    ACTIVE_PARTICIPLE = "active participle"  # "a swollen river" has swollen


@dataclass(frozen=True, slots=True)
class Phrase:
    word: str
    lemma: str
    tag: str
    span: Span  # from the determiner or first modifier to the head
    modifiers: tuple[str, ...] = ()  # the nouns, adjectives and numbers before the head
    determiner: str = ""
    possessed: bool = False
    plural: bool = False
    entity: str = ""
    of: Phrase | None = None
    inferred: bool = False  # supplied from outside the clause, so less certain

    @property
    def head(self) -> Span:
        """The span of the head word alone."""
        return max(self.span[0], self.span[1] - len(self.word)), self.span[1]

    @property
    def is_name(self) -> bool:
        return self.tag.startswith("NNP")


@dataclass(frozen=True, slots=True)
class Subclause:
    kind: str  # that, finite, quote, wh, infinitive, for, bare, ing, participle or as-if
    verb: str
    span: Span
    wh: str = ""
    finite: bool = True
    subject: Phrase | None = None
    passive: bool = False
    subjunctive: bool = False
    adjunct: bool = False  # the parser took it for a purpose clause or a free participle


@dataclass(frozen=True, slots=True)
class Prepositional:
    preposition: str
    objects: tuple[Phrase, ...]
    span: Span
    clause: Subclause | None = None
    on_verb: bool = True  # False when the parser hung it on the object, often wrongly
    adjacent: bool = False  # nothing but objects and particles stands between it and the verb
    temporal: bool = False


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    span: Span


class Token(NamedTuple):
    """A word or punctuation mark of the sentence, with its text and lemma in lower case."""

    text: str
    lemma: str
    tag: str
    span: Span


class Reading(NamedTuple):
    """Another way to read a clause. `word` is the particle or preposition that it supplies."""

    name: Rereading
    clause: Clause
    word: str = ""


@dataclass(frozen=True, slots=True)
class Surface:
    """What the sentence shows before any repair."""

    window: tuple[tuple[str, str], ...]  # tag and lemma from three before to three after the verb
    relations: frozenset[str]
    markers: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Clause:
    text: str
    word: str
    lemma: str
    tag: str
    span: Span
    use: Use
    passive: bool
    negated: bool
    auxiliaries: tuple[str, ...]  # lemmas, the modals and `to` among them
    subjects: tuple[Phrase, ...]
    objects: tuple[Phrase, ...]
    indirect_objects: tuple[Phrase, ...]
    complements: tuple[Phrase, ...]
    particles: tuple[Word, ...]
    adverbs: tuple[Word, ...]
    prepositionals: tuple[Prepositional, ...]
    subclauses: tuple[Subclause, ...]
    clausal_subject: Subclause | None
    modified: Phrase | None  # the noun that a participle stands before, whatever its use
    compound: Word | None  # the other half of a compound
    partners: tuple[str, ...]  # the verbs that it is coordinated with
    # A pass over a corpus needs none of these, and leaves them empty.
    surface: Surface | None = None
    tokens: tuple[Token, ...] = field(default=(), repr=False)
    position: int = 0  # of the verb in `tokens`
    readings: tuple[Reading, ...] = field(default=(), repr=False)

    @property
    def is_participle(self) -> bool:
        """Whether the word has an -ing or past participle form, whatever its use."""
        return self.tag in ("VBG", "VBN")

    @property
    def is_predicate(self) -> bool:
        """Whether it is said of something as a verb is, as in `his mind was troubled`."""
        is_stative = self.use is Use.ADJECTIVE and self.passive and not self.modified
        return self.use is Use.VERB or is_stative

    def use_as(self, verb: str) -> Use:
        """The use as an instance of this verb: `use`, unless the form belongs to another here."""
        is_verbal = self.use is Use.VERB or self.is_participle
        return (
            Use.HOMOGRAPH if is_verbal and is_other_verb(self.word, self.lemma, verb) else self.use
        )

    def words_near(self, span: Span, before: int, after: int) -> list[Token]:
        """The words of a span, and up to so many on either side, without punctuation."""
        words = [token for token in self.tokens if any(map(str.isalnum, token.text))]
        first = sum(word.span[1] <= span[0] for word in words)
        last = sum(word.span[0] < span[1] for word in words)
        return words[max(0, first - before) : last + after]

    def parts(self) -> list[tuple[str, Span]]:
        """Each part's function and span, for display."""
        groups = {
            "subject": (*self.subjects, *filter(None, [self.clausal_subject])),
            "object": self.objects,
            "indirect object": self.indirect_objects,
            "complement": self.complements,
            "particle": self.particles,
            "adverbial": self.adverbs,
            "prepositional phrase": self.prepositionals,
            "clause": self.subclauses,
            "modified noun": tuple(filter(None, [self.modified])),
        }
        return [(name, part.span) for name, parts in groups.items() for part in parts]  # type: ignore[attr-defined]


def is_other_verb(word: str, lemma: str, verb: str) -> bool:
    """Whether a word that was read as `lemma` only looks like a form of `verb`."""
    verb = usual_spelling(verb.lower())
    return lemma != verb and verb in verb_bases(word) and lemma in verb_bases(word)
