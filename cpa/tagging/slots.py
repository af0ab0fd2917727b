"""The slots of its pattern that a line fills, each with its words and semantic type."""

from __future__ import annotations

from collections.abc import Iterator

from cpa.drafting.fillers import type_share
from cpa.drafting.slot_types import CATCH_ALL_TYPES
from cpa.matching.fits import FitStatus, PatternFit
from cpa.matching.readings import Filler, PreparedLine
from cpa.patterns.model import Slot
from cpa.semantics.hierarchy import Hierarchy
from cpa.semantics.meaning import HeadKind
from cpa.tagging.tags import FilledSlot, slot_names

_POSSIBLE, _LIKELY = 0.2, 0.5  # shares of a noun's meaning: for a type that the slot names, and any
_PAIRS = {"“": "”", '"': '"', "(": ")", "[": "]"}


def filled_slots(case: PreparedLine, fit: PatternFit, ontology: Hierarchy) -> Iterator[FilledSlot]:
    names = slot_names(slot.function for slot in fit.pattern.slots)
    for name, slot, own in zip(names, fit.pattern.slots, fit.slots, strict=False):
        if own.fit.span and own.fit.status not in (FitStatus.MISSING, FitStatus.ABSENT):
            filler = case.filler(own.fit.phrase)
            start, end = _with_pairs_closed(case.clause.text, *own.fit.span)
            kind = _type_of(filler, slot, ontology) if filler else ""
            yield FilledSlot(
                name, str(slot.function), case.clause.text[start:end], start, end, kind
            )


def _with_pairs_closed(text: str, start: int, end: int) -> tuple[int, int]:
    """A phrase ends at its noun, which would cut `the “bottle”` short of its last sign."""
    for opener, closer in _PAIRS.items():
        opened, closed = text.count(opener, start, end), text.count(closer, start, end)
        if opened % 2 if opener == closer else opened != closed:
            if opened and text.startswith(closer, end):
                end += 1
            elif closed and text.endswith(opener, 0, start):
                start -= 1
    return start, end


def _type_of(filler: Filler, slot: Slot, ontology: Hierarchy) -> str:
    """The slot's own type, if the noun has it; or else the narrowest that it probably has."""
    types = {name: type_share(filler, name) for name in filler.meaning.types}
    if filler.meaning.kind is HeadKind.NEUTRAL:
        return ""
    asked = [n for n in map(ontology.resolve, slot.types) if n and n not in CATCH_ALL_TYPES]
    if fitting := [name for name in asked if types.get(name, 0.0) >= _POSSIBLE]:
        likely = [name for name in fitting if types[name] >= _LIKELY]
        return min(likely, key=ontology.share) if likely else max(fitting, key=types.__getitem__)
    likely = sorted(name for name, share in types.items() if share >= _LIKELY)
    return min(likely, key=lambda name: -len(ontology.lineage[name]), default="")
