"""The interval round the share that an entry covers."""

import pytest
from small_entries import write_boil

import cpa
from cpa.coverage.estimate import estimate_coverage


def test_doubt_about_the_matcher_widens_the_interval_and_leaves_the_estimate():
    chances = [0.03] * 150 + [0.2] * 30 + [0.9] * 20
    narrow = estimate_coverage(chances, [0] * 200, [""] * 200, bias_spread=0.1)
    wide = estimate_coverage(chances, [0] * 200, [""] * 200, bias_spread=1.2)
    assert narrow.covered == pytest.approx(1 - sum(chances) / 200, abs=0.001)
    assert wide.covered == pytest.approx(narrow.covered, abs=0.01)
    assert wide.interval[0] < narrow.interval[0] < narrow.interval[1] < wide.interval[1]


@pytest.mark.slow
def test_copies_of_a_line_do_not_narrow_the_interval():
    def interval(copies):
        rows = "".join(f"{number}\t1\tShe boiled the milk.\n" for number in range(copies))
        write_boil(lines="id\tlabel\tsentence\n" + rows)
        return cpa.cover("boil").interval

    assert interval(30) == pytest.approx(interval(1))
