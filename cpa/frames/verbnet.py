"""Reading a VerbNet folder: its classes, their members, and the frames that it lists for them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cpa.frames.rules import rules_by_shape, simpler_shapes
from cpa.io.xml import elements
from cpa.support.errors import CpaError

_ROLE = r"\.[\w-]+"  # as in `PP.goal`
_PHRASE_SUFFIX = r"(?<=NP|PP)[-.]\S+"  # as in `NP-Dative`
# From VerbNet's descriptions to the codes of our shapes. They are applied in this order.
_SHAPE_CODES = (
    (r"(whether|if)\S* S.INF", "WH-INF"),
    (r"what S.INF", "WHAT-INF"),
    (r"(how|when|wh)\S*[ -]S.INF", "HOW-INF"),
    (r"(whether|if)\S* S", "WH-S"),
    (r"what S", "WHAT-S"),
    (r"(how|why)\S* S", "HOW-S"),
    (r"for NP S.INF", "FOR-INF"),
    (r"PP S.ING", "P-ING"),
    (r"that S", "THAT"),
    (r"S.Quote", "S"),
    (r"S.INF|to be \w+", "INF"),
    (r"S.ING", "ING"),
    (r"ADJP?\S*", "ADJ"),
    (r"ADVP?\S*", "ADV"),
    (r"\bVP", "BARE"),
)
_PARTICLES = frozenset({"up", "down", "out", "apart", "together"})  # those that descriptions name


@dataclass(frozen=True, slots=True)
class VerbNetMember:
    """A verb in one VerbNet class. A member of a subclass counts under its top-level class."""

    verb: str
    class_number: str  # such as `9.1`
    class_name: str  # such as `put`
    frames: frozenset[str]  # the numbers, in Briscoe's inventory, of the frames listed for it


def read_verbnet(folder: Path) -> list[VerbNetMember]:
    """Every member of every class in a folder of VerbNet's XML files."""
    members = []
    for path in sorted(folder.glob("*.xml")):
        with path.open("rb") as file:
            for verb_class in elements(path, file, "VNCLASS"):
                class_id = verb_class.get("ID", path.stem)  # such as `put-9.1`
                name, number = re.split(r"-(?=\d)|$", class_id, maxsplit=1)
                for verb, frames in _verbs_with_frames(verb_class, inherited=frozenset()):
                    member = VerbNetMember(
                        verb=verb, class_number=number or name, class_name=name, frames=frames
                    )
                    members.append(member)
    if not members:
        fix = "Name the folder that holds the XML files."
        raise CpaError("no VerbNet classes found", fix, folder)
    return members


def _verbs_with_frames(
    verb_class: Any, inherited: frozenset[str]
) -> Iterator[tuple[str, frozenset[str]]]:
    """The verbs of a class's XML element and of its subclasses, which inherit its frames."""
    frames = inherited
    for description in verb_class.iterfind("FRAMES/FRAME/DESCRIPTION"):
        frames |= _frame_numbers(description.get("primary", ""))
    for member in verb_class.iterfind("MEMBERS/MEMBER"):
        yield member.get("name", "").lower(), frames
    for subclass in verb_class.iterfind("SUBCLASSES/VNSUBCLASS"):
        yield from _verbs_with_frames(subclass, frames)


def _frame_numbers(description: str) -> set[str]:
    """The frames that share the shape of a description such as `NP V NP PP.goal`."""
    rules = rules_by_shape()
    known_shapes = [parts for parts in simpler_shapes(_shape(description)) if parts in rules]
    return {rule.number for rule in rules[known_shapes[0]]}


def _shape(description: str) -> tuple[str, ...]:
    """The codes of a description's complements: `("NP", "PP")` for `NP V NP PP.goal`."""
    without_roles = re.sub(_ROLE, "", description)
    before_verb, _, complements = f" {without_roles} ".partition(" V ")
    if _is_inversion(before_verb.split()):
        complements = complements.replace("NP", "", 1)  # the noun after the verb is its subject
        if "PP" in before_verb:
            complements += " PP"
    for pattern, code in _SHAPE_CODES:
        complements = re.sub(pattern, code, complements, count=1)
    words = re.sub(_PHRASE_SUFFIX, "", complements).split()
    codes = [word for word in words if word.isupper()]
    if not _PARTICLES.isdisjoint(words):
        codes.insert(0, "PRT")
    return tuple(codes)


def _is_inversion(before_verb: list[str]) -> bool:
    """Whether a description is like `There V NP` or `PP V NP`."""
    return bool(before_verb) and before_verb[0] in ("There", "PP") and "NP" not in before_verb
