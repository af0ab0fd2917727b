"""Form chooses the candidates: which patterns take precedence over which, whatever their scores.

One pattern takes precedence over another for a line if all of this holds:

- The line, as it was parsed, has all the slots, fixed words and forms that the first requires.
- The first accounts for every part of the clause that the second does.
- Its nouns are in no way worse than the second's.
- The second spells out nothing that the first leaves unexplained.
- The first spells out a particle, a clause, a word or a starred form that the second leaves
  unexplained. Or the second lacks one of its own fixed parts. Or the first is a full fit, and the
  second has an empty slot, or a fixed phrase with the wrong determiner.

So a pattern that explains the words in another way, as `[Adv[Direction]]` explains `back`, stays a
candidate, and the scores decide.
"""

from __future__ import annotations

import numpy as np

from cpa.matching.evidence import Finding
from cpa.matching.form.scorer import FormScores
from cpa.matching.odds import shares

_INCOMPLETE = Finding.EMPTY_SLOT | Finding.FIXED_PART_BROKEN
_WRONG_NOUNS = Finding.WRONG_SUBJECT | Finding.WRONG_NOUN
_MARGIN = 1.0  # in log odds: how far at least a pattern stays behind one that takes precedence
_LEAST_SHARE = 0.001  # a pattern with less is far enough behind as it is


def takes_precedence(form: FormScores, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """For each pair of a row and a column, which patterns take precedence over that column's."""
    first = FormScores(*(values[rows] for values in form))
    second = FormScores(*(values[rows, columns, None] for values in form))
    is_complete = ~first.have(_INCOMPLETE | Finding.REREAD)
    accounts_for_as_much = (first.left_over & ~second.left_over) == 0
    worse = first.findings & ~second.findings
    has_no_worse_nouns = (worse & _WRONG_NOUNS.value) == 0
    is_no_less_sure = (worse & Finding.UNSURE_SLOT.value) == 0

    is_ahead = (
        (_spells_out_more(first, second) & is_no_less_sure)
        | second.have(Finding.FIXED_PART_BROKEN)
        | (first.fit_fully & second.have(Finding.EMPTY_SLOT | Finding.OTHER_DETERMINER))
    )
    is_behind = _spells_out_more(second, first)
    return is_complete & accounts_for_as_much & has_no_worse_nouns & is_ahead & ~is_behind


def _spells_out_more(first: FormScores, second: FormScores) -> np.ndarray:
    """Whether the first spells out what the second leaves over, or lists a word that it does not."""
    return ((first.spelt_out & second.left_over) | (first.listed & ~second.spelt_out)) != 0


def with_precedence(scores: np.ndarray, form: FormScores) -> np.ndarray:
    """The scores by line and pattern, with each put behind a pattern that takes precedence over it."""
    scores = scores.copy()
    # To lower one pattern may bring up another that is outranked too. No chain of them is longer
    # than the entry, and most end at once.
    unsettled = np.arange(len(scores))
    for _ in range(scores.shape[1]):
        positions, columns = np.nonzero(shares(scores[unsettled]) >= _LEAST_SHARE)
        rows = unsettled[positions]
        ahead = takes_precedence(form, rows, columns)
        limits = np.where(ahead, scores[rows], -np.inf).max(axis=1) - _MARGIN
        is_too_high = ahead.any(axis=1) & (scores[rows, columns] > limits)
        if not is_too_high.any():
            break
        scores[rows[is_too_high], columns[is_too_high]] = limits[is_too_high]
        unsettled = np.unique(rows[is_too_high])
    return scores
