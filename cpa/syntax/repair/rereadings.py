"""How a clause would read had the parser made one of its usual errors, or under an alternation.

Nothing here says how likely a reading is: that depends on the patterns, and is weighed there.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from cpa.semantics.words.lists import word_list
from cpa.syntax.clause import Clause, Prepositional, Reading, Rereading, Use, Word
from cpa.syntax.phrases import noun_after, phrase
from cpa.syntax.tree import Tree


def rereadings(tree: Tree, clause: Clause) -> tuple[Reading, ...]:
    return (
        *_prepositions_as_particles(clause),
        *_particles_as_prepositions(tree, clause),
        *_datives(clause),
        *_without_fronted_object(clause),
        *_other_voice(clause),
    )


def _prepositions_as_particles(clause: Clause) -> Iterator[Reading]:
    for attached in clause.prepositionals:
        word, _, rest = attached.preposition.partition(" ")
        if word not in word_list("particles") or not attached.adjacent:
            continue
        start = attached.span[0]
        particles = (*clause.particles, Word(word, (start, start + len(word))))
        others = tuple(other for other in clause.prepositionals if other is not attached)
        changed = replace(clause, particles=particles, prepositionals=others)
        if rest == "of":
            span = start + len(word) + 1, attached.span[1]
            inner = replace(attached, preposition=rest, span=span)
            changed = replace(changed, prepositionals=(inner, *others))
            yield Reading(Rereading.PARTICLE_BEFORE_OF, changed, word)
        elif not (rest or clause.objects):
            changed = replace(changed, objects=attached.objects)
            yield Reading(Rereading.PREPOSITION_AS_PARTICLE, changed, word)
        elif not rest and word in word_list("firm_particles"):
            yield Reading(Rereading.PHRASE_AS_PARTICLE, changed, word)


def _particles_as_prepositions(tree: Tree, clause: Clause) -> Iterator[Reading]:
    for particle in clause.particles:
        if particle.text not in word_list("prepositions"):
            continue
        noun = noun_after(tree, tree.token_at(particle.span[0]) + 1)
        if noun is None:
            continue
        is_object = bool(clause.objects) and clause.objects[0].span[0] > particle.span[0]
        governed = clause.objects if is_object else (phrase(tree, noun),)
        span = particle.span[0], governed[-1].span[1]
        attached = Prepositional(particle.text, governed, span, adjacent=True)
        changed = replace(
            clause,
            objects=() if is_object else clause.objects,
            particles=tuple(other for other in clause.particles if other is not particle),
            prepositionals=(attached, *clause.prepositionals),
        )
        yield Reading(Rereading.PARTICLE_AS_PREPOSITION, changed, particle.text)


def _datives(clause: Clause) -> Iterator[Reading]:
    if not (receivers := clause.indirect_objects):
        return
    without = replace(clause, indirect_objects=())
    for word in ("to", "for"):
        moved = Prepositional(word, receivers, receivers[0].span, adjacent=True)
        changed = replace(without, prepositionals=(moved, *clause.prepositionals))
        yield Reading(Rereading.DATIVE, changed, word)


def _without_fronted_object(clause: Clause) -> Iterator[Reading]:
    if clause.objects and not clause.passive and clause.objects[0].span[0] < clause.span[0]:
        yield Reading(Rereading.NO_FRONTED_OBJECT, replace(clause, objects=()))


def _other_voice(clause: Clause) -> Iterator[Reading]:
    """Without an auxiliary, a participle and a past tense look alike."""
    if clause.auxiliaries or clause.tag not in ("VBD", "VBN"):
        return
    swapped = replace(
        clause, subjects=clause.objects, objects=clause.subjects, passive=not clause.passive
    )
    if clause.passive and clause.objects and not clause.subjects:
        yield Reading(Rereading.ACTIVE_PARTICIPLE, swapped)
    elif clause.use is Use.VERB and clause.subjects and not (clause.objects or clause.subclauses):
        yield Reading(Rereading.REDUCED_PASSIVE, swapped)
