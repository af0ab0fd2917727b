"""Rounding never turns some into none, or nearly all into all."""

from cpa.support.shares import percent, share_in_words


def test_one_line_in_many_is_not_none_and_the_rest_are_not_all():
    for lines in (2, 199, 200, 201, 1999, 2000, 2001, 10**6):
        for share in (1 / lines, 1 - 1 / lines):
            assert percent(share) not in ("0.0%", "100.0%")
            assert percent(share, 0) not in ("0%", "100%")
            assert share_in_words(share, is_estimate=True) not in ("about 0%", "about 100%")


def test_none_and_all_are_said_plainly_unless_none_is_an_estimate():
    assert [share_in_words(share) for share in (0, sum([0.1] * 10), 1)] == ["0%", "100%", "100%"]
    assert share_in_words(0, is_estimate=True) == "under 1%"
