"""What each relation of a clause holds. Sketches count these fillers, and searches test them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from cpa.frames.rules import Frame
from cpa.patterns.model import Function
from cpa.semantics.phrase import Phrase
from cpa.semantics.words.lists import word_list
from cpa.syntax.clause import Clause, Prepositional, Span, Subclause, Use

COORDINATED_VERB = "coordinated verb"
ADVERB = "adverb"
NAME = "(name)"  # what every name is counted as
# The relations that a sketch has, in its order. Each preposition is one of its own.
FUNCTIONS = (
    Function.SUBJECT, Function.OBJECT, Function.INDIRECT_OBJECT, Function.PARTICLE,
    Function.PREPOSITIONAL, Function.CLAUSE, Function.COMPLEMENT, ADVERB, COORDINATED_VERB,
)  # fmt: skip

_PRONOUN_LISTS = ("personal_pronouns", "neutral_pronouns", "relative_pronouns", "wh_pronouns")
_PRONOUN_TAGS = ("PRP", "PRP$", "WP", "WP$", "WDT", "DT", "PDT", "EX")


class Kind(Enum):
    """The kind of thing that fills a relation."""

    NOUN = auto()
    VERB = auto()
    WORD = auto()  # an adjective, an adverb or a particle
    CLAUSE_KIND = auto()
    PRONOUN = auto()
    POOLED = auto()  # a name, a number or a clause, which is counted with all others of its sort


class GrammaticalFiller(NamedTuple):
    """One word or clause in one relation to the verb.

    Attributes:
        function: One of `FUNCTIONS`.
        relation: The function again; or for a prepositional phrase, the preposition.
        lemma: What it is counted as.
        kind: The kind of thing that it is.
        span: Where its head is, if the clause says.
        phrase: The noun phrase, if it is one.
    """

    function: str
    relation: str
    lemma: str
    kind: Kind
    span: Span | None = None
    phrase: Phrase | None = None


def is_use(clause: Clause, verb: str) -> bool:
    """Whether a clause's word is this verb, and is said of something."""
    return clause.is_predicate and clause.use_as(verb) is not Use.HOMOGRAPH


def fillers_of(clause: Clause, frame: Frame | None) -> Iterator[GrammaticalFiller]:
    """Everything that a clause combines its verb with, under the deep roles that the clause gives."""
    yield from _phrases(clause, Function.SUBJECT, clause.subjects)
    if clause.clausal_subject:
        yield _pooled_clause(Function.SUBJECT, Function.SUBJECT, clause.clausal_subject)
    yield from _phrases(clause, Function.OBJECT, clause.objects)
    yield from _phrases(clause, Function.INDIRECT_OBJECT, clause.indirect_objects)
    yield from _phrases(clause, Function.COMPLEMENT, clause.complements)
    for particle in clause.particles:
        yield _word(Function.PARTICLE, particle.text, Kind.WORD, particle.span)
    for prepositional in _prepositionals_of_verb(clause, frame):
        preposition = prepositional.preposition
        yield from _phrases(clause, Function.PREPOSITIONAL, prepositional.objects, preposition)
        if prepositional.clause:
            yield _pooled_clause(Function.PREPOSITIONAL, preposition, prepositional.clause)
    for subclause in clause.subclauses:
        if not subclause.adjunct:
            start, _ = subclause.span
            yield _word(Function.CLAUSE, subclause.kind, Kind.CLAUSE_KIND, (start, start))
    for adverb in clause.adverbs:
        if adverb.text.isalpha() and adverb.text not in word_list("wh_adverbs", "negations"):
            yield _word(ADVERB, adverb.text, Kind.WORD, adverb.span)
    for partner in clause.partners:
        if partner != clause.lemma:
            yield _word(COORDINATED_VERB, partner, Kind.VERB, _span_of_verb(clause, partner))


def _prepositionals_of_verb(clause: Clause, frame: Frame | None) -> list[Prepositional]:
    """Those on the verb, and those on its object that the verb's frame takes for its own."""
    selected = frame.prepositions.split("+") if frame else []
    return [
        prepositional
        for prepositional in clause.prepositionals
        if prepositional.on_verb or prepositional.preposition in selected
    ]


def _phrases(
    clause: Clause, function: str, phrases: Iterable[Phrase], preposition: str = ""
) -> Iterator[GrammaticalFiller]:
    for phrase in phrases:
        if phrase.inferred:  # a guess from outside the clause, which is wrong about half the time
            continue
        lemma, kind = _lemma_and_kind(phrase, clause.text)
        yield GrammaticalFiller(
            function=function,
            relation=preposition or function,
            lemma=lemma,
            kind=kind,
            span=phrase.head,
            phrase=phrase,
        )


def _lemma_and_kind(phrase: Phrase, text: str) -> tuple[str, Kind]:
    word = phrase.word.lower()
    if word in word_list("reflexives"):
        return "oneself", Kind.PRONOUN
    if phrase.is_name:
        return NAME, Kind.POOLED
    if phrase.tag in _PRONOUN_TAGS or word in word_list(*_PRONOUN_LISTS):
        return "I" if word == "i" else phrase.lemma, Kind.PRONOUN
    if phrase.tag == "CD" or not word[:1].isalpha():
        return "(number)", Kind.POOLED
    if _is_capitalised_within(phrase, text):
        return NAME, Kind.POOLED
    if word in word_list("plural_nouns"):
        return word, Kind.NOUN
    return phrase.lemma, Kind.NOUN if phrase.tag.startswith("NN") else Kind.WORD


def _is_capitalised_within(phrase: Phrase, text: str) -> bool:
    """Whether the head has a capital in mid-sentence. The tagger misses names such as `Slate`."""
    start, _ = phrase.head
    previous = text[:start].rstrip()[-1:]
    return phrase.word.istitle() and (previous.isalnum() or previous == ",")


def _word(function: str, lemma: str, kind: Kind, span: Span | None) -> GrammaticalFiller:
    return GrammaticalFiller(
        function=function, relation=function, lemma=lemma, kind=kind, span=span
    )


def _pooled_clause(function: str, relation: str, subclause: Subclause) -> GrammaticalFiller:
    start, _ = subclause.span
    return GrammaticalFiller(
        function=function,
        relation=relation,
        lemma="(clause)",
        kind=Kind.POOLED,
        span=(start, start),
    )


def _span_of_verb(clause: Clause, lemma: str) -> Span | None:
    """Where the nearest other verb with this lemma stands."""
    spans = [
        token.span for token in clause.tokens if token.lemma == lemma and token.span != clause.span
    ]
    return min(spans, key=lambda span: abs(span[0] - clause.span[0]), default=None)
