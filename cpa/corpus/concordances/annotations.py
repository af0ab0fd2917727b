"""Labels as annotation tools such as doccano export them: a list of names, or of spans."""

from __future__ import annotations

import ast
import json
from dataclasses import replace
from typing import Any, NamedTuple

from cpa.corpus.hits import Hit
from cpa.support import limits
from cpa.support.errors import CpaError


class _LabelledSpan(NamedTuple):
    """A stretch of a sentence, by its offsets, with the label that it was given."""

    start: int
    end: int
    label: str


def expand_label_list(hit: Hit) -> list[Hit]:
    """The hits for a row whose label cell may be a list.

    A list of spans gives a hit for each span. A list of names gives one hit with that label.
    """
    items = _parse_list(hit.label)
    if items is None:
        return [hit]
    spans = [span for span in map(_labelled_span, items) if span]
    if spans and len(spans) == len(items) and hit.node is None:
        return [_hit_for_span(hit, span, is_only=len(spans) == 1) for span in sorted(spans)]
    if not all(isinstance(item, str | int | float) for item in items):
        return [hit]
    if len(set(items)) > 1:
        fault = CpaError(f"the line has several labels, {hit.label}", "Leave one of them.")
        return [replace(hit, fault=fault)]
    return [replace(hit, label=str(items[0]) if items else "")]


def _hit_for_span(hit: Hit, span: _LabelledSpan, is_only: bool) -> Hit:
    sentence = hit.left
    return replace(
        hit,
        left=sentence[: span.start],
        node=sentence[span.start : span.end],
        right=sentence[span.end :],
        label=span.label,
        id=f"{hit.id}-{span.start}" if hit.id and not is_only else hit.id,
    )


def _parse_list(cell: str) -> list[Any] | None:
    if not cell.startswith("[") or len(cell) >= limits.LINE_CHARACTERS:
        return None
    for parse in (json.loads, ast.literal_eval):  # pandas writes lists as Python does
        try:
            value = parse(cell)
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            continue
        return value if isinstance(value, list) else None
    return None


def _labelled_span(item: Any) -> _LabelledSpan | None:
    if isinstance(item, dict):
        item = [
            item.get("start", item.get("start_offset")),
            item.get("end", item.get("end_offset")),
            item.get("label"),
        ]
    match item:
        case [int(start), int(end), str() | int() as label]:
            return _LabelledSpan(start, end, str(label))
    return None
