"""A VerbNet folder: its classes, their members, and the frames that it lists for them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cpa.frames.rules import rules_by_shape, simpler_shapes
from cpa.io.xml import elements
from cpa.support.errors import CpaError

_ROLE = r"\.[\w-]+"
_CODES = (
    (r"(whether|if)\S* S.INF", "WH-INF"), (r"what S.INF", "WHAT-INF"), (r"(how|when|wh)\S*[ -]S.INF", "HOW-INF"),
    (r"(whether|if)\S* S", "WH-S"), (r"what S", "WHAT-S"), (r"(how|why)\S* S", "HOW-S"),
    (r"for NP S.INF", "FOR-INF"), (r"PP S.ING", "P-ING"), (r"that S", "THAT"), (r"S.Quote", "S"),
    (r"S.INF|to be \w+", "INF"), (r"S.ING", "ING"), (r"ADJP?\S*", "ADJ"), (r"ADVP?\S*", "ADV"),
    (r"\bVP", "BARE"), (r"(?<=NP|PP)[-.]\S+", ""),
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class Member:
    verb: str
    number: str  # of the top-level class
    name: str
    frames: frozenset[str]


def read_verbnet(folder: Path) -> list[Member]:
    members: list[Member] = []
    for path in sorted(folder.glob("*.xml")):
        with path.open("rb") as file:
            for top in elements(path, file, "VNCLASS"):
                name, number = re.split(r"-(?=\d)|$", top.get("ID", path.stem), maxsplit=1)
                members += (
                    Member(verb, number or name, name, frames)
                    for verb, frames in _members(top, frozenset())
                )
    if not members:
        raise CpaError(
            "no VerbNet classes found", "Name the folder that holds the XML files.", folder
        )
    return members


def _members(element: Any, inherited: frozenset[str]) -> Iterator[tuple[str, frozenset[str]]]:
    descriptions = element.iterfind("FRAMES/FRAME/DESCRIPTION")
    frames = inherited.union(*(_numbers(d.get("primary", "")) for d in descriptions))
    for member in element.iterfind("MEMBERS/MEMBER"):
        yield member.get("name", "").lower(), frames
    for subclass in element.iterfind("SUBCLASSES/VNSUBCLASS"):
        yield from _members(subclass, frames)


def _numbers(description: str) -> set[str]:
    """The frames that share the shape of a description such as `NP V NP PP.goal`."""
    before, _, text = f" {re.sub(_ROLE, '', description)} ".partition(" V ")
    if "NP" not in before.split() and before.split()[:1] in (["There"], ["PP"]):
        # An inversion: the noun after the verb is its subject.
        text = text.replace("NP", "", 1) + " PP" * ("PP" in before)
    for old, new in _CODES:
        text = re.sub(old, new, text, count=0 if not new else 1)
    words = text.split()
    parts = ["PRT"] * any(w in ("up", "down", "out", "apart", "together") for w in words)
    shapes = simpler_shapes((*parts, *(word for word in words if word.isupper())))
    return next(
        {rule.number for rule in rules_by_shape()[s]} for s in shapes if s in rules_by_shape()
    )
