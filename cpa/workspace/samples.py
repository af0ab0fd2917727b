"""Growing a sample that may already be labelled."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from pathlib import Path

from cpa.corpus.lines import Line
from cpa.support.errors import CpaError
from cpa.tables.reading import Table, column_key, find_table
from cpa.tables.workbooks import append_rows
from cpa.tables.writing import write_table


def require_own_table(path: Path) -> Table:
    table = find_table(path, lambda row: {"left", "node", "right"} <= set(map(column_key, row)))
    if table is None:
        problem = "this file is in another tool's layout, which is never rewritten"
        raise CpaError(problem, "Convert it with `cpa convert`, and add to the copy.", path)
    return table


def append_lines(path: Path, lines: Sequence[Line], taken_ids: Collection[str]) -> int:
    """Add rows under the existing ones, whose cells all stay as they are."""
    table = require_own_table(path)
    header = [*table.header, *["source"] * ("source" not in map(column_key, table.header))]
    rows = []
    for line in lines:
        own_id = line.id if line.id not in taken_ids else f"{line.id}-{len(taken_ids)}"
        cells = {
            "id": own_id,
            "left": line.left,
            "node": line.node,
            "right": line.right,
            **line.extra,
        }
        rows.append([cells.get(column_key(name), "") for name in header])
    if table.kind == "xlsx":
        append_rows(path, table.sheet, len(table.preamble) + 1, header, rows)
    else:
        kept = [cells + [""] * (len(header) - len(cells)) for _, cells in table.rows()]
        everything = [*table.preamble, header, *kept, *rows]
        write_table(path, everything[0], everything[1:])
    return len(rows)
