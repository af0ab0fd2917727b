"""The JSON that Skema exports, whose patterns come as slots and are written out in the notation."""

from __future__ import annotations

import re
from itertools import zip_longest
from typing import Any

from cpa.patterns.model import PatternText
from cpa.support.errors import CpaError, choose, some

_SLOT_TYPES = (
    "subject",
    "head",
    "object",
    "indirect_object",
    "adverbial",
    "clausal",
    "clausal_obj",
    "complement",
)
# These come first, in this order: the notation tells the two objects apart by their places.
_LEADING_SLOT_TYPES = ("subject", "head", "indirect_object")
_PATTERN_NUMBER = re.compile(r"\d+[a-z]?")  # `u`, `x` and dotted labels are not patterns


def read(headwords: list[Any], verb: str | None) -> tuple[str, list[PatternText]]:
    """The verb and the patterns of one of an export's headwords: `verb`, or the only one."""
    by_verb = {re.sub(r"-v$", "", headword["query"]): headword for headword in headwords}
    if verb is None or verb not in by_verb:
        if len(by_verb) != 1:
            raise CpaError(f"the file holds entries for {some(by_verb)}", "Name one with --verb.")
        verb = next(iter(by_verb))
    rows = []
    for label in by_verb[verb]["labels"]:
        number = str(label["label"])
        data = label.get("data")
        if _PATTERN_NUMBER.fullmatch(number) and data:
            secondary = _as_list(data.get("secondary_implicatures"))
            row = PatternText(
                number=number,
                text=_pattern_text(data, verb),
                implicature=data.get("implicature") or "",
                secondary=tuple(text for text in secondary if text),
            )
            rows.append(row)
    return verb, rows


def _as_list(value: Any) -> list[str]:
    """The texts in a field that may hold one, several or none. Empty ones keep their places."""
    items = value if isinstance(value, list) else [value]
    return [str(item or "").strip() for item in items]


def _pattern_text(data: dict[str, Any], verb: str) -> str:
    parts = []
    if data.get("idiom"):
        parts.append("[idiom]")
    if data.get("phrasal"):
        parts.append("[phrasal verb]")
    slots = list(data.get("slots", ()))
    if "head" not in map(_slot_type, slots):
        slots.append({"type": "head"})
    for slot in sorted(slots, key=_slot_order):
        if _slot_type(slot) == "head":
            head, *particles = (slot.get("head") or verb).split()
            parts.append(head)
            parts += [f"[{_lexical_set([particle])}]" for particle in particles]
        elif text := _slot_text(slot):
            parts.append(f"({text})" if slot.get("optional") else text)
    return " ".join(parts)


def _slot_type(slot: dict[str, Any]) -> str:
    name = slot.get("type") or slot.get("slot") or ""
    return choose("slot type", "_".join(name.lower().split()), _SLOT_TYPES)


def _slot_order(slot: dict[str, Any]) -> int:
    slot_type = _slot_type(slot)
    if slot_type in _LEADING_SLOT_TYPES:
        return _LEADING_SLOT_TYPES.index(slot_type)
    return len(_LEADING_SLOT_TYPES)


def _slot_text(slot: dict[str, Any]) -> str:
    """A slot in the notation; empty if it says nothing."""
    alternatives = _alternatives(slot)
    filler = " | ".join(alternatives)
    if prepositions := _words_in(slot.get("advl_head") or ""):
        return f"[{_lexical_set(prepositions)} {filler}]"
    if alternatives:
        return f"[{filler}]" if len(alternatives) > 1 else filler
    if _slot_type(slot) in ("clausal", "clausal_obj"):
        return "[CLAUSE]"
    if _slot_type(slot) == "adverbial":
        kind = (slot.get("advl_func") or "Any").title().replace(" ", "")
        return f"[Adv[{kind}]]"
    return ""


def _alternatives(slot: dict[str, Any]) -> list[str]:
    """The text of each alternative. Skema keeps their types, sets and roles in parallel lists."""
    columns = [_as_list(slot.get(name)) for name in ("semtype", "lexset", "role")]
    alternatives = []
    for type_name, words, role in zip_longest(*columns, fillvalue=""):
        lexical_set = _lexical_set(_words_in(words)) if words else ""
        if type_name:
            parts = [type_name]
            if role:
                parts.append(f"= {role}")
            if lexical_set:
                parts.append(lexical_set)
            alternatives.append("[[" + " ".join(parts) + "]]")
        elif lexical_set:
            alternatives.append(f"[{lexical_set} = {role}]" if role else lexical_set)
    return alternatives


def _words_in(text: str) -> list[str]:
    """The items of a list that is separated by commas or bars."""
    return [item.strip() for item in re.split(r"[,|]", text) if item.strip()]


def _lexical_set(words: list[str]) -> str:
    return "{" + " | ".join(words) + "}"
