"""A line cut into pieces, so that a page can highlight its slots."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby

from cpa.corpus.lines import Line
from cpa.matching.results import DEVIATIONS, Match
from cpa.syntax.clause import Clause

Piece = tuple[str, str]  # text, and the CSS classes for its slot


def highlighted(line: Line, clause: Clause, match: Match | None) -> tuple[list[Piece], list[Piece]]:
    """The left and right context. A covered line shows its pattern's slots, any other its parts."""
    parts = clause.parts()
    if match and match.covered and match.best:
        parts = [
            (name + "_off" * (fit.status in DEVIATIONS), fit.span)
            for name, slot, fit in match.best.slots
            if fit.span and (slot or fit.status in DEVIATIONS)
        ]
    styles = [""] * len(line.text)
    for name, (start, end) in sorted(parts, key=lambda part: part[1][0] - part[1][1]):
        styles[start:end] = [name.replace(" ", "-").replace("_", " ")] * len(styles[start:end])
    return _pieces(line.left, styles[: line.start]), _pieces(line.right, styles[line.end :])


def _pieces(text: str, styles: Sequence[str]) -> list[Piece]:
    runs = groupby(zip(text, styles, strict=True), key=lambda pair: pair[1])
    return [("".join(character for character, _ in run), style) for style, run in runs]
