"""The outline of a draft: which slots it has and what each lists, apart from any dialect."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from cpa.drafting.slot_contents import SlotContents


@dataclass(frozen=True, slots=True)
class OutlineSlot:
    """One slot: a noun phrase, a prepositional phrase, a particle, a clause or an adverbial.

    Attributes:
        contents: The types and words of its noun or adjective.
        heads: The preposition before the contents; with no contents, the particles.
        clauses: The kinds of clause that fill it.
        adverbial: `Direction` or `Location`, if it is an adverbial.
        is_adjective: Whether it takes any adjective.
        is_object: Whether it is the direct object.
        optional: Whether a line may leave it out.
    """

    contents: SlotContents = field(default_factory=SlotContents)
    heads: tuple[str, ...] = ()
    clauses: tuple[str, ...] = ()
    adverbial: str = ""
    is_adjective: bool = False
    is_object: bool = False
    optional: bool = False

    @property
    def is_particle(self) -> bool:
        """Whether it has a head and nothing after that."""
        return bool(self.heads) and not (self.contents.types or self.contents.words or self.clauses)


@dataclass(frozen=True, slots=True, kw_only=True)
class Outline:
    """A drafted pattern: the slots before and after the verb, and the flags that it is to carry."""

    before: Sequence[OutlineSlot]
    verb: str  # as the pattern writes it: `sweep`, or `sweeping *`
    after: Sequence[OutlineSlot]
    is_idiom: bool = False
    is_passive: bool = False
    has_no_object: bool = False

    @property
    def slots(self) -> list[OutlineSlot]:
        """All the slots, from left to right."""
        return [*self.before, *self.after]

    def with_slot(self, position: int, slot: OutlineSlot) -> Outline:
        """This outline with another slot at one position of `slots`."""
        slots = self.slots
        slots[position] = slot
        return replace(self, before=slots[: len(self.before)], after=slots[len(self.before) :])

    @property
    def required_after(self) -> list[OutlineSlot]:
        """The slots after the verb that no line may leave out."""
        return [slot for slot in self.after if not slot.optional]

    @property
    def is_phrasal_verb(self) -> bool:
        """Whether it requires a particle, and is no idiom."""
        return not self.is_idiom and any(slot.is_particle for slot in self.required_after)
