"""From a `Pattern` back to text, in the PDEV dialect wherever it has the means."""

from __future__ import annotations

from dataclasses import asdict
from itertools import groupby
from typing import Any

from cpa.patterns.model import Function, Option, Pattern, Slot

_CLAUSE_TEXT = {
    "that": "THAT-CL",
    "wh": "WH-CL",
    "quote": "QUOTE",
    "infinitive": "TO+INF",
    "ing": "ING",
    "bare": "INF",
    "any": "CLAUSE",
}


def format_pattern(pattern: Pattern) -> str:
    """Text that `parse_pattern` reads back as an equal pattern."""
    verb, slots = pattern.verb, [format_slot(slot) for slot in pattern.slots]
    return " ".join(
        [
            *(f"[{flag}]" for flag in sorted(pattern.flags - {"no object"})),
            *(f"[{key}={value}]" for key, value in pattern.notes),
            *slots[: pattern.verb_position],
            *verb.auxiliaries,
            verb.written,
            *["*"] * verb.starred,
            *["[NO OBJ]"] * ("no object" in pattern.flags),
            *slots[pattern.verb_position :],
        ]
    )


def format_slot(slot: Slot) -> str:
    runs = [list(run) for _, run in groupby(slot.options, _run_key)]
    parts = [_run(run) for run in runs]
    body = " ^ ".join(parts)
    if slot.optional:
        only_phrase = len(runs) == 1 and runs[0][0].prepositions
        body = f"({body[1:-1] if only_phrase else body})"
    elif len(parts) > 1 or slot.adverbial or slot.function is Function.PARTICLE:
        body = f"[{body}]" if len(parts) > 1 or slot.adverbial else body
    return f"Adv{slot.adverbial}{body}" if slot.adverbial else body


def _run_key(option: Option) -> tuple[object, ...]:
    """Typed options that differ only in their types share one pair of double brackets."""
    own = () if option.type and option.type != "ADJ" else (option,)
    return option.prepositions, option.open_prepositions, option.markers, own


def _run(options: list[Option]) -> str:
    first = options[0]
    nominal = " ".join([*first.markers, _filler(options)]).strip()
    if not first.prepositions:
        return f"[{nominal}]" if first.markers and first.markers[0][0] in "[{(" else nominal
    if first.open_prepositions or len(first.prepositions) > 1 or not nominal:
        return f"[{_set(first.prepositions, first.open_prepositions)} {nominal}".strip() + "]"
    return f"{{{first.prepositions[0]} {nominal}}}"


def _filler(options: list[Option]) -> str:
    first = options[0]
    role = f" = {first.role}" if first.role else ""
    if first.clause:
        return f"[{_CLAUSE_TEXT[first.clause]}{role}]"
    if first.adverbial:
        return f"[Adv[{first.adverbial}]{role}]"
    if first.type == "ADJ":
        return f"[ADJ{role}]"
    if first.type:
        return f"[[{' | '.join(map(_typed, options))}]]"
    if not first.words:
        return ""
    words = _set(first.words, first.open)
    return f"[{words}{role}]" if role else words


def _typed(option: Option) -> str:
    name = f"{option.type} {option.index}".strip()
    words = f" {_set(option.words, option.open)}" if option.words else ""
    if "|" in option.role:
        return f"[{name}{words} = {option.role}]"
    return f"{name} = {option.role}{words}" if option.role else name + words


def _set(words: tuple[str, ...], is_open: bool) -> str:
    return "{" + " | ".join((*words, *["..."] * is_open)) + "}"


def describe_pattern(pattern: Pattern) -> dict[str, Any]:
    """A pattern as plain data."""
    return {
        "number": pattern.number,
        "text": pattern.text,
        "implicature": pattern.implicature,
        "secondary": list(pattern.secondary),
        "private_notes": list(pattern.private_notes),
        "flags": sorted(pattern.flags),
        "notes": dict(pattern.notes),
        "verb_form": asdict(pattern.verb),
        "slots": [
            {
                "function": slot.function,
                "text": format_slot(slot),
                "optional": slot.optional,
                "types": slot.types,
                "roles": slot.roles,
                "words": slot.words,
                "prepositions": slot.prepositions,
                "options": [{k: v for k, v in asdict(o).items() if v} for o in slot.options],
            }
            for slot in pattern.slots
        ],
    }
