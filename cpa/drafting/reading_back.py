"""The check of drafts: the whole matcher reads the lines again, with the drafts in the entry."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress

from cpa.drafting.wordings import WordingSearch, are_norms
from cpa.matched_sample import MatchedSample
from cpa.matching.form.score_cache import ScoreCache
from cpa.matching.matcher import Matcher
from cpa.matching.verdict import Verdict
from cpa.patterns.model import Entry, Pattern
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

    Any of the `rows` goes to the draft of which it is a norm. A draft also keeps the most typical
    of its group's other lines, while four in five of its lines are norms. But labels win: a
    labelled line stays in its group, and a group that has one is never dropped.
    """
    labels = sample.pair_scores.labels
    cache = ScoreCache(
        reading for row in sample.contrast_rows for reading in sample.lines[row].prepared.readings
    )
    kept = list(proposals)
    norms: list[set[int]] = []
    while kept:
        norms = _norms_of(sample, [proposal.pattern for proposal in kept], rows, cache)
        grouped = {row for proposal in kept for row in proposal.rows}
        failing = [
            proposal
            for proposal, its_norms in zip(kept, norms, strict=True)
            if not any(labels[proposal.rows])
            and not _is_described(sample, proposal, its_norms, grouped)
        ]
        if not failing:
            break
        # Two drafts may fail only because they compete, so the larger half get another chance.
        failing.sort(key=lambda proposal: len(proposal.rows))
        dropped = failing[: (len(failing) + 1) // 2]
        kept = [proposal for proposal in kept if not any(proposal is each for each in dropped)]

    taken = set().union(*norms)
    held = {row for proposal in kept for row in proposal.rows if labels[row]}
    checked = []
    for proposal, its_norms in zip(kept, norms, strict=False):
        lines = (its_norms - held) | held.intersection(proposal.rows)
        rest = [row for row in proposal.rows if row not in lines and row not in taken]
        room = len(lines & its_norms) // _NORMS_FOR_ANOTHER_LINE - len(lines - its_norms)
        typicality = dict(
            zip(proposal.rows, sample.pair_scores.typicality(proposal.rows), strict=True)
        )
        lines.update(sorted(rest, key=lambda row: -typicality[row])[: max(0, room)])
        checked.append(replace(proposal, rows=sorted(lines), doubted=frozenset(lines - its_norms)))
    return checked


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
    from_others = len(norms & grouped) - described
    return (
        len(sample.pair_scores.distinct(sorted(norms))) >= LEAST_LINES
        and described >= _LEAST_SHARE_DESCRIBED * len(proposal.rows)
        and described > from_others
    )


def _norms_of(
    sample: MatchedSample, drafts: Sequence[Pattern], rows: Sequence[int], cache: ScoreCache
) -> list[set[int]]:
    """For each draft, those of the rows that are its norms once all the drafts are in the entry."""
    old = sample.matcher
    # No pattern's number has a space in it.
    numbered = [replace(draft, number=f"draft {place}") for place, draft in enumerate(drafts)]
    entry = Entry(old.entry.verb, (*old.entry.patterns, *numbered))
    matcher = Matcher(entry, old.lexicon, old.encoder, old.weights, score_cache=cache)
    reference = matcher.reference([line.prepared for line in sample.random_lines or sample.lines])
    matches = matcher.match_prepared([sample.lines[row].prepared for row in rows], reference)
    norms: dict[str, set[int]] = {draft.number: set() for draft in numbered}
    for row, match in zip(rows, matches, strict=True):
        if match.label in norms and match.verdict is Verdict.NORM:
            norms[match.label].add(row)
    return list(norms.values())
