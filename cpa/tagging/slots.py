"""The slots of its pattern that a line fills, each with its words and semantic type."""

from __future__ import annotations

from cpa.drafting.fillers import type_share
from cpa.drafting.slot_types import CATCH_ALL_TYPES
from cpa.matching.fits import FitStatus, PatternFit
from cpa.matching.readings import Filler, PreparedLine
from cpa.patterns.model import Slot
from cpa.semantics.hierarchy import Hierarchy
from cpa.semantics.meaning import HeadKind
from cpa.tagging.tags import FilledSlot, slot_names

# The least share of a noun's meaning that a type must have, for the noun to be given that type.
_POSSIBLE = 0.2  # if the slot asks for the type
_LIKELY = 0.5  # otherwise
_PAIRED_SIGNS = {"“": "”", '"': '"', "(": ")", "[": "]"}


def filled_slots(
    line: PreparedLine, pattern_fit: PatternFit, ontology: Hierarchy
) -> tuple[FilledSlot, ...]:
    """The slots of a pattern that have words in the line, in the pattern's order."""
    text = line.clause.text
    slots = pattern_fit.pattern.slots
    names = slot_names(slot.function for slot in slots)
    filled = []
    for name, slot, slot_fit in zip(names, slots, pattern_fit.slots, strict=False):
        fit = slot_fit.fit
        if not fit.span or fit.status in (FitStatus.MISSING, FitStatus.ABSENT):
            continue
        filler = line.filler(fit.phrase)
        start, end = _with_pairs_closed(text, *fit.span)
        filled.append(
            FilledSlot(
                name=name,
                function=str(slot.function),
                words=text[start:end],
                start=start,
                end=end,
                type=_type_of(filler, slot, ontology) if filler else "",
            )
        )
    return tuple(filled)


def _with_pairs_closed(text: str, start: int, end: int) -> tuple[int, int]:
    """The span, widened to take in the partner of a quotation mark or bracket that it holds.

    A phrase ends at its noun, which would cut `the “bottle”` short of its last sign.
    """
    for opener, closer in _PAIRED_SIGNS.items():
        openers = text.count(opener, start, end)
        closers = text.count(closer, start, end)
        is_balanced = openers % 2 == 0 if opener == closer else openers == closers
        if is_balanced:
            continue
        if openers and text.startswith(closer, end):
            end += 1
        elif closers and text.endswith(opener, 0, start):
            start -= 1
    return start, end


def _type_of(filler: Filler, slot: Slot, ontology: Hierarchy) -> str:
    """The slot's own type, if the noun has it; or else the narrowest that it probably has."""
    if filler.meaning.kind is HeadKind.NEUTRAL:
        return ""
    shares = {name: type_share(filler, name) for name in filler.meaning.types}
    resolved = map(ontology.resolve, slot.types)
    asked_for = [name for name in resolved if name and name not in CATCH_ALL_TYPES]

    if likely := [name for name in asked_for if shares.get(name, 0.0) >= _LIKELY]:
        return min(likely, key=ontology.share)  # the rarest says the most
    if possible := [name for name in asked_for if shares.get(name, 0.0) >= _POSSIBLE]:
        return max(possible, key=lambda name: shares[name])
    others = sorted(name for name, share in shares.items() if share >= _LIKELY)
    return max(others, key=lambda name: len(ontology.lineage[name]), default="")
