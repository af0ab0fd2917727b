"""Confidence intervals for a share."""

from __future__ import annotations

import math

_Z = 1.959964


def wilson_interval(hits: float, total: float) -> tuple[float, float]:
    """The 95% Wilson interval. (SciPy's would add a second to commands that need no SciPy.)"""
    if not total:
        return 0.0, 1.0
    centre = (hits + _Z**2 / 2) / (total + _Z**2)
    half = _Z * math.sqrt(max(0, hits * (total - hits)) / total + _Z**2 / 4) / (total + _Z**2)
    return max(0.0, centre - half), min(1.0, centre + half)
