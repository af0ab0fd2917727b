"""Labels as annotation tools such as doccano export them: a list of names, or of spans."""

from __future__ import annotations

import ast
import json
from contextlib import suppress
from dataclasses import replace
from typing import Any

from cpa.corpus.targets import Hit
from cpa.support import limits
from cpa.support.errors import CpaError


def with_list_read(hit: Hit) -> list[Hit]:
    """A hit for each labelled span, or the one hit with its label out of the list."""
    items = _listed(hit.label)
    if items is None:
        return [hit]
    spans = sorted(span for item in items if (span := _span(item)))
    if spans and len(spans) == len(items) and hit.node is None:
        text, is_alone = hit.left, len(spans) == 1
        return [
            replace(hit, left=text[:start], node=text[start:end], right=text[end:], label=label,
                    id=hit.id if is_alone or not hit.id else f"{hit.id}-{start}")
            for start, end, label in spans
        ]  # fmt: skip
    if not all(isinstance(item, str | int | float) for item in items):
        return [hit]
    if len(set(items)) > 1:
        fault = CpaError(f"the line has several labels, {hit.label}", "Leave one of them.")
        return [replace(hit, fault=fault)]
    return [replace(hit, label=str(items[0]) if items else "")]


def _listed(cell: str) -> list[Any] | None:
    if cell.startswith("[") and len(cell) < limits.LINE_CHARACTERS:
        for parse in (json.loads, ast.literal_eval):  # pandas writes lists as Python does
            with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                return items if isinstance(items := parse(cell), list) else None
    return None


def _span(item: Any) -> tuple[int, int, str] | None:
    if isinstance(item, dict):
        ends = (item.get(end, item.get(f"{end}_offset")) for end in ("start", "end"))
        item = [*ends, item.get("label")]
    match item:
        case [int(start), int(end), str() | int() as label]:
            return start, end, str(label)
    return None
