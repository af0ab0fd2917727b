"""What an edited pattern would match, before it is saved."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from cpa.matched_sample import MatchedSample

_LINES_SHOWN = 40  # in each list


@dataclass(frozen=True, slots=True)
class Preview:
    """The effect of an edit on one pattern's lines, which are named by their positions.

    Attributes:
        judged: How many lines were matched. Unless that is all, the other counts are estimates.
        labelled: How many lines are labelled with the pattern.
        matched: How many unlabelled lines it matches. With `labelled`, this is coverage's count.
        takes: How many of those it gains, by the pattern (or `u` or `x`) that has them now.
        loses: How many unlabelled lines it no longer matches.
        taken: Some lines that it gains, each with the pattern that has it now.
        lost: Some lines that it loses, each with the pattern that gets it.
        kept: Some unlabelled lines that it matches both before and after.
        labelled_otherwise: Every line that it matches and that has another label, with that label.
    """

    judged: int
    labelled: int
    matched: int
    takes: dict[str, int]
    loses: int
    taken: list[tuple[int, str]]
    lost: list[tuple[int, str]]
    kept: list[int]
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
    labelled_otherwise = []
    taken = []
    lost = []
    kept = []
    for row, old, new in zip(rows, before.lines, after.lines, strict=True):
        if new.given == number:
            labelled += 1
        elif new.given:
            if new.match.label == number:
                labelled_otherwise.append((row, new.line.label))
        elif old.label == number and new.label == number:
            kept.append(row)
        elif old.label == number:
            lost.append((row, new.label))
        elif new.label == number:
            taken.append((row, old.label))

    def among_all_lines(count: int) -> int:
        return round(count * total / len(rows))

    taken_from = Counter(label for _, label in taken)
    return Preview(
        judged=len(rows),
        labelled=among_all_lines(labelled),
        matched=among_all_lines(len(taken) + len(kept)),
        takes={label: among_all_lines(count) for label, count in taken_from.most_common()},
        loses=among_all_lines(len(lost)),
        taken=taken[:_LINES_SHOWN],
        lost=lost[:_LINES_SHOWN],
        kept=kept[:_LINES_SHOWN],
        labelled_otherwise=labelled_otherwise,
    )
