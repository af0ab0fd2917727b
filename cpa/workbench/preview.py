"""What an edited pattern would match, before it is saved."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from cpa.matched_sample import MatchedLine, MatchedSample
from cpa.matching.verdict import Verdict

_LINES_SHOWN = 40  # in each list


@dataclass(frozen=True, slots=True)
class LineSet:
    """Some of the lines, of which only the first are listed.

    Attributes:
        count: How many there are. It is an estimate unless all the lines were judged.
        shown: The position of each listed line, with a label to show beside it.
    """

    count: int
    shown: list[tuple[int, str]]


@dataclass(frozen=True, slots=True)
class Preview:
    """The effect of an edit on one pattern's lines, which are named by their positions.

    Attributes:
        judged: How many lines were matched. Unless that is all, the other counts are estimates.
        labelled: How many lines are labelled with the pattern.
        labelled_lost: Those of them that it no longer fits, each with what the matcher now says.
        labelled_gained: Those of them that it fits only now, each with what the matcher said.
        gained: The unlabelled lines that it gains, each with the pattern that has it now.
        lost: The unlabelled lines that it loses, each with the pattern that gets it.
        kept: The unlabelled lines that it matches both before and after.
        gained_from: How many lines it gains from each pattern, and from `u` and `x`.
        labelled_otherwise: Every line that it matches and that has another label, with that label.
    """

    judged: int
    labelled: int
    labelled_lost: LineSet
    labelled_gained: LineSet
    gained: LineSet
    lost: LineSet
    kept: LineSet
    gained_from: dict[str, int]
    labelled_otherwise: list[tuple[int, str]]


def compare(
    number: str, before: MatchedSample, after: MatchedSample, rows: Sequence[int], total: int
) -> Preview:
    """The preview of pattern `number`, from the same lines matched before and after the edit.

    Args:
        rows: The positions of the samples' lines.
        total: How many lines there are in all.
    """
    labelled = 0
    labelled_lost = []
    labelled_gained = []
    labelled_otherwise = []
    gained = []
    lost = []
    kept = []
    for row, old, new in zip(rows, before.lines, after.lines, strict=True):
        if new.given == number:
            labelled += 1
            if _fits(old, number) and not _fits(new, number):
                labelled_lost.append((row, new.match.label))
            elif _fits(new, number) and not _fits(old, number):
                labelled_gained.append((row, old.match.label))
        elif new.given:
            if new.match.label == number:
                labelled_otherwise.append((row, new.line.label))
        elif old.label == number and new.label == number:
            kept.append((row, ""))
        elif old.label == number:
            lost.append((row, new.label))
        elif new.label == number:
            gained.append((row, old.label))

    def among_all_lines(count: int) -> int:
        return round(count * total / len(rows))

    def line_set(lines: list[tuple[int, str]]) -> LineSet:
        return LineSet(among_all_lines(len(lines)), lines[:_LINES_SHOWN])

    gained_from = Counter(label for _, label in gained)
    return Preview(
        judged=len(rows),
        labelled=among_all_lines(labelled),
        labelled_lost=line_set(labelled_lost),
        labelled_gained=line_set(labelled_gained),
        gained=line_set(gained),
        lost=line_set(lost),
        kept=line_set(kept),
        gained_from={label: among_all_lines(count) for label, count in gained_from.most_common()},
        labelled_otherwise=labelled_otherwise,
    )


def _fits(labelled: MatchedLine, number: str) -> bool:
    """Whether the matcher gives a labelled line its pattern, and finds no fault with it.

    A line that is labelled as an exploitation is expected to depart from its pattern.
    """
    match = labelled.match
    if match.label != number:
        return False
    departs = bool(match.best and match.best.deviations)
    return not departs or labelled.verdict is Verdict.EXPLOITATION
