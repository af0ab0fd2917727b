"""Changes that the fillers suggest to the slots of an entry: other types, and more words."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from cpa.drafting.fillers import lemma_of, type_share
from cpa.drafting.grouping import rows_of_pattern
from cpa.drafting.rewording import narrow_slot, widen_slot
from cpa.drafting.slot_contents import SlotContents
from cpa.drafting.slot_types import best_types
from cpa.good_examples.selection import best_examples
from cpa.matched_sample import MatchedSample
from cpa.matching.evidence import Sign
from cpa.matching.fits import WRONG_FILLER, Fit
from cpa.matching.readings import Filler
from cpa.patterns.model import Pattern, Slot
from cpa.semantics.hierarchy import Hierarchy
from cpa.semantics.meaning import HeadKind

# To widen a slot, so many of its fillers must lie outside it.
_LEAST_FILLERS_TO_WIDEN = 3
_LEAST_SHARE_TO_WIDEN = 0.15
# To narrow a slot, so many of its fillers must have the narrower type.
_LEAST_FILLERS_TO_NARROW = 8
_LEAST_SHARE_TO_NARROW = 0.85

_LEAST_TYPE_SHARE = 0.5  # of a filler's meaning, for it to count as having a type
_LEAST_WORDS_FOR_A_TYPE = 3  # different words
_MOST_WORDS_SHOWN = 5
_LEAST_LINES_FOR_A_WORD = 2


@dataclass(frozen=True, slots=True)
class TypeSuggestion:
    """A wider or narrower semantic type for a slot.

    Attributes:
        pattern: The pattern's number.
        slot: The slot's function, such as `object`.
        direction: `wider` or `narrower`.
        types: The types to add, if wider; or to put in the place of the slot's, if narrower.
        text: The pattern with that change.
        lines: How many lines speak for the change.
        words: The commonest fillers of the slot in those lines.
    """

    pattern: str
    slot: str
    direction: str
    types: list[str]
    text: str
    lines: int
    words: list[str]


@dataclass(frozen=True, slots=True)
class RecurringWord:
    """A noun that keeps filling a slot whose types and words do not allow it.

    Attributes:
        pattern: The pattern's number.
        slot: The slot's function, such as `object`.
        word: The noun's lemma.
        lines: How many lines have it there, with near-duplicates counted once.
        examples: The best of those lines, each with its target in angle brackets.
    """

    pattern: str
    slot: str
    word: str
    lines: int
    examples: list[str]


@dataclass(frozen=True, slots=True)
class _SlotUse:
    """The filler of a slot in one row, and whether it lies outside the slot's types and words."""

    row: int
    filler: Filler
    is_outside: bool


def suggest_types(sample: MatchedSample) -> Iterator[TypeSuggestion]:
    """A type for each slot whose fillers often lie outside it, or nearly all have a narrower one."""
    for pattern in sample.matcher.entry.patterns:
        for slot, uses in _uses_by_slot(sample, pattern).items():
            if suggestion := _type_suggestion(pattern, slot, uses, sample.matcher.lexicon.ontology):
                yield suggestion


def find_recurring_words(sample: MatchedSample) -> tuple[list[RecurringWord], list[RecurringWord]]:
    """Two lists of nouns that keep filling a slot which does not allow them, the commonest first.

    The first has those for slots that list words, which might list these too. The second has those
    for the other slots, which are exploitations that may be norms by now.
    """
    for_sets: list[RecurringWord] = []
    exploitations: list[RecurringWord] = []
    for pattern in sample.matcher.entry.patterns:
        for slot, uses in _uses_by_slot(sample, pattern).items():
            words = _recurring_words(sample, pattern, slot, uses)
            if slot.words:
                for_sets += words
            else:
                exploitations += words
    for_sets.sort(key=lambda word: -word.lines)
    exploitations.sort(key=lambda word: -word.lines)
    return for_sets, exploitations


def _uses_by_slot(sample: MatchedSample, pattern: Pattern) -> dict[Slot, list[_SlotUse]]:
    """For each of the pattern's slots, the fillers of a known type that its lines have there."""
    uses = defaultdict(list)
    for row in sample.random_rows(rows_of_pattern(sample, pattern.number)):
        matched = sample.lines[row]
        if matched.fit is None or matched.fit.pattern is not pattern:
            continue
        for slot_fit in matched.fit.slots:
            slot, fit = slot_fit.slot, slot_fit.fit
            filler = matched.prepared.filler(fit.phrase)
            if slot and filler and filler.meaning.types:
                uses[slot].append(_SlotUse(row, filler, _is_outside(slot, fit)))
    return uses


def _is_outside(slot: Slot, fit: Fit) -> bool:
    """Whether the filler deviates from the slot, or fits only by being like the words it lists."""
    if fit.status in WRONG_FILLER:
        return True
    if not slot.words:
        return False
    main_sign, _strength = fit.signs[0]
    return main_sign is Sign.NEAR_SET


def _type_suggestion(
    pattern: Pattern, slot: Slot, uses: Sequence[_SlotUse], ontology: Hierarchy
) -> TypeSuggestion | None:
    """The wider or narrower type that one slot's fillers suggest, if any."""
    listed = {name for name in map(ontology.resolve, slot.types) if name}
    if not listed:
        return None
    outside = [use.filler for use in uses if use.is_outside]
    is_too_narrow = len(outside) >= max(_LEAST_FILLERS_TO_WIDEN, _LEAST_SHARE_TO_WIDEN * len(uses))
    fillers = outside if is_too_narrow else [use.filler for use in uses]
    types = best_types(fillers, ontology)
    if not types:
        return None

    name = types[0]
    of_type = [filler for filler in fillers if type_share(filler, name) >= _LEAST_TYPE_SHARE]
    words = Counter(lemma_of(filler) for filler in of_type)
    if len(words) < _LEAST_WORDS_FOR_A_TYPE:
        return None

    lineage = ontology.lineage[name]
    is_below_listed = name not in listed and listed <= lineage
    least_to_narrow = max(_LEAST_FILLERS_TO_NARROW, _LEAST_SHARE_TO_NARROW * len(uses))
    if is_too_narrow and listed.isdisjoint(lineage):
        direction = "wider"
        text = widen_slot(pattern, slot, SlotContents(types=(name,)), ontology)
    elif is_below_listed and not slot.words and len(of_type) >= least_to_narrow:
        direction = "narrower"
        text = narrow_slot(pattern, slot, name)
    else:
        return None
    if not text:
        return None
    return TypeSuggestion(
        pattern=pattern.number,
        slot=str(slot.function),
        direction=direction,
        types=[name],
        text=text,
        lines=len(of_type),
        words=[word for word, _count in words.most_common(_MOST_WORDS_SHOWN)],
    )


def _recurring_words(
    sample: MatchedSample, pattern: Pattern, slot: Slot, uses: Sequence[_SlotUse]
) -> list[RecurringWord]:
    """The common nouns that lie outside one slot in several lines."""
    rows_by_word = defaultdict(list)
    for use in uses:
        if use.is_outside and use.filler.meaning.kind is HeadKind.NOUN:
            rows_by_word[lemma_of(use.filler)].append(use.row)
    return [
        RecurringWord(
            pattern=pattern.number,
            slot=str(slot.function),
            word=word,
            lines=len(rows),
            examples=[matched.line.marked() for matched in best_examples(sample, rows)],
        )
        for word, rows in rows_by_word.items()
        if len(rows) >= _LEAST_LINES_FOR_A_WORD
    ]
