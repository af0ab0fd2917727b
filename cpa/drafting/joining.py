"""Joining groups that no wording tells apart, such as the active and the passive lines of one use."""

from __future__ import annotations

from collections.abc import Sequence

from cpa.drafting.outlines import Outline
from cpa.drafting.wordings import Wording, WordingSearch, are_norms, spread

_JOIN_ABOVE = -0.3  # mean log odds that the lines of the two have one pattern
_JOIN_VARIANTS_ABOVE = 0.0  # the same, if their wordings can tell them apart, but differ little
_LEAST_SHARE_TAKEN = 0.85  # by the other's wording, of the lines that a group's own wording takes
_MOST_TESTED = 40  # lines of each group


def joined_wordings(search: WordingSearch, groups: Sequence[list[int]]) -> list[Wording]:
    """A wording for each group, after those that say the same have been joined."""
    kept: list[Wording] = []
    for rows in groups:
        wording = search.wording_of(rows)
        position = len(kept)
        while (twin := _twin_of(search, wording, kept)) is not None:
            wording = search.wording_of(sorted(kept.pop(twin).rows + wording.rows))
            position = min(position, twin)
        kept.insert(position, wording)
    return kept


def _twin_of(search: WordingSearch, wording: Wording, others: Sequence[Wording]) -> int | None:
    """The position of the nearest of the others that should be one draft with this; or None.

    Two drafts never have the same wording, unless labels hold their lines apart.
    """
    pair_scores = search.sample.pair_scores
    is_labelled = any(pair_scores.labels[wording.rows])
    log_odds = [pair_scores.between_centres(wording.centre, other.centre) for other in others]
    for position in sorted(range(len(others)), key=lambda position: -log_odds[position]):
        other = others[position]
        are_labelled = is_labelled and any(pair_scores.labels[other.rows])
        if are_labelled and not pair_scores.share_a_label(wording.rows, other.rows):
            continue
        if other.pattern == wording.pattern:
            return position
        if log_odds[position] <= _JOIN_ABOVE or other.syntax != wording.syntax:
            continue
        if log_odds[position] > _JOIN_VARIANTS_ABOVE and _are_variants(
            wording.outline, other.outline
        ):
            return position
        if _takes(search, wording, other) and _takes(search, other, wording):
            return position
    return None


def _are_variants(first: Outline, second: Outline) -> bool:
    """Whether two outlines differ only in their subjects and in phrases that could be optional.

    After a particle any further phrase could be, as in `hang out (with friends)`. A verb with
    neither a particle nor an object has no variants, since its subject often decides its meaning.
    """
    fewer, more = sorted((set(each.required_after) for each in (first, second)), key=len)
    if first.is_phrasal_verb and second.is_phrasal_verb:
        return fewer <= more
    return fewer == more and any(slot.is_object for slot in fewer)


def _takes(search: WordingSearch, wording: Wording, other: Wording) -> bool:
    """Whether a wording takes nearly as many of another's lines as that does."""
    form = search.form_scores([wording.pattern, other.pattern], spread(other.rows, _MOST_TESTED))
    by_this, by_other = are_norms(form).sum(axis=0)
    return by_this >= _LEAST_SHARE_TAKEN * by_other
