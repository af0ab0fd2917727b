"""Writing an outline down as a pattern, in PDEV's dialect of the notation or in VPS's."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from enum import Enum, auto

from cpa.drafting.outlines import Outline, OutlineSlot
from cpa.drafting.slot_contents import SlotContents
from cpa.drafting.slot_types import ANYTHING
from cpa.patterns.model import Pattern

_TYPE_IN_DOUBLE_BRACKETS = re.compile(r"\[\[[^\[\]]*\]\]")
PDEV_CLAUSES = {
    "that": "{that-CLAUSE}",
    "wh": "{wh-CLAUSE}",
    "quote": "[QUOTE]",
    "infinitive": "to/INF [V]",
    "ing": "[ING]",
}
_VPS_CLAUSES = {
    "that": "THAT-CL",
    "wh": "WH-CL",
    "quote": "QUOTE",
    "infinitive": "TO+INF",
    "ing": "ING",
}


class NotationDialect(Enum):
    """A way of writing patterns."""

    PDEV = auto()  # [[Human]] throw [[Artifact]] {at [[Animal]]}
    VPS = auto()  # [Human] throw [Artifact] [{at} Animal]


def dialect_of(patterns: Sequence[Pattern]) -> NotationDialect:
    """The dialect of most of the patterns; PDEV's, if there are none.

    PDEV doubles every type's brackets, and VPS doubles them only round alternatives.
    """
    doubled = sum(1 for pattern in patterns if _TYPE_IN_DOUBLE_BRACKETS.search(pattern.text))
    return NotationDialect.PDEV if doubled >= len(patterns) / 2 else NotationDialect.VPS


def format_outline(outline: Outline, dialect: NotationDialect) -> str:
    """The outline as the text of a pattern."""
    format_slot = _format_vps_slot if dialect is NotationDialect.VPS else _format_pdev_slot
    slots = outline.slots
    texts = [
        format_slot(slot, types) for slot, types in zip(slots, numbered_types(slots), strict=True)
    ]

    flags = []
    if outline.is_idiom:
        flags.append("[idiom]")
    if outline.is_phrasal_verb:
        flags.append("[phrasal verb]")
    if outline.is_passive:
        flags.append("[passive]")
    verb = outline.verb
    if outline.has_no_object:
        if dialect is NotationDialect.VPS:
            flags.append("[no object]")
        else:
            verb += " [NO OBJ]"

    verb_position = len(outline.before)
    return " ".join([*flags, *texts[:verb_position], verb, *texts[verb_position:]])


def numbered_types(slots: Sequence[OutlineSlot]) -> list[list[str]]:
    """Each slot's types, with a number on those that recur: `Human 1`, `Human 2`."""
    totals = Counter(name for slot in slots for name in slot.contents.types)
    del totals[ANYTHING]
    seen: Counter[str] = Counter()
    numbered = []
    for slot in slots:
        types = slot.contents.types
        seen.update(types)
        numbered.append([f"{name} {seen[name]}" if totals[name] > 1 else name for name in types])
    return numbered


def _format_pdev_slot(slot: OutlineSlot, types: list[str]) -> str:
    word_set = _format_word_set(slot.contents)
    if slot.clauses:
        body = _alternatives(PDEV_CLAUSES[kind] for kind in slot.clauses)
    elif slot.adverbial:
        body = f"[Adv[{slot.adverbial}]]"
    elif slot.is_adjective:
        body = "[ADJ]"
    elif types:
        first_type = _spaced(types[0], word_set)
        body = "[[" + _alternatives([first_type, *types[1:]]) + "]]"
    else:
        body = _spaced(slot.contents.determiner, word_set)

    text = _spaced(_alternatives(slot.heads), body)
    if slot.optional:
        return f"({text})" if body else f"({_in_braces(text)})"
    return _in_braces(text) if slot.heads else text


def _format_vps_slot(slot: OutlineSlot, types: list[str]) -> str:
    if slot.adverbial:
        return f"(Adv{slot.adverbial})" if slot.optional else f"Adv{slot.adverbial}"
    heads = _in_braces(_alternatives(slot.heads)) if slot.heads else ""
    clauses = [_VPS_CLAUSES[kind] for kind in slot.clauses]
    if slot.is_adjective:
        types = ["ADJ"]
    body = _alternatives([*types, _format_word_set(slot.contents), *clauses])
    text = _spaced(heads, slot.contents.determiner, body)
    return f"({text})" if slot.optional else f"[{text}]"


def _format_word_set(contents: SlotContents) -> str:
    """The words as `{oak | elm}`, or `{oak | elm | ...}` if there may be more; or nothing."""
    if not contents.words:
        return ""
    words = list(contents.words)
    if contents.is_open:
        words.append("...")
    return _in_braces(_alternatives(words))


def _in_braces(text: str) -> str:
    return "{" + text + "}"


def _alternatives(texts: Iterable[str]) -> str:
    """The texts that are not empty, with bars between them."""
    return " | ".join(text for text in texts if text)


def _spaced(*texts: str) -> str:
    """The texts that are not empty, with spaces between them."""
    return " ".join(text for text in texts if text)
