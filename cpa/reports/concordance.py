"""A line cut into pieces, so that a page can highlight its slots."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby

from cpa.corpus.lines import Line
from cpa.matching.fits import DEVIATIONS, PatternFit
from cpa.syntax.clause import Clause

Piece = tuple[str, str]  # text, and the CSS classes for its slot


def highlighted(
    line: Line, clause: Clause, fit: PatternFit | None
) -> tuple[list[Piece], list[Piece]]:
    """The left and right context. It shows the slots of a pattern's `fit`, or else the parts."""
    parts = clause.parts()
    if fit:
        parts = [
            (own.name + "_off" * (own.fit.status in DEVIATIONS), own.fit.span)
            for own in fit.slots
            if own.fit.span and (own.slot or own.fit.status in DEVIATIONS)
        ]
    styles = [""] * len(line.text)
    for name, (start, end) in sorted(parts, key=lambda part: part[1][0] - part[1][1]):
        styles[start:end] = [name.replace(" ", "-").replace("_", " ")] * len(styles[start:end])
    return _pieces(line.left, styles[: line.start]), _pieces(line.right, styles[line.end :])


def _pieces(text: str, styles: Sequence[str]) -> list[Piece]:
    runs = groupby(zip(text, styles, strict=True), key=lambda pair: pair[1])
    return [("".join(character for character, _ in run), style) for style, run in runs]


def deviations(line: Line, fit: PatternFit | None) -> str:
    """Where a line departs from a pattern, in words."""
    found = []
    for own in fit.deviations if fit else ():
        words = f"'{line.text[slice(*own.fit.span)]}' " if own.fit.span else ""
        found.append(f"{own.name}: {words}{own.fit.signs[0][0]}")
    return "; ".join(found)
