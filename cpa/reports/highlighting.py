"""A concordance line cut into pieces, so that a page can highlight its slots."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby

from cpa.corpus.lines import Line
from cpa.matching.fits import DEVIATIONS, PatternFit
from cpa.syntax.clause import Clause, Span

Piece = tuple[str, str]  # text, and its CSS classes
_DEVIATION_CLASS = "off"


def highlighted(
    line: Line, clause: Clause, fit: PatternFit | None
) -> tuple[list[Piece], list[Piece]]:
    """The left and right context in pieces: by the slots of a `fit`, or else by the clause's parts."""
    spans = _slot_spans(fit) if fit else _part_spans(clause)
    classes_by_character = ["" for _ in line.text]
    # The longest go first, so that a span inside another still shows.
    for classes, (start, end) in sorted(spans, key=_span_length, reverse=True):
        classes_by_character[start:end] = [classes for _ in line.text[start:end]]
    return (
        _pieces(line.left, classes_by_character[: line.start]),
        _pieces(line.right, classes_by_character[line.end :]),
    )


def deviations(line: Line, fit: PatternFit | None) -> str:
    """Where a line departs from a pattern, in words."""
    if not fit:
        return ""
    descriptions = []
    for slot_fit in fit.deviations:
        span = slot_fit.fit.span
        words = f"'{line.text[slice(*span)]}' " if span else ""
        descriptions.append(f"{slot_fit.name}: {words}{slot_fit.fit.main_sign}")
    return "; ".join(descriptions)


def _slot_spans(fit: PatternFit) -> list[tuple[str, Span]]:
    """The classes and the span of each filled slot, and of anything else that deviates."""
    spans = []
    for slot_fit in fit.slots:
        span = slot_fit.fit.span
        if not span:
            continue
        if slot_fit.fit.status in DEVIATIONS:
            spans.append((f"{_css_class(slot_fit.name)} {_DEVIATION_CLASS}", span))
        elif slot_fit.slot:
            spans.append((_css_class(slot_fit.name), span))
    return spans


def _part_spans(clause: Clause) -> list[tuple[str, Span]]:
    """The class and the span of each part of the clause."""
    return [(_css_class(function), span) for function, span in clause.parts()]


def _css_class(function: str) -> str:
    return function.replace(" ", "-")


def _span_length(classes_and_span: tuple[str, Span]) -> int:
    _, (start, end) = classes_and_span
    return end - start


def _pieces(text: str, classes_by_character: Sequence[str]) -> list[Piece]:
    """The text cut wherever its classes change."""
    pieces = []
    start = 0
    for classes, run in groupby(classes_by_character):
        end = start + len(list(run))
        pieces.append((text[start:end], classes))
        start = end
    return pieces
