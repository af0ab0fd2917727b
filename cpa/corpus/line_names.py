"""What messages call a line."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from cpa.corpus.lines import Line
from cpa.support.errors import some

_LONGEST_READABLE_ID = 6  # characters. A row's number is shorter, and a hash is longer
_CONTEXT_CHARACTERS = 16  # on each side of the target, which makes about three words


def line_name(line: Line) -> str:
    """A line's id if that is short, and otherwise the words round its target, in quotation marks."""
    if len(line.id) <= _LONGEST_READABLE_ID:
        return line.id
    left, right = line.left, line.right
    if len(left) > _CONTEXT_CHARACTERS:
        left = "…" + left[-_CONTEXT_CHARACTERS:].partition(" ")[2]
    if len(right) > _CONTEXT_CHARACTERS:
        right = right[:_CONTEXT_CHARACTERS].rpartition(" ")[0] + "…"
    return f"“{left}{line.node}{right}”"


def line_names(ids: Iterable[str], lines_by_id: Mapping[str, Line]) -> str:
    """The names of the first few of some lines. A line that is gone is called by its id."""
    return some(
        line_name(lines_by_id[line_id]) if line_id in lines_by_id else line_id for line_id in ids
    )
