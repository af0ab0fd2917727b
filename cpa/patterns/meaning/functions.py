"""Giving each slot its grammatical function, by its words and its place in the pattern."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from cpa.patterns.meaning.keywords import is_determiner, is_particle
from cpa.patterns.meaning.prepositions import is_lone_word, prepositional_phrases
from cpa.patterns.meaning.slots import PendingSlot
from cpa.patterns.model import Function, Option, Slot
from cpa.patterns.slips import Slips
from cpa.patterns.written.tree import text_of
from cpa.semantics.words.lists import class_counts, is_preposition, word_list

# Where an object could stand, a word is an adjective only if it is one this many times as often as
# it is a noun.
_CLEAR_ADJECTIVE_RATIO = 2


def slots_before_verb(pending: Sequence[PendingSlot], passive: bool, slips: Slips) -> list[Slot]:
    """The subject, and then any adverbials. Before a passive verb, the first slot is the object."""
    pending = _without_unknown_flag(pending, slips)
    _warn_of_second_subject(pending, slips)
    slots = []
    function = Function.OBJECT if passive else Function.SUBJECT
    for slot in pending:
        options = [
            option
            if option.adverbial or option.prepositions
            else replace(option, function=function)
            for option in slot.options
        ]
        slots.append(_finished(slot, options))
        function = Function.ADVERBIAL
    return slots


def _may_be_subject(slot: PendingSlot) -> bool:
    return any(
        option.type and option.is_nominal and not option.prepositions for option in slot.options
    )


def _without_unknown_flag(pending: Sequence[PendingSlot], slips: Slips) -> Sequence[PendingSlot]:
    """The slots without any bare words before the subject, which are likely a misspelt flag."""
    if not any(map(_may_be_subject, pending)):
        return pending
    first = pending[0]
    if _may_be_subject(first) or any(node.is_group for node in first.nodes):
        return pending
    message = f"'{text_of(first.nodes)}' stands before the subject but is no flag, and is ignored"
    slips.add(first.nodes[0].start, "unknown-flag", message)
    return pending[1:]


def _warn_of_second_subject(pending: Sequence[PendingSlot], slips: Slips) -> None:
    others = [slot for slot in pending[1:] if _may_be_subject(slot)]
    if others and pending[0].is_noun_phrase:
        message = f"'{text_of(pending[0].nodes)}' is read as the subject, and this as an adverbial"
        slips.add(others[0].nodes[0].start, "two-subjects", message, warning=True)


def slots_after_verb(
    pending: Sequence[PendingSlot],
    *,
    flags: frozenset[str],
    passive: bool,
    has_fronted_words: bool,
    slips: Slips,
) -> list[Slot]:
    """The objects, particles, prepositional phrases, complements and so on that follow the verb.

    Args:
        pending: The slots after the verb.
        flags: The pattern's flags.
        passive: Whether the object stands before the verb.
        has_fronted_words: Whether fixed words stand between the subject and the verb. They may be
            what a preposition at the end governs.
        slips: Where slips are noted.
    """
    pending = _with_prepositions_attached(pending, flags, passive)
    after_verb = _AfterVerb(
        passive=passive,
        takes_no_object="no object" in flags,
        has_fronted_words=has_fronted_words,
        slips=slips,
        objects=1 if passive else 0,
    )
    slots = []
    for position, slot in enumerate(pending):
        noun_follows = any(later.is_noun_phrase for later in pending[position + 1 :])
        slots.append(after_verb.next_slot(slot, noun_follows))
    return _with_indirect_object(slots)


def _with_prepositions_attached(
    pending: Sequence[PendingSlot], flags: frozenset[str], passive: bool
) -> list[PendingSlot]:
    """The slots with `{into} [[Container]]` made one, while `{up} [[Stuff]]` stays two."""
    slots: list[PendingSlot] = []
    for slot in pending:
        has_object = passive or any(earlier.is_noun_phrase for earlier in slots)
        if slots and _governs(slots[-1], slot, flags, has_object):
            slots[-1] = _joined(slots[-1], slot)
        else:
            slots.append(slot)
    return slots


def _governs(slot: PendingSlot, noun: PendingSlot, flags: frozenset[str], has_object: bool) -> bool:
    """Whether a slot holds prepositions that govern the next one, and not particles."""
    words = slot.lone_words
    if not (words and all(map(is_preposition, words)) and noun.is_noun_phrase):
        return False
    if noun.optional:
        # In `{the lid} {off} ([[Box]])` the lid is the object, so the box can only follow `off`.
        is_not_object = has_object or "no object" in flags or not any(map(is_particle, words))
        return is_not_object and not slot.optional
    if not all(map(is_particle, words)) or "no object" in flags:
        return True

    # Every word could be either. VPS writes a particle as `[{up}]`.
    has_firm_particle = bool(words & word_list("firm_particles"))
    bracket = slot.nodes[0].kind
    if has_object:
        return not (has_firm_particle and bracket == "square")
    return bracket == "curly" and not has_firm_particle and "phrasal verb" not in flags


def _joined(prepositions: PendingSlot, noun: PendingSlot) -> PendingSlot:
    """The one slot that prepositions and their noun phrase make."""
    phrases = prepositional_phrases(prepositions.options, noun.options)
    if not noun.optional:
        if (
            prepositions.optional
        ):  # `(for) [[Time Period]]` is there with its preposition or without
            phrases += noun.options
        return replace(prepositions, options=phrases, nodes=[*prepositions.nodes, *noun.nodes])
    # `{off} ([[Box]])` needs `off`, with the box or without. `{with} ([[Device]])` needs nothing.
    particles = [option for option in prepositions.options if all(map(is_particle, option.words))]
    if particles:
        return replace(prepositions, options=phrases + particles)
    return replace(prepositions, options=phrases, nodes=noun.nodes)


@dataclass(slots=True)
class _AfterVerb:
    """What is known of a pattern while its slots after the verb are taken from left to right."""

    passive: bool
    takes_no_object: bool
    has_fronted_words: bool
    slips: Slips
    objects: int  # so far, counting the one that stands before a passive verb
    has_particle: bool = False  # so far

    def next_slot(self, slot: PendingSlot, noun_follows: bool) -> Slot:
        """The next slot with its function. `noun_follows` says that a later one is a noun phrase."""
        options = []
        for option in _merged(_with_modifiers_alike(slot.options)):
            if is_lone_word(option):
                option = self._particle_or_preposition(option, slot)
            elif option.function is Function.OBJECT:
                option = replace(option, function=self._function_of(option, slot, noun_follows))
            options.append(option)

        objects_after_verb = self.objects - 1 if self.passive else self.objects
        has_type = any(option.type not in ("", "ADJ") for option in options)
        if objects_after_verb >= 2 and slot.is_noun_phrase and has_type:
            message = "this is a third noun phrase after the verb; is a preposition missing?"
            self.slips.add(slot.nodes[0].start, "three-objects", message, warning=True)

        if _has(Function.OBJECT, options):
            self.objects += 1
        if _has(Function.PARTICLE, options):
            self.has_particle = True
        return _finished(slot, options)

    def _function_of(self, option: Option, slot: PendingSlot, noun_follows: bool) -> Function:
        """Whether a type or a lexical set is an object, a complement or an adverbial."""
        if slot.adverbial:
            return Function.ADVERBIAL
        if option.words and not option.type and not any(map(is_determiner, option.markers)):
            if all(map(_is_mostly_adverb, option.words)):
                return Function.ADVERBIAL
            if self._is_adjective(option, slot, noun_follows):
                return Function.COMPLEMENT
        if self.takes_no_object or self.passive or self.objects >= 2:
            return Function.COMPLEMENT
        return Function.OBJECT

    def _is_adjective(self, option: Option, slot: PendingSlot, noun_follows: bool) -> bool:
        """Whether a lexical set holds adjectives, as `{open}` does in `[[Door]] {open}`."""
        if any(other.type == "ADJ" for other in slot.options):
            return True
        counts = [class_counts(word) for word in option.words]
        if option.markers or not all(count.adjective for count in counts):
            return False
        if self.objects or self.takes_no_object or noun_follows:
            return True
        return all(count.adjective > _CLEAR_ADJECTIVE_RATIO * count.noun for count in counts)

    def _particle_or_preposition(self, option: Option, slot: PendingSlot) -> Option:
        """Lone function words as particles, or else as prepositions that may govern anything."""
        marks_agent = option.words == ("by",) and (self.passive or self.has_particle)
        is_open_adverbial = option.open and slot.adverbial
        if all(map(is_particle, option.words)) and not marks_agent and not is_open_adverbial:
            return option
        is_among_particles = any(map(is_particle, slot.lone_words)) and not marks_agent
        if not (option.open or self.has_fronted_words or is_among_particles):
            message = f"nothing follows the preposition '{option.words[0]}'"
            self.slips.add(slot.nodes[-1].start, "bare-preposition", message)
        return Option(
            function=Function.PREPOSITIONAL,
            role=option.role,
            prepositions=option.words,
            open_prepositions=option.open,
        )


def _is_mostly_adverb(word: str) -> bool:
    counts = class_counts(word)
    is_commonest = counts.adverb > max(counts.adjective, counts.noun)
    return is_commonest and word not in word_list("answer_words")


def _with_modifiers_alike(options: list[Option]) -> list[Option]:
    """The options with `near` in `{near | close}` read as `close` is, and not as a preposition."""
    untyped = [option for option in options if not option.type]
    if not any(option.function is Function.OBJECT and _can_modify(option) for option in untyped):
        return options
    alike = []
    for option in options:
        if is_lone_word(option) and _can_modify(option) and not any(map(is_particle, option.words)):
            option = replace(option, function=Function.OBJECT)
        alike.append(option)
    return alike


def _can_modify(option: Option) -> bool:
    """Whether an option has words, each of which can be an adjective or an adverb."""
    counts = [class_counts(word) for word in option.words]
    return bool(counts) and all(count.adjective or count.adverb for count in counts)


def _with_indirect_object(slots: list[Slot]) -> list[Slot]:
    """The slots with the first of two objects made the indirect one."""
    objects = [index for index, slot in enumerate(slots) if _has(Function.OBJECT, slot.options)]
    if len(objects) < 2:
        return slots
    first = objects[0]
    options = tuple(
        replace(option, function=Function.INDIRECT_OBJECT)
        if option.function is Function.OBJECT
        else option
        for option in slots[first].options
    )
    return [*slots[:first], replace(slots[first], options=options), *slots[first + 1 :]]


def _has(function: Function, options: Sequence[Option]) -> bool:
    return any(option.function is function for option in options)


def _finished(slot: PendingSlot, options: list[Option]) -> Slot:
    """The `Slot` for a pending one whose options now have their functions."""
    return Slot(tuple(_merged(options)), optional=slot.optional, adverbial=slot.adverbial)


def _merged(options: list[Option]) -> list[Option]:
    """The options with neighbours that differ only in their words made one lexical set."""

    def apart_from_words(option: Option) -> Option:
        if option.type or not option.words:
            return option
        # The blank word keeps `whether CLAUSE` apart from `WH-CL`, which allows any word.
        return replace(option, words=("",), open=False)

    merged = []
    for shared, run in groupby(options, apart_from_words):
        members = list(run)
        words = tuple(dict.fromkeys(word for member in members for word in member.words))
        merged.append(replace(shared, words=words, open=any(member.open for member in members)))
    return merged
