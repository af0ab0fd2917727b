"""The words of a clause by which lines are sorted into groups."""

from __future__ import annotations

from cpa.syntax.clause import Clause

FACETS = ("particle", "preposition", "object")


def facets(clause: Clause) -> dict[str, str]:
    """The verb's first particle, preposition and object, each empty if there is none."""
    particles = [particle.text for particle in clause.particles]
    prepositions = [phrase.preposition for phrase in clause.prepositionals if phrase.adjacent]
    objects = [phrase.lemma for phrase in clause.objects]
    return {
        facet: words[0] if words else ""
        for facet, words in zip(FACETS, (particles, prepositions, objects), strict=True)
    }
