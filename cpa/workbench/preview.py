"""What a changed pattern would do, before it is saved."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from cpa.matched_sample import MatchedSample

_SHOWN = 40


@dataclass(frozen=True, slots=True)
class Preview:
    """Lines are given by position. The counts are estimates, unless all lines were `judged`."""

    judged: int
    labelled: int  # with this pattern; these and the `matched` ones are coverage's count
    matched: int
    takes: dict[str, int]  # unlabelled lines, by the pattern (or `u`) that has them now
    loses: int
    taken: list[tuple[int, str]]
    lost: list[tuple[int, str]]
    kept: list[int]
    labelled_otherwise: list[tuple[int, str]]  # every one, since their labels may be moved


def compare(
    number: str, before: MatchedSample, after: MatchedSample, rows: Sequence[int], total: int
) -> Preview:
    """The two samples are the lines `rows`, out of `total`, under each version of the entry."""
    taken, lost, kept, otherwise, labelled = [], [], [], [], 0
    for row, old, new in zip(rows, before.lines, after.lines, strict=True):
        if new.given == number:
            labelled += 1
        elif new.given:
            otherwise += [(row, new.line.label)] * (new.match.label == number)
        elif new.label != number:
            lost += [(row, new.label)] * (old.label == number)
        elif old.label == number:
            kept.append(row)
        else:
            taken.append((row, old.label))

    def scaled(count: int) -> int:
        return round(count * total / len(rows))

    return Preview(
        len(rows),
        scaled(labelled),
        scaled(len(taken) + len(kept)),
        {label: scaled(count) for label, count in Counter(own for _, own in taken).most_common()},
        scaled(len(lost)),
        taken[:_SHOWN],
        lost[:_SHOWN],
        kept[:_SHOWN],
        otherwise,
    )
