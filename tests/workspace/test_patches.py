"""The way back from one version of a file to the one before."""

import random

from cpa.workspace.history.patches import Hunk, hunks, reverted


def test_any_change_is_reverted_byte_for_byte():
    rng = random.Random(0)
    pieces = [b"a\n", b"a\n", b"b\r\n", b"c\r", b"\n", b"\xff", b"d"]
    for _ in range(3000):
        before, after = (b"".join(rng.choices(pieces, k=rng.randrange(8))) for _ in range(2))
        assert reverted(after, hunks(before, after)) == before


def test_one_changed_row_is_one_small_hunk():
    assert hunks(b"a\nb\na\nc\n", b"a\nb\nx\nc\n") == [Hunk(2, ["x\n"], ["a\n"])]
