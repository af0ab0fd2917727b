"""The rank of a line as an example, which follows from its mark, its label and its match."""

from __future__ import annotations

from enum import IntEnum, StrEnum

from cpa.matched_sample import MatchedLine
from cpa.matching.verdict import Certainty, Verdict

EXAMPLE_MARK_KEY = "example mark"  # where a line's `extra` holds its `ExampleMark`
BARRED_WORD_KEY = "barred word"  # and the word on the workspace's list that it has


class ExampleMark(StrEnum):
    """A lexicographer's decision that a line is to be an example, or is not to be one."""

    PINNED = "pin"
    REJECTED = "reject"


class ExampleRank(IntEnum):
    """The ranks of lines, the best first. A line is chosen only when none of a better is left."""

    PINNED = 0
    LABELLED_NORM = 1
    SURE_NORM = 2
    UNSURE = 3
    LABELLED_EXPLOITATION = 4
    REJECTED = 5
    BARRED = 6


def example_rank(matched: MatchedLine) -> ExampleRank:
    """The line's rank as an example of its pattern."""
    mark = matched.line.extra.get(EXAMPLE_MARK_KEY)
    if mark == ExampleMark.PINNED:
        return ExampleRank.PINNED
    if mark:
        return ExampleRank.BARRED if BARRED_WORD_KEY in matched.line.extra else ExampleRank.REJECTED
    if matched.verdict is Verdict.EXPLOITATION and matched.given:
        return ExampleRank.LABELLED_EXPLOITATION
    if matched.verdict is not Verdict.NORM or matched.certainty is Certainty.DOUBTFUL:
        return ExampleRank.UNSURE
    # A model's word is not enough for a line to be published.
    is_confirmed = (
        matched.match.certainty is Certainty.SURE and matched.match.label == matched.label
    )
    if matched.answer and not is_confirmed:
        return ExampleRank.UNSURE
    return ExampleRank.LABELLED_NORM if matched.given else ExampleRank.SURE_NORM
