"""A clause and its other readings, prepared for matching."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import count

from cpa.matching.nominals import Filler
from cpa.semantics.lexicon import SemanticLexicon
from cpa.syntax.clause import Clause, Phrase, Prepositional, Rereading, Span, Subclause

OBJECT, INDIRECT, COMPLEMENT, SUBCLAUSE = 1, 2, 4, 8
_FIRST_FREE_BIT = 4
_COSTS = {
    Rereading.PREPOSITION_AS_PARTICLE: 0.3,
    Rereading.PHRASE_AS_PARTICLE: 1.5,
    Rereading.PARTICLE_BEFORE_OF: 0.0,
    Rereading.PARTICLE_AS_PREPOSITION: 0.5,
    Rereading.DATIVE: 0.0,
    Rereading.NO_FRONTED_OBJECT: 0.7,
    Rereading.REDUCED_PASSIVE: 1.5,
    Rereading.ACTIVE_PARTICIPLE: 1.5,
}


@dataclass(frozen=True, slots=True)
class Attached:
    """A prepositional phrase, with the bit that marks it as accounted for."""

    phrase: Prepositional
    fillers: list[Filler]
    bit: int


@dataclass(frozen=True, slots=True)
class Reading:
    clause: Clause
    subjects: list[Filler]
    objects: list[Filler]
    indirect: list[Filler]
    complements: list[Filler]
    particles: dict[str, tuple[Span, int]]
    prepositionals: list[Attached]
    subclauses: tuple[Subclause, ...]
    cost: float = 0.0
    needs: frozenset[str] = frozenset()  # only a pattern that mentions one of these gains by it


def readings(clause: Clause, lexicon: SemanticLexicon) -> list[Reading]:
    found = [_prepared(clause, lexicon, 0.0, "")]
    for name, other, word in clause.readings:
        needed = "" if name is Rereading.PARTICLE_AS_PREPOSITION else word
        found.append(_prepared(other, lexicon, _COSTS[name], needed))
    return found


def _prepared(clause: Clause, lexicon: SemanticLexicon, cost: float, needed: str) -> Reading:
    def fillers(phrases: tuple[Phrase, ...]) -> list[Filler]:
        return [Filler(phrase, lexicon) for phrase in phrases]

    bits = (1 << at for at in count(_FIRST_FREE_BIT))
    return Reading(
        clause,
        fillers(clause.subjects),
        fillers(clause.objects),
        fillers(clause.indirect_objects),
        fillers(clause.complements),
        {particle.text: (particle.span, next(bits)) for particle in clause.particles},
        [Attached(p, fillers(p.objects), next(bits)) for p in clause.prepositionals],
        clause.subclauses,
        cost,
        frozenset({needed} if needed else ()),
    )
