"""The facts of a line's syntax that set one pattern apart from another."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from cpa.matched_sample import MatchedSample
from cpa.matching.readings import PreparedPrepositional, PreparedReading
from cpa.senses.syntactic_shape import shape_of

# The kinds of complement clause that a draft can have a slot for.
CLAUSE_KINDS = ("that", "wh", "quote", "infinitive", "ing")

_PREPOSITION_VARIANTS = {"upon": "on", "onto": "on", "towards": "toward", "round": "around"}


class SyntaxKey(NamedTuple):
    """Equal for two lines if their syntax allows them one pattern."""

    use: str
    transitive: str = ""
    particle: str = ""
    clause: str = ""


def is_transitive(reading: PreparedReading) -> bool:
    """Whether the verb has an object, or is a passive predicate."""
    _use, transitive, _particle, _clause, _preposition = shape_of(reading.clause)
    return bool(transitive)


def clause_kind(reading: PreparedReading) -> str:
    """The kind of the verb's complement clause, among `CLAUSE_KINDS`; or nothing."""
    _use, _transitive, _particle, clause, _preposition = shape_of(reading.clause)
    return clause if clause in CLAUSE_KINDS else ""


def syntax_key(reading: PreparedReading) -> SyntaxKey:
    """What no one pattern has both ways: the verb's use, an object, a particle and a clause."""
    if reading.modified:
        return SyntaxKey("before a noun")
    use, transitive, particle, clause, _preposition = shape_of(reading.clause)
    is_adjunct = clause == "ing" and bool(transitive)  # as an -ing clause after an object mostly is
    if is_adjunct or clause not in CLAUSE_KINDS:
        clause = ""
    elif clause in ("quote", "wh"):  # these alternate with a that-clause within one pattern
        clause = "that"
    return SyntaxKey(use=use, transitive=transitive, particle=particle, clause=clause)


def commonest_syntax(sample: MatchedSample, rows: Sequence[int]) -> SyntaxKey:
    """The syntax that most of the rows have."""
    counts = Counter(syntax_key(sample.lines[row].reading) for row in rows)
    return counts.most_common(1)[0][0]


def adjective_of(reading: PreparedReading) -> str:
    """The adjective that is said of the subject or the object, as in `smells sweet`; or nothing."""
    adjectives = [filler for filler in reading.complements if filler.phrase.tag.startswith("JJ")]
    return adjectives[0].phrase.lemma.lower() if adjectives else ""


def phrases_by_preposition(reading: PreparedReading) -> dict[str, PreparedPrepositional]:
    """The first phrase with each preposition that may belong to the verb."""
    phrases: dict[str, PreparedPrepositional] = {}
    for attached in reading.prepositionals:
        phrase = attached.phrase
        follows_its_verb = phrase.on_verb and phrase.span > reading.clause.span
        if (phrase.adjacent or follows_its_verb) and not phrase.temporal:
            preposition = _PREPOSITION_VARIANTS.get(phrase.preposition, phrase.preposition)
            phrases.setdefault(preposition, attached)
    return phrases
