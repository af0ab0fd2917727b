"""From a group of like lines to the outline of the pattern that they share."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from cpa.coverage.dialects import CLAUSE_KINDS, Outline, Part
from cpa.coverage.fillers import Choice, best_types, describe, share_of, word_of
from cpa.matching.nominals import is_place
from cpa.matching.readings import Attached, Filler, Reading
from cpa.semantics.hierarchy import Hierarchy
from cpa.semantics.lexicon import Kind, content_of
from cpa.semantics.words.lists import word_list
from cpa.senses.glosses import glosses
from cpa.senses.likeness import shape_of

_REQUIRED, _OPTIONAL, _USUAL = 0.75, 0.25, 0.5  # shares of a group's lines
_LEAST_TIMES, _FEW_AGENTS = 2, 0.15
_SUBJECT_COST = 1.5  # subjects vary more than they matter
_TWINS = {"upon": "on", "onto": "on", "towards": "toward", "round": "around"}


def syntax_of(reading: Reading) -> tuple[str, ...]:
    """What no one pattern has both ways: use, transitivity, a particle, a clause."""
    use, transitive, particle, clause, _ = shape_of(reading.clause)
    if reading.modified:
        return ("before a noun",)
    clause = clause if clause in CLAUSE_KINDS and not (transitive and clause == "ing") else ""
    return use, transitive, particle, {"quote": "that", "wh": "that"}.get(clause, clause)


def outline_of(
    verb: str, lines: Sequence[Reading], rivals: Sequence[Reading], ontology: Hierarchy
) -> Outline:
    """`rivals` are the lines of other groups that have the same syntax."""

    def choice(pick: Callable[[Reading], Iterable[Filler]]) -> Choice:
        return describe(
            [f for own in lines for f in pick(own)],
            [f for own in rivals for f in pick(own)],
            ontology,
        )

    def share(has: Callable[[Reading], object]) -> float:
        return sum(bool(has(own)) for own in lines) / len(lines)

    if share(lambda own: own.modified) >= _USUAL:
        form = Counter(own.clause.word.lower() for own in lines).most_common(1)[0][0]
        return Outline([], f"{form} *", [Part(choice(lambda own: own.modified))])
    after, is_transitive = [], share(lambda own: shape_of(own.clause)[1]) >= _USUAL
    if share(lambda own: own.indirect) >= _OPTIONAL:
        after.append(
            Part(
                choice(lambda own: own.indirect[:1]),
                optional=share(lambda own: own.indirect) < _USUAL,
            )
        )
    if is_transitive and share(lambda own: own.objects):
        after.append(
            Part(
                choice(lambda own: own.objects[:1]),
                optional=share(lambda own: shape_of(own.clause)[1]) < _REQUIRED,
            )
        )
    particles = _common((word for own in lines for word in own.particles), len(lines))
    phrases = _phrases(lines, rivals, ontology, bool(particles))
    if particles:
        after.append(
            Part(
                heads=particles,
                optional=share(lambda own: own.particles.keys() & particles) < _REQUIRED,
            )
        )
    after += [*_complements(lines), *phrases, *_clauses(lines)]
    is_phrasal = any(part.heads == particles and not part.optional for part in after) and bool(
        particles
    )
    flags = {
        "idiom": _is_idiom(verb, after),
        "phrasal verb": is_phrasal and not _is_idiom(verb, after),
        "passive": is_transitive and share(lambda own: own.clause.passive) >= _REQUIRED,
        "no object": not is_transitive and not any(part.clauses for part in after),
    }
    return Outline(
        [Part(_subject(lines, rivals, ontology, is_transitive))],
        verb,
        after,
        [f for f in flags if flags[f]],
    )


def departures(reading: Reading, outline: Outline) -> int:
    """How many of the things that an outline requires after the verb a line lacks."""
    nouns = {
        form for f in reading.fillers() for form in (word_of(f), content_of(f.phrase).word.lower())
    }
    heads = reading.words | {_TWINS.get(word, word) for word in reading.words}
    count = int("no object" in outline.flags and bool(shape_of(reading.clause)[1]))
    for part in (part for part in outline.after if not part.optional):
        choice = part.choice
        count += bool(part.heads) and heads.isdisjoint(part.heads)
        count += bool(choice.words) and not choice.types and nouns.isdisjoint(choice.words)
        if choice.types and not part.heads:
            own = [*reading.objects, *reading.indirect, *reading.modified]
            count += not any(
                sum(share_of(f, name) for name in choice.types) >= _OPTIONAL
                or f.meaning.kind is Kind.REFLEXIVE
                for f in own
            )
    return count


def _common(words: Iterable[str], lines: int) -> tuple[str, ...]:
    """The words that recur enough, if between them they fill a slot often enough."""
    counts = Counter(words)
    found = [
        word
        for word, count in counts.most_common(3)
        if count >= max(_LEAST_TIMES, _OPTIONAL * lines / 2)
    ]
    return tuple(found) if sum(counts[word] for word in found) >= _OPTIONAL * lines else ()


def _subject(
    lines: Sequence[Reading], rivals: Sequence[Reading], ontology: Hierarchy, is_transitive: bool
) -> Choice:
    fillers, others = ([f for own in group for f in own.subjects[:1]] for group in (lines, rivals))
    typed = [filler for filler in fillers if filler.meaning.types]
    if len(typed) < max(_LEAST_TIMES, _FEW_AGENTS * len(lines)):
        # The unnamed agent of a passive is a person, unless it is a person who is affected.
        objects = [share_of(f, "Human") for own in lines for f in own.objects[:1]]
        is_affected = sum(objects) >= _REQUIRED * len(lines)
        return Choice(("Human", "Eventuality") if is_affected else ("Human",))
    if not is_transitive and sum(f.meaning.kind is Kind.NOUN for f in typed) >= _USUAL * len(
        fillers
    ):
        return describe(fillers, others, ontology)
    return Choice(tuple(best_types(typed, others, ontology, _SUBJECT_COST) or ["Human"]))


def _attached(reading: Reading) -> dict[str, Attached]:
    found = (a for a in reading.prepositionals if a.fillers and not a.phrase.temporal)
    near = (
        a
        for a in found
        if a.phrase.adjacent or (a.phrase.on_verb and a.phrase.span > reading.clause.span)
    )
    return {_TWINS.get(a.phrase.preposition, a.phrase.preposition): a for a in reversed(list(near))}


def _phrases(
    lines: Sequence[Reading], rivals: Sequence[Reading], ontology: Hierarchy, has_particle: bool
) -> list[Part]:
    attached, others = ([_attached(own) for own in group] for group in (lines, rivals))
    counts, parts = Counter(word for own in attached for word in own), []
    paths = [
        next(
            (
                word
                for word, a in own.items()
                if word in word_list("direction_prepositions") and is_place(a.fillers[0])
            ),
            "",
        )
        for own in attached
    ]
    ways = Counter(filter(None, paths))
    moving = ways.total() / len(lines)
    if (
        moving >= _USUAL
        and max(ways.values()) < _USUAL * ways.total() + 1
        and len(ways) > _LEAST_TIMES
    ):
        return [Part(is_direction=True, optional=moving < _REQUIRED or has_particle)]
    for word, count in counts.most_common(2):
        is_loose = word in word_list("adjunct_prepositions") or word in (
            "in",
            "at",
            "on",
            "of",
            "for",
        )
        if count > _LEAST_TIMES and count >= (_USUAL if is_loose else _OPTIONAL) * len(lines):
            fillers, against = (
                [own[word].fillers[0] for own in group if word in own]
                for group in (attached, others)
            )
            parts.append(
                Part(
                    describe(fillers, against, ontology),
                    (word,),
                    optional=count < _REQUIRED * len(lines),
                )
            )
    return parts


def _complements(lines: Sequence[Reading]) -> list[Part]:
    adjectives = [
        word_of(f) for own in lines for f in own.complements[:1] if f.phrase.tag.startswith("JJ")
    ]
    if len(adjectives) < _USUAL * len(lines):
        return []
    counts = Counter(adjectives)
    words = tuple(
        word for word, count in counts.most_common(5) if count >= _LEAST_TIMES and word.isalpha()
    )
    choice = Choice(words=words, is_open=sum(counts[w] for w in words) < len(adjectives))
    return [Part(choice, optional=len(adjectives) < _REQUIRED * len(lines))] if words else []


def _clauses(lines: Sequence[Reading]) -> list[Part]:
    kinds = [kind for own in lines if (kind := shape_of(own.clause)[3]) in CLAUSE_KINDS]
    if len(kinds) < _USUAL * len(lines) or not (common := _common(kinds, len(lines))):
        return []
    return [Part(clauses=common, optional=len(kinds) < _REQUIRED * len(lines))]


def _is_idiom(verb: str, parts: Sequence[Part]) -> bool:
    """A fixed word with a fixed article or a particle, or one that WordNet lists with the verb."""
    fixed = [
        p
        for p in parts
        if p.choice.words and not (p.choice.types or p.choice.is_open or p.optional)
    ]
    listed = {word for gloss in glosses(verb) for word in gloss.lemma.split()[1:]}
    return any(
        part.choice.marker in ("the", "REFLDET")
        or part.heads
        or part.choice.words == ("it",)
        or listed & set(part.choice.words)
        for part in fixed
    )
