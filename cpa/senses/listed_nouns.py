"""Copies of a pattern that have none of its listed nouns, or just one."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from cpa.patterns.model import Pattern, Slot


def without_listed_nouns(pattern: Pattern) -> Pattern:
    """The pattern with its types alone. A slot that has only nouns keeps the first."""
    return replace(pattern, slots=tuple(map(_without_nouns, pattern.slots)))


def _without_nouns(slot: Slot) -> Slot:
    options = []
    for option in slot.options:
        if not option.is_nominal:
            options.append(option)
        elif option.type:
            options.append(replace(option, words=()))
    if not options:
        first = slot.options[0]
        options = [replace(first, words=first.words[:1])]
    return replace(slot, options=tuple(options))


def with_each_listed_noun(pattern: Pattern) -> Iterator[tuple[str, Pattern]]:
    """Each listed noun, and the pattern in which that noun alone fills its slot."""
    unlisted = without_listed_nouns(pattern)
    for position, slot in enumerate(pattern.slots):
        for option in slot.options:
            if not option.is_nominal:
                continue
            for noun in option.words:
                slots = list(unlisted.slots)
                slots[position] = Slot((replace(option, words=(noun,)),))
                yield noun, replace(unlisted, slots=tuple(slots))
