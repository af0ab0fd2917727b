"""Whether an entry has a drafted pattern already, in whatever words or dialect."""

from __future__ import annotations

from collections.abc import Sequence

from cpa.drafting.fillers import HUMAN
from cpa.drafting.slot_types import ANYTHING, GROUPS_OF_PEOPLE, is_subtype
from cpa.drafting.wordings import WordingSearch, are_norms, spread
from cpa.patterns.model import Pattern, Slot
from cpa.semantics.hierarchy import Hierarchy
from cpa.semantics.words.nouns import word_keys

_LEAST_SHARE_TAKEN = 0.8  # by the entry's pattern, of the lines that the draft takes
_MOST_TESTED = 60  # lines


def is_in_entry(search: WordingSearch, draft: Pattern, rows: Sequence[int]) -> bool:
    """Whether a pattern of the entry takes the draft's lines, and the draft asks for nothing more."""
    matcher = search.sample.matcher
    alike = [
        pattern
        for pattern in matcher.patterns
        if _asks_nothing_more(draft, pattern, matcher.lexicon.ontology)
    ]
    if not alike:
        return False
    form = search.form_scores([draft, *alike], spread(rows, _MOST_TESTED))
    by_draft, *by_entry = are_norms(form).sum(axis=0)
    return max(by_entry) >= _LEAST_SHARE_TAKEN * by_draft


def _asks_nothing_more(draft: Pattern, pattern: Pattern, ontology: Hierarchy) -> bool:
    """Whether each slot that the draft requires is one that the pattern has, with the same contents.

    Indices, roles, flags, the example words of a type and the order of the slots make no difference.
    """
    if draft.verb.starred != pattern.verb.starred:
        return False
    return all(
        any(_says_nothing_new(slot, other, ontology) for other in pattern.slots)
        for slot in draft.slots
        if not slot.optional
    )


def _says_nothing_new(slot: Slot, other: Slot, ontology: Hierarchy) -> bool:
    """Whether a drafted slot says only what the other says already, in the same place."""
    options = [
        option
        for option in other.options
        if option.function is slot.function
        and (not slot.prepositions or set(option.prepositions) & set(slot.prepositions))
    ]
    if not options:
        return False
    if slot.types:
        listed_types = [option.type for option in options if option.type]
        return all(_adds_nothing(name, slot, listed_types, ontology) for name in slot.types)
    if slot.words:
        listed = {key for option in options for word in option.words for key in word_keys(word)}
        return sum(1 for word in slot.words if word_keys(word) & listed) >= len(slot.words) / 2
    kinds = {(option.clause, option.adverbial) for option in slot.options}
    return any((option.clause, option.adverbial) in kinds for option in options)


def _adds_nothing(name: str, slot: Slot, listed: Sequence[str], ontology: Hierarchy) -> bool:
    """Whether one of a drafted slot's types is listed, or is only a vaguer way to say one that is."""
    resolved = {ontology.resolve(other) for other in listed}
    if name in (*resolved, ANYTHING) or (name in GROUPS_OF_PEOPLE and HUMAN in resolved):
        return True
    return not slot.words and any(is_subtype(other, name, ontology) for other in listed)
