"""The charts of the report pages."""

import re

import pytest

from cpa.reports import plots


@pytest.mark.slow
def test_an_axis_of_percentages_ends_at_100():
    chart = plots.lines("curve", {"": [(0, 1.0), (5, 1.0)]}, "lines", "accuracy, %")
    ticks = map(float, re.findall(r">([\d.]+)</text>", chart))
    assert max(ticks) == 100
