"""Ways of reading one clause: as parsed, and as it would be had the parser made a usual error."""

from __future__ import annotations

from dataclasses import dataclass, replace

from cpa.matching.nominals import Filler
from cpa.semantics.lexicon import SemanticLexicon
from cpa.syntax.clause import Clause, Phrase, Prepositional, Span, Subclause, Use
from cpa.words.lists import word_list

OBJECT, INDIRECT, COMPLEMENT, SUBCLAUSE = 1, 2, 4, 8
SPEECH = "QUOTE"
_FIRST_FREE_BIT = 4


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
    def fillers(phrases: tuple[Phrase, ...]) -> list[Filler]:
        return [Filler(phrase, lexicon) for phrase in phrases]

    bits = (1 << at for at in range(_FIRST_FREE_BIT, 10_000))
    plain = Reading(
        clause,
        fillers(clause.subjects),
        fillers(clause.objects),
        fillers(clause.indirect_objects),
        fillers(clause.complements),
        {particle.text: (particle.span, next(bits)) for particle in clause.particles},
        [Attached(p, fillers(p.objects), next(bits)) for p in clause.prepositionals],
        clause.subclauses,
    )
    found = [plain, *_prepositions_as_particles(plain), *_particles_as_prepositions(plain)]
    if plain.indirect:  # the dative alternation
        found.append(replace(plain, indirect=[], objects=plain.indirect, cost=1.5))  # or a misparse
        span = plain.indirect[0].phrase.span
        for word in ("to", "for"):
            phrase = Prepositional(word, clause.indirect_objects, span, adjacent=True)
            moved = [Attached(phrase, plain.indirect, INDIRECT), *plain.prepositionals]
            found.append(replace(plain, indirect=[], prepositionals=moved, needs=frozenset({word})))
    if plain.objects and not clause.passive:
        found += _objects_reread(plain)
    if not plain.objects and not plain.particles:  # an object whose link to the verb was lost
        found += (replace(plain, objects=[noun], cost=2.0) for noun in fillers(clause.nouns_before))
    if not plain.objects:
        for subclause in plain.subclauses:
            if subclause.kind == "finite" and subclause.subject:  # an object taken for a subject
                objects = fillers((subclause.subject,))
                found.append(replace(plain, objects=objects, subclauses=(), cost=0.5))
        if clause.use is Use.VERB and clause.tag in ("VBD", "VBN") and not clause.auxiliaries:
            if plain.subjects and not plain.subclauses:  # a reduced passive taken for a past tense
                found.append(replace(plain, subjects=[], objects=plain.subjects, cost=1.5))
    elif clause.passive and clause.tag == "VBN" and not clause.auxiliaries and not plain.subjects:
        found.append(replace(plain, subjects=plain.objects, objects=[], cost=1.5))
    return found


def _objects_reread(plain: Reading) -> list[Reading]:
    first, clause, found = plain.objects[0], plain.clause, []
    if first.phrase.span[0] < clause.span[0]:  # a fronted object is the parser's least sure guess
        found.append(replace(plain, objects=[], cost=0.7))
    elif first.meaning.types.get("Animate", 0) >= 0.3 or first.phrase.is_name:
        # With a verb of speech, this is the hearer, or the speaker: "No, said the pilot".
        found.append(replace(plain, objects=[], cost=0.3, needs=frozenset({SPEECH})))
    return found


def _prepositions_as_particles(plain: Reading) -> list[Reading]:
    found = []
    for attached in plain.prepositionals:
        phrase = attached.phrase
        word, _, rest = phrase.preposition.partition(" ")
        if word not in word_list("particles") or not phrase.adjacent:
            continue
        others = [other for other in plain.prepositionals if other is not attached]
        span = phrase.span[0], phrase.span[0] + len(word)
        particles = plain.particles | {word: (span, attached.bit)}
        changed = replace(
            plain, particles=particles, prepositionals=others, needs=frozenset({word})
        )
        if rest == "of":
            inner = replace(
                attached, phrase=replace(phrase, preposition="of"), bit=attached.bit << 20
            )
            found.append(replace(changed, prepositionals=[inner, *others]))
        elif not plain.objects and not rest:
            found.append(replace(changed, objects=attached.fillers, cost=0.3))
        elif word in word_list("firm_particles") and not rest:
            found.append(replace(changed, cost=1.5))
    return found


def _particles_as_prepositions(plain: Reading) -> list[Reading]:
    found = []
    for word, (span, bit) in plain.particles.items():
        follows = [f for f in plain.objects if 0 <= f.phrase.span[0] - span[1] <= 2]
        if follows and word in word_list("prepositions"):
            objects = tuple(filler.phrase for filler in plain.objects)
            phrase = Prepositional(word, objects, (span[0], objects[-1].span[1]), adjacent=True)
            found.append(
                replace(
                    plain,
                    objects=[],
                    particles={w: place for w, place in plain.particles.items() if w != word},
                    prepositionals=[Attached(phrase, plain.objects, bit), *plain.prepositionals],
                    cost=0.5,
                )
            )
    return found
