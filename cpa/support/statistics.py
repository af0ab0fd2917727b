"""Confidence intervals for a share."""

from __future__ import annotations

import math

_Z = 1.959964  # 95% of a normal distribution lies within this many standard deviations


def wilson_interval(hits: float, total: float) -> tuple[float, float]:
    """The 95% Wilson interval for the share `hits / total`.

    Importing SciPy's would add a second to commands that need no SciPy.
    """
    if not total:
        return 0.0, 1.0
    centre = (hits + _Z**2 / 2) / (total + _Z**2)
    variance = max(0, hits * (total - hits)) / total
    margin = _Z * math.sqrt(variance + _Z**2 / 4) / (total + _Z**2)
    return max(0.0, centre - margin), min(1.0, centre + margin)
