"""Shares as percentages. Rounding never turns some into none, or nearly all into all."""

from __future__ import annotations

from math import isclose


def percent(share: float | None, decimals: int = 1) -> str:
    """A share from 0 to 1 as a figure for a table, or `-` for None.

    Example:
        >>> [percent(share) for share in (0, 0.0001, 0.125, 0.9999, 1)]
        ['0.0%', '<0.1%', '12.5%', '>99.9%', '100.0%']
    """
    if share is None:
        return "-"
    step = 10**-decimals
    rounded = round(100 * share, decimals)
    if rounded == 0 and share > 0:
        return f"<{step:.{decimals}f}%"
    if rounded == 100 and _is_short_of_all(share):
        return f">{100 - step:.{decimals}f}%"
    return f"{rounded:.{decimals}f}%"


def share_in_words(share: float, is_estimate: bool = False) -> str:
    """A share from 0 to 1 in whole percent, for a sentence.

    Example:
        >>> [share_in_words(share, is_estimate=True) for share in (0, 0.004, 0.12, 0.996)]
        ['under 1%', 'under 1%', 'about 12%', 'over 99%']
    """
    rounded = round(100 * share)
    if rounded == 0 and (share > 0 or is_estimate):
        return "under 1%"
    if rounded == 100 and _is_short_of_all(share):
        return "over 99%"
    return f"about {rounded}%" if is_estimate else f"{rounded}%"


def _is_short_of_all(share: float) -> bool:
    return share < 1 and not isclose(share, 1)  # a sum of shares may miss 1 in its last digit
