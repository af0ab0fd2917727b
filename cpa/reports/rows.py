"""Results as rows, which `pandas.DataFrame` takes."""

from __future__ import annotations

import reprlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import fields, is_dataclass
from enum import Enum
from typing import Any

from cpa.corpus.lines import Line, line_table
from cpa.features.export import FeatureMatrix
from cpa.patterns.layouts.table import as_table
from cpa.patterns.model import Entry
from cpa.reports.json_data import json_data
from cpa.support.arguments import WrongCall
from cpa.support.errors import CpaError

Record = dict[str, Any]

# The part that a result's rows are by default. By the class's name, so that none is imported.
MAIN_PARTS = {
    "Agreement": "pairs",
    "Comparison": "verbs",
    "Coverage": "patterns",
    "Explanation": "patterns",
    "Findings": "problems",
    "FrameProfile": "frames",
    "PredictionSummary": "rows",
    "Sketch": "relations.collocates",
    "Suggestions": "patterns",
    "TrainingResult": "patterns",
    "VerbClassEvaluation": "classes",
    "VerbClassification": "verbs.classes",
    "VerbClustering": "clusters",
    "VerbHistory": "steps",
    "WorkspaceCoverage": "verbs",
    "WorkspaceFindings": "verbs.problems",
    "WorkspaceTraining": "verbs",
}


def rows_of(result: Any, part: str | None = None) -> list[dict[str, Any]]:
    """A result as a list of dictionaries, which `pandas.DataFrame` takes.

    An entry, a list of lines and a feature matrix have the columns of their files. Any other
    result has the keys of its `--json`, less the tables inside it.

    Args:
        result: What a function of `cpa` returned, or a list of results, such as lines or matches.
        part: Which of the result's tables to give, such as `matches` or `patterns.slots`. By
            default it is the main one, such as a coverage's `patterns`. An empty string gives
            the result's own figures, as one row.

    Returns:
        A dictionary for each row. A row from inside another starts with that one's name, in a
        column such as `relations.name`.

    Raises:
        CpaError: If this is no result, or has no such part. The message lists its parts.

    Example:
        >>> import cpa
        >>> cpa.rows_of([cpa.make_line("She ", "threw", " it.")])
        [{'id': '', 'label': '', 'left': 'She ', 'node': 'threw', 'right': ' it.'}]
    """
    if isinstance(result, Entry) and not part:
        return records(*as_table(result.rows))
    if isinstance(result, FeatureMatrix) and not part:
        return records(*result.table())
    if is_dataclass(result):
        if part is None:
            part = MAIN_PARTS.get(type(result).__name__, "")
        first, *rest = part.split(".")
        return list(_rows(_part_of(result, first) if part else [result], rest, f"{first}."))
    if isinstance(result, str) or not isinstance(result, Iterable):
        raise WrongCall(f"{reprlib.repr(result)} has no rows", "Give a result, or a list of them.")
    return list(_rows(result, part.split(".") if part else [], ""))


def records(header: Sequence[str], rows: Iterable[Sequence[object]]) -> list[Record]:
    """A table as a dictionary for each row."""
    return [dict(zip(header, row, strict=True)) for row in rows]


def _rows(table: Iterable[Any], path: Sequence[str], prefix: str) -> Iterator[Record]:
    """The rows of a list or a dictionary; or those of the tables that `path` names inside it."""
    items = list(table.values() if isinstance(table, Mapping) else table)
    if items and not path and all(isinstance(item, Line) for item in items):
        yield from records(*line_table((line, ()) for line in items))
        return
    keys = list(table) if isinstance(table, Mapping) else []
    for position, item in enumerate(items):
        key = {"key": keys[position]} if keys else {}
        if not path:
            yield key | _cells(item)
            continue
        inner_rows = _rows(_part_of(item, path[0]), path[1:], f"{path[0]}.")
        name = key or {fields(item)[0].name: _plain(getattr(item, fields(item)[0].name))}
        outer = {prefix + column: value for column, value in name.items()}
        yield from (outer | row for row in inner_rows)


def _part_of(result: Any, name: str) -> Iterable[Any]:
    values = _values(result, with_working_material=True) if is_dataclass(result) else {}
    parts = [key for key, value in values.items() if isinstance(value, list | tuple | Mapping)]
    if name not in parts:
        fix = f"Choose from: {', '.join(parts)}." if parts else "Leave out `part`."
        raise CpaError(f"a {type(result).__name__} has no table '{name}'", fix)
    return values[name]


def _cells(item: Any) -> Record:
    """One row. The figures of a result inside it get columns such as `acceptance.share`."""
    if isinstance(item, Mapping):
        return dict(item)
    if not is_dataclass(item):
        return {"value": _plain(item)}
    cells = {}
    for name, value in _values(item).items():
        if is_dataclass(value):
            cells.update({f"{name}.{inner}": cell for inner, cell in _cells(value).items()})
        elif not _is_table(value):
            cells[name] = _plain(value)
    return cells


def _values(result: Any, with_working_material: bool = False) -> Record:
    names = [field.name for field in fields(result) if field.repr or with_working_material]
    return {name: getattr(result, name) for name in names}


def _is_table(value: Any) -> bool:
    items = value.values() if isinstance(value, Mapping) else value
    return isinstance(value, list | tuple | Mapping) and any(map(is_dataclass, items))


def _plain(value: Any) -> Any:
    return value.value if isinstance(value, Enum) else json_data(value)
