"""Writing a drafted pattern down, in PDEV's dialect or in VPS's."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from cpa.coverage.fillers import Choice
from cpa.patterns.model import Entry

_CLAUSES = {  # in each dialect
    "that": ("{that-CLAUSE}", "THAT-CL"), "wh": ("{wh-CLAUSE}", "WH-CL"), "quote": ("[QUOTE]", "QUOTE"),
    "infinitive": ("to/INF [V]", "TO+INF"), "ing": ("[ING]", "ING"),
}  # fmt: skip
CLAUSE_KINDS = tuple(_CLAUSES)


@dataclass(frozen=True, slots=True)
class Part:
    """A slot: a noun phrase, perhaps after prepositions; or else fixed words, clauses or a direction."""

    choice: Choice = field(default_factory=Choice)
    heads: tuple[str, ...] = ()
    clauses: tuple[str, ...] = ()
    is_direction: bool = False
    optional: bool = False


@dataclass(frozen=True, slots=True)
class Outline:
    before: Sequence[Part]
    verb: str
    after: Sequence[Part]
    flags: Sequence[str] = ()


def is_vps(entry: Entry) -> bool:
    """PDEV doubles every type's brackets, and VPS doubles them only round alternatives."""
    doubled = sum(bool(re.search(r"\[\[[^\[\]]*\]\]", pattern.text)) for pattern in entry.patterns)
    return 2 * doubled < len(entry.patterns)


def written(outline: Outline, vps: bool) -> str:
    parts = [*outline.before, *outline.after]
    times, seen = Counter(name for part in parts for name in part.choice.types), Counter[str]()

    def spelt(part: Part) -> str:
        seen.update(part.choice.types)
        types = [f"{name} {seen[name]}" if times[name] > 1 else name for name in part.choice.types]
        return (_vps if vps else _pdev)(part, types)

    flags = [f"[{flag}]" for flag in outline.flags if vps or flag != "no object"]
    no_object = ["[NO OBJ]"] * ("no object" in outline.flags and not vps)
    return " ".join(
        [*flags, *map(spelt, outline.before), outline.verb, *no_object, *map(spelt, outline.after)]
    )


def _set(choice: Choice) -> str:
    return (
        "{" + " | ".join([*choice.words, *["..."] * choice.is_open]) + "}" if choice.words else ""
    )


def _joined(*words: str, by: str = " ") -> str:
    return by.join(filter(None, words))


def _pdev(part: Part, types: list[str]) -> str:
    choice, heads = part.choice, " | ".join(part.heads)
    if part.is_direction or part.clauses:
        body = " | ".join(_CLAUSES[kind][0] for kind in part.clauses) or "[Adv[Direction]]"
    elif types:
        body = f"[[{' | '.join([_joined(types[0], _set(choice)), *types[1:]])}]]"
    else:
        body = _joined(choice.marker, _set(choice))
    if part.optional:
        return f"({_joined(heads, body)})" if body else f"({{{heads}}})"
    return f"{{{_joined(heads, body)}}}" if heads else body


def _vps(part: Part, types: list[str]) -> str:
    if part.is_direction:
        return "(AdvDirection)" if part.optional else "AdvDirection"
    heads = f"{{{' | '.join(part.heads)}}}" if part.heads else ""
    filler = _joined(
        *types, _set(part.choice), *(_CLAUSES[kind][1] for kind in part.clauses), by=" | "
    )
    body = _joined(heads, part.choice.marker, filler)
    return f"({body})" if part.optional else f"[{body}]"
