"""The slots of its pattern that a line fills, with their words and types, and those it breaks."""

from __future__ import annotations

from dataclasses import replace

from cpa.drafting.fillers import type_share
from cpa.drafting.slot_types import CATCH_ALL_TYPES
from cpa.matching.evidence import Sign
from cpa.matching.fits import Fit, FitStatus, PatternFit
from cpa.matching.form.wanted_types import reading_among
from cpa.matching.readings import Filler, PreparedLine
from cpa.patterns.model import Function, Slot
from cpa.semantics.hierarchy import Hierarchy
from cpa.semantics.meaning import HeadKind
from cpa.syntax.clause import Clause, Span
from cpa.tagging.tags import BrokenSlot, FilledSlot, slot_names

# The least share of a noun's meaning that a type must have, for the noun to be given that type.
_POSSIBLE = 0.2  # if the slot asks for the type
_LIKELY = 0.5  # otherwise
_PAIRED_SIGNS = {"“": "”", '"': '"', "(": ")", "[": "]"}


def filled_slots(
    line: PreparedLine, pattern_fit: PatternFit, ontology: Hierarchy
) -> tuple[FilledSlot, ...]:
    """The slots of a pattern that have words in the line, in the pattern's order."""
    clause = line.clause
    slots = pattern_fit.pattern.slots
    names = slot_names(slot.function for slot in slots)
    filled = []
    for name, slot, slot_fit in zip(names, slots, pattern_fit.slots, strict=False):
        fit = slot_fit.fit
        is_empty = fit.status in (FitStatus.MISSING, FitStatus.ABSENT)
        if not fit.span or is_empty or _is_guessed(fit, clause):
            continue
        filler = line.filler(fit.phrase)
        start, end = _whole_span(fit.span, fit, pattern_fit, clause)
        if small_clause := _small_clause_as_object(fit, pattern_fit, clause):
            start, end = _with_pairs_closed(clause.text, *small_clause)
            filler = None  # a clause has no type
        filled.append(
            FilledSlot(
                name=name,
                function=str(slot.function),
                words=clause.text[start:end],
                start=start,
                end=end,
                type=_type_of(filler, slot, fit, ontology) if filler else "",
            )
        )
    return tuple(filled)


def broken_slots(clause: Clause, pattern_fit: PatternFit) -> tuple[BrokenSlot, ...]:
    """The slots in which a line departs from a pattern."""
    names = slot_names(slot.function for slot in pattern_fit.pattern.slots)
    # What follows the pattern's own slots is the verb's form, and the parts that are left over.
    names += [slot_fit.name.replace(" ", "_") for slot_fit in pattern_fit.slots[len(names) :]]
    deviations = pattern_fit.deviations
    broken = []
    for name, slot_fit in zip(names, pattern_fit.slots, strict=True):
        if slot_fit not in deviations:
            continue
        fit = slot_fit.fit
        slot = BrokenSlot(name=name, problem=str(fit.status), words="", start=None, end=None)
        if fit.span:
            start, end = _whole_span(fit.span, fit, pattern_fit, clause)
            slot = replace(slot, words=clause.text[start:end], start=start, end=end)
        broken.append(slot)
    return tuple(broken)


def _is_guessed(fit: Fit, clause: Clause) -> bool:
    """Whether the words belong to another clause, as `she` does in `she left without paying`."""
    return fit.phrase is not None and fit.phrase.inferred and clause.modified is None


def _whole_span(span: Span, fit: Fit, pattern_fit: PatternFit, clause: Clause) -> Span:
    """A slot's words with all their conjuncts and modifiers, up to where another slot starts."""
    start, end = span
    if fit.phrase and fit.phrase.span == span:
        start, end = fit.phrase.coordination or span
    for prepositional in clause.prepositionals:
        if prepositional.span == span:
            start, end = prepositional.whole_span
    # The parser may have attached to this noun a phrase that the pattern gives a slot of its own.
    head_end = fit.phrase.head[1] if fit.phrase else span[1]
    for other_start, other_end in _slot_spans(pattern_fit):
        if head_end <= other_start < end:
            end = len(clause.text[:other_start].rstrip(" ,"))
        elif fit.part is Function.CLAUSE and other_start == start and other_end < end:
            start = end - len(clause.text[other_end:end].lstrip())  # its subject is the object
    return _with_pairs_closed(clause.text, start, end)


def _small_clause_as_object(fit: Fit, pattern_fit: PatternFit, clause: Clause) -> Span | None:
    """The whole of `it to work`, if `it` is the object and no other slot has `to work`.

    What is wanted in `we want it to work` is not `it`, so only a pattern that has a slot for each
    part takes them apart.
    """
    if not clause.small_clause or fit.part is not Function.OBJECT or not fit.span:
        return None
    start, end = clause.small_clause
    inside = [span for span in _slot_spans(pattern_fit) if start <= span[0] < end]
    return clause.small_clause if inside == [fit.span] else None


def _slot_spans(pattern_fit: PatternFit) -> list[Span]:
    """The spans of the words that fill the pattern's own slots."""
    return [each.fit.span for each in pattern_fit.slots if each.slot and each.fit.span]


def _with_pairs_closed(text: str, start: int, end: int) -> tuple[int, int]:
    """The span, widened to take in the partner of a quotation mark or bracket that it holds.

    A phrase ends at a word, which would cut `the “bottle”` short of its last sign.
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


def _type_of(filler: Filler, slot: Slot, fit: Fit, ontology: Hierarchy) -> str:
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
    if asked_for and fit.main_sign is Sign.OTHER_SENSE:
        return reading_among(filler, asked_for)
    others = sorted(name for name, share in shares.items() if share >= _LIKELY)
    return max(others, key=lambda name: len(ontology.lineage[name]), default="")
