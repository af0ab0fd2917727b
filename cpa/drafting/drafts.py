"""Drafts of patterns for groups of lines, each with an implicature and examples."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from cpa.drafting.definitions import choose_definitions
from cpa.drafting.implicatures import implicature_of
from cpa.drafting.joining import joined_wordings
from cpa.drafting.reading_back import Proposal, confirmed, confirmed_in, hints
from cpa.drafting.repeats import is_in_entry
from cpa.drafting.trial import DraftTrial
from cpa.drafting.wordings import Wording, WordingSearch, are_norms, spread
from cpa.good_examples.selection import best_examples
from cpa.matched_sample import MatchedSample

# A draft is slight with fewer lines than both of these.
_FEW_LINES = 5
_SMALL_SHARE = 0.03

_MOST_TRIED_AS_EXAMPLES = 200
_LEAST_TO_CHOOSE_FROM = 6  # lines, among which the examples are the most readable


@dataclass(frozen=True, slots=True)
class DraftPattern:
    """A pattern that was drafted from a group of like lines.

    Attributes:
        text: The pattern, in the dialect of the verb's entry.
        implicature: What it means, with its source in round brackets at the end. That is WordNet,
            PropBank or a language model. It is empty if no definition is near enough.
        share: The share of the verb uses in the random sample that it would cover; None if there is
            no such sample.
        support: How many lines it has.
        lines_gained: How many of those the entry is expected not to cover.
        gain: `lines_gained` as a share, likewise.
        ids: The ids of its lines.
        examples: The lines that show the draft best, each with its target in angle brackets.
        worded_by: The language model that worded or merged it; empty if none did.
    """

    text: str
    implicature: str
    share: float | None
    support: int
    lines_gained: int
    gain: float | None
    ids: list[str]
    examples: list[str]
    worded_by: str = field(default="", kw_only=True)


def draft_groups(
    sample: MatchedSample, groups: Sequence[list[int]], rows: Sequence[int], limit: int | None
) -> list[tuple[Proposal, DraftPattern]]:
    """Up to `limit` drafts that the matcher has checked, with their proposals; the commonest first.

    Args:
        sample: The lines, matched with the entry that the drafts would be added to.
        groups: The groups to describe, the most important first.
        rows: The lines that a draft may take, among which are those of the groups.
        limit: The most groups to try.
    """
    search = WordingSearch(sample)
    wordings = joined_wordings(search, groups[:limit])
    wordings = [each for each in wordings if not is_in_entry(search, each.pattern, each.rows)]
    proposals = _with_implicatures(sample, wordings)
    if sample.matcher.patterns:
        checked = confirmed(sample, proposals, rows)
        checked += hints(search, proposals, checked)
    else:
        checked = _first_entry(sample, wordings, proposals, rows)
    return [(each, draft_of(search, each)) for each in commonest_first(sample, checked)]


def commonest_first(sample: MatchedSample, proposals: Sequence[Proposal]) -> list[Proposal]:
    """The proposals in the order of their shares, which count no line that a search found."""
    return sorted(
        proposals, key=lambda each: (-len(sample.random_rows(each.rows)), -len(each.rows))
    )


def draft_parts(sample: MatchedSample, groups: Sequence[Sequence[int]]) -> list[DraftPattern]:
    """A draft for each group, which keeps its lines. So the wordings are checked by form alone."""
    search = WordingSearch(sample)
    wordings = [search.wording_of(rows) for rows in groups]
    return [draft_of(search, proposal) for proposal in _with_implicatures(sample, wordings)]


def draft_of(search: WordingSearch, proposal: Proposal) -> DraftPattern:
    """The proposal with its counts and examples."""
    sample = search.sample
    rows = proposal.rows
    lines_gained = round(sum(sample.lines[row].no_pattern for row in rows))
    gained_at_random = round(sum(sample.lines[row].no_pattern for row in sample.random_rows(rows)))
    share = sample.share(rows)
    return DraftPattern(
        text=proposal.pattern.text,
        implicature=proposal.pattern.implicature,
        share=share,
        support=len(rows),
        lines_gained=lines_gained,
        gain=None if share is None else gained_at_random / max(1, len(sample.random_uses)),
        ids=[sample.lines[row].line.id for row in rows],
        examples=_examples(search, proposal),
    )


def _first_entry(
    sample: MatchedSample,
    wordings: Sequence[Wording],
    proposals: Sequence[Proposal],
    rows: Sequence[int],
) -> list[Proposal]:
    """The confirmed proposals. One that is dropped gives its definition up to the others."""
    trial = DraftTrial(sample, rows)
    checked = confirmed_in(trial, [each for each in proposals if not _is_slight(sample, each)])
    patterns = [each.pattern for each in checked]
    kept = [
        wording
        for wording, proposal in zip(wordings, proposals, strict=True)
        if any(proposal.pattern is pattern for pattern in patterns)
    ]
    redefined = _with_implicatures(sample, kept)
    if [each.pattern.implicature for each in redefined] == [each.implicature for each in patterns]:
        return checked
    return confirmed_in(trial, redefined)


def _with_implicatures(sample: MatchedSample, wordings: Sequence[Wording]) -> list[Proposal]:
    proposals = []
    for wording, gloss in zip(wordings, choose_definitions(sample, wordings), strict=True):
        implicature = implicature_of(wording.outline, gloss) if gloss else ""
        proposals.append(Proposal(replace(wording.pattern, implicature=implicature), wording.rows))
    return proposals


def _is_slight(sample: MatchedSample, proposal: Proposal) -> bool:
    """Whether a draft has few lines, and no label, definition or fixed noun to speak for it."""
    options = [option for slot in proposal.pattern.slots for option in slot.options]
    has_fixed_noun = any(each.is_nominal and not (each.type or each.open) for each in options)
    if (
        has_fixed_noun
        or proposal.pattern.implicature
        or any(sample.pair_scores.labels[proposal.rows])
    ):
        return False
    return len(proposal.rows) < min(_FEW_LINES, _SMALL_SHARE * len(sample.uses))


def _examples(search: WordingSearch, proposal: Proposal) -> list[str]:
    """The best examples among the better half of the lines that depart from the pattern in nothing."""
    rows = spread(
        [row for row in proposal.rows if row not in proposal.doubted], _MOST_TRIED_AS_EXAMPLES
    )
    if not rows:
        return []
    form = search.form_scores([proposal.pattern], rows)
    norms = np.flatnonzero(are_norms(form)[:, 0]).tolist()
    norms.sort(key=lambda position: (not form.fit_fully[position, 0], -form.totals[position, 0]))
    best = sorted(
        rows[position] for position in norms[: max(_LEAST_TO_CHOOSE_FROM, len(norms) // 2)]
    )
    return [matched.line.marked() for matched in best_examples(search.sample, best)]
