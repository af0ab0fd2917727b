"""Choosing the lines that show a pattern best, for coverage, drafts and the dictionary alike."""

from __future__ import annotations

import heapq
from collections.abc import Sequence
from enum import IntEnum, StrEnum

from cpa.coverage.matched import MatchedLine, MatchedSample
from cpa.coverage.readability import content_words, faults_of, is_fragment
from cpa.matching.verdict import Certainty, Verdict

EXAMPLES = 3
MARK = "example mark"  # the key in a line's `extra`
_SHORTLIST = 10  # lines considered for each example that is wanted
# In the units of `faults_of`:
_TYPICALITY = 0.7  # for each standard deviation, of which only so many count:
_MOST_TYPICAL, _LEAST_TYPICAL = 1.0, -2.5
_DOUBT = 2.0  # for a line that the entry alone would give no chance of this pattern
_SHARED_WORD, _SHARED_FILLER = 0.5, 1.5  # with an example that is chosen already
_UNFIT = 12.0  # with more, a line is published only if its pattern has no other
_SAME_SENTENCE = 0.6  # of the content words


class Mark(StrEnum):
    PINNED = "pin"
    REJECTED = "reject"


class Standing(IntEnum):
    """A line is chosen only when none of better standing is left."""

    PINNED = 0
    LABELLED_NORM = 1
    SURE_NORM = 2
    UNSURE = 3
    EXPLOITATION = 4
    REJECTED = 5


def standing_of(item: MatchedLine) -> Standing:
    if mark := item.line.extra.get(MARK):
        return Standing.PINNED if mark == Mark.PINNED else Standing.REJECTED
    if item.verdict is Verdict.EXPLOITATION:
        return Standing.EXPLOITATION if item.given else Standing.UNSURE
    if item.verdict is not Verdict.NORM or item.certainty is Certainty.DOUBTFUL:
        return Standing.UNSURE
    return Standing.LABELLED_NORM if item.given else Standing.SURE_NORM


def best_examples(
    sample: MatchedSample, rows: Sequence[int], count: int = EXAMPLES
) -> list[MatchedLine]:
    """For a report. Labelled exploitations, then rejected lines, serve only if there is no other."""
    standings = {row: standing_of(sample.lines[row]) for row in rows}
    worst = max(Standing.UNSURE, min(standings.values(), default=Standing.UNSURE))
    return _chosen(sample, rows, [row for row in rows if standings[row] <= worst], count)


def published_examples(
    sample: MatchedSample, rows: Sequence[int], count: int = EXAMPLES
) -> list[MatchedLine]:
    """As `best_examples`, less any that a dictionary could not stand behind. All pins are kept."""
    standings = {row: standing_of(sample.lines[row]) for row in rows}
    pinned = sum(own is Standing.PINNED for own in standings.values())
    # A sentence that is labelled otherwise must not get in by way of an unlabelled copy.
    labels = {sample.lines[row].label for row in rows}
    barred = {x.case.sentence for x in sample.lines if x.line.label and x.line.label not in labels}
    usable = [
        row
        for row, standing in standings.items()
        if standing < Standing.SURE_NORM
        or (standing is Standing.SURE_NORM and sample.lines[row].case.sentence not in barred)
    ]
    fit = [r for r in usable if standings[r] is Standing.PINNED or not _is_unfit(sample.lines[r])]
    most = max(count, pinned) if fit else 1
    return _chosen(sample, rows, fit or usable, most if count else 0)


def _is_unfit(item: MatchedLine) -> bool:
    return is_fragment(item.clause) or faults_of(item) > _UNFIT


def _chosen(
    sample: MatchedSample, rows: Sequence[int], usable: Sequence[int], count: int
) -> list[MatchedLine]:
    if not (usable and count):
        return []
    lines, costs = sample.lines, _costs(sample, rows, usable)
    waiting = heapq.nsmallest(_SHORTLIST * count, usable, key=costs.__getitem__)
    words = {row: content_words(lines[row]) for row in waiting}
    fillers = {row: _free_fillers(lines[row]) for row in waiting}
    chosen: list[int] = []

    def cost_beside_chosen(row: int) -> tuple[Standing, float]:
        repeated = sum(
            _SHARED_WORD * len(words[row] & words[other])
            + _SHARED_FILLER * len(fillers[row] & fillers[other])
            for other in chosen
        )
        return costs[row][0], costs[row][1] + repeated

    def repeats(row: int, other: int) -> bool:
        originals = sample.kinship.originals
        return (
            originals[row] == originals[other]
            or lines[row].case.sentence == lines[other].case.sentence
            or len(words[row] & words[other])
            > _SAME_SENTENCE * max(1, len(words[row] | words[other]))
        )

    while waiting and len(chosen) < count:
        chosen.append(best := min(waiting, key=cost_beside_chosen))
        waiting.remove(best)
        waiting = [r for r in waiting if costs[r][0] is Standing.PINNED or not repeats(r, best)]
    return [lines[row] for row in chosen]


def _costs(
    sample: MatchedSample, rows: Sequence[int], usable: Sequence[int]
) -> dict[int, tuple[Standing, float]]:
    typicality = sample.kinship.typicality(rows)
    scaled = (typicality - typicality.mean()) / (typicality.std() or 1)
    typical = dict(zip(rows, scaled.clip(_LEAST_TYPICAL, _MOST_TYPICAL).tolist(), strict=True))
    costs = {}
    for row in usable:
        item = sample.lines[row]
        doubt = 1 - item.match.probabilities.get(item.label, 0.0)
        faults = faults_of(item) + _DOUBT * doubt - _TYPICALITY * typical[row]
        costs[row] = standing_of(item), faults
    return costs


def _free_fillers(item: MatchedLine) -> set[str]:
    phrases = (own.fit.phrase for own in item.fit.slots if own.slot) if item.fit else ()
    return {phrase.lemma for phrase in phrases if phrase}
