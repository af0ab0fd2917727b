"""From a group of like lines to the outline of the pattern that they share.

An outline says which slots a draft has and what each lists, apart from how a dialect writes that.
Wherever a function takes a `contrast`, that is the verb's other lines with the same syntax.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from cpa.drafting.fillers import HUMAN, lemma_of, type_share
from cpa.drafting.line_syntax import clause_kind, is_transitive
from cpa.drafting.slot_contents import REFLEXIVE_POSSESSIVE, SlotContents, describe_fillers
from cpa.drafting.slot_types import best_types
from cpa.matching.form.wanted_types import is_place
from cpa.matching.readings import Filler, PreparedReading
from cpa.semantics.hierarchy import Hierarchy
from cpa.semantics.meaning import HeadKind
from cpa.semantics.words.lists import word_list
from cpa.senses.glosses import glosses

# Shares of a group's lines
_SOMETIMES = 0.25  # from which a slot is drafted, as optional
_USUALLY = 0.5  # the same, for a slot that needs more evidence
_NEARLY_ALWAYS = 0.75  # from which a slot is required
_LEAST_SHARE_OF_SUBJECTS = 0.15  # with fewer subjects of a known type, the subject is guessed

_LEAST_TIMES = 2  # one line shows nothing
_LEAST_TIMES_FOR_A_PREPOSITION = 3
_LEAST_PREPOSITIONS_OF_A_DIRECTION = 3
_MOST_ALTERNATIVES = 3  # particles, or kinds of clause, in one slot
_MOST_PREPOSITIONAL_SLOTS = 2
_MOST_ADJECTIVES = 5
_SUBJECT_COST_FACTOR = 1.5  # subjects vary more than they matter, so they get fewer types
_LEAST_TYPE_SHARE = 0.25  # of a filler's meaning, for it to count as having a slot's types

_PREPOSITION_VARIANTS = {"upon": "on", "onto": "on", "towards": "toward", "round": "around"}
_OFTEN_ADJUNCT_PREPOSITIONS = ("in", "at", "on", "of", "for")


@dataclass(frozen=True, slots=True)
class OutlineSlot:
    """One slot: a noun phrase, a prepositional phrase, a particle, a clause or a direction.

    Attributes:
        contents: The types and words of its noun or adjective.
        heads: The preposition before the contents; with no contents, the particles.
        clauses: The kinds of clause that fill it.
        is_direction: Whether it is an adverbial of direction.
        optional: Whether a line may leave it out.
    """

    contents: SlotContents = field(default_factory=SlotContents)
    heads: tuple[str, ...] = ()
    clauses: tuple[str, ...] = ()
    is_direction: bool = False
    optional: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Outline:
    """A drafted pattern: the slots before and after the verb, and the flags that it is to carry."""

    before: Sequence[OutlineSlot]
    verb: str  # as the pattern writes it: `sweep`, or `sweeping *`
    after: Sequence[OutlineSlot]
    is_idiom: bool = False
    is_phrasal_verb: bool = False
    is_passive: bool = False
    has_no_object: bool = False

    @property
    def required_after(self) -> list[OutlineSlot]:
        """The slots after the verb that no line may leave out."""
        return [slot for slot in self.after if not slot.optional]


def outline_of(
    verb: str,
    lines: Sequence[PreparedReading],
    contrast: Sequence[PreparedReading],
    ontology: Hierarchy,
) -> Outline:
    """The outline of the pattern that the lines share."""
    if _share(lines, lambda line: line.modified) >= _USUALLY:
        return _modifier_outline(lines, contrast, ontology)

    transitive = _share(lines, is_transitive) >= _USUALLY
    particles = _common_alternatives(
        [word for line in lines for word in line.particles], len(lines)
    )
    after = [
        *_indirect_object_slot(lines, contrast, ontology),
        *_object_slot(lines, contrast, ontology),
        *_particle_slot(lines, particles),
        *_adjective_slot(lines),
        *_prepositional_slots(lines, contrast, ontology, has_particle=bool(particles)),
        *_clause_slot(lines),
    ]
    is_idiom = _is_idiom(verb, after)
    requires_particle = bool(particles) and any(
        slot.heads == particles and not slot.optional for slot in after
    )
    return Outline(
        before=[OutlineSlot(_subject_contents(lines, contrast, ontology, transitive))],
        verb=verb,
        after=after,
        is_idiom=is_idiom,
        is_phrasal_verb=requires_particle and not is_idiom,
        is_passive=transitive and _share(lines, lambda line: line.clause.passive) >= _NEARLY_ALWAYS,
        has_no_object=not transitive and not any(slot.clauses for slot in after),
    )


def count_departures(line: PreparedReading, outline: Outline) -> int:
    """How many of the things that an outline requires after the verb the line lacks."""
    nouns = set()
    for filler in line.fillers():
        nouns |= {lemma_of(filler), filler.phrase.word.lower()}
    heads = line.cue_words | {_PREPOSITION_VARIANTS.get(word, word) for word in line.cue_words}

    count = 0
    if outline.has_no_object and is_transitive(line):
        count += 1
    for slot in outline.required_after:
        types, words = slot.contents.types, slot.contents.words
        if slot.heads and heads.isdisjoint(slot.heads):
            count += 1
        if words and not types and nouns.isdisjoint(words):
            count += 1
        if types and not slot.heads and not _has_object_of_type(line, types):
            count += 1
    return count


def _has_object_of_type(line: PreparedReading, types: Sequence[str]) -> bool:
    """Whether an object, or the noun that the verb modifies, has the types or is reflexive."""
    return any(
        filler.meaning.kind is HeadKind.REFLEXIVE
        or sum(type_share(filler, name) for name in types) >= _LEAST_TYPE_SHARE
        for filler in (*line.objects, *line.indirect_objects, *line.modified)
    )


def _share(lines: Sequence[PreparedReading], has: Callable[[PreparedReading], object]) -> float:
    """The share of the lines for which `has` is true, or is not empty."""
    return sum(1 for line in lines if has(line)) / len(lines)


def _first_fillers(
    lines: Sequence[PreparedReading], fillers_of: Callable[[PreparedReading], Sequence[Filler]]
) -> list[Filler]:
    """The first filler of one function, from each line that has any."""
    return [fillers_of(line)[0] for line in lines if fillers_of(line)]


def _contents(
    lines: Sequence[PreparedReading],
    contrast: Sequence[PreparedReading],
    ontology: Hierarchy,
    fillers_of: Callable[[PreparedReading], Sequence[Filler]],
) -> SlotContents:
    """What the slot for one function should list."""
    return describe_fillers(
        _first_fillers(lines, fillers_of), _first_fillers(contrast, fillers_of), ontology
    )


def _common_alternatives(values: Iterable[str], line_count: int) -> tuple[str, ...]:
    """The values that recur enough, if between them they fill a slot often enough."""
    counts = Counter(values)
    least = max(_LEAST_TIMES, _SOMETIMES * line_count / 2)
    common = tuple(value for value, n in counts.most_common(_MOST_ALTERNATIVES) if n >= least)
    if sum(counts[value] for value in common) < _SOMETIMES * line_count:
        return ()
    return common


def _modifier_outline(
    lines: Sequence[PreparedReading], contrast: Sequence[PreparedReading], ontology: Hierarchy
) -> Outline:
    """The outline for a participle that stands before a noun, as in `sweeping changes`."""
    form = Counter(line.clause.word.lower() for line in lines).most_common(1)[0][0]
    noun = _contents(lines, contrast, ontology, lambda line: line.modified)
    return Outline(before=[], verb=f"{form} *", after=[OutlineSlot(noun)])


def _subject_contents(
    lines: Sequence[PreparedReading],
    contrast: Sequence[PreparedReading],
    ontology: Hierarchy,
    transitive: bool,
) -> SlotContents:
    """What the subject lists. Only the subject of an intransitive verb may list words."""
    subjects = _first_fillers(lines, lambda line: line.subjects)
    other_subjects = _first_fillers(contrast, lambda line: line.subjects)
    typed = [subject for subject in subjects if subject.meaning.types]
    if len(typed) < max(_LEAST_TIMES, _LEAST_SHARE_OF_SUBJECTS * len(lines)):
        return _unnamed_agent(lines)
    common_nouns = sum(subject.meaning.kind is HeadKind.NOUN for subject in typed)
    if not transitive and common_nouns >= _USUALLY * len(subjects):
        return describe_fillers(subjects, other_subjects, ontology)
    types = best_types(typed, other_subjects, ontology, _SUBJECT_COST_FACTOR)
    return SlotContents(types=tuple(types) or (HUMAN,))


def _unnamed_agent(lines: Sequence[PreparedReading]) -> SlotContents:
    """The subject that passives leave unsaid: a person; or an event too, if it affects people."""
    objects = _first_fillers(lines, lambda line: line.objects)
    people = sum(type_share(filler, HUMAN) for filler in objects)
    if people >= _NEARLY_ALWAYS * len(lines):
        return SlotContents(types=(HUMAN, "Eventuality"))
    return SlotContents(types=(HUMAN,))


# Each of the following returns its slot in a list, which is empty if too few lines fill the slot.


def _indirect_object_slot(
    lines: Sequence[PreparedReading], contrast: Sequence[PreparedReading], ontology: Hierarchy
) -> list[OutlineSlot]:
    share = _share(lines, lambda line: line.indirect_objects)
    if share < _SOMETIMES:
        return []
    contents = _contents(lines, contrast, ontology, lambda line: line.indirect_objects)
    return [OutlineSlot(contents, optional=share < _USUALLY)]


def _object_slot(
    lines: Sequence[PreparedReading], contrast: Sequence[PreparedReading], ontology: Hierarchy
) -> list[OutlineSlot]:
    share = _share(lines, is_transitive)
    if share < _USUALLY or not any(line.objects for line in lines):
        return []
    contents = _contents(lines, contrast, ontology, lambda line: line.objects)
    return [OutlineSlot(contents, optional=share < _NEARLY_ALWAYS)]


def _particle_slot(
    lines: Sequence[PreparedReading], particles: tuple[str, ...]
) -> list[OutlineSlot]:
    if not particles:
        return []
    share = _share(lines, lambda line: any(word in line.particles for word in particles))
    return [OutlineSlot(heads=particles, optional=share < _NEARLY_ALWAYS)]


def _adjective_slot(lines: Sequence[PreparedReading]) -> list[OutlineSlot]:
    complements = _first_fillers(lines, lambda line: line.complements)
    adjectives = [lemma_of(filler) for filler in complements if filler.phrase.tag.startswith("JJ")]
    counts = Counter(adjectives)
    words = tuple(
        word
        for word, count in counts.most_common(_MOST_ADJECTIVES)
        if count >= _LEAST_TIMES and word.isalpha()
    )
    if not words or len(adjectives) < _USUALLY * len(lines):
        return []
    contents = SlotContents(words=words, is_open=len(words) < len(counts))
    return [OutlineSlot(contents, optional=len(adjectives) < _NEARLY_ALWAYS * len(lines))]


def _clause_slot(lines: Sequence[PreparedReading]) -> list[OutlineSlot]:
    kinds = [kind for kind in map(clause_kind, lines) if kind]
    common = _common_alternatives(kinds, len(lines))
    if not common or len(kinds) < _USUALLY * len(lines):
        return []
    return [OutlineSlot(clauses=common, optional=len(kinds) < _NEARLY_ALWAYS * len(lines))]


def _prepositional_slots(
    lines: Sequence[PreparedReading],
    contrast: Sequence[PreparedReading],
    ontology: Hierarchy,
    has_particle: bool,
) -> list[OutlineSlot]:
    """One slot for a direction, or else one for each preposition that recurs enough."""
    objects_by_line = [_objects_by_preposition(line) for line in lines]
    if direction := _direction_slot(objects_by_line, has_particle):
        return direction

    contrast_by_line = [_objects_by_preposition(line) for line in contrast]
    counts = Counter(preposition for objects in objects_by_line for preposition in objects)
    slots = []
    for preposition, count in counts.most_common(_MOST_PREPOSITIONAL_SLOTS):
        least_share = _USUALLY if _may_head_an_adjunct(preposition) else _SOMETIMES
        if count < max(_LEAST_TIMES_FOR_A_PREPOSITION, least_share * len(lines)):
            continue
        fillers = [objects[preposition] for objects in objects_by_line if preposition in objects]
        others = [objects[preposition] for objects in contrast_by_line if preposition in objects]
        slots.append(
            OutlineSlot(
                describe_fillers(fillers, others, ontology),
                heads=(preposition,),
                optional=count < _NEARLY_ALWAYS * len(lines),
            )
        )
    return slots


def _direction_slot(
    objects_by_line: Sequence[dict[str, Filler]], has_particle: bool
) -> list[OutlineSlot]:
    """A slot for a direction, if most lines have one and no single preposition dominates."""
    counts: Counter[str] = Counter()
    for objects in objects_by_line:
        for preposition, filler in objects.items():
            if preposition in word_list("direction_prepositions") and is_place(filler):
                counts[preposition] += 1
                break
    share = counts.total() / len(objects_by_line)
    if share < _USUALLY or len(counts) < _LEAST_PREPOSITIONS_OF_A_DIRECTION:
        return []
    if max(counts.values()) >= _USUALLY * counts.total() + 1:
        return []
    return [OutlineSlot(is_direction=True, optional=has_particle or share < _NEARLY_ALWAYS)]


def _objects_by_preposition(line: PreparedReading) -> dict[str, Filler]:
    """The object of each preposition that may belong to the verb."""
    objects = {}
    # Backwards, so that the first phrase with a preposition overwrites any later one.
    for attached in reversed(line.prepositionals):
        phrase = attached.phrase
        if phrase.temporal or not attached.fillers:
            continue
        follows_its_verb = phrase.on_verb and phrase.span > line.clause.span
        if phrase.adjacent or follows_its_verb:
            preposition = _PREPOSITION_VARIANTS.get(phrase.preposition, phrase.preposition)
            objects[preposition] = attached.fillers[0]
    return objects


def _may_head_an_adjunct(preposition: str) -> bool:
    if preposition in _OFTEN_ADJUNCT_PREPOSITIONS:
        return True
    return preposition in word_list("adjunct_prepositions")


def _is_idiom(verb: str, slots: Sequence[OutlineSlot]) -> bool:
    """Whether a required slot has a fixed word with a further sign of a set phrase.

    The signs are `the` or a possessive, a preposition, the word `it`, and a phrase in WordNet that
    has the verb and that word.
    """
    in_wordnet_phrases = {word for gloss in glosses(verb) for word in gloss.lemma.split()[1:]}
    for slot in slots:
        contents = slot.contents
        if slot.optional or contents.types or contents.is_open or not contents.words:
            continue
        if (
            contents.determiner in ("the", REFLEXIVE_POSSESSIVE)
            or slot.heads
            or contents.words == ("it",)
            or not in_wordnet_phrases.isdisjoint(contents.words)
        ):
            return True
    return False
