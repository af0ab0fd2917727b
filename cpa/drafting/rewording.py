"""The text of a pattern with one slot widened or narrowed, in its author's words where possible."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from cpa.drafting.dialects import NotationDialect, dialect_of
from cpa.drafting.slot_contents import SlotContents
from cpa.drafting.slot_types import is_subtype
from cpa.patterns.formatting import format_pattern
from cpa.patterns.model import Option, Pattern, Slot
from cpa.patterns.notation import parse_pattern
from cpa.semantics.hierarchy import Hierarchy

_DOUBLE_BRACKETS = re.compile(r"\[\[([^\[\]]*)\]\]")
# Where a further alternative may go: before a slot's closing bracket, or else inside its braces.
_ENDS_OF_SLOTS = (re.compile(r"[\])]"), re.compile(r"\}"))


def widen_slot(pattern: Pattern, slot: Slot, added: SlotContents, ontology: Hierarchy) -> str:
    """The pattern with the `added` types in one slot, or else with the added words.

    The text is empty if the slot has all those types already, or if its dialect cannot say it.
    """
    if not added.types:
        return _with_more_words(pattern, slot, added)
    new_types = [
        name
        for name in added.types
        if not any(is_subtype(name, listed, ontology) for listed in slot.types)
    ]
    return _with_more_types(pattern, slot, new_types, ontology) if new_types else ""


def narrow_slot(pattern: Pattern, slot: Slot, type_name: str) -> str:
    """The pattern with one type in the place of all the types of one slot."""
    options = [
        replace(option, type=type_name) if option.type else option for option in slot.options
    ]
    return _reworded(pattern, slot, options, old=slot.types[:1], new=[type_name])


def _first_nominal(slot: Slot) -> Option:
    """The slot's first option that has a type or words."""
    return next(option for option in slot.options if option.is_nominal)


def _blank_option(slot: Slot) -> Option:
    """An option with the function and prepositions of the slot's nouns, but no type or words."""
    return replace(_first_nominal(slot), type="", index="", role="", words=(), open=False)


def _with_more_words(pattern: Pattern, slot: Slot, added: SlotContents) -> str:
    """The pattern with more words at the start of the slot's set, or in a new set."""
    first = _first_nominal(slot)
    if not first.words:
        word_set = replace(_blank_option(slot), words=added.words, open=added.is_open)
        items = [*added.words, "..."] if added.is_open else added.words
        text = "{" + " | ".join(items) + "}"
        return _reworded(pattern, slot, [*slot.options, word_set], old=[], new=[text])
    longer = replace(first, words=(*added.words, *first.words))
    options = [longer if option is first else option for option in slot.options]
    first_word = first.words[0]
    return _reworded(pattern, slot, options, old=[first_word], new=[*added.words, first_word])


def _with_more_types(
    pattern: Pattern, slot: Slot, new_types: Sequence[str], ontology: Hierarchy
) -> str:
    """The pattern with more types at the start of the slot.

    A subtype of a new type is dropped, unless it has an index, a role or words of its own.
    """
    blank = _blank_option(slot)

    def is_plain(option: Option) -> bool:
        return replace(option, type="") == blank

    def is_redundant(option: Option) -> bool:
        return is_plain(option) and any(is_subtype(option.type, new, ontology) for new in new_types)

    kept = [option for option in slot.options if not is_redundant(option)]
    options = [*(replace(blank, type=name) for name in new_types), *kept]

    # The names of the slot's types stand together in its text, up to the first that has more to it.
    leading = []
    for option in slot.options:
        if option.type:
            leading.append(option)
            if not is_plain(option):
                break
    old = [option.type for option in leading]
    new = [*new_types, *(option.type for option in leading if option in kept)]
    return _reworded(pattern, slot, options, old=old, new=new)


def _reworded(
    pattern: Pattern,
    slot: Slot,
    options: Sequence[Option],
    *,
    old: Sequence[str],
    new: Sequence[str],
) -> str:
    """The text of the pattern in which the slot has these `options`.

    That is the author's own text with the alternatives `new` in the place of `old`, if such an edit
    gives the right slots. Otherwise the whole pattern is formatted afresh, in the same dialect.
    """
    changed = replace(slot, options=tuple(options))
    slots = tuple(changed if other is slot else other for other in pattern.slots)
    afresh = format_pattern(replace(pattern, slots=slots))
    is_vps = dialect_of([pattern]) is NotationDialect.VPS
    if is_vps:
        afresh = _DOUBLE_BRACKETS.sub(r"[\1]", afresh)
    alternatives = " | ".join(new)
    if not (old or is_vps or alternatives.startswith("{")):
        alternatives = f"[[{alternatives}]]"
    for text in (*_edits(pattern.text, old, alternatives), afresh):
        edited = parse_pattern(text, pattern.verb.lemma, [*slot.types, *changed.types])
        if _contents(edited.slots) == _contents(slots) and len(edited.problems) <= len(
            pattern.problems
        ):
            return text
    return ""


def _edits(text: str, old: Sequence[str], new: str) -> Iterator[str]:
    """The text with `new` in each place where `old` stands; or with no `old`, in each where it could."""
    if old:
        old_alternatives = r"\s*[|/]\s*".join(re.escape(name) for name in old)
        for place in re.finditer(rf"\b{old_alternatives}\b", text, re.IGNORECASE):
            yield text[: place.start()] + new + text[place.end() :]
        return
    for end in _ENDS_OF_SLOTS:
        for place in end.finditer(text):
            yield f"{text[: place.start()]} | {new}{text[place.start() :]}"


def _contents(slots: Sequence[Slot]) -> list[tuple[object, ...]]:
    """What the slots ask for, in whatever order they list it."""
    return [
        (
            slot.optional,
            {(each.type, each.prepositions, frozenset(each.words)) for each in slot.options},
        )
        for slot in slots
    ]
