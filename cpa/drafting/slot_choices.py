"""From a group of like lines to the slots that its pattern could have.

Each slot comes as a list of the ways in which it could be written, the likeliest first.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from cpa.drafting.collocations import Collocations
from cpa.drafting.fillers import HUMAN, type_share
from cpa.drafting.line_syntax import (
    adjective_of,
    clause_kind,
    is_transitive,
    phrases_by_preposition,
)
from cpa.drafting.outlines import Outline, OutlineSlot
from cpa.drafting.slot_contents import SlotContents, contents_choices
from cpa.matching.form.wanted_types import is_place
from cpa.matching.readings import Filler, PreparedPrepositional, PreparedReading
from cpa.semantics.hierarchy import Hierarchy
from cpa.semantics.words.lists import word_list

SlotChoices = list[OutlineSlot]  # empty if too few lines fill the slot

# Shares of a group's lines
_SELDOM = 0.1  # from which an adjective or a kind of clause is listed
_SOMETIMES = 0.25  # from which a slot is drafted, as optional
_USUALLY = 0.5  # the same, for a slot that needs more evidence
_MOSTLY = 0.7  # from which a slot may be required
_NEARLY_ALWAYS = 0.9  # from which it must be
_LEAST_SHARE_OF_SUBJECTS = 0.15  # with fewer subjects of a known type, the subject is guessed

_LEAST_TIMES = 2  # one line shows nothing
_LEAST_TIMES_FOR_A_SLOT = 3  # for one that is optional, or has a preposition
_LEAST_PASSIVES = 8  # for a pattern to be marked as usually passive
_LEAST_PREPOSITIONS_OF_A_DIRECTION = 3
_MOST_ALTERNATIVES = 3  # adjectives or kinds of clause, in one slot
_MOST_PREPOSITIONS = 2

_OFTEN_ADJUNCT_PREPOSITIONS = ("in", "at", "on", "of", "for", "by")


class GroupSlots:
    """The slots that the lines of one group suggest."""

    def __init__(
        self, lines: Sequence[PreparedReading], ontology: Hierarchy, collocations: Collocations
    ) -> None:
        self._lines = lines
        self._ontology = ontology
        self._collocations = collocations

    def outline_choices(self, verb: str) -> tuple[Outline, list[SlotChoices]]:
        """The likeliest outline, and the choices for each of its slots."""
        lines = self._lines
        if self._share(lambda line: line.modified) >= _USUALLY:  # as in `sweeping changes`
            form = Counter(line.clause.word.lower() for line in lines).most_common(1)[0][0]
            noun = self._nouns(OutlineSlot(), self._fillers(lambda line: line.modified))
            return Outline(before=[], verb=f"{form} *", after=noun[:1]), [noun]

        transitive = self._share(is_transitive) >= _USUALLY
        subject = self._subject(transitive)
        particle = self._particle()
        adverbial = self._adverbial(particle)
        clause = self._clause()
        after = [
            self._indirect_object(),
            self._object() if transitive else [],
            self._adjective(),
            *([adverbial] if adverbial else [particle, *self._prepositional_phrases()]),
            clause,
        ]
        after = [choices for choices in after if choices]
        passives = sum(line.clause.passive for line in lines)
        outline = Outline(
            before=subject[:1],
            verb=verb,
            after=[choices[0] for choices in after],
            is_passive=transitive and passives >= max(_LEAST_PASSIVES, _NEARLY_ALWAYS * len(lines)),
            has_no_object=not transitive and not clause,
        )
        return outline, [subject, *after]

    def _share(self, has: Callable[[PreparedReading], object]) -> float:
        """The share of the lines for which `has` is true, or is not empty."""
        return sum(1 for line in self._lines if has(line)) / len(self._lines)

    def _fillers(self, fillers_of: Callable[[PreparedReading], Sequence[Filler]]) -> list[Filler]:
        """The first filler of one function from each line, without guessed ones if that leaves any."""
        fillers = [fillers_of(line)[0] for line in self._lines if fillers_of(line)]
        stated = [filler for filler in fillers if not filler.phrase.inferred]
        return stated if len(stated) >= _LEAST_TIMES_FOR_A_SLOT else fillers

    def _nouns(
        self, slot: OutlineSlot, fillers: Sequence[Filler], *, may_list_words: bool = True
    ) -> SlotChoices:
        """The slot with each of the contents that could describe the fillers."""
        choices = contents_choices(
            fillers,
            self._ontology,
            self._collocations,
            may_list_words=may_list_words,
            has_preposition=bool(slot.heads),
        )
        return [replace(slot, contents=contents) for contents in choices]

    def _common(self, values: Iterable[str], least_share: float) -> tuple[str, ...]:
        """The few values that so large a share of the lines have."""
        least = max(_LEAST_TIMES, least_share * len(self._lines))
        counts = Counter(value for value in values if value).most_common(_MOST_ALTERNATIVES)
        return tuple(value for value, count in counts if count >= least)

    def _subject(self, transitive: bool) -> SlotChoices:
        """Only the subject of an intransitive verb may list words."""
        subjects = self._fillers(lambda line: line.subjects)
        # A country that acts stands for its people, and is no Location.
        typed = [each for each in subjects if each.meaning.types and each.phrase.entity != "GPE"]
        # Most transitive verbs are said of people, so it takes more to leave them out.
        is_unusual = transitive and not any(type_share(each, HUMAN) for each in typed)
        least = _LEAST_TIMES_FOR_A_SLOT if is_unusual else _LEAST_TIMES
        if len(typed) >= max(least, _LEAST_SHARE_OF_SUBJECTS * len(self._lines)):
            return self._nouns(OutlineSlot(), typed, may_list_words=not transitive)
        # What passives leave unsaid is a person; or an event too, if it affects people.
        people = sum(type_share(each, HUMAN) for each in self._fillers(lambda line: line.objects))
        types = (HUMAN, "Eventuality") if people >= _MOSTLY * len(self._lines) else (HUMAN,)
        return [OutlineSlot(SlotContents(types=types))]

    def _indirect_object(self) -> SlotChoices:
        share = self._share(lambda line: line.indirect_objects)
        fillers = self._fillers(lambda line: line.indirect_objects)
        if share < _SOMETIMES or len(fillers) < _LEAST_TIMES:
            return []
        return _by_share(self._nouns(OutlineSlot(), fillers, may_list_words=False), share)

    def _object(self) -> SlotChoices:
        fillers = self._fillers(lambda line: line.objects)
        if not fillers:
            return []
        # A few lines with no object are more often misparsed than not.
        is_optional = self._share(is_transitive) < _MOSTLY
        return self._nouns(OutlineSlot(is_object=True, optional=is_optional), fillers)

    def _particle(self) -> SlotChoices:
        """Only the commonest, since another particle makes another verb."""
        found = (word for line in self._lines for word in line.particles)
        particles = self._common(found, _SOMETIMES)[:1]
        share = self._share(lambda line: line.particles.keys() & particles)
        if share < _MOSTLY and share * len(self._lines) < _LEAST_TIMES_FOR_A_SLOT:
            return []
        return _by_share([OutlineSlot(heads=particles)], share)

    def _adjective(self) -> SlotChoices:
        share = self._share(adjective_of)
        if share < _SOMETIMES or share * len(self._lines) < _LEAST_TIMES_FOR_A_SLOT:
            return []
        words = self._common(map(adjective_of, self._lines), _SELDOM)
        words = tuple(word for word in words if word.isalpha())
        if self._share(lambda line: adjective_of(line) in words) >= _MOSTLY * share:
            return _by_share([OutlineSlot(SlotContents(words=words))], share)
        return _by_share([OutlineSlot(is_adjective=True)], share)

    def _clause(self) -> SlotChoices:
        kinds = self._common(map(clause_kind, self._lines), _SELDOM)
        share = self._share(lambda line: clause_kind(line) in kinds)
        return _by_share([OutlineSlot(clauses=kinds)], share) if share >= _USUALLY else []

    def _adverbial(self, particle: SlotChoices) -> SlotChoices:
        """An adverbial of place, if most lines have one and no single preposition or particle dominates."""
        if any(not slot.optional for slot in particle):
            return []
        counts = Counter(filter(None, map(_direction_of, self._lines)))
        share = counts.total() / len(self._lines)
        if share < _USUALLY or len(counts) < _LEAST_PREPOSITIONS_OF_A_DIRECTION:
            return []
        if max(counts.values()) >= _USUALLY * counts.total() + 1:
            return []
        static = word_list("location_prepositions") - word_list("path_prepositions")
        is_location = sum(counts[word] for word in static) >= _MOSTLY * counts.total()
        return _by_share([OutlineSlot(adverbial="Location" if is_location else "Direction")], share)

    def _prepositional_phrases(self) -> list[SlotChoices]:
        """A slot for each preposition that recurs enough, or one for two that take turns."""
        phrases: dict[str, dict[int, PreparedPrepositional]] = defaultdict(dict)
        for position, line in enumerate(self._lines):
            for preposition, phrase in phrases_by_preposition(line).items():
                phrases[preposition][position] = phrase
        recurring = [word for word in phrases if self._is_argument(word, [*phrases[word].values()])]
        common = sorted(recurring, key=lambda word: -len(phrases[word]))[:_MOST_PREPOSITIONS]

        lines_with_any = {position for word in common for position in phrases[word]}
        take_turns = len(lines_with_any) == sum(len(phrases[word]) for word in common)
        slots = []
        for heads in [tuple(common)] if common and take_turns else [(word,) for word in common]:
            found = [phrase for word in heads for phrase in phrases[word].values()]
            fillers = [phrase.fillers[0] for phrase in found if phrase.fillers]
            slot = OutlineSlot(heads=heads)
            if len(fillers) >= len(found) / 2:
                choices = self._nouns(slot, fillers)
            else:
                choices = [replace(slot, clauses=("ing",))]
            slots.append(_by_share(choices, len(found) / len(self._lines)))
        return slots

    def _is_argument(self, preposition: str, phrases: Sequence[PreparedPrepositional]) -> bool:
        """Whether so many lines have the preposition that it belongs to the pattern."""
        may_be_adjunct = preposition in (
            *_OFTEN_ADJUNCT_PREPOSITIONS,
            *word_list("adjunct_prepositions"),
        )
        on_verb = sum(phrase.phrase.on_verb for phrase in phrases)
        least_share = _USUALLY if may_be_adjunct or on_verb < len(phrases) / 2 else _SOMETIMES
        return len(phrases) >= max(_LEAST_TIMES_FOR_A_SLOT, least_share * len(self._lines))


def _by_share(choices: SlotChoices, share: float) -> SlotChoices:
    """The choices as required, as optional or as both, by the share of the lines that fill the slot."""
    optional = [replace(slot, optional=True) for slot in choices]
    if share < _MOSTLY:
        return optional
    return choices if share >= _NEARLY_ALWAYS else choices + optional


def _direction_of(line: PreparedReading) -> str:
    """The preposition or particle by which the line says where something goes; or nothing."""
    for preposition, phrase in phrases_by_preposition(line).items():
        if preposition in word_list("direction_prepositions") and any(
            map(is_place, phrase.fillers)
        ):
            return preposition
    return next((word for word in line.particles if word in word_list("direction_adverbs")), "")
