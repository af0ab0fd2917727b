"""All that the lines suggest for an entry: new patterns, and changes to those that it has."""

from __future__ import annotations

from dataclasses import dataclass

from cpa.corpus.labels import UNCLASSIFIED
from cpa.drafting.gaps import Gap, find_gaps
from cpa.drafting.slot_changes import (
    RecurringWord,
    TypeSuggestion,
    find_recurring_words,
    suggest_types,
)
from cpa.drafting.splits_and_merges import (
    MergeSuggestion,
    SplitSuggestion,
    suggest_merges,
    suggest_splits,
)
from cpa.matched_sample import MatchedSample

MOST_DRAFTS = 20


@dataclass(frozen=True, slots=True)
class Suggestions:
    """The patterns that a verb's lines suggest, and the changes that they suggest to its entry.

    `cpa.suggest` returns it.

    Attributes:
        verb: The verb.
        lines: How many lines there are.
        verb_uses: How many of those in the random sample are verb uses, and so not `x`.
        found_by_search: How many of the lines a search found. Counts of uses leave them out.
        model_labelled: How many of the lines count as a language model answered.
        has_entry: Whether the verb has an entry with any patterns.
        unexplained: How many of the `verb_uses` have no pattern, by their labels or by the matcher.
        left_over: The ids of all lines with no pattern and no draft, even one beyond the limit.
        patterns: The drafts of new patterns, those that explain the most first.
        more_patterns: How many more drafts there are beyond the limit.
        splits: Patterns that may hold two or more meanings.
        merges: Pairs of patterns that little tells apart.
        types: Wider or narrower types for slots.
        words: Nouns that a slot's set of words might list too.
        exploitations: Nouns that keep breaking a slot's type, and may be norms by now.
        dismissed_gaps: How many more drafts there are, whose gaps have been dismissed.
    """

    verb: str
    lines: int
    verb_uses: int
    found_by_search: int
    model_labelled: int
    has_entry: bool
    unexplained: int
    left_over: list[str]
    patterns: list[Gap]
    more_patterns: int
    splits: list[SplitSuggestion]
    merges: list[MergeSuggestion]
    types: list[TypeSuggestion]
    words: list[RecurringWord]
    exploitations: list[RecurringWord]
    dismissed_gaps: int = 0


def suggest_patterns(sample: MatchedSample, limit: int = MOST_DRAFTS) -> Suggestions:
    """All the suggestions for the sample's entry, with up to `limit` drafts of new patterns."""
    gaps = find_gaps(sample)
    drafted_ids = {line_id for gap in gaps for line_id in gap.ids}
    unexplained_ids = [sample.lines[row].line.id for row in sample.by_label[UNCLASSIFIED]]
    words_for_sets, exploitations = find_recurring_words(sample)
    return Suggestions(
        verb=sample.matcher.entry.verb,
        lines=len(sample.lines),
        verb_uses=len(sample.random_uses),
        found_by_search=sample.found_by_search,
        model_labelled=sum(1 for matched in sample.lines if matched.answer),
        has_entry=bool(sample.matcher.patterns),
        unexplained=len(sample.random_rows(sample.by_label[UNCLASSIFIED])),
        left_over=[line_id for line_id in unexplained_ids if line_id not in drafted_ids],
        patterns=gaps[:limit],
        more_patterns=len(gaps[limit:]),
        splits=list(suggest_splits(sample)),
        merges=list(suggest_merges(sample)),
        types=list(suggest_types(sample)),
        words=words_for_sets,
        exploitations=exploitations,
    )
