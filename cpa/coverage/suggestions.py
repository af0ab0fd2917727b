"""All that the lines suggest for an entry: new patterns, and changes to those that it has."""

from __future__ import annotations

from dataclasses import dataclass

from cpa.corpus.labels import UNCLASSIFIED
from cpa.coverage import revisions
from cpa.coverage.gaps import Gap, find_gaps
from cpa.coverage.matched import MatchedSample

MOST_DRAFTS = 20


@dataclass(frozen=True, slots=True)
class Suggestions:
    verb: str
    lines: int
    verb_uses: int
    has_entry: bool
    unexplained: int  # the lines with no pattern, by their labels or by the matcher
    left_over: list[str]  # the ids of those that are in no draft, listed or not
    patterns: list[Gap]
    more_patterns: int  # beyond the limit
    splits: list[revisions.Split]
    merges: list[revisions.Merge]
    types: list[revisions.Retyping]
    words: list[revisions.Filling]
    exploitations: list[revisions.Filling]


def suggest_patterns(sample: MatchedSample, limit: int = MOST_DRAFTS) -> Suggestions:
    gaps, uncovered = find_gaps(sample), sample.by_label[UNCLASSIFIED]
    drafted = {own for gap in gaps for own in gap.ids}
    return Suggestions(
        sample.matcher.entry.verb,
        len(sample.lines),
        len(sample.uses),
        bool(sample.matcher.patterns),
        len(uncovered),
        [own for row in uncovered if (own := sample.lines[row].line.id) not in drafted],
        gaps[:limit],
        len(gaps[limit:]),
        list(revisions.splits(sample)),
        list(revisions.merges(sample)),
        list(revisions.retypings(sample)),
        *revisions.fillings(sample),
    )
