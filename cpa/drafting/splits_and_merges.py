"""Patterns that hold two meanings, and pairs of patterns that nothing tells apart."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from cpa.corpus.labels import label_order
from cpa.drafting.drafts import DraftPattern, draft_parts
from cpa.drafting.grouping import rows_of_pattern
from cpa.drafting.line_syntax import commonest_syntax
from cpa.good_examples.selection import best_examples
from cpa.matched_sample import MatchedSample

_LEAST_LINES_OF_A_PART = 5
_LEAST_SHARE_OF_A_PART = 0.15  # of the pattern's lines
_LEAST_LINES_TO_MERGE = 3  # of each pattern
_LEAST_CONFUSION_TO_MERGE = 0.2

# Mean log odds that the lines of two groups have one pattern
_SPLIT_BELOW = -0.45
_MERGE_ABOVE = 0.3


@dataclass(frozen=True, slots=True)
class SplitSuggestion:
    """A pattern whose lines fall into groups that are far apart in meaning.

    Attributes:
        pattern: The pattern's number.
        parts: A draft for each group, the largest first.
    """

    pattern: str
    parts: list[DraftPattern]


@dataclass(frozen=True, slots=True)
class MergeSuggestion:
    """Two patterns that little tells apart, which might be merged or worded more sharply.

    Attributes:
        patterns: Their numbers.
        lines: How many lines they have together, with near-duplicates counted once.
        examples: The best example of each, with its target in angle brackets.
    """

    patterns: tuple[str, str]
    lines: int
    examples: list[str]


def suggest_splits(sample: MatchedSample) -> Iterator[SplitSuggestion]:
    """The patterns whose lines fall into large groups that are far apart."""
    # Without the labels, which would hold a pattern's lines together.
    pair_scores = replace(sample.pair_scores, labels=np.full(len(sample.lines), ""))
    for number in sample.matcher.entry.numbers:
        rows = rows_of_pattern(sample, number)
        least = max(_LEAST_LINES_OF_A_PART, _LEAST_SHARE_OF_A_PART * len(rows))
        groups = [group for group in pair_scores.groups(rows) if len(group) >= least]
        if not groups:
            continue
        largest, *others = groups
        apart = [group for group in others if pair_scores.between(largest, group) < _SPLIT_BELOW]
        if apart:
            parts = draft_parts(sample, [largest, *apart])
            yield SplitSuggestion(pattern=number, parts=parts)


def suggest_merges(sample: MatchedSample) -> Iterator[MergeSuggestion]:
    """The pairs of patterns whose lines are alike in syntax and meaning, and are often confused."""
    rows = {number: rows_of_pattern(sample, number) for number in sample.matcher.entry.numbers}
    numbers = [number for number in rows if len(rows[number]) >= _LEAST_LINES_TO_MERGE]
    syntax = {number: commonest_syntax(sample, rows[number]) for number in numbers}
    for first, second in combinations(sorted(numbers, key=label_order), 2):
        if syntax[first] != syntax[second]:
            continue
        if sample.pair_scores.between(rows[first], rows[second]) <= _MERGE_ABOVE:
            continue
        first_as_second = _confusion(sample, rows[first], right=first, wrong=second)
        second_as_first = _confusion(sample, rows[second], right=second, wrong=first)
        if (first_as_second + second_as_first) / 2 >= _LEAST_CONFUSION_TO_MERGE:
            examples = [best_examples(sample, rows[number], 1)[0] for number in (first, second)]
            yield MergeSuggestion(
                patterns=(first, second),
                lines=len(rows[first]) + len(rows[second]),
                examples=[matched.line.marked() for matched in examples],
            )


def _confusion(sample: MatchedSample, rows: Sequence[int], *, right: str, wrong: str) -> float:
    """Of the probability that the matcher gives two patterns, the wrong one's mean share."""
    probabilities = [sample.lines[row].match.probabilities for row in rows]
    for_right = np.array([by_label[right] for by_label in probabilities])
    for_wrong = np.array([by_label[wrong] for by_label in probabilities])
    return float((for_wrong / (for_right + for_wrong + 1e-9)).mean())
