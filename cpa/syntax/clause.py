"""One use of a verb with its logical arguments, and the parts that it is made of."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from cpa.semantics.phrase import Phrase
from cpa.semantics.words.verbs import usual_spelling, verb_bases

Span = tuple[int, int]  # the character offsets of a start and an end in the sentence


class Use(StrEnum):
    """What a word that has the form of a verb is doing in its sentence."""

    VERB = "verb"
    MODIFIER = "modifier"  # a participle before a noun: "the sinking ship"
    GERUND = "gerund"  # an -ing form used as a noun: "the cooling of it", "cooling costs"
    ADJECTIVE = "adjective"  # with the shape of a participle or without: "a telling pause", "cool"
    COMPOUND = "compound"  # "water-cooled", "a plug-in"
    NOUN = "noun"  # "a throw", "a warning"; or any other word that only looks like the verb
    HOMOGRAPH = "another verb"  # "lay" as the past of "lie"; only `Clause.use_as` says this


class ReadingName(StrEnum):
    """The ways in which a clause may be read otherwise than it was parsed."""

    PREPOSITION_AS_PARTICLE = "preposition as particle"  # "ran up a bill": its noun is the object
    PHRASE_AS_PARTICLE = "phrase as particle"  # "threw him off the team": the noun is dropped
    PARTICLE_BEFORE_OF = "particle before of"  # "out of" as "out" and "of"
    PARTICLE_AS_PREPOSITION = "particle as preposition"  # "ran up the hill"
    PARTICLE_IN_PREPOSITION = "particle in preposition"  # "away" and "from" as "away from"
    DATIVE = "dative"  # "gave her a key" as "gave a key to her", or "for her"
    LONE_RECIPIENT = "lone recipient"  # "told her": the only object is the indirect one
    NO_FRONTED_OBJECT = "no fronted object"  # a gap is the parser's least sure guess
    NO_SHARED_OBJECT = "no shared object"  # "it cools and forms a crust"
    REDUCED_PASSIVE = "reduced passive"  # a participle that was taken for a past tense
    ACTIVE_PARTICIPLE = "active participle"  # "a swollen river" has swollen


@dataclass(frozen=True, slots=True)
class Subclause:
    """A clause that depends on a verb or a preposition, or is a verb's subject.

    Attributes:
        kind: One of `that`, `finite` (with no `that`), `quote`, `wh`, `infinitive`, `for`
            (`for him to go`), `bare` (an infinitive without `to`), `ing`, `participle` and `as-if`.
        verb: The lemma of its head.
        span: The whole clause.
        wh: The word that opens a `wh` clause, which may also be `whether` or `if`.
        finite: Whether it has a tense.
        subject: Its subject, unless it has none or that is the object of the governing verb.
        passive: Whether it has a passive auxiliary.
        subjunctive: Whether it is a `that` clause with a base form: `that he leave`.
        adjunct: Whether the parser took it for a purpose clause or a free participle.
    """

    kind: str
    verb: str
    span: Span
    wh: str = ""
    finite: bool = True
    subject: Phrase | None = None
    passive: bool = False
    subjunctive: bool = False
    adjunct: bool = False


@dataclass(frozen=True, slots=True)
class Prepositional:
    """A prepositional phrase that belongs to the verb, or may do so.

    Attributes:
        preposition: The preposition in lower case. It may be several words, as `out of` is.
        objects: The noun phrase that it governs, or one for each conjunct.
        span: From the preposition to the head of what it governs.
        clause: The clause that it governs, as in `by opening the gate`.
        on_verb: False when the parser attached it to the object, which is often wrong.
        adjacent: Whether only objects, particles and adverbs stand between it and the verb.
        temporal: Whether its object names a time.
    """

    preposition: str
    objects: tuple[Phrase, ...]
    span: Span
    clause: Subclause | None = None
    on_verb: bool = True
    adjacent: bool = False
    temporal: bool = False

    @property
    def whole_span(self) -> Span:
        """From the preposition to the end of all that it governs."""
        start, end = self.span
        governed = [phrase.coordination or phrase.span for phrase in self.objects]
        if self.clause:
            governed.append(self.clause.span)
        return start, max([end, *(last for _, last in governed)])


@dataclass(frozen=True, slots=True)
class Word:
    """A part of a clause that is a single word, such as a particle.

    Attributes:
        text: The word in lower case.
        span: Where it is in the sentence.
    """

    text: str
    span: Span


class Token(NamedTuple):
    """A word or punctuation mark of the sentence.

    Attributes:
        text: The word in lower case.
        lemma: The parser's lemma, in lower case.
        tag: Its Penn Treebank tag.
        span: Where it is in the sentence.
    """

    text: str
    lemma: str
    tag: str
    span: Span


class AlternativeReading(NamedTuple):
    """Another way to read a clause.

    Attributes:
        name: How it differs.
        clause: The whole clause as it is then read.
        word: The particle or preposition that this reading supplies, if any. It is
            `indirect object` for a reading that supplies one.
    """

    name: ReadingName
    clause: Clause
    word: str = ""


@dataclass(frozen=True, slots=True)
class Surface:
    """What the parse shows round the verb before any repair, for the features of Holub et al.

    Attributes:
        window: The tag and lemma of the three tokens before the verb and the three after it.
            Both are empty beyond either end of the sentence.
        relations: The relations that the verb has, such as `direct object` or `purpose clause`.
        markers: The subordinating conjunctions that open its clause, such as `because`.
    """

    window: tuple[tuple[str, str], ...]
    relations: frozenset[str]
    markers: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Clause:
    """One use of a verb in a sentence, with its logical arguments.

    Patterns, frames and features are all computed from clauses, and `Parser.clauses` makes them.
    Whatever the parse got wrong or left unsaid has been repaired already. So the arguments are
    those of the plain active sentence: in `The gate was opened by a guard` the subject is `guard`
    and the object is `gate`. A slot holds one phrase for each conjunct, and none if it is empty.

    A span is the start and end of something in `text`, counted in characters. A pass over a corpus
    needs neither `surface`, `tokens`, `position` nor `readings`, and leaves them empty.

    Attributes:
        text: The sentence.
        word: The target word as it is written.
        lemma: The verb that the word is a form of.
        tag: The word's Penn Treebank tag, corrected where the tagger was wrong.
        span: The span of the word.
        use: Whether the word is used as a verb, a modifier, a gerund and so on.
        passive: Whether it is passive, with an auxiliary or without.
        negated: Whether it has `not` or `never`.
        auxiliaries: The lemmas of its auxiliaries, the modals and `to` among them.
        subjects: The logical subject.
        objects: The logical direct object.
        indirect_objects: The indirect object without a preposition: `gave the guard a key`.
        complements: Adjectives and nouns said of the subject or object: `painted the gate green`.
        particles: Its particles, in the order of the sentence.
        adverbs: Its adverbs, in the order of the sentence.
        prepositionals: Its prepositional phrases, in the order of the sentence.
        subclauses: The clauses that it governs, direct speech among them.
        clausal_subject: The subject, if that is a clause.
        modified: The noun that a participle stands before, whatever its use.
        compound: The other half of a compound: `water` in `water-cooled`.
        partners: The lemmas of the verbs that it is coordinated with.
        surface: What the parse showed before any repair.
        tokens: Every token of the sentence.
        position: The index of the word in `tokens`.
        readings: Other ways to read the clause, between which only a pattern can decide.
        small_clause: The span of `him leave` in `saw him leave`, or of `it better` in `made it
            better`, where the object is the subject of what follows. Otherwise None.

    Example:
        This needs the parser, which is downloaded on first use.

        >>> import cpa
        >>> line = cpa.make_line("The gate was ", "opened", " by a guard.")
        >>> (clause,) = cpa.Parser().clauses([line])  # doctest: +SKIP
        >>> clause.passive, clause.subjects[0].word, clause.objects[0].word  # doctest: +SKIP
        (True, 'guard', 'gate')
    """

    text: str
    word: str
    lemma: str
    tag: str
    span: Span
    use: Use
    passive: bool
    negated: bool
    auxiliaries: tuple[str, ...]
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
    compound: Word | None
    partners: tuple[str, ...]
    surface: Surface | None = None
    tokens: tuple[Token, ...] = field(default=(), repr=False)
    position: int = 0
    readings: tuple[AlternativeReading, ...] = field(default=(), repr=False)
    small_clause: Span | None = None

    @property
    def is_participle(self) -> bool:
        """Whether the word has an -ing or past participle form, whatever its use."""
        return self.tag in ("VBG", "VBN")

    @property
    def is_predicate(self) -> bool:
        """Whether the word is a verb, or is said of something as in `his mind was troubled`."""
        is_stative = self.use is Use.ADJECTIVE and self.passive and not self.modified
        return self.use is Use.VERB or is_stative

    @property
    def is_question(self) -> bool:
        """Whether the sentence ends in a question mark."""
        return self.text.rstrip("\"'”’) ").endswith("?")

    def use_as(self, verb: str) -> Use:
        """The word's use as an instance of a given verb.

        Args:
            verb: The base form of the verb that is being studied.

        Returns:
            `Use.HOMOGRAPH` if the word is here a form of another verb, as `lay` in `They lay the
            table` is no form of `lie`. Otherwise it is `use`.
        """
        is_verbal = self.use is Use.VERB or self.is_participle
        if is_verbal and is_other_verb(self.word, self.lemma, verb):
            return Use.HOMOGRAPH
        return self.use

    def words_near(self, span: Span, before: int, after: int) -> list[Token]:
        """The words of a span and those round it, without punctuation.

        Args:
            span: Any span of the sentence.
            before: The most words to take before it.
            after: The most words to take after it.

        Returns:
            The words in the order of the sentence.
        """
        start, end = span
        words = [token for token in self.tokens if any(map(str.isalnum, token.text))]
        words_before_start = sum(word.span[1] <= start for word in words)
        words_before_end = sum(word.span[0] < end for word in words)
        return words[max(0, words_before_start - before) : words_before_end + after]

    def parts(self) -> list[tuple[str, Span]]:
        """The parts of the clause, for display.

        Returns:
            Each part's function, such as `subject` or `prepositional phrase`, and its span.
        """
        by_function: dict[str, Sequence[Phrase | Word | Prepositional | Subclause | None]] = {
            "subject": [*self.subjects, self.clausal_subject],
            "object": self.objects,
            "indirect object": self.indirect_objects,
            "complement": self.complements,
            "particle": self.particles,
            "adverbial": self.adverbs,
            "prepositional phrase": self.prepositionals,
            "clause": self.subclauses,
            "modified noun": [self.modified],
        }
        spans = []
        for function, parts in by_function.items():
            spans += [(function, part.span) for part in parts if part is not None]
        return spans


def is_other_verb(word: str, lemma: str, verb: str) -> bool:
    """Whether a word that was read as a form of `lemma` only looks like a form of `verb`."""
    verb = usual_spelling(verb.lower())
    return lemma != verb and verb in verb_bases(word) and lemma in verb_bases(word)
