"""The check of drafts: the whole matcher reads the lines again, with the drafts in the entry."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress

from cpa.drafting.trial import DraftTrial
from cpa.drafting.wordings import WordingSearch, are_norms
from cpa.matched_sample import MatchedSample
from cpa.patterns.model import Pattern
from cpa.senses.groups import LEAST_LINES

_NORMS_FOR_ANOTHER_LINE = 4  # so that four in five of a draft's lines are norms
_LEAST_SHARE_DESCRIBED = 0.5  # of a group's lines, that must be norms of its draft


@dataclass(frozen=True, slots=True)
class Proposal:
    """A drafted pattern, which holds its implicature, with the rows of its lines."""

    pattern: Pattern
    rows: list[int]
    doubted: frozenset[int] = frozenset()  # those of the rows that did not read back as its norms
    is_hint: bool = False  # it fits its lines in form, but the entry's own patterns keep them


def confirmed(
    sample: MatchedSample, proposals: Sequence[Proposal], rows: Sequence[int]
) -> list[Proposal]:
    """The proposals that describe their groups, each with the lines that it then has.

    A group that has a labelled line is never dropped. The `rows` are the lines that a draft may take.
    """
    return confirmed_in(DraftTrial(sample, rows), proposals)


def confirmed_in(trial: DraftTrial, proposals: Sequence[Proposal]) -> list[Proposal]:
    """The same, in a trial that may have scored some of the drafts already."""
    sample = trial.sample
    labels = sample.pair_scores.labels
    kept = list(proposals)
    while kept:
        norms, chosen = trial.read_back([proposal.pattern for proposal in kept])
        grouped = {row for proposal in kept for row in proposal.rows}
        failing = [
            proposal
            for proposal, its_norms in zip(kept, norms, strict=True)
            if not any(labels[proposal.rows])
            and not _is_described(sample, proposal, its_norms, grouped)
        ]
        if not failing:
            return _with_their_lines(sample, kept, norms, chosen)
        # Two drafts may fail only because they compete, so the larger half get another chance.
        failing.sort(key=lambda proposal: len(proposal.rows))
        dropped = failing[: (len(failing) + 1) // 2]
        kept = [proposal for proposal in kept if not any(proposal is each for each in dropped)]
    return []


def _with_their_lines(
    sample: MatchedSample,
    proposals: Sequence[Proposal],
    norms: Sequence[set[int]],
    chosen: dict[int, int],
) -> list[Proposal]:
    """The proposals with the lines shared out among them.

    A line stays with its group, and one that has none joins the draft that the matcher chose. But
    four in five of a draft's lines must be its norms, so the least typical of the others leave,
    unless they are labelled. One that leaves goes to the draft of which it is a norm, if any.
    """
    pair_scores = sample.pair_scores
    places = chosen | {row: place for place, each in enumerate(proposals) for row in each.rows}
    staying = []
    for place, (proposal, its_norms) in enumerate(zip(proposals, norms, strict=True)):
        rows = [row for row in places if places[row] == place]
        lines = its_norms.intersection(rows)
        lines.update(row for row in proposal.rows if pair_scores.labels[row])
        room = len(lines & its_norms) // _NORMS_FOR_ANOTHER_LINE - len(lines - its_norms)
        typicality = dict(zip(rows, pair_scores.typicality(rows), strict=True))
        rest = sorted(set(rows) - lines, key=lambda row: -typicality[row])
        staying.append(lines.union(rest[: max(0, room)]))
    placed = set().union(*staying)
    return [
        replace(
            proposal,
            rows=sorted(lines | (its_norms - placed)),
            doubted=frozenset(lines - its_norms),
        )
        for proposal, lines, its_norms in zip(proposals, staying, norms, strict=True)
    ]


def hints(
    search: WordingSearch, proposals: Sequence[Proposal], checked: Sequence[Proposal]
) -> list[Proposal]:
    """Those proposals that are not among the `checked`, but fit their groups in form.

    Beside a well-worded pattern of the entry, a draft may lose lines that do need a pattern.
    """
    taken = {row for proposal in checked for row in proposal.rows}
    found = []
    for proposal in proposals:
        if any(proposal.pattern is each.pattern for each in checked):
            continue
        fit = are_norms(search.form_scores([proposal.pattern], proposal.rows))[:, 0]
        norms = set(compress(proposal.rows, fit)) - taken
        if _is_described(search.sample, proposal, norms, grouped=set(proposal.rows)):
            found.append(replace(proposal, rows=sorted(norms), is_hint=True))
    return found


def _is_described(
    sample: MatchedSample, proposal: Proposal, norms: set[int], grouped: set[int]
) -> bool:
    """Whether a draft takes enough of its group as norms, and more of it than of the other groups."""
    described = len(norms.intersection(proposal.rows))
    from_others = (norms & grouped).difference(proposal.rows)
    return (
        len(sample.pair_scores.distinct(sorted(norms - from_others))) >= LEAST_LINES
        and described >= _LEAST_SHARE_DESCRIBED * len(proposal.rows)
        and described > len(from_others)
    )
