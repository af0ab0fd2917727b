"""One use of a verb, with its logical arguments. Spans are character offsets in the sentence."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

Span = tuple[int, int]


class Use(StrEnum):
    VERB = "verb"
    MODIFIER = "modifier"  # a participle before a noun
    GERUND = "gerund"  # an -ing form used as a noun
    NOUN = "noun"


@dataclass(frozen=True, slots=True)
class Phrase:
    word: str
    lemma: str
    tag: str
    span: Span
    modifiers: tuple[str, ...] = ()  # the nouns, adjectives and numbers before the head
    determiner: str = ""
    possessed: bool = False
    plural: bool = False
    entity: str = ""
    of: Phrase | None = None
    inferred: bool = False  # supplied from outside the clause, so less certain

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
    modified: Phrase | None
    nouns_before: tuple[Phrase, ...]  # with no object: the nouns that might be a displaced one
    partners: tuple[str, ...]  # the verbs that it is coordinated with
    surface: Surface | None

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
