"""From a `Pattern` back to text, in the PDEV dialect wherever it has the means, or to plain data."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict, replace
from itertools import groupby
from typing import Any

from cpa.patterns.model import Option, Pattern, Slot

_CLAUSE_TEXT = {
    "that": "THAT-CL",
    "wh": "WH-CL",
    "wh-infinitive": "WH+INF",
    "as-if": "AS-IF-CL",
    "for": "FOR-TO+INF",
    "participle": "PASTPART",
    "quote": "QUOTE",
    "infinitive": "TO+INF",
    "ing": "ING",
    "bare": "INF",
    "any": "CLAUSE",
}


def format_pattern(pattern: Pattern) -> str:
    """A pattern's text in a regular spelling, which `parse_pattern` reads as an equal pattern.

    Args:
        pattern: The pattern. For its text as it was written, use `pattern.text`.

    Returns:
        One line without the number or the implicature, in the PDEV dialect wherever that has the
        means.

    Raises:
        CpaError: The argument is not a `Pattern`.

    Example:
        >>> import cpa
        >>> cpa.format_pattern(cpa.parse_pattern("[Human] stir [Food|Liquid] ({with} Device)"))
        '[[Human]] stir [[Food | Liquid]] (with [[Device]])'
    """
    slots = [format_slot(slot) for slot in pattern.slots]
    parts = [f"[{flag}]" for flag in sorted(pattern.flags - {"no object"})]
    parts += [f"[{name}={value}]" for name, value in pattern.notes]
    parts += slots[: pattern.verb_position]
    parts += [*pattern.verb.auxiliaries, pattern.verb.written]
    if pattern.verb.starred:
        parts.append("*")
    if "no object" in pattern.flags:
        parts.append("[NO OBJ]")
    parts += slots[pattern.verb_position :]
    return " ".join(parts)


def format_slot(slot: Slot) -> str:
    """A slot's text, as `format_pattern` writes it."""
    branches = [list(options) for _, options in groupby(slot.options, _branch_key)]
    text = " ^ ".join(map(_format_branch, branches))
    if slot.optional:
        if len(branches) == 1 and slot.options[0].prepositions:
            text = text[1:-1]  # the round brackets take the place of the phrase's own
        text = f"({text})"
    elif len(branches) > 1 or slot.adverbial:
        text = f"[{text}]"
    return f"Adv{slot.adverbial}{text}" if slot.adverbial else text


def _branch_key(option: Option) -> object:
    """A key that is equal for semantic types that can share one pair of double brackets."""
    if option.type and option.type != "ADJ" and not option.clause:
        return option.prepositions, option.open_prepositions, option.markers
    return option


def _format_branch(options: Sequence[Option]) -> str:
    """The text of options that have the same prepositions and markers."""
    first = options[0]
    noun_phrase = " ".join([*first.markers, _format_filler(options)]).strip()
    if not first.prepositions:
        # Without brackets round the whole, a bracketed marker would be read as a slot of its own.
        has_bracketed_marker = first.markers and first.markers[0].startswith(("[", "{", "("))
        return f"[{noun_phrase}]" if has_bracketed_marker else noun_phrase
    prepositions = _format_set(first.prepositions, first.open_prepositions)
    if not noun_phrase:
        return f"[{prepositions}]"
    if first.open_prepositions or len(first.prepositions) > 1:
        return f"[{prepositions} {noun_phrase}]"
    return "{" + f"{first.prepositions[0]} {noun_phrase}" + "}"


def _format_filler(options: Sequence[Option]) -> str:
    """The text of what follows any prepositions and markers."""
    first = options[0]
    role = f" = {first.role}" if first.role else ""
    if first.clause:
        return f"[{_format_clause(first)}{role}]"
    if first.adverbial:
        return f"[Adv[{first.adverbial}]{role}]"
    if first.type == "ADJ":
        return f"[ADJ{role}]"
    if first.type:
        return "[[" + " | ".join(map(_format_type, options)) + "]]"
    if not first.words:
        return ""
    words = _format_set(first.words, first.open)
    return f"[{words}{role}]" if role else words


def _format_clause(option: Option) -> str:
    """The name of a clause, with its subject, its wh-words or its verbs."""
    if option.type:
        return f"for [[{_format_type(replace(option, role=''))}]] TO+INF"
    name = _CLAUSE_TEXT[option.clause]
    if not option.words:
        return name
    words = _format_set(option.words, option.open)
    if option.clause == "wh-infinitive":
        return f"{words} TO+INF"
    return f"{words} {name}" if option.clause == "wh" else f"{name} {words}"


def _format_type(option: Option) -> str:
    """One alternative inside double brackets: a type with its index, role and words."""
    name = f"{option.type} {option.index}".strip()
    words = f" {_format_set(option.words, option.open)}" if option.words else ""
    if "|" in option.role:  # single brackets show where such a role ends
        return f"[{name}{words} = {option.role}]"
    if option.role:
        return f"{name} = {option.role}{words}"
    return name + words


def _format_set(words: Sequence[str], is_open: bool) -> str:
    items = [*words, "..."] if is_open else words
    return "{" + " | ".join(items) + "}"


def describe_pattern(pattern: Pattern) -> dict[str, Any]:
    """A pattern as plain data, for JSON."""
    return {
        "number": pattern.number,
        "text": pattern.text,
        "implicature": pattern.implicature,
        "secondary": list(pattern.secondary),
        "private_notes": list(pattern.private_notes),
        "flags": sorted(pattern.flags),
        "notes": dict(pattern.notes),
        "verb_form": asdict(pattern.verb),
        "slots": [_describe_slot(slot) for slot in pattern.slots],
    }


def _describe_slot(slot: Slot) -> dict[str, Any]:
    return {
        "function": slot.function,
        "text": format_slot(slot),
        "optional": slot.optional,
        "types": slot.types,
        "roles": slot.roles,
        "words": slot.words,
        "prepositions": slot.prepositions,
        "options": [_describe_option(option) for option in slot.options],
    }


def _describe_option(option: Option) -> dict[str, Any]:
    """The option's attributes that are not empty."""
    return {name: value for name, value in asdict(option).items() if value}
