"""Entries as JSON: Skema's export, and our own."""

from __future__ import annotations

import json
import re
from typing import Any

from cpa.patterns.formatting import describe_pattern
from cpa.patterns.layouts import table
from cpa.patterns.model import Entry, PatternText
from cpa.support.errors import CpaError, choose, some

FORMAT, VERSION = "cpa-entry", 1
_SLOT_TYPES = (
    "subject", "head", "object", "indirect_object", "adverbial", "clausal", "clausal_obj", "complement",
)  # fmt: skip


def read(text: str, verb: str | None) -> tuple[str | None, list[PatternText]]:
    try:
        document = json.loads(text)
        if document.get("format") == FORMAT:
            return _ours(document)
        return _skema(document["data"], verb)
    except json.JSONDecodeError as error:
        raise CpaError(
            f"broken JSON ({error.msg})", "Export it again.", line=error.lineno
        ) from None
    except (KeyError, TypeError, AttributeError, RecursionError):
        fix = "Use Skema's JSON export, or a file written by `cpa convert`."
        raise CpaError("this JSON is not an entry", fix) from None


def as_json(entry: Entry) -> str:
    patterns = [
        describe_pattern(pattern)
        | {
            "text": row.text,
            "implicature": row.implicature,
            "secondary": row.secondary,
            "private_notes": row.notes,
            "unmarked": row.unmarked,
            "key": row.key,
            "extra": dict(row.extra),
        }
        for pattern, row in zip(entry.patterns, entry.rows, strict=True)
    ]
    document = {"format": FORMAT, "version": VERSION, "verb": entry.verb, "patterns": patterns}
    return json.dumps(document, ensure_ascii=False, indent=1) + "\n"


def _ours(document: dict[str, Any]) -> tuple[str, list[PatternText]]:
    if document["version"] > VERSION:
        raise CpaError("the entry was written by a newer cpa", "Upgrade cpa.")
    return document["verb"], [_our_row(pattern) for pattern in document["patterns"]]


def _our_row(pattern: dict[str, Any]) -> PatternText:
    notes = list(pattern.get("private_notes", ()))
    extra = []
    for name, cell in pattern.get("extra", {}).items():
        if name.lower() == table.NOTES:  # before release 0.3.0, this was one of the user's columns
            notes += table.items_in(cell)
        else:
            extra.append((name, cell))
    return PatternText(
        number=str(pattern["number"]),
        text=pattern["text"],
        implicature=pattern.get("implicature", ""),
        secondary=tuple(pattern.get("secondary", ())),
        extra=tuple(extra),
        notes=tuple(notes),
        unmarked=tuple(pattern.get("unmarked", ())),
        key=pattern.get("key", ""),
    )


def _skema(headwords: list[Any], verb: str | None) -> tuple[str, list[PatternText]]:
    by_verb = {re.sub(r"-v$", "", headword["query"]): headword for headword in headwords}
    if verb not in by_verb:
        if len(by_verb) != 1:
            raise CpaError(f"the file holds entries for {some(by_verb)}", "Name one with --verb.")
        (verb,) = by_verb
    assert verb is not None
    return verb, [
        PatternText(
            str(label["label"]),
            _pattern(label["data"], verb),
            label["data"].get("implicature") or "",
            tuple(_listed(label["data"].get("secondary_implicatures"))),
        )
        for label in by_verb[verb]["labels"]
        if re.fullmatch(r"\d+[a-z]?", str(label["label"])) and label.get("data")
    ]


def _listed(value: Any) -> list[str]:
    items = value if isinstance(value, list) else [value]
    return [str(item).strip() for item in items if item and str(item).strip()]


def _pattern(data: dict[str, Any], verb: str) -> str:
    parts = ["[idiom]"] * bool(data.get("idiom")) + ["[phrasal verb]"] * bool(data.get("phrasal"))
    slots = [(_kind(slot), slot) for slot in data.get("slots", ())]
    if not any(kind == "head" for kind, _ in slots):
        slots.insert(sum(kind == "subject" for kind, _ in slots), ("head", {}))
    # The notation tells the two objects apart by their order.
    rank = {"subject": 0, "head": 1, "indirect_object": 2}
    for kind, slot in sorted(slots, key=lambda pair: rank.get(pair[0], 3)):
        if kind == "head":
            head, *particles = (slot.get("head") or verb).split()
            parts += [head, *(f"[{{{particle}}}]" for particle in particles)]
        elif text := _slot(kind, slot):
            parts.append(f"({text})" if slot.get("optional") else text)
    return " ".join(parts)


def _kind(slot: dict[str, Any]) -> str:
    name = "_".join((slot.get("type") or slot.get("slot") or "").lower().split())
    return choose("slot type", name, _SLOT_TYPES)


def _slot(kind: str, slot: dict[str, Any]) -> str:
    def column(name: str) -> list[str]:
        value = slot.get(name) or []
        return [str(item or "").strip() for item in (value if isinstance(value, list) else [value])]

    def at(items: list[str], position: int) -> str:
        return items[position] if position < len(items) else ""

    types, sets, roles = column("semtype"), column("lexset"), column("role")
    alternatives = []
    for position in range(max(len(types), len(sets))):
        name, words, role = (at(items, position) for items in (types, sets, roles))
        listed = "{" + " | ".join(_listed(re.split(r"[,|]", words))) + "}" if words else ""
        if name:
            alternatives.append(f"[[{' '.join(_listed([name, role and f'= {role}', listed]))}]]")
        elif listed:
            alternatives.append(f"[{listed} = {role}]" if role else listed)
    filler = " | ".join(alternatives)
    if heads := " | ".join(_listed(re.split(r"[,|]", slot.get("advl_head") or ""))):
        return f"[{{{heads}}} {filler}]"
    if kind in ("clausal", "clausal_obj") and not filler:
        return "[CLAUSE]"
    if kind == "adverbial" and not filler:
        return f"[Adv[{(slot.get('advl_func') or 'Any').title().replace(' ', '')}]]"
    return f"[{filler}]" if len(alternatives) > 1 else filler
