"""Gaps: groups of lines that the entry may not explain, each with a draft of what is missing."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import NamedTuple

import numpy as np

from cpa.drafting.collocations import Collocations
from cpa.drafting.drafts import DraftPattern, draft_groups
from cpa.drafting.grouping import group_lines
from cpa.drafting.reading_back import Proposal
from cpa.drafting.rewording import widen_slot
from cpa.drafting.slot_contents import contents_choices
from cpa.drafting.slot_types import ANYTHING
from cpa.matched_sample import MatchedLine, MatchedSample
from cpa.matching.fits import WRONG_FILLER
from cpa.matching.readings import Filler
from cpa.patterns.model import Pattern, Slot
from cpa.senses.groups import LEAST_LINES

# The values of `Gap.action`
ADD = "add"
WIDEN = "widen"

# Probabilities of having no pattern
_LEAST_DOUBT = 0.05  # for a line to be looked at
_LEAST_DOUBT_OF_A_LIKELY_GAP = 0.35  # as the mean of its lines

_LEAST_LINES_GAINED = 2  # for a gap to be likely, since one line makes no pattern
_LEAST_SHARE_TO_WIDEN = 0.6  # of a gap's lines, that must fail in one and the same slot


@dataclass(frozen=True, slots=True)
class Gap(DraftPattern):
    """A group of lines that the entry may not explain, with a draft and what to do about it.

    It has all the attributes of `DraftPattern`, and these.

    Attributes:
        probability: The mean probability that one of its lines has no pattern.
        action: `add`, to add the draft to the entry; or `widen`, to widen a slot of `pattern`.
        pattern: The number of the nearest pattern; empty if the entry has none.
        slot: The function of the slot to widen, such as `object`; empty for `add`.
        widened: The nearest pattern with that slot widened; empty for `add`.
        is_likely: Whether the gap is more than a hint. In a hint, most lines probably have a
            pattern, or only one lacks it, or the draft would not win them from the entry.
    """

    probability: float
    action: str
    pattern: str
    slot: str
    widened: str
    is_likely: bool


class _Misfit(NamedTuple):
    """The one filler by which a line departs from a pattern."""

    pattern: Pattern
    slot: Slot
    filler: Filler


def find_gaps(sample: MatchedSample, limit: int | None = None) -> list[Gap]:
    """Up to `limit` gaps, those that leave the most lines unexplained first.

    With no entry, every group of lines that a pattern describes is a gap, and the commonest is first.
    """
    doubts = np.array([matched.no_pattern for matched in sample.lines])
    doubtful = doubtful_rows(sample)
    groups = group_lines(sample, doubtful)

    def importance(rows: list[int]) -> float:
        # Squared, so that a few lines that surely lack a pattern outweigh many that just may.
        return float((doubts[sample.pair_scores.distinct(rows)] ** 2).sum())

    drafted = draft_groups(sample, sorted(groups, key=importance, reverse=True), doubtful, limit)
    if sample.matcher.patterns:
        drafted.sort(key=lambda pair: importance(pair[0].rows), reverse=True)
    return [gap_of(sample, proposal, draft) for proposal, draft in drafted]


def doubtful_rows(sample: MatchedSample) -> list[int]:
    """The rows of the verb uses that may lack a pattern, and so may go to a draft."""
    return [row for row in sample.uses if sample.lines[row].no_pattern >= _LEAST_DOUBT]


def gap_of(sample: MatchedSample, proposal: Proposal, draft: DraftPattern) -> Gap:
    """The gap for a drafted group."""
    rows = proposal.rows
    doubt = float(np.mean([sample.lines[row].no_pattern for row in rows]))
    number = _nearest_pattern(sample, rows)
    slot, widened = _widening(sample, rows, number) or ("", "")
    return Gap(
        **asdict(draft),
        probability=doubt,
        action=WIDEN if widened else ADD,
        pattern=number,
        slot=slot,
        widened=widened,
        is_likely=(
            doubt >= _LEAST_DOUBT_OF_A_LIKELY_GAP
            and draft.lines_gained >= _LEAST_LINES_GAINED
            and (bool(widened) or not proposal.is_hint)
        ),
    )


def _nearest_pattern(sample: MatchedSample, rows: Sequence[int]) -> str:
    """The number of the pattern that is nearest to most of the rows; nothing with no entry."""
    fits = [sample.lines[row].fit for row in rows]
    counts = Counter(fit.pattern.number for fit in fits if fit)
    return counts.most_common(1)[0][0] if counts else ""


def _widening(sample: MatchedSample, rows: Sequence[int], number: str) -> tuple[str, str] | None:
    """The function of the slot to widen and the pattern's new text, if that would close the gap.

    It would if the lines mean what the pattern's own lines do, and differ only in that slot's noun.
    """
    misfits = []
    for row in rows:
        if misfit := _only_misfit(sample.lines[row], number):
            misfits.append(misfit)
    if not misfits:
        return None
    slot, count = Counter(misfit.slot for misfit in misfits).most_common(1)[0]
    if count < _LEAST_SHARE_TO_WIDEN * len(rows):
        return None
    covered = [
        row for row in sample.by_label[number] if sample.lines[row].no_pattern < _LEAST_DOUBT
    ]
    if len(covered) < LEAST_LINES or sample.pair_scores.between(rows, covered) < 0:
        return None

    ontology = sample.matcher.lexicon.ontology
    fillers = [misfit.filler for misfit in misfits if misfit.slot == slot]
    contents = contents_choices(fillers, ontology, Collocations(sample))[0]
    if ANYTHING in contents.types:  # the nouns have nothing in common
        return None
    if contents.words and not slot.types:  # a set of words stays one
        contents = replace(contents, types=())
    text = widen_slot(misfits[0].pattern, slot, contents, ontology)
    return (str(slot.function), text) if text else None


def _only_misfit(matched: MatchedLine, number: str) -> _Misfit | None:
    """The filler that lies outside its slot, if the line fits the pattern in all else."""
    if matched.fit is None or matched.fit.pattern.number != number:
        return None
    deviations = matched.fit.deviations
    if len(deviations) != 1:
        return None
    slot, fit = deviations[0].slot, deviations[0].fit
    if slot is None or fit.status not in WRONG_FILLER:
        return None
    filler = matched.prepared.filler(fit.phrase)
    return _Misfit(matched.fit.pattern, slot, filler) if filler else None
