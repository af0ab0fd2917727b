"""How a clause would read had the parser made one of its usual errors, or under an alternation.

Nothing here says how likely a reading is. That depends on the patterns, so the matcher weighs it.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from cpa.semantics.words.lists import word_list
from cpa.syntax.clause import AlternativeReading, Clause, Prepositional, ReadingName, Use, Word
from cpa.syntax.phrases import noun_starting_at, phrase_at
from cpa.syntax.repair.voice import is_only_predicate
from cpa.syntax.tree import Tree


def alternative_readings(tree: Tree, clause: Clause) -> tuple[AlternativeReading, ...]:
    """Every other reading of a clause. Each differs from it in one respect."""
    return (
        *_prepositions_as_particles(clause),
        *_particles_as_prepositions(tree, clause),
        *_particles_in_prepositions(clause),
        *_indirect_object_with_preposition(clause),
        *_object_as_indirect(clause),
        *_without_fronted_object(clause),
        *_without_shared_object(tree, clause),
        *_in_other_voice(tree, clause),
    )


def _prepositions_as_particles(clause: Clause) -> Iterator[AlternativeReading]:
    for phrase in clause.prepositionals:
        word, _, further_words = phrase.preposition.partition(" ")
        if word not in word_list("particles") or not phrase.adjacent:
            continue
        start, end = phrase.span
        particle = Word(word, (start, start + len(word)))
        other_phrases = tuple(other for other in clause.prepositionals if other is not phrase)
        changed = replace(
            clause, particles=(*clause.particles, particle), prepositionals=other_phrases
        )
        if further_words == "of":
            of_phrase = replace(phrase, preposition="of", span=(particle.span[1] + 1, end))
            changed = replace(changed, prepositionals=(of_phrase, *other_phrases))
            yield AlternativeReading(ReadingName.PARTICLE_BEFORE_OF, changed, word)
        elif further_words:
            continue
        elif not clause.objects:
            changed = replace(changed, objects=phrase.objects)
            yield AlternativeReading(ReadingName.PREPOSITION_AS_PARTICLE, changed, word)
        elif word in word_list("firm_particles"):
            yield AlternativeReading(ReadingName.PHRASE_AS_PARTICLE, changed, word)


def _particles_as_prepositions(tree: Tree, clause: Clause) -> Iterator[AlternativeReading]:
    for particle in clause.particles:
        if particle.text not in word_list("prepositions"):
            continue
        start = particle.span[0]
        noun = noun_starting_at(tree, tree.token_at(start) + 1)
        if noun is None:
            continue
        governs_object = bool(clause.objects) and clause.objects[0].span[0] > start
        governed = clause.objects if governs_object else (phrase_at(tree, noun),)
        phrase = Prepositional(
            preposition=particle.text,
            objects=governed,
            span=(start, governed[-1].span[1]),
            adjacent=True,
        )
        changed = replace(
            clause,
            objects=() if governs_object else clause.objects,
            particles=tuple(other for other in clause.particles if other is not particle),
            prepositionals=(phrase, *clause.prepositionals),
        )
        yield AlternativeReading(ReadingName.PARTICLE_AS_PREPOSITION, changed, particle.text)


def _particles_in_prepositions(clause: Clause) -> Iterator[AlternativeReading]:
    for particle, phrase in product(clause.particles, clause.prepositionals):
        if phrase.span[0] != particle.span[1] + 1:
            continue
        preposition = f"{particle.text} {phrase.preposition}"
        joined = replace(phrase, preposition=preposition, span=(particle.span[0], phrase.span[1]))
        other_phrases = [other for other in clause.prepositionals if other is not phrase]
        changed = replace(
            clause,
            particles=tuple(other for other in clause.particles if other is not particle),
            prepositionals=(joined, *other_phrases),
        )
        yield AlternativeReading(ReadingName.PARTICLE_IN_PREPOSITION, changed, preposition)


def _indirect_object_with_preposition(clause: Clause) -> Iterator[AlternativeReading]:
    recipients = clause.indirect_objects
    if not recipients:
        return
    for preposition in ("to", "for"):
        phrase = Prepositional(
            preposition=preposition, objects=recipients, span=recipients[0].span, adjacent=True
        )
        changed = replace(
            clause, indirect_objects=(), prepositionals=(phrase, *clause.prepositionals)
        )
        yield AlternativeReading(ReadingName.DATIVE, changed, preposition)


def _object_as_indirect(clause: Clause) -> Iterator[AlternativeReading]:
    if clause.objects and not clause.indirect_objects:
        changed = replace(clause, objects=(), indirect_objects=clause.objects)
        yield AlternativeReading(ReadingName.LONE_RECIPIENT, changed, "indirect object")


def _without_fronted_object(clause: Clause) -> Iterator[AlternativeReading]:
    if clause.objects and not clause.passive and clause.objects[0].span[0] < clause.span[0]:
        yield AlternativeReading(ReadingName.NO_FRONTED_OBJECT, replace(clause, objects=()))


def _without_shared_object(tree: Tree, clause: Clause) -> Iterator[AlternativeReading]:
    if clause.objects and not clause.passive and tree.tag(clause.position + 1) in ("CC", ","):
        governor = tree.heads[tree.token_at(clause.objects[0].head[0])]
        if governor != clause.position:
            yield AlternativeReading(ReadingName.NO_SHARED_OBJECT, replace(clause, objects=()))


def _in_other_voice(tree: Tree, clause: Clause) -> Iterator[AlternativeReading]:
    """Without an auxiliary, a participle and a past tense look alike."""
    if clause.auxiliaries or clause.tag not in ("VBD", "VBN"):
        return
    if clause.passive and clause.objects and not clause.subjects:
        name = ReadingName.ACTIVE_PARTICIPLE
    elif _may_be_reduced_passive(tree, clause):
        name = ReadingName.REDUCED_PASSIVE
    else:
        return
    swapped = replace(
        clause, subjects=clause.objects, objects=clause.subjects, passive=not clause.passive
    )
    yield AlternativeReading(name, swapped)


def _may_be_reduced_passive(tree: Tree, clause: Clause) -> bool:
    """Whether an intransitive past tense could be a headline's participle, or modify its subject.

    `Shop closed` could. `The shop closed` and `it closed` are whole sentences as they stand.
    """
    if clause.use is not Use.VERB or not clause.subjects or clause.objects or clause.subclauses:
        return False
    if tree.labels[clause.position] == "conj":  # "it was picked and cooled"
        return True
    subject = clause.subjects[0]
    if subject.tag == "PRP":
        return False
    return not subject.determiner or not is_only_predicate(tree, clause.position)
