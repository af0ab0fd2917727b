"""Choosing the lines that show a pattern best."""

from __future__ import annotations

from collections.abc import Sequence

from cpa.coverage.matched import MatchedLine, MatchedSample
from cpa.matching.verdict import Verdict

EXAMPLES = 3
_GOOD_LENGTH, _CHARACTERS_A_POINT = 70, 60


def best_examples(
    sample: MatchedSample, rows: Sequence[int], count: int = EXAMPLES
) -> list[MatchedLine]:
    """Typical and short, and never two near-duplicates. Labelled norms come first."""
    distinct = sample.kinship.distinct(rows)
    typicality = (
        dict(zip(distinct, sample.kinship.typicality(distinct).tolist(), strict=True))
        if rows
        else {}
    )

    def quality(row: int) -> tuple[bool, bool, float]:
        item = sample.lines[row]
        is_norm, excess = item.verdict is Verdict.NORM, abs(len(item.line.text) - _GOOD_LENGTH)
        return is_norm and bool(item.given), is_norm, typicality[row] - excess / _CHARACTERS_A_POINT

    return [sample.lines[row] for row in sorted(distinct, key=quality, reverse=True)[:count]]
