"""Gaps: groups of lines that the entry does not explain, as probable missing patterns."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace

import numpy as np

from cpa.coverage.drafts import Draft, draft_of, groups_of
from cpa.coverage.fillers import describe
from cpa.coverage.matched import MatchedSample
from cpa.coverage.revisions import widened
from cpa.matching.evidence import OUTSIDE
from cpa.senses.groups import LEAST_LINES

ADD, WIDEN = "add", "widen"
_OPEN = 0.15  # the least chance of having no pattern, for a line to be looked at
_LIKELY = 0.35  # the mean chance from which a gap is more than a hint
_LEAST_GAINED = 2  # one line makes no pattern
_SAME_FAULT = 0.6  # of a gap's lines


@dataclass(frozen=True, slots=True)
class Gap(Draft):
    probability: float  # that one of its lines has no pattern
    action: str  # ADD the draft; or WIDEN a slot of `pattern`, which then reads `widened`
    pattern: str  # the nearest
    slot: str
    widened: str
    is_likely: bool  # or else it is only a hint


def find_gaps(sample: MatchedSample, limit: int | None = None) -> list[Gap]:
    """The gaps that leave the most lines unexplained come first. With no entry, all groups are gaps."""
    chances = np.array([item.no_pattern for item in sample.lines])
    groups = groups_of(sample, [row for row in sample.uses if chances[row] >= _OPEN])

    def rank(group: list[int]) -> float:
        return -float((chances[sample.kinship.distinct(group)] ** 2).sum())

    # Groups that come out in the same words are one pattern.
    drafted: dict[tuple[str, str], tuple[list[int], Draft]] = {}
    for group in sorted(groups, key=rank):
        if len(drafted) == limit:
            break
        draft = draft_of(sample, group)
        if (wording := (draft.text, draft.implicature)) in drafted:
            group = sorted(drafted[wording][0] + group)
            draft = replace(draft_of(sample, group), text=draft.text, implicature=draft.implicature)
        drafted[wording] = group, draft
    ranked = sorted(drafted.values(), key=lambda found: rank(found[0]))
    return [_gap(sample, rows, draft, float(chances[rows].mean())) for rows, draft in ranked]


def _gap(sample: MatchedSample, rows: Sequence[int], draft: Draft, chance: float) -> Gap:
    nearest = Counter(fit.pattern.number for row in rows if (fit := sample.lines[row].fit))
    number = nearest.most_common(1)[0][0] if nearest else ""
    slot, text = _widening(sample, rows, number)
    is_likely = chance >= _LIKELY and draft.lines_gained >= _LEAST_GAINED
    own = (getattr(draft, field.name) for field in fields(draft))
    return Gap(*own, chance, WIDEN if text else ADD, number, slot, text, is_likely)  # type: ignore[call-arg]


def _widening(sample: MatchedSample, rows: Sequence[int], number: str) -> tuple[str, str]:
    """The slot and the new wording, if the lines mean what the pattern does, and differ in one noun."""
    faults = []
    for item in (sample.lines[row] for row in rows):
        wrong = item.fit.deviations if item.fit and item.fit.pattern.number == number else []
        if item.fit and len(wrong) == 1 and wrong[0].slot and wrong[0].fit.status in OUTSIDE:
            if filler := item.case.filler(wrong[0].fit.phrase):
                faults.append((item.fit.pattern, wrong[0].slot, filler))
    if not faults:
        return "", ""
    (slot, count), pattern = Counter(slot for _, slot, _ in faults).most_common(1)[0], faults[0][0]
    settled = [row for row in sample.by_label[number] if sample.lines[row].no_pattern < _OPEN]
    if (
        count < _SAME_FAULT * len(rows)
        or len(settled) < LEAST_LINES
        or sample.kinship.between(rows, settled) < 0
    ):
        return "", ""
    fillers = [filler for _, own, filler in faults if own == slot]
    ontology = sample.matcher.lexicon.ontology
    choice = describe(fillers, [], ontology)
    if choice.words and not slot.types:  # a set of words stays one
        choice = replace(choice, types=())
    text = widened(pattern, slot, choice, ontology)
    return (str(slot.function), text) if text else ("", "")
