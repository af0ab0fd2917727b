"""The shape of a clause: the part of its syntax that sets one pattern apart from another."""

from __future__ import annotations

from typing import NamedTuple

from cpa.syntax.clause import Clause


class SyntacticShape(NamedTuple):
    """Each field is empty if the clause has no such part.

    These words are hashed into the points that model files store, so they must not change.
    """

    use: str  # `verb`, `participle` or `other`
    object: str  # `object`, if there is one or a passive implies one
    particles: str
    subclause: str  # the kind of the first that is no adjunct
    preposition: str  # of the first phrase next to the verb


def shape_of(clause: Clause) -> SyntacticShape:
    """The shape of a clause."""
    has_object = clause.objects or (clause.passive and clause.is_predicate)
    return SyntacticShape(
        use=_use_of(clause),
        object="object" if has_object else "",
        particles=" ".join(particle.text for particle in clause.particles),
        subclause=_subclause_kind(clause),
        preposition=_adjacent_preposition(clause),
    )


def _use_of(clause: Clause) -> str:
    if clause.is_predicate:
        return "verb"
    return "participle" if clause.is_participle else "other"


def _subclause_kind(clause: Clause) -> str:
    for subclause in clause.subclauses:
        if not subclause.adjunct:
            # It makes no difference whether `that` is spoken.
            return "that" if subclause.kind == "finite" else str(subclause.kind)
    return ""


def _adjacent_preposition(clause: Clause) -> str:
    for phrase in clause.prepositionals:
        if phrase.adjacent:
            return phrase.preposition
    return ""
